/* Graphviz paints a character that no font has as a box, and reports success. */
#ifndef VIZ_FONTS_H
#define VIZ_FONTS_H

#include "viz/session.h"

/* Fails if there is no font at all, or none for the picture's Chinese, Japanese or Korean. */
void require_fonts(const picture_graph *image, GVC_t *graphviz);

#endif
