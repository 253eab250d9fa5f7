/* Decodes, sanitises, measures and wraps the text of labels, using utf8proc. */
#include "viz/label.h"

#include "base/array.h"

#include <utf8proc.h>

constexpr int REPLACEMENT_CHARACTER = 0xFFFD;

typedef ARRAY(const char *) string_array;

static bool is_printable(utf8proc_int32_t code) {
    return utf8proc_category(code) != UTF8PROC_CATEGORY_CC && code != 0xFFFE && code != 0xFFFF;
}

glyph read_glyph(const char **cursor) {
    glyph result = {};
    const utf8proc_ssize_t length = utf8proc_iterate(
        (const utf8proc_uint8_t *)*cursor, (utf8proc_ssize_t)strnlen(*cursor, 4), &result.code);
    *cursor += length > 0 ? length : 1;
    if (length <= 0 || !is_printable(result.code)) {
        result.code = result.code == '\t' ? ' ' : REPLACEMENT_CHARACTER;
    }
    utf8proc_encode_char(result.code, (utf8proc_uint8_t *)result.bytes);
    result.cells = (uint32_t)utf8proc_charwidth(result.code);
    return result;
}

uint32_t measure_cells(const char *text) {
    uint32_t cells = 0;
    while (*text) {
        cells += read_glyph(&text).cells;
    }
    return cells;
}

static double estimate_ems(glyph character) {
    if (character.cells != 1) {
        return 0.53 * character.cells;
    }
    if (character.code > 0x7F || strchr("#&+<=>^~", character.code)) {
        return 0.8;
    }
    if (strchr(" !'(),-./:;I[\\]fijlrt|", character.code)) {
        return 0.38;
    }
    if (strchr("%@MWmw", character.code)) {
        return 0.98;
    }
    return character.code >= 'A' && character.code <= 'Z' ? 0.76 : 0.63;
}

double estimate_label_ems(const char *text) {
    double ems = 0;
    for (uint32_t count = 0; *text && count <= MAX_GLYPHS; count++) {
        ems += estimate_ems(read_glyph(&text));
    }
    return ems;
}

const char *truncate_label(memory_pool *memory, const char *text, uint32_t max_cells) {
    if (measure_cells(text) <= max_cells) {
        return text;
    }
    buffer out = {.pool = memory};
    glyph next = read_glyph(&text);
    for (uint32_t cells = next.cells; cells < max_cells; cells += next.cells) {
        put_string(&out, next.bytes);
        next = read_glyph(&text);
    }
    put_string(&out, ELLIPSIS);
    return buffer_get_string(&out);
}

lines split_lines(memory_pool *memory, const char *text) {
    string_array result = {};
    for (char *rest = text ? pool_copy_string(memory, text) : nullptr; rest && *rest;) {
        PUSH(memory, result, rest);
        rest = strchr(rest, '\n');
        if (rest) {
            *rest++ = '\0';
        }
    }
    return (lines){result.items, result.count};
}

lines fill_lines(memory_pool *memory, const char *const *items, uint32_t count,
                 const char *separator, uint32_t cells) {
    string_array filled = {};
    for (uint32_t index = 0; index < count;) {
        buffer line = {.pool = memory};
        put_string(&line, items[index++]);
        while (index < count &&
               measure_cells(buffer_get_string(&line)) + measure_cells(items[index]) < cells) {
            put_format(&line, "%s %s", separator, items[index++]);
        }
        put_string(&line, index < count ? separator : "");
        PUSH(memory, filled, buffer_get_string(&line));
    }
    return (lines){filled.items, filled.count};
}
