/* Writes a lexicon that NLTK reads, and that has the grammar's language there. */
#include "base/call.h"
#include "base/map.h"
#include "formats/cg.h"

#include <ctype.h>

/* NLTK's names are of ASCII letters alone, and features would widen what a functor takes. So other
 * characters go, digits become letters, and more letters are added until the name is free. */
static const char *make_primitive_name(interner *used_names, const char *original) {
    buffer name = {.pool = used_names->pool};
    for (const char *cursor = original; *cursor; cursor++) {
        if (!(get_byte_class(cursor) & CLASS_SPECIAL) && isalnum((unsigned char)*cursor)) {
            put_char(&name,
                     (char)(isdigit((unsigned char)*cursor) ? 'a' + *cursor - '0' : *cursor));
        }
    }
    put_string(&name, name.length ? "" : "X");
    const size_t stem_length = name.length;
    const uint32_t new_id = used_names->keys.count;
    for (uint32_t suffix = new_id; intern_bytes(used_names, name.bytes, name.length) != new_id;
         suffix++) {
        name.length = stem_length;
        for (uint32_t rest = suffix; rest; rest /= 26) {
            put_char(&name, (char)('A' + rest % 26));
        }
    }
    pool_release(name.pool, name.bytes);
    return used_names->keys.items[new_id].bytes;
}

static void put_primitives(buffer *out, const rc_grammar *grammar, rc_type_writer *writer) {
    rc_context *const context = pool_get_context(out->pool);
    interner used_names = {.pool = get_scratch(context)};
    intern_bytes(&used_names, "var", strlen("var"));
    for (rc_type type = 0; type < grammar->type_count; type++) {
        if (!rc_type_is_functor(grammar->types[type])) {
            const char *const name = make_primitive_name(&used_names, type_write(writer, type, 0));
            rename_type(writer, type, name);
            put_string(out, type ? ", " : ":- ");
            put_string(out, name);
        }
    }
    put_char(out, '\n');
}

/* Whether a functor takes a type that differs from another only in the directions of slashes.
 * NLTK would take either, unless the slashes have different restrictions. */
static bool has_direction_conflict(memory_pool *pool, const rc_grammar *grammar) {
    pair_map by_shape = {.pool = pool};
    rc_type *const representatives = ALLOCATE(pool, rc_type, grammar->type_count);
    bool *const is_shared = ALLOCATE(pool, bool, grammar->type_count);
    for (rc_type type = 0; type < grammar->type_count; type++) {
        const rc_type_node node = grammar->types[type];
        representatives[type] = type;
        if (rc_type_is_functor(node)) {
            rc_type *const first = map_get_or_insert(&by_shape, representatives[node.result],
                                                     representatives[node.argument]);
            representatives[type] = *first = *first == RC_NONE ? type : *first;
            is_shared[*first] |= *first != type;
        }
    }
    for (rc_type type = 0; type < grammar->type_count; type++) {
        const rc_type_node node = grammar->types[type];
        if (rc_type_is_functor(node) && is_shared[representatives[node.argument]]) {
            return true;
        }
    }
    return false;
}

/* Python also ends a line at U+001C to U+001E, U+0085, U+2028 and U+2029, and takes U+001F as a
 * space. */
static bool needs_escape(const char *word, const char *cursor) {
    return *cursor == '#' || (cursor == word && starts_with(cursor, ":-")) ||
           (*cursor >= 0x1C && *cursor <= 0x1F) || starts_with(cursor, "\xC2\x85") ||
           starts_with(cursor, "\xE2\x80\xA8") || starts_with(cursor, "\xE2\x80\xA9");
}

rc_text *write_lex(rc_context *context, const rc_grammar *grammar) {
    SCOPE(context);
    buffer *const out = buffer_new(context);
    rc_type_writer *const writer = type_writer_new(context, grammar);
    if (explain_emptiness(context, grammar)) {
        put_string(out, COMMENT_DIRECTIVE_PREFIX "%empty\n");
    }
    put_primitives(out, grammar, writer);
    write_result_first(writer, has_direction_conflict(get_scratch(context), grammar));
    const char **const type_cache =
        ALLOCATE(get_scratch(context), const char *, grammar->type_count);
    for (uint32_t index = 0; index < grammar->entry_count; index++) {
        const rc_entry entry = grammar->entries[index];

        put_escaped(out, rc_symbol_get_name(context, entry.word), needs_escape);
        put_string(out, " => ");
        put_cached_type(out, writer, type_cache, entry.type);
        put_char(out, '\n');
    }
    return keep_result(context, buffer_finish(out));
}
