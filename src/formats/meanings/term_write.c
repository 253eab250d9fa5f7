/* Lambda terms in NLTK's syntax, with brackets around every connective. */
#include "base/budget.h"
#include "base/call.h"
#include "grammar/semantics/lambda.h"

static const char *const SIGNS[] = {
    [LAMBDA_ABSTRACTION] = "\\", [LAMBDA_EXISTS] = "exists ", [LAMBDA_ALL] = "all ",
    [LAMBDA_IOTA] = "iota ",     [LAMBDA_NOT] = "-",          [LAMBDA_EQUAL] = " = ",
    [LAMBDA_AND] = " & ",        [LAMBDA_OR] = " | ",         [LAMBDA_IMPLIES] = " -> ",
    [LAMBDA_IFF] = " <-> ",
};

/* A pending step: to write a text, to write a node, or to leave the scope of a binder. */
typedef struct write_task {
    const char *text;
    uint32_t node;
    bool leaves_scope;
} write_task;

typedef struct spelling_use {
    bool is_used;            /* by a constant, or by a variable that is in scope */
    uint32_t numbered_count; /* as a stem: how many of those variables have it and a number */
} spelling_use;

typedef struct term_writer {
    buffer *out;
    memory_pool *scratch;
    const lambda_terms *terms;
    ARRAY(write_task) tasks; /* a stack */
    interner spellings;
    ARRAY(spelling_use) uses;
    uint32_t *name_spellings; /* for each name */
    uint32_t *stems;          /* for each variable that has a number; else RC_NONE */
} term_writer;

static uint32_t intern_spelling(term_writer *writer, const char *text, size_t length) {
    const uint32_t spelling = intern_bytes(&writer->spellings, text, length);
    EXTEND_TO(writer->scratch, writer->uses, spelling, (spelling_use){});
    return spelling;
}

static const char *get_original_name(const term_writer *writer, uint32_t name) {
    return rc_symbol_get_name(pool_get_context(writer->scratch),
                              writer->terms->names.items[name].spelling);
}

static void name_constants(term_writer *writer) {
    for (uint32_t index = 0; index < writer->terms->nodes.count; index++) {
        const lambda_node node = writer->terms->nodes.items[index];
        if (node.kind == LAMBDA_CONSTANT) {
            const char *const text = get_original_name(writer, node.name);
            writer->name_spellings[node.name] = intern_spelling(writer, text, strlen(text));
            writer->uses.items[writer->name_spellings[node.name]].is_used = true;
        }
    }
}

/* A second x becomes x1, and a second P_1 becomes P1_1. */
static void enter_scope(term_writer *writer, uint32_t name) {
    const char *const text = get_original_name(writer, name);
    uint32_t spelling = intern_spelling(writer, text, strlen(text));
    if (writer->uses.items[spelling].is_used) {
        const size_t length = 1 + strcspn(text + 1, "_'0123456789");
        const char *const subscript = strrchr(text, '_');
        const bool has_arity = writer->terms->names.items[name].arity != RC_NONE;
        const uint32_t stem = writer->stems[name] = intern_spelling(writer, text, length);
        buffer numbered = {.pool = writer->scratch};
        for (uint32_t number = ++writer->uses.items[stem].numbered_count;
             writer->uses.items[spelling].is_used; number++) {
            budget_add_ticks(pool_get_context(writer->scratch), 32);
            numbered.length = 0;
            put_format(&numbered, "%.*s%u%s", (int)length, text, number,
                       has_arity ? subscript : "");
            spelling = intern_spelling(writer, numbered.bytes, numbered.length);
        }
        pool_release(writer->scratch, numbered.bytes);
    }
    writer->uses.items[spelling].is_used = true;
    writer->name_spellings[name] = spelling;
}

static void leave_scope(term_writer *writer, uint32_t name) {
    writer->uses.items[writer->name_spellings[name]].is_used = false;
    if (writer->stems[name] != RC_NONE) {
        writer->uses.items[writer->stems[name]].numbered_count--;
    }
}

static void push_text(term_writer *writer, const char *text) {
    PUSH(writer->scratch, writer->tasks, (write_task){.text = text});
}

static void push_subterm(term_writer *writer, uint32_t node, bool has_brackets) {
    push_text(writer, has_brackets ? ")" : "");
    PUSH(writer->scratch, writer->tasks, (write_task){.node = node});
    push_text(writer, has_brackets ? "(" : "");
}

static lambda_kind get_node_kind(const term_writer *writer, uint32_t node) {
    return writer->terms->nodes.items[node].kind;
}

static bool is_prefix(lambda_kind kind) {
    return is_binder(kind) || kind == LAMBDA_NOT;
}

static void push_application(term_writer *writer, uint32_t head) {
    for (const char *after = ")"; get_node_kind(writer, head) == LAMBDA_APPLICATION; after = ",") {
        push_text(writer, after);
        push_subterm(writer, writer->terms->nodes.items[head].right, false);
        head = writer->terms->nodes.items[head].left;
    }
    push_text(writer, "(");
    push_subterm(writer, head, is_prefix(get_node_kind(writer, head)));
}

static void push_connective(term_writer *writer, lambda_node node) {
    const bool is_equation = node.kind == LAMBDA_EQUAL;
    push_text(writer, ")");
    push_subterm(writer, node.right, is_equation && is_prefix(get_node_kind(writer, node.right)));
    push_text(writer, SIGNS[node.kind]);
    push_subterm(writer, node.left,
                 is_equation ? is_prefix(get_node_kind(writer, node.left))
                             : get_node_kind(writer, node.left) == LAMBDA_ABSTRACTION);
    push_text(writer, "(");
}

static void put_name(term_writer *writer, uint32_t name) {
    put_string(writer->out, writer->spellings.keys.items[writer->name_spellings[name]].bytes);
}

static void put_node(term_writer *writer, uint32_t index) {
    const lambda_node node = writer->terms->nodes.items[index];
    if (node.kind <= LAMBDA_CONSTANT) {
        put_name(writer, node.name);
    } else if (node.kind == LAMBDA_APPLICATION) {
        push_application(writer, index);
    } else if (node.kind > LAMBDA_APPLICATION) {
        push_connective(writer, node);
    } else {
        put_string(writer->out, SIGNS[node.kind]);
        if (is_binder(node.kind)) {
            enter_scope(writer, node.name);
            put_name(writer, node.name);
            put_char(writer->out, '.');
            PUSH(writer->scratch, writer->tasks, (write_task){.node = index, .leaves_scope = true});
        }
        push_subterm(writer, node.right, false);
    }
}

void put_lambda(buffer *out, const lambda_terms *terms, uint32_t root) {
    memory_pool *const scratch = pool_new(pool_get_context(out->pool));
    term_writer writer = {
        .out = out,
        .scratch = scratch,
        .terms = terms,
        .spellings.pool = scratch,
        .name_spellings = pool_allocate_none(scratch, terms->names.count),
        .stems = pool_allocate_none(scratch, terms->names.count),
    };
    name_constants(&writer);
    push_subterm(&writer, root, false);
    while (writer.tasks.count) {
        budget_add_ticks(pool_get_context(scratch), 8);
        const write_task next = POP(writer.tasks);
        if (next.text) {
            put_string(out, next.text);
        } else if (next.leaves_scope) {
            leave_scope(&writer, terms->nodes.items[next.node].name);
        } else {
            put_node(&writer, next.node);
        }
    }
    pool_free(scratch);
}
