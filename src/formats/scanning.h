/* The lexical routines that several readers share. */
#ifndef FORMATS_SCANNING_H
#define FORMATS_SCANNING_H

#include "base/text/words.h"

/* Moves to the next line that is neither blank nor a comment. Returns its text, or nullptr. */
static inline const char *find_content_line(source *in) {
    while (source_next_line(in)) {
        const char *const cursor = skip_space(in->line);
        if (!is_at_line_end(cursor)) {
            return cursor;
        }
    }
    return nullptr;
}

/* Moves past a run of digits and returns its value; RC_NONE if it is empty or too large. */
static inline uint32_t scan_number(const char **cursor) {
    const char *const start = *cursor;
    uint64_t number = 0;
    for (; **cursor >= '0' && **cursor <= '9'; ++*cursor) {
        number = number < RC_NONE ? number * 10 + (uint64_t)(**cursor - '0') : number;
    }
    return *cursor > start && number < RC_NONE ? (uint32_t)number : RC_NONE;
}

/* Fails unless only white space and a comment follow `cursor`. */
void require_line_end(const source *in, const char *cursor);

/* Removes the white space around a field that ends at white space or at the end of the line. */
token trim_field(token field);

/* Sets `words` to those of `word, word :`, and returns the text after the colon. */
const char *read_entry_words(source *in, const char *cursor, unsigned stops, id_array *words);

/* Memoizes a parser: a large lexicon repeats a few hundred types. Set `spellings.pool` first. */
typedef struct spelling_cache {
    interner spellings;
    id_array values;
} spelling_cache;

/* The value of the text from `start` to `end`, or RC_NONE. */
static inline uint32_t find_spelling(const spelling_cache *cache, const char *start,
                                     const char *end) {
    const uint32_t id = interner_find(&cache->spellings, start, (size_t)(end - start));
    return id == RC_NONE ? id : cache->values.items[id];
}

void add_spelling(spelling_cache *cache, const char *start, const char *end, uint32_t value);

#endif
