/* Files of meanings: lines of `words : term`, which may end with `: type`. */
#include "base/call.h"
#include "formats/format.h"
#include "formats/meanings/term_read.h"
#include "formats/typed.h"

typedef struct meanings_reader {
    source *in;
    meaning_list *result;
    id_array line_words;
    ARRAY(rc_meaning) meanings;
    ARRAY(term_extent) extents;
} meanings_reader;

static rc_symbol read_declaration(source *in, const char *cursor) {
    if (*cursor != ':') {
        return RC_NONE;
    }
    cursor = skip_space(cursor + 1);
    const rc_symbol declared = read_semantic_type(in, &cursor);
    require_line_end(in, cursor);
    return declared;
}

static void read_line(meanings_reader *reader, const char *cursor) {
    source *const in = reader->in;
    lambda_terms *const terms = &reader->result->terms;
    memory_pool *const scratch = pool_new(in->context);
    cursor = read_entry_words(in, cursor, CLASS_COMMA | CLASS_COLON, &reader->line_words);
    const parsed_term term = read_lambda(in, scratch, terms, cursor, LAST(reader->line_words));
    const inferred_type inferred =
        infer_type(scratch, terms, term.extent, read_declaration(in, term.end));
    if (inferred.error) {
        source_fail(in, term.node_starts[inferred.error_node - term.extent.first_node], "%s",
                    inferred.error);
    }
    for (uint32_t index = 0; index < reader->line_words.count; index++) {
        PUSH(terms->pool, reader->meanings,
             (rc_meaning){reader->line_words.items[index], inferred.type});
        PUSH(terms->pool, reader->extents, term.extent);
    }
    pool_free(scratch);
}

rc_meanings *meanings_read(rc_context *context, const rc_input *input) {
    SCOPE(context);
    source *const in = source_open(get_scratch(context), input);
    meaning_list *const result = NEW_OBJECT(in->context, meaning_list);
    result->terms.pool = get_pool(result);
    meanings_reader reader = {.in = in, .result = result};
    for (const char *line = find_content_line(in); line; line = find_content_line(in)) {
        read_line(&reader, line);
    }
    key_value_array words = {};
    for (uint32_t index = 0; index < reader.meanings.count; index++) {
        PUSH(in->pool, words, (key_value){reader.meanings.items[index].word, index});
    }
    result->base = (rc_meanings){reader.meanings.items, reader.meanings.count};
    result->extents = reader.extents.items;
    result->word_limit = rc_count_symbols(in->context);
    result->by_word = group_by_key(get_pool(result), words.items, words.count, result->word_limit);
    return keep_result(context, result);
}
