/* Pictures: derivations, automata, Hasse diagrams and plots. docs/pictures.md shows each.
 *
 * Every function writes RC_FORMAT_DOT, RC_FORMAT_SVG, RC_FORMAT_PNG or RC_FORMAT_PDF. The last two
 * are binary, so use the text's length. Strings are UTF-8 and are shown as they are: none is
 * markup.
 *
 * Limits. Graphviz cannot be interrupted, so a picture that it might not finish in a few seconds
 * is rejected with RC_TOO_LARGE and advice, as is a PNG too large to hold legible text. Graphviz's
 * own memory is outside the budget.
 *
 * Threads. Graphviz has global state. In one process, only one thread at a time may draw or use
 * Graphviz in any other way, whatever its context. The first image creates a Graphviz context that
 * lives until the process ends. Trees as text or LaTeX do not use Graphviz. */
#ifndef ROUGHCAT_DRAW_H
#define ROUGHCAT_DRAW_H

#include "roughcat/parse.h"

RC_BEGIN_DECLS

/* A range of whole characters in one node's label. */
typedef struct rc_underline {
    uint32_t derivation; /* an index into the derivations that are drawn */
    uint32_t node;
    uint32_t start; /* in bytes */
    uint32_t length;
} rc_underline;

/* A zeroed struct or a NULL pointer selects no captions and no underlines. */
typedef struct rc_derivation_options {
    const char *const *captions;    /* one for each derivation, or NULL for it; may have lines */
    const rc_underline *underlines; /* in any order; they may overlap */
    uint32_t underline_count;
} rc_derivation_options;

/* Trees, in the order of reading, each with its words in order on one row and its functors marked.
 * A label may be NULL. So may `labels`, for a bare tree that shows only its words' semantic types.
 * There are two more formats: RC_FORMAT_TXT for a terminal, and RC_FORMAT_LATEX for a document that
 * can be compiled. */
RC_API rc_status rc_draw_derivations(rc_context *context, const rc_derivation *derivations,
                                     size_t count, const rc_derivation_options *options,
                                     rc_format format, rc_text **text);

/* A zeroed struct or a NULL pointer selects the defaults. */
typedef struct rc_automaton_options {
    const rc_grammar *grammar; /* if state t is type t of this grammar: names the states */
    uint32_t max_words;        /* a box shows this many words and counts the rest; 100 by default */
} rc_automaton_options;

RC_API rc_status rc_draw_automaton(rc_context *context, const rc_automaton *automaton,
                                   const rc_automaton_options *options, rc_format format,
                                   rc_text **text);

/* One element of an order, under all its names. */
typedef struct rc_hasse_node {
    const char *const *names;
    uint32_t name_count;
} rc_hasse_node;

/* `upper` covers `lower`. Both index the nodes. */
typedef struct rc_hasse_edge {
    uint32_t lower;
    uint32_t upper;
    const char *witness; /* or NULL. A long one is truncated, except in the tooltip */
} rc_hasse_edge;

typedef struct rc_hasse {
    const rc_hasse_node *nodes;
    uint32_t node_count;
    const rc_hasse_edge *edges; /* they form no cycle */
    uint32_t edge_count;
} rc_hasse;

RC_API rc_status rc_draw_hasse(rc_context *context, const rc_hasse *diagram, rc_format format,
                               rc_text **text);

typedef struct rc_point {
    double x;
    double y;
} rc_point;

/* Points by increasing x. One that is not finite, or not positive on a logarithmic axis, leaves a
 * gap in a line. */
typedef struct rc_series {
    const char *name; /* for the legend, or NULL */
    const rc_point *points;
    uint32_t point_count;
} rc_series;

typedef struct rc_axis {
    const char *title; /* or NULL */
    bool logarithmic;
} rc_axis;

typedef struct rc_mark {
    rc_point position;
    const char *label; /* or NULL */
} rc_mark;

typedef struct rc_plot {
    const char *title; /* or NULL */
    rc_axis x;
    rc_axis y;
    const rc_series *series;
    uint32_t series_count;
    const rc_mark *marks;
    uint32_t mark_count;
} rc_plot;

RC_API rc_status rc_draw_plot(rc_context *context, const rc_plot *plot, rc_format format,
                              rc_text **text);

RC_END_DECLS

#endif
