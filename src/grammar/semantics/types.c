/* Converts between the spellings of semantic types and the types of a lexicon, with explicit
 * stacks. */
#include "grammar/semantics/types.h"

#include "base/budget.h"
#include "base/call.h"
#include "base/symbols.h"
#include "roughcat/language.h"
#include "roughcat/semantics.h"

/* Basic types whose categories have other names. No type has a prime, so none of these clash. */
static const struct {
    const char *type;
    const char *category;
} RENAMED[] = {{"e", "T"}, {"t", "S"}, {"T", "T'"}, {"S", "S'"}};

static rc_symbol intern_basic_category(rc_context *context, const char *name, size_t length) {
    for (size_t index = 0; length == 1 && index < LENGTH(RENAMED); index++) {
        if (*name == *RENAMED[index].type) {
            return symbol_intern(context, RENAMED[index].category, strlen(RENAMED[index].category),
                                 0);
        }
    }
    return symbol_intern(context, name, length, 0);
}

void put_basic_type(buffer *out, rc_symbol category) {
    const char *const name = rc_symbol_get_name(pool_get_context(out->pool), category);
    for (size_t index = 0; index < LENGTH(RENAMED); index++) {
        if (strcmp(name, RENAMED[index].category) == 0) {
            put_string(out, RENAMED[index].type);
            return;
        }
    }
    put_string(out, name);
}

type_token read_type_token(rc_context *context, const char **cursor) {
    const char *const start = *cursor;
    const size_t length = strcspn(start, "<,>");
    *cursor += length ? length : 1;
    budget_add_ticks(context, 4);
    return length ? (type_token){'\0', intern_basic_category(context, start, length)}
                  : (type_token){*start, RC_NONE};
}

rc_symbol semantic_type_intern(rc_context *context, const char *spelling, size_t length) {
    const rc_symbol type = symbol_intern(context, spelling, length, 0);
    for (const char *cursor = rc_symbol_get_name(context, type); *cursor;) {
        read_type_token(context, &cursor);
    }
    return type;
}

rc_type semantic_type_add(lexicon *types, rc_symbol semantic_type) {
    rc_context *const context = pool_get_context(types->pool);
    id_array stack = {};
    RESERVE(types->pool, stack, 1);
    for (const char *cursor = rc_symbol_get_name(context, semantic_type); *cursor;) {
        const type_token next = read_type_token(context, &cursor);
        if (!next.mark) {
            PUSH(types->pool, stack, lexicon_intern_atom(types, next.category));
        } else if (next.mark == '>') {
            const rc_type result = POP(stack);
            LAST(stack) = lexicon_intern_functor(types, RC_TYPE_FORWARD, result, LAST(stack));
        }
    }
    const rc_type type = stack.items[0];
    pool_release(types->pool, stack.items);
    return type;
}

void require_writable_type(rc_context *context, size_t bytes) {
    budget_add_ticks(context, 4);
    if (bytes > 4 * (size_t)RC_TYPE_LENGTH_LIMIT) {
        raise_error(context, RC_TOO_LARGE, "a semantic type is too long to be written");
    }
}

/* An item of the output stack: a type, or the character `mark` if that is set. */
typedef struct output_item {
    rc_type type;
    char mark;
} output_item;

void put_semantic_type(buffer *out, const rc_type_node *types, rc_type type) {
    const size_t start = out->length;
    ARRAY(output_item) stack = {};
    PUSH(out->pool, stack, (output_item){.type = type});
    while (stack.count) {
        const output_item next = POP(stack);
        const rc_type_node node = types[next.type];
        require_writable_type(pool_get_context(out->pool), out->length - start);
        if (next.mark) {
            put_char(out, next.mark);
        } else if (node.kind == RC_TYPE_ATOM) {
            put_basic_type(out, node.name);
        } else if (node.kind == RC_TYPE_VARIABLE) {
            put_char(out, '?');
        } else {
            put_char(out, '<');
            PUSH(out->pool, stack, (output_item){.mark = '>'});
            PUSH(out->pool, stack, (output_item){.type = node.result});
            PUSH(out->pool, stack, (output_item){.mark = ','});
            PUSH(out->pool, stack, (output_item){.type = node.argument});
        }
    }
    pool_release(out->pool, stack.items);
}

bool rc_sample_is_typed(const rc_sample *sample) {
    for (size_t index = 0; index < sample->count; index++) {
        const rc_expression *const example = &sample->examples[index];
        const uint32_t words = example->semantic_types ? rc_expression_count_words(example) : 0;
        for (uint32_t word = 0; word < words; word++) {
            if (example->semantic_types[word] != RC_NONE) {
                return true;
            }
        }
    }
    return false;
}
