/* Sanitising and measuring users' text for display. */
#ifndef VIZ_LABEL_H
#define VIZ_LABEL_H

#include "base/buffer.h"

#define ELLIPSIS "\u2026"

/* A picture truncates a line after this many characters: Graphviz cannot parse a much longer one,
 * and Pango cannot lay it out. */
constexpr int MAX_GLYPHS = 2000;

/* One character as it is shown. A tab is a space; any other control character, a byte that is not
 * UTF-8, and whatever else XML cannot hold is U+FFFD. */
typedef struct glyph {
    int32_t code;
    char bytes[5];  /* with a NUL */
    uint32_t cells; /* on a terminal: 0, 1 or 2 */
} glyph;

/* Reads the character at the cursor, which is not at the NUL, and moves past it. */
glyph read_glyph(const char **cursor);

uint32_t measure_cells(const char *text);

/* An upper estimate of the width in a sans-serif font, in ems. It uses no font data, so layouts are
 * the same on every machine. */
double estimate_label_ems(const char *text);

/* Truncates a text of more than `max_cells` cells, with an ellipsis. */
const char *truncate_label(memory_pool *memory, const char *text, uint32_t max_cells);

typedef struct lines {
    const char **items;
    uint32_t count;
} lines;

/* nullptr and the empty string have no lines, and a final line end adds none. */
lines split_lines(memory_pool *memory, const char *text);

/* The items with the separator and a space or a line end between them, in lines of about `cells`.
 */
lines fill_lines(memory_pool *memory, const char *const *items, uint32_t count,
                 const char *separator, uint32_t cells);

#endif
