/* Layout and rendering by libgvc. Their resources are released before the picture's graph. */
#ifndef VIZ_SESSION_H
#define VIZ_SESSION_H

#include "viz/picture.h"

#include <gvc.h>

/* The process-wide Graphviz context. Creating it takes milliseconds, and DOT does not need it. */
GVC_t *open_graphviz(const picture_graph *image);

/* With the engine that the graph's "layout" attribute names. */
void lay_out_graph(const picture_graph *image, GVC_t *graphviz);

/* Appends the graph, which is laid out, in the picture's format. The bytes stay in memory: Graphviz
 * does not report a file that it cannot open, and exits when a write fails. */
void put_rendered(buffer *out, const picture_graph *image, GVC_t *graphviz);

#endif
