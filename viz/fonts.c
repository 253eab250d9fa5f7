/* Detects missing fonts from text widths, the only font data that Graphviz exposes. Without any
 * font, every character is narrower than MIN_GLYPH_WIDTH. A character that no font has is exactly
 * as wide as the placeholder box of an unassigned code point. */
#include "viz/fonts.h"

#include "base/call.h"

#define UNASSIGNED "\u0378"
constexpr double PROBE_SIZE = 1000.0;   /* points; glyph widths then differ after rounding */
constexpr double MIN_GLYPH_WIDTH = 0.2; /* ems */

static double measure_ems(rc_context *context, GVC_t *graphviz, const char *text) {
    picture_graph *const probe = picture_new(context, "probe", RC_FORMAT_SVG);
    Agnode_t *const node = add_node(probe, "text", 0);
    set_label(probe, node, text);
    set_number(probe, node, "fontsize", PROBE_SIZE);
    set_position(probe, node, 0, 0);
    SET(probe->graph, "layout", "nop");
    lay_out_graph(probe, graphviz);
    const double ems = ND_label(node)->dimen.x / PROBE_SIZE;
    rc_free(probe);
    return ems;
}

/* The first wide glyph whose placeholder has four digits, like UNASSIGNED's; else code 0. */
static glyph find_wide_glyph(Agraph_t *graph) {
    for (Agnode_t *node = agfstnode(graph); node; node = agnxtnode(graph, node)) {
        for (const char *cursor = agget(node, (char *)"label"); *cursor;) {
            const glyph character = read_glyph(&cursor);
            if (character.cells == 2 && character.code <= 0xFFFF) {
                return character;
            }
        }
    }
    return (glyph){};
}

void require_fonts(const picture_graph *image, GVC_t *graphviz) {
    rc_context *const context = image->context;
    if (measure_ems(context, graphviz, "W") < MIN_GLYPH_WIDTH) {
        raise_error(context, RC_SYSTEM_ERROR,
                    "no font is installed; install one, such as DejaVu Sans, or write SVG");
    }
    const glyph wide = find_wide_glyph(image->graph);
    if (wide.code &&
        measure_ems(context, graphviz, wide.bytes) == measure_ems(context, graphviz, UNASSIGNED)) {
        raise_error(context, RC_SYSTEM_ERROR,
                    "no installed font has %s; install one, such as Noto Sans CJK, or write SVG",
                    wide.bytes);
    }
}
