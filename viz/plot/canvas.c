/* Draws shapes as xdot operations in a graph's background, and texts as nodes at fixed positions.
 */
#include "viz/plot/canvas.h"

#include "base/budget.h"
#include "base/call.h"
#include "base/tuning.h"

#include <math.h>

plot_canvas canvas_new(rc_context *context, rc_format format) {
    picture_graph *const image = picture_new(context, "plot", format);
    SET(image->graph, "layout", "nop", "notranslate", "true");
    SET_DEFAULTS(image, AGNODE, "shape", "plaintext", "margin", "0", "height", "0.01");
    return (plot_canvas){.picture = image, .shapes.pool = get_scratch(context)};
}

/* In xdot a string is its length, a dash, and its bytes. */
static void put_setting(plot_canvas *surface, char operation, const char *value) {
    put_format(&surface->shapes, "%c %zu -%s ", operation, strlen(value), value);
}

static void put_pen(plot_canvas *surface, pen stroke) {
    buffer width = {.pool = surface->shapes.pool};
    put_string(&width, "setlinewidth(");
    put_decimal(&width, stroke.width);
    put_char(&width, ')');
    put_setting(surface, 'S', buffer_get_string(&width));
    put_setting(surface, 'S', stroke.dashes);
    put_setting(surface, 'c', stroke.color);
    pool_release(width.pool, width.bytes);
}

static void put_shape(plot_canvas *surface, char operation, const rc_point *points,
                      uint32_t count) {
    budget_add_ticks(surface->picture->context, 100 * (size_t)count);
    put_format(&surface->shapes, "%c %u ", operation, count);
    for (uint32_t index = 0; index < count; index++) {
        put_decimal(&surface->shapes, points[index].x);
        put_char(&surface->shapes, ' ');
        put_decimal(&surface->shapes, points[index].y);
        put_char(&surface->shapes, ' ');
    }
}

uint32_t decimate_points(rc_point *points, uint32_t count) {
    uint32_t kept_count = 0;
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        uint32_t lowest = first;
        uint32_t highest = first;
        for (; end < count && fabs(points[end].x - points[first].x) < PLOT_MIN_COLUMN_WIDTH;
             end++) {
            lowest = points[end].y < points[lowest].y ? end : lowest;
            highest = points[end].y > points[highest].y ? end : highest;
        }
        points[kept_count++] = points[lowest < highest ? lowest : highest];
        if (lowest != highest) {
            points[kept_count++] = points[lowest < highest ? highest : lowest];
        }
    }
    return kept_count;
}

void draw_line(plot_canvas *surface, pen stroke, const rc_point *points, uint32_t count) {
    put_pen(surface, stroke);
    put_shape(surface, 'L', points, count);
}

void draw_segment(plot_canvas *surface, pen stroke, rc_point from, rc_point to) {
    draw_line(surface, stroke, (rc_point[]){from, to}, 2);
}

void draw_polygon(plot_canvas *surface, pen outline, const char *fill, const rc_point *corners,
                  uint32_t count) {
    put_pen(surface, outline);
    put_setting(surface, 'C', fill);
    put_shape(surface, 'P', corners, count);
}

void draw_marker(plot_canvas *surface, pen outline, const char *fill, rc_point centre,
                 double radius, uint32_t corners) {
    rc_point *const points = ALLOCATE(surface->shapes.pool, rc_point, corners);
    for (uint32_t index = 0; index < corners; index++) {
        const double angle = 2 * M_PI * index / corners;
        points[index] = (rc_point){centre.x + radius * sin(angle), centre.y + radius * cos(angle)};
    }
    draw_polygon(surface, outline, fill, points, corners);
    pool_release(surface->shapes.pool, points);
}

/* The node is slightly wider than its text, which is aligned to the side of the anchor. */
Agnode_t *draw_text(plot_canvas *surface, const char *text, rc_point anchor,
                    alignment text_alignment, double size) {
    const double width = size * estimate_label_ems(text) + 2;
    const double shift = text_alignment == ALIGN_LEFT    ? width
                         : text_alignment == ALIGN_RIGHT ? -width
                                                         : 0;
    Agnode_t *const node = add_node(surface->picture, "text", surface->text_count++);
    set_label_lines(surface->picture, node, (lines){&text, 1}, text_alignment);
    set_number(surface->picture, node, "fontsize", size);
    set_number(surface->picture, node, "width", width / POINTS_PER_INCH);
    set_position(surface->picture, node, anchor.x + shift / 2, anchor.y);
    return node;
}

rc_text *canvas_render(plot_canvas *surface) {
    SET(surface->picture->graph, "_background", buffer_get_string(&surface->shapes));
    return render_picture(surface->picture);
}
