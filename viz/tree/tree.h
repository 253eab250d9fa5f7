/* The tree of a derivation, with its labels and layout, for all writers. */
#ifndef VIZ_TREE_TREE_H
#define VIZ_TREE_TREE_H

#include "roughcat/draw.h"
#include "viz/label.h"

typedef struct tree_node {
    rc_symbol symbol;
    const char *word;       /* of a leaf; nullptr for any other node */
    const char *head;       /* the symbol of a term that has parts; else empty */
    const char *label;      /* empty if it has none */
    const bool *underlined; /* for each byte of the label; nullptr if none is */
    bool functor;
    uint32_t parent; /* RC_NONE for the root, as the next two are where there is none */
    uint32_t first_part;
    uint32_t next_part; /* of its parent */
    uint32_t depth;     /* 0 for the root */
    uint32_t height;    /* 0 for a leaf */
} tree_node;

/* In postfix order, so the nodes of one depth, or of one height, come from left to right. */
typedef struct tree {
    tree_node *nodes;
    uint32_t count;
    lines caption;
} tree;

typedef struct tree_list {
    tree *trees;
    size_t count;
} tree_list;

/* The horizontal interval of a subtree. */
typedef struct span {
    uint64_t left;
    uint64_t width;
} span;

/* On entry each width is that of the node alone. Centres the spans of a node's parts in its span,
 * `gap` apart. */
void lay_out_spans(const tree *input, uint64_t gap, span *spans);

/* The text of a node: `head : label`, or whichever is not empty. */
typedef struct heading {
    const char *text;
    const bool *underlined;
} heading;

/* Horizontal positions in points, for a font of 14 points, relative to the centre of the tree. */
typedef struct tree_layout {
    heading *headings; /* for each node, as is `centres` */
    double *centres;
    double width;
} tree_layout;

/* Centres each node above its parts, within its own span. */
tree_layout compute_tree_layout(memory_pool *memory, const tree *input);

rc_text *render_trees(rc_context *context, tree_list input, rc_format format);
rc_text *write_trees_as_text(rc_context *context, tree_list input);
rc_text *write_trees_as_latex(rc_context *context, tree_list input);

#endif
