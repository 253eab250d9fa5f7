/* Words of the sample notation that could also be mistyped or pasted notation. The reader refuses
 * such a word if it is bare, and the writer quotes it; both decide with these predicates. */
#ifndef BASE_TEXT_AMBIGUITY_H
#define BASE_TEXT_AMBIGUITY_H

#include "base/text/words.h"

/* Delimiters that people group words with, although the notation gives them no meaning. */
typedef struct delimiter_pair {
    const char *opening;
    const char *closing;
    bool is_quote; /* otherwise a bracket */
} delimiter_pair;

/* A fast filter for find_delimiter_pair: the first bytes of the opening delimiters. */
static inline bool may_start_group(const char *text) {
    const unsigned char lead = (unsigned char)*text;
    return lead == '[' || lead == '{' || lead == 0xC2 || lead == 0xE2 || lead == 0xEF;
}

/* The pair whose opening delimiter starts the text, or NULL. */
const delimiter_pair *find_delimiter_pair(const char *text);

/* The length of the typographic asterisk, such as U+2217, that starts the text, or 0. */
size_t get_asterisk_length(const char *text);

/* Scans an index in any spelling: 1, _1, _{1} or ₁. Returns RC_PHRASE, and leaves `*cursor`
 * unchanged, if there is none. */
rc_symbol scan_index(const char **cursor);

/* Skips the commas, semicolons and full stops that end an item of a list. */
const char *skip_list_punctuation(const char *cursor);

/* Whether the word is an index, list punctuation, or both: the `2` of `(a b) 2`. */
bool is_bracket_suffix(token word);

/* Whether the word is a list number, a bullet or a judgement mark: `1.`, `a.`, `-`, `??`. */
bool is_list_marker(token word);

/* Whether the word ends with a comma that could separate parts: the `a,` of `(a, b)`. */
static inline bool has_separator_comma(token word) {
    return word.end[-1] == ',' && token_get_length(word) > 1 && !strchr(",.!?;:", word.end[-2]);
}

/* Whether the word, without its quotes, looks like a bracketed or starred expression. */
bool is_quoted_expression(token word);

#endif
