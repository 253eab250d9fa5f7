/* Draws a Hasse diagram with dot: an edge leads up from each element to those that cover it. */
#include "base/call.h"
#include "viz/draw.h"
#include "viz/layout.h"

constexpr int NAME_LINE_WIDTH = 28; /* cells */
constexpr int MAX_NAME_WIDTH = 100;
constexpr int WITNESS_LINE_WIDTH = 26;
constexpr int MAX_WITNESS_LINE_WIDTH = 40;
constexpr int MAX_WITNESS_WIDTH = 120;

static Agnode_t *add_element(picture_graph *image, rc_hasse_node element, uint32_t number) {
    memory_pool *const temporary = get_scratch(image->context);
    const char **const names = ALLOCATE(temporary, const char *, element.name_count);
    for (uint32_t index = 0; index < element.name_count; index++) {
        buffer name = {.pool = temporary};
        put_format(&name, "%s%s", index ? "= " : "",
                   truncate_label(temporary, element.names[index], MAX_NAME_WIDTH));
        names[index] = buffer_get_string(&name);
    }
    Agnode_t *const node = add_node(image, "language", number);
    set_label_lines(image, node,
                    fill_lines(temporary, names, element.name_count, "", NAME_LINE_WIDTH),
                    ALIGN_CENTER);
    return node;
}

/* Wraps after a space, a comma or a term's bracket, or anywhere at MAX_WITNESS_LINE_WIDTH. Each
 * line starts with a space, which separates it from the edge. */
static lines wrap_text(memory_pool *temporary, const char *text) {
    buffer out = {.pool = temporary};
    put_char(&out, ' ');
    bool in_word = false;
    for (uint32_t cells = 0; *text;) {
        const glyph next = read_glyph(&text);
        const bool can_break =
            next.code == ' ' || next.code == ',' || (next.code == '(' && in_word);
        in_word = !can_break && next.code != '(';
        put_string(&out, next.bytes);
        cells += next.cells;
        if (*text && cells >= (can_break ? WITNESS_LINE_WIDTH : MAX_WITNESS_LINE_WIDTH)) {
            put_string(&out, "\n ");
            cells = 0;
        }
    }
    return split_lines(temporary, buffer_get_string(&out));
}

static void label_cover(picture_graph *image, Agedge_t *edge, const char *witness) {
    memory_pool *const temporary = get_scratch(image->context);
    const char *const truncated = truncate_label(temporary, witness, MAX_WITNESS_WIDTH);
    set_label_lines(image, edge, wrap_text(temporary, truncated), ALIGN_LEFT);
    if (truncated != witness) {
        set_tooltip(image, edge, witness);
    }
}

rc_text *render_hasse(rc_context *context, const rc_hasse *diagram, rc_format format) {
    SCOPE(context);
    picture_graph *const image = picture_new(context, "order", format);
    SET(image->graph, "rankdir", "BT", "ranksep", "0.45", "nodesep", "0.35");
    SET_DEFAULTS(image, AGNODE, "shape", "box", "style", "rounded,filled", "fillcolor", TINT,
                 "height", "0.38", "margin", "0.12,0.06");
    SET_DEFAULTS(image, AGEDGE, "dir", "none", "fontsize", "11", "fontname", ITALIC_FONT);
    Agnode_t **const nodes = ALLOCATE(get_scratch(context), Agnode_t *, diagram->node_count);
    for (uint32_t index = 0; index < diagram->node_count; index++) {
        nodes[index] = add_element(image, diagram->nodes[index], index);
    }
    for (uint32_t index = 0; index < diagram->edge_count; index++) {
        const rc_hasse_edge cover = diagram->edges[index];
        if (cover.lower >= diagram->node_count || cover.upper >= diagram->node_count) {
            raise_error(context, RC_BAD_ARGUMENT,
                        "an edge of the diagram names a node that does not exist");
        }
        Agedge_t *const edge = add_edge(image, nodes[cover.lower], nodes[cover.upper]);
        if (cover.witness) {
            label_cover(image, edge, cover.witness);
        }
    }
    if (!try_layered_layout(image) && format != RC_FORMAT_DOT) {
        raise_error(
            context, RC_TOO_LARGE,
            "a diagram of %u nodes and %u edges is too large to lay out; compare fewer languages, "
            "or write TSV or DOT",
            diagram->node_count, diagram->edge_count);
    }
    return keep_result(context, render_picture(image));
}
