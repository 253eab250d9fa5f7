/* A Graphviz graph under construction. Callers pass plain text; only picture.c escapes it. */
#ifndef VIZ_PICTURE_H
#define VIZ_PICTURE_H

#include "viz/label.h"

#include <cgraph.h>

#define FONT "Helvetica"
#define BOLD_FONT "Helvetica-Bold"
#define ITALIC_FONT "Helvetica-Oblique"

/* One accent, dark enough to print as black; and its tint, light enough to write on. */
#define ACCENT "#1f4e8c"
#define TINT "#e4edf8"
#define GREY "#666666"

/* How every picture marks the edge of a functor. */
#define FUNCTOR_EDGE "color", ACCENT, "penwidth", "2.6"

constexpr int POINTS_PER_INCH = 72;

/* An object: the graph is closed when the call ends. */
typedef struct picture_graph {
    rc_context *context;
    rc_format format;
    Agraph_t *graph;
    buffer value; /* of the attribute that is being set */
} picture_graph;

/* Fails unless the format is a picture's. */
picture_graph *picture_new(rc_context *context, const char *name, rc_format format);

/* Nodes are named by their kind and number, never by users' text. */
Agnode_t *add_node(picture_graph *image, const char *kind, size_t number);
Agedge_t *add_edge(picture_graph *image, Agnode_t *tail, Agnode_t *head);

/* These take alternating names and values. `object` is a graph, a node or an edge, and `kind` is
 * AGNODE or AGEDGE. Set the defaults first. */
#define SET(object, ...) set_attributes(object, (const char *const[]){__VA_ARGS__, nullptr})
#define SET_DEFAULTS(image, kind, ...)                                                             \
    set_defaults(image, kind, (const char *const[]){__VA_ARGS__, nullptr})
void set_attributes(void *object, const char *const *pairs);
void set_defaults(picture_graph *image, int kind, const char *const *pairs);

/* With two decimals and a point, whatever the locale. */
void put_decimal(buffer *out, double number);

void set_number(picture_graph *image, void *object, const char *name, double number);

/* In points, with y upwards; for pictures whose layout is "nop". */
void set_position(picture_graph *image, Agnode_t *node, double x, double y);

typedef enum alignment {
    ALIGN_CENTER,
    ALIGN_LEFT,
    ALIGN_RIGHT,
} alignment;

void set_label(picture_graph *image, void *object, const char *text);
void set_label_lines(picture_graph *image, void *object, lines text, alignment text_alignment);

/* `underlined` has an item for each byte of the text. */
void set_underlined_label(picture_graph *image, void *object, const char *text,
                          const bool *underlined);

void set_tooltip(picture_graph *image, void *object, const char *text);

/* Lays the graph out with the engine that its "layout" attribute names, and writes it. */
rc_text *render_picture(picture_graph *image);

#endif
