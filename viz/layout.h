/* Chooses a layout that finishes, since Graphviz cannot be stopped once it has started. */
#ifndef VIZ_LAYOUT_H
#define VIZ_LAYOUT_H

#include "viz/picture.h"

/* Sets the layout to dot, unless the graph is too large for that. */
bool try_layered_layout(picture_graph *image);

/* Sets the layout to sfdp, and tells whether even that will finish soon. */
bool try_spring_layout(picture_graph *image);

/* The maximum number of nodes and edges for any layout. */
constexpr int MAX_GRAPH_SIZE = 8000;

#endif
