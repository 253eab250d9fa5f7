/* Writes .cg files, a word a line. */
#include "base/call.h"
#include "formats/cg.h"

void put_cached_type(buffer *out, rc_type_writer *writer, const char **cache, rc_type type) {
    if (!cache[type]) {
        cache[type] =
            pool_copy_string(get_scratch(get_context(writer)), type_write(writer, type, 0));
    }
    put_string(out, cache[type]);
}

rc_text *write_cg(rc_context *context, const rc_grammar *grammar) {
    SCOPE(context);
    rc_type_writer *const writer = type_writer_new(context, grammar);
    buffer *const out = buffer_new(context);

    /* Without entries, only this directive identifies the format in a pipe. */
    if (grammar->types[RC_PRINCIPAL_TYPE].name != RC_SENTENCE || !grammar->entry_count) {
        put_format(out, "%%start %s\n", type_write(writer, RC_PRINCIPAL_TYPE, 0));
    }
    if (explain_emptiness(context, grammar)) {
        put_string(out, "%empty\n");
    }
    rc_symbol example_word = RC_NONE;
    if (check_slash_convention(context, grammar, &example_word) != SLASHES_CONSISTENT) {
        put_string(out, "%slashes argument-first\n");
    }
    const char **const type_cache =
        ALLOCATE(get_scratch(context), const char *, grammar->type_count);
    for (uint32_t index = 0; index < grammar->entry_count; index++) {
        const rc_entry entry = grammar->entries[index];
        if (index == 0 || entry.word != grammar->entries[index - 1].word) {
            put_word(out, rc_symbol_get_name(context, entry.word), CG_WORD_STOPS,
                     CG_RESERVED_STARTS);
            put_string(out, " : ");
        }
        put_cached_type(out, writer, type_cache, entry.type);
        const bool has_more_types =
            index + 1 < grammar->entry_count && grammar->entries[index + 1].word == entry.word;
        put_string(out, has_more_types ? ", " : "\n");
    }
    return keep_result(context, buffer_finish(out));
}
