/* Extracts the <text> elements of the SVG that Graphviz writes. */
#include "support/svg.h"

#include "base/array.h"

#include <stdlib.h>
#include <string.h>

/* Graphviz writes numbered entities only for ASCII and the no-break space, which pads. */
static char decode_entity(const char *entity) {
    static const char *const NAMES[] = {"&amp;", "&lt;", "&gt;", "&quot;"};
    for (size_t index = 0; index < LENGTH(NAMES); index++) {
        if (strncmp(entity, NAMES[index], strlen(NAMES[index])) == 0) {
            return "&<>\""[index];
        }
    }
    assert_int_equal(entity[1], '#');
    const long code = strtol(entity + 2, nullptr, 10);
    return (char)(code < 0x80 ? code : ' ');
}

bool next_svg_text(const char **cursor, svg_text *element) {
    const char *const tag = strstr(*cursor, "<text ");
    if (!tag) {
        return false;
    }
    *element = (svg_text){.x = strtod(strstr(tag, " x=\"") + 4, nullptr),
                          .y = strtod(strstr(tag, " y=\"") + 4, nullptr)};
    const char *position = strchr(tag, '>') + 1;
    for (size_t length = 0; *position != '<' && length + 1 < sizeof element->text;
         length++, position++) {
        element->text[length] = *position;
        if (*position == '&') {
            element->text[length] = decode_entity(position);
            position = strchr(position, ';');
        }
    }
    *cursor = position;
    return true;
}

uint32_t count_svg_texts(const char *svg, const char *text) {
    uint32_t count = 0;
    for (svg_text element; next_svg_text(&svg, &element);) {
        count += strcmp(element.text, text) == 0;
    }
    return count;
}

svg_text find_svg_text(const char *svg, const char *text) {
    for (svg_text element; next_svg_text(&svg, &element);) {
        if (strcmp(element.text, text) == 0) {
            return element;
        }
    }
    fail_msg("the picture has no text '%s'", text);
}
