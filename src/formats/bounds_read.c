/* Reads lines of `WORD N`. Words are quoted as in a sample, and # starts a comment. A comma, a
 * semicolon, a colon or = may separate the two, and a header may name them, as in a spreadsheet. */

#include "base/call.h"
#include "formats/format.h"

#include <ctype.h>
#include <strings.h>

static bool is_separator(char byte) {
    return byte == ',' || byte == ';' || byte == ':' || byte == '=';
}

/* Skips the delimiters of blank cells. */
static const char *skip_blank_cells(const char *cursor) {
    for (cursor = skip_space(cursor); *cursor == ',' || *cursor == ';';) {
        cursor = skip_space(cursor + 1);
    }
    return cursor;
}

static uint32_t read_number(const source *in, const char *start) {
    const bool is_quoted = *start == '"';
    const char *cursor = start + is_quoted;
    const uint32_t number = scan_number(&cursor);
    if (number >= RC_UNBOUNDED && cursor > start + is_quoted) {
        source_fail(in, start, "this number is too large");
    }
    if (cursor == start + is_quoted || (is_quoted && *cursor != '"')) {
        source_fail(in, start,
                    "expected a number of types, as in `teaches 2`; a word that holds white space "
                    "goes in quotes");
    }
    cursor += is_quoted;
    if (!is_at_line_end(skip_blank_cells(cursor))) {
        source_fail(in, skip_space(cursor), "expected the end of the line after a whole number");
    }
    return number;
}

/* The word of a line, without a separator that is attached to it. */
static token scan_bound_word(const source *in, const char *start) {
    token word = scan_word(in, start, 0);
    const char *end = word.end;
    if (word.quoted) {
        return word;
    }
    if (is_at_line_end(skip_space(end))) { /* teaches,2 */
        while (end > start && is_separator(end[-1])) {
            end--;
        }
        while (end > start && isdigit((unsigned char)end[-1])) {
            end--;
        }
        word.end = end > start + 1 && is_separator(end[-1]) ? end - 1 : word.end;
    } else if (end > start + 1 && is_separator(end[-1]) && !ispunct((unsigned char)end[-2])) {
        word.end--;
    }
    return word;
}

static bool is_header(const char *cursor) {
    cursor += *cursor == '"';
    if (strncasecmp(cursor, "word", strlen("word")) != 0) {
        return false;
    }
    while (!is_at_line_end(cursor) && !isdigit((unsigned char)*cursor)) {
        cursor++;
    }
    return is_at_line_end(cursor) && isalpha((unsigned char)cursor[-1 - (cursor[-1] == '"')]);
}

rc_bounds *bounds_read(rc_context *context, const rc_input *input) {
    SCOPE(context);
    source *const in = source_open(get_scratch(context), input);
    rc_bounds *const result = NEW_OBJECT(context, rc_bounds);
    ARRAY(rc_bound) bounds = {};
    bool has_plain_line = false;
    bool has_attached_separator = false;
    while (source_next_line(in)) {
        const char *const start = skip_space(in->line);
        if (*start == '#' || *skip_blank_cells(start) == '\n' ||
            (!bounds.count && is_header(start))) {
            continue;
        }
        const token word = scan_bound_word(in, start);
        const rc_symbol symbol = intern_word(in, word);
        const char *const separator = skip_space(word.end);
        const char *const number = skip_space(separator + is_separator(*separator));
        PUSH(get_pool(result), bounds, (rc_bound){symbol, read_number(in, number)});
        /* `a, 2` bounds the word `a` only if no other line does without a separator. */
        has_plain_line |= number == separator;
        has_attached_separator |= !word.quoted && separator == word.end && number > separator + 1;
        if (has_plain_line && has_attached_separator) {
            source_fail(in, word.end,
                        "only some lines have punctuation after the word; remove it, or put a word "
                        "that ends with it in quotes");
        }
    }
    *result = (rc_bounds){bounds.items, bounds.count};
    return keep_result(context, result);
}
