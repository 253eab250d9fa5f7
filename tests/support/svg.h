/* The <text> elements of an SVG picture, with their positions. */
#ifndef SUPPORT_SVG_H
#define SUPPORT_SVG_H

#include "support/testing.h"

typedef struct svg_text {
    char text[256]; /* with its entities decoded */
    double x;
    double y; /* downwards */
} svg_text;

/* Reads the first text at or after the cursor and moves past it; false if there is none. */
bool next_svg_text(const char **cursor, svg_text *element);

uint32_t count_svg_texts(const char *svg, const char *text);

/* The first text that is exactly this. Fails the test if there is none. */
svg_text find_svg_text(const char *svg, const char *text);

#endif
