/* Draws derivations as graphs with fixed positions. A node is one level below its parent and
 * centred above its parts, and a dotted line leads from each leaf to its word. Subtrees have
 * disjoint spans, so nothing overlaps. dot is not used: it takes quadratic time for the lines to
 * the words, and does not centre a node above its parts. */
#include "base/budget.h"
#include "base/call.h"
#include "base/tuning.h"
#include "viz/picture.h"
#include "viz/tree/tree.h"

#include <math.h>

/* Lengths are in points. */
constexpr int CAPTION_SIZE = 12;
constexpr int LINE_HEIGHT = 15;
constexpr int LEVEL_HEIGHT = 46;
constexpr int WORD_OFFSET = 38; /* from the deepest level to the words */
constexpr int GAP = 14;
constexpr int TREE_GAP = 48;
constexpr int MAX_COLUMN_TREES = 4;  /* more trees are arranged in rows */
constexpr int MAX_NODES = 20000;     /* to render; DOT has no limit */
constexpr int MAX_PDF_NODES = 10000; /* Cairo's time is quadratic */

/* One tree. Its positions are relative to the middle of its top. */
typedef struct figure {
    const tree *input;
    size_t first_number; /* of its nodes in the picture */
    tree_layout layout;
    Agnode_t **nodes;
    double word_offset;
    double width; /* this and the height include the gap to the next tree */
    double height;
    rc_point origin;
} figure;

static double measure_caption(lines caption) {
    return caption.count ? (double)caption.count * LINE_HEIGHT + GAP : 0;
}

static figure measure_tree(memory_pool *temporary, const tree *input, size_t first_number) {
    figure subfigure = {
        .input = input,
        .first_number = first_number,
        .layout = compute_tree_layout(temporary, input),
        .nodes = ALLOCATE(temporary, Agnode_t *, input->count),
        .word_offset = (double)input->nodes[input->count - 1].height * LEVEL_HEIGHT + WORD_OFFSET,
    };
    double width = subfigure.layout.width;
    for (uint32_t line = 0; line < input->caption.count; line++) {
        width = fmax(width, CAPTION_SIZE * estimate_label_ems(input->caption.items[line]));
    }
    subfigure.width = width + TREE_GAP;
    subfigure.height = subfigure.word_offset + measure_caption(input->caption) + TREE_GAP;
    return subfigure;
}

/* Arranges the figures in reading order, in centred rows that make the page roughly square. */
static void arrange_figures(figure *figures, size_t count) {
    double area = 0;
    for (size_t index = 0; index < count; index++) {
        area += figures[index].width * figures[index].height;
    }
    const double page_width = count > MAX_COLUMN_TREES ? 1.25 * sqrt(area) : 0;
    double top = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        double width = figures[end++].width;
        while (end < count && width + figures[end].width <= page_width) {
            width += figures[end++].width;
        }
        double left = -width / 2;
        double height = 0;
        for (size_t index = first; index < end; index++) {
            figures[index].origin = (rc_point){left + figures[index].width / 2, top};
            left += figures[index].width;
            height = fmax(height, figures[index].height);
        }
        top -= height;
    }
}

static Agnode_t *add_positioned_node(picture_graph *image, const figure *subfigure,
                                     const char *kind, uint32_t index, double x, double y_offset) {
    Agnode_t *const graph_node = add_node(image, kind, subfigure->first_number + index);
    set_position(image, graph_node, subfigure->origin.x + x, subfigure->origin.y - y_offset);
    return graph_node;
}

static Agnode_t *add_heading(picture_graph *image, const figure *subfigure, uint32_t index) {
    const tree_node *const node = &subfigure->input->nodes[index];
    const heading label = subfigure->layout.headings[index];
    Agnode_t *const graph_node =
        add_positioned_node(image, subfigure, "node", index, subfigure->layout.centres[index],
                            (double)node->depth * LEVEL_HEIGHT);
    if (!*label.text) {
        SET(graph_node, "shape", "point", "width", "0.04", "height", "0.04");
    } else if (label.underlined) {
        set_underlined_label(image, graph_node, label.text, label.underlined);
    } else {
        set_label(image, graph_node, label.text);
    }
    if (node->functor) {
        SET(graph_node, "fontcolor", ACCENT);
    }
    return graph_node;
}

static void add_word(picture_graph *image, const figure *subfigure, uint32_t index, Agraph_t *row) {
    Agnode_t *const word = add_positioned_node(
        image, subfigure, "word", index, subfigure->layout.centres[index], subfigure->word_offset);
    agsubnode(row, word, true);
    set_label(image, word, subfigure->input->nodes[index].word);
    SET(word, "fontname", ITALIC_FONT);
    const bool dotted = subfigure->word_offset <= PICTURE_MAX_DOTTED_LENGTH;
    SET(add_edge(image, subfigure->nodes[index], word), "style", dotted ? "dotted" : "solid",
        "color", dotted ? GREY : "#cccccc");
}

static void add_branches(picture_graph *image, const figure *subfigure, uint32_t index) {
    const tree_node *const nodes = subfigure->input->nodes;
    for (uint32_t part = nodes[index].first_part; part != RC_NONE; part = nodes[part].next_part) {
        Agedge_t *const branch = add_edge(image, subfigure->nodes[index], subfigure->nodes[part]);
        if (nodes[part].functor) {
            SET(branch, FUNCTOR_EDGE);
        }
    }
}

static void add_caption(picture_graph *image, const figure *subfigure) {
    const lines caption = subfigure->input->caption;
    const double y_offset = subfigure->word_offset + GAP + measure_caption(caption) / 2;
    Agnode_t *const graph_node = add_positioned_node(image, subfigure, "caption", 0, 0, y_offset);
    set_label_lines(image, graph_node, caption, ALIGN_CENTER);
    set_number(image, graph_node, "fontsize", CAPTION_SIZE);
}

/* Nodes are created from left to right and the words share a rank, so the words stay in order and
 * on one row even if the DOT file is edited and laid out again by dot. */
static void add_tree(picture_graph *image, const figure *subfigure, Agraph_t *row) {
    for (uint32_t index = 0; index < subfigure->input->count; index++) {
        subfigure->nodes[index] = add_heading(image, subfigure, index);
        add_branches(image, subfigure, index);
        if (subfigure->input->nodes[index].word) {
            add_word(image, subfigure, index, row);
        }
    }
    if (subfigure->input->caption.count) {
        add_caption(image, subfigure);
    }
}

rc_text *render_trees(rc_context *context, tree_list input, rc_format format) {
    picture_graph *const image = picture_new(context, "derivation", format);
    figure *const figures = ALLOCATE(get_scratch(context), figure, input.count);
    const size_t max_nodes = format == RC_FORMAT_PDF ? MAX_PDF_NODES : MAX_NODES;
    size_t node_count = 0;
    for (size_t index = 0; index < input.count; index++) {
        budget_add_ticks(context, 100 * (size_t)input.trees[index].count);
        figures[index] = measure_tree(get_scratch(context), &input.trees[index], node_count);
        node_count += input.trees[index].count;
        if (node_count > max_nodes && format != RC_FORMAT_DOT) {
            raise_error(context, RC_TOO_LARGE,
                        "one %s picture holds at most %zu nodes of trees; %s",
                        rc_format_get_name(format), max_nodes,
                        index ? "draw fewer trees, or write DOT" : "write this tree as DOT");
        }
    }
    arrange_figures(figures, input.count);
    SET(image->graph, "layout", "nop", "splines", "line", "ordering", "out");
    SET_DEFAULTS(image, AGNODE, "shape", "plaintext", "width", "0.01", "height", "0.01", "margin",
                 "0.01,0.03");
    SET_DEFAULTS(image, AGEDGE, "dir", "none", "tailport", "s", "headport", "n");
    /* One for all trees: Graphviz 2 writes several subgraphs in the order of their addresses. */
    Agraph_t *const row = agsubg(image->graph, (char *)"words", true);
    SET(row, "rank", "same");
    for (size_t index = 0; index < input.count; index++) {
        add_tree(image, &figures[index], row);
    }
    return render_picture(image);
}
