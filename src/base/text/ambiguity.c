/* Predicates for the ambiguous words of the sample notation. */
#include "base/text/ambiguity.h"

#include <ctype.h>

const delimiter_pair *find_delimiter_pair(const char *text) {
    static const delimiter_pair PAIRS[] = {
        {"“", "”", true},  {"„", "“", true},  {"”", "”", true},
        {"‘", "’", true},  {"«", "»", true},  {"[", "]", false},
        {"{", "}", false}, {"⟨", "⟩", false}, {"（", "）", false},
    };
    for (size_t index = 0; may_start_group(text) && index < LENGTH(PAIRS); index++) {
        if (starts_with(text, PAIRS[index].opening)) {
            return &PAIRS[index];
        }
    }
    return nullptr;
}

/* The length of the first string of the NULL-terminated `prefixes` that starts the text, or 0. */
static size_t match_prefix(const char *text, const char *const *prefixes) {
    while (*prefixes && !starts_with(text, *prefixes)) {
        prefixes++;
    }
    return *prefixes ? strlen(*prefixes) : 0;
}

size_t get_asterisk_length(const char *text) {
    static const char *const ASTERISKS[] = {"∗", "＊", "⁎", "﹡", "✱", "⋆", nullptr};
    return get_byte_class(text) & CLASS_SPECIAL ? match_prefix(text, ASTERISKS) : 0;
}

rc_symbol scan_index(const char **cursor) {
    static const char *const FORWARD[] = {"1", "₁", "_1", "_{1}", nullptr};
    static const char *const BACKWARD[] = {"2", "₂", "_2", "_{2}", nullptr};
    const size_t forward_length = match_prefix(*cursor, FORWARD);
    const size_t length = forward_length ? forward_length : match_prefix(*cursor, BACKWARD);
    *cursor += length;
    return forward_length ? RC_FORWARD : length ? RC_BACKWARD : RC_PHRASE;
}

const char *skip_list_punctuation(const char *cursor) {
    while (*cursor == ',' || *cursor == ';' || *cursor == '.') {
        cursor++;
    }
    return cursor;
}

bool is_bracket_suffix(token word) {
    const char *cursor = word.start;
    scan_index(&cursor);
    return cursor <= word.end && word.start < word.end && skip_list_punctuation(cursor) == word.end;
}

bool is_list_marker(token word) {
    static const char *const MARKS[] = {"?", "-", "+", "%", "!", ">",    "•",
                                        "–", "—", "·", "✓", "✗", nullptr};
    const char *cursor = word.start;
    while (cursor < word.end && match_prefix(cursor, MARKS)) {
        cursor += match_prefix(cursor, MARKS);
    }
    if (cursor == word.start) {
        while (isdigit((unsigned char)*cursor)) {
            cursor++;
        }
        cursor += *cursor >= 'a' && *cursor <= 'z';
        return cursor > word.start && cursor + 1 == word.end && (*cursor == '.' || *cursor == ':');
    }
    return cursor == word.end;
}

bool is_quoted_expression(token word) {
    const size_t length = token_get_length(word);
    return (*word.start == '*' || (*word.start == '(' && memchr(word.start, ')', length))) &&
           memchr(word.start, ' ', length);
}
