/* The lexical routines that several readers share. */
#include "formats/scanning.h"

void require_line_end(const source *in, const char *cursor) {
    cursor = skip_space(cursor);
    if (!is_at_line_end(cursor)) {
        source_fail(in, cursor, "expected the end of the line");
    }
}

token trim_field(token field) {
    const char *const start = skip_space(field.start);
    if (start >= field.end) {
        return (token){.start = field.start, .end = field.start};
    }
    token text = scan_bare(start, 0);
    while (text.end < field.end && skip_space(text.end) < field.end) {
        text.end = scan_bare(skip_space(text.end), 0).end;
        text.special = true;
    }
    return text;
}

const char *read_entry_words(source *in, const char *cursor, unsigned stops, id_array *words) {
    for (words->count = 0;; cursor = skip_space(cursor + 1)) {
        const token word = scan_word(in, cursor, stops);
        if (word.start == word.end || is_at_line_end(cursor)) {
            source_fail(in, cursor, "expected a word; one that holds , : ( or ) goes in quotes");
        }
        PUSH(in->pool, *words, intern_word(in, word));
        cursor = skip_space(word.end);
        if (*cursor == ':' || starts_with(cursor, MAPS_TO)) {
            return skip_space(cursor + (*cursor == ':' ? 1 : strlen(MAPS_TO)));
        }
        if (*cursor != ',') {
            source_fail(in, cursor,
                        "expected a colon after the word; a word that holds white space, brackets "
                        "or \" goes in quotes");
        }
    }
}

void add_spelling(spelling_cache *cache, const char *start, const char *end, uint32_t value) {
    PUSH(cache->spellings.pool, cache->values, value);
    intern_bytes(&cache->spellings, start, (size_t)(end - start));
}
