/* Free drawing on a picture, in points with y upwards. Shapes are the graph's background, in
 * Graphviz's xdot language, and texts are nodes at fixed positions. */
#ifndef VIZ_PLOT_CANVAS_H
#define VIZ_PLOT_CANVAS_H

#include "roughcat/draw.h"
#include "viz/picture.h"

typedef struct plot_canvas {
    picture_graph *picture;
    buffer shapes;
    size_t text_count;
} plot_canvas;

typedef struct pen {
    const char *color;
    const char *dashes; /* solid, dashed or dotted */
    double width;
} pen;

plot_canvas canvas_new(rc_context *context, rc_format format);

/* Decimates a curve: keeps the lowest and the highest point of each sub-pixel column, and returns
 * the new count. Cairo's time is quadratic in the points of a line. */
uint32_t decimate_points(rc_point *points, uint32_t count);

void draw_line(plot_canvas *surface, pen stroke, const rc_point *points, uint32_t count);
void draw_segment(plot_canvas *surface, pen stroke, rc_point from, rc_point to);
void draw_polygon(plot_canvas *surface, pen outline, const char *fill, const rc_point *corners,
                  uint32_t count);

/* A regular polygon with a corner on top. */
void draw_marker(plot_canvas *surface, pen outline, const char *fill, rc_point centre,
                 double radius, uint32_t corners);

/* The anchor is the middle of the text's left end, its centre, or the middle of its right end. */
Agnode_t *draw_text(plot_canvas *surface, const char *text, rc_point anchor,
                    alignment text_alignment, double size);

rc_text *canvas_render(plot_canvas *surface);

#endif
