/* Computes the column of an error, and an excerpt of its line with the caret's display offset. */
#include "base/text/location.h"

#include <utf8proc.h>

constexpr int SHOWN_BEFORE = 60; /* characters */
constexpr int SHOWN_AFTER = 40;
constexpr int REPLACEMENT_CHARACTER = 0xFFFD;
constexpr int BYTE_ORDER_MARK = 0xFEFF;
constexpr int ELLIPSIS = 0x2026;

static_assert((size_t)(SHOWN_BEFORE + SHOWN_AFTER + 3) * 4 < sizeof((rc_error *)0)->excerpt,
              "the excerpt fits its buffer");

static utf8proc_int32_t read_character(const char **cursor, const char *end) {
    utf8proc_int32_t character = 0;
    const utf8proc_ssize_t length =
        utf8proc_iterate((const utf8proc_uint8_t *)*cursor, end - *cursor, &character);
    *cursor += length > 0 ? length : 1;
    if (character == '\t') {
        return ' ';
    }
    const bool visible = length > 0 && utf8proc_category(character) != UTF8PROC_CATEGORY_CC;
    return visible ? character : REPLACEMENT_CHARACTER;
}

void describe_location(rc_error *error, const char *line, const char *end, const char *cursor) {
    const char *after_mark = line;
    if (line < cursor && read_character(&after_mark, end) == BYTE_ORDER_MARK) {
        line = after_mark;
    }
    error->column = 1;
    for (const char *position = line; position < cursor; read_character(&position, end)) {
        error->column++;
    }
    const uint64_t first = error->column > SHOWN_BEFORE ? error->column - SHOWN_BEFORE : 0;
    const uint64_t last = error->column + SHOWN_AFTER;
    utf8proc_uint8_t *out = (utf8proc_uint8_t *)error->excerpt;
    const char *position = line;
    for (uint64_t column = 1; position < end && column <= last; column++) {
        const utf8proc_int32_t character = read_character(&position, end);
        const utf8proc_int32_t shown = column == first || column == last ? ELLIPSIS : character;
        if (column >= first) {
            out += utf8proc_encode_char(shown, out);
            error->caret += column < error->column ? (uint32_t)utf8proc_charwidth(shown) : 0;
        }
    }
    *out = '\0';
}
