/* Line plots. In greyscale, the lines differ by their dashes and markers. */
#include "base/budget.h"
#include "base/call.h"
#include "viz/draw.h"
#include "viz/plot/canvas.h"
#include "viz/plot/scale.h"

#include <math.h>

/* Lengths are in points. The frame's lower left corner is at 0, 0. */
constexpr int WIDTH = 400;
constexpr int HEIGHT = 240;
constexpr int TICK_LENGTH = 4;
constexpr int TICK_FONT = 11;
constexpr int TEXT_FONT = 12;
constexpr int TITLE_FONT = 14;
constexpr int LEGEND_LEFT = WIDTH + 18;
constexpr int LEGEND_ROW = 20;
constexpr int KEY_WIDTH = 28;
constexpr int MARKER_SPACING = 36;
constexpr int CIRCLE_CORNERS = 20; /* corners of a marker that looks like a circle */

static const pen AXIS_PEN = {"black", "solid", 0.8};
static const pen GRID_PEN = {"#e0e0e0", "solid", 0.5};

static const struct line_style {
    pen stroke;
    uint32_t corners;
    bool hollow;
} LINE_STYLES[] = {
    {{ACCENT, "solid", 1.8}, CIRCLE_CORNERS, false},
    {{"#c8500a", "dashed", 1.8}, 3, false},
    {{"#12805c", "solid", 1.2}, 4, true},
    {{"black", "dotted", 1.8}, CIRCLE_CORNERS, true},
    {{"#a23b8f", "dashed", 1.2}, 4, false},
    {{"#8a6d00", "solid", 1.2}, 3, true},
    {{"#2b8fc4", "dotted", 1.8}, 5, false},
    {{GREY, "dashed", 1.2}, 5, true},
};

typedef struct chart {
    plot_canvas surface;
    memory_pool *temporary;
    const rc_plot *plot;
    scale x;
    scale y;
} chart;

static void choose_scales(chart *view) {
    const rc_plot *const plot = view->plot;
    for (uint32_t index = 0; index < plot->series_count; index++) {
        const rc_series series = plot->series[index];
        for (uint32_t point_index = 0; point_index < series.point_count; point_index++) {
            budget_add_ticks(view->surface.picture->context, 20);
            scale_extend(&view->x, series.points[point_index].x);
            scale_extend(&view->y, series.points[point_index].y);
        }
    }
    for (uint32_t index = 0; index < plot->mark_count; index++) {
        scale_extend(&view->x, plot->marks[index].position.x);
        scale_extend(&view->y, plot->marks[index].position.y);
    }
    scale_extend(&view->y, 0);
    scale_finish(view->temporary, &view->x, false);
    scale_finish(view->temporary, &view->y, true);
}

static bool is_plottable(const chart *view, rc_point value) {
    return scale_accepts(&view->x, value.x) && scale_accepts(&view->y, value.y);
}

static rc_point project_point(const chart *view, rc_point value) {
    return (rc_point){WIDTH * scale_get_fraction(&view->x, value.x),
                      HEIGHT * scale_get_fraction(&view->y, value.y)};
}

static void draw_grid(chart *view) {
    for (uint32_t index = 0; index < view->y.ticks.count; index++) {
        const double y = HEIGHT * view->y.ticks.items[index].fraction;
        draw_segment(&view->surface, GRID_PEN, (rc_point){0, y}, (rc_point){WIDTH, y});
    }
}

static void draw_axes(chart *view) {
    plot_canvas *const surface = &view->surface;
    draw_line(surface, AXIS_PEN, (rc_point[]){{0, HEIGHT}, {0, 0}, {WIDTH, 0}}, 3);
    for (uint32_t index = 0; index < view->x.ticks.count; index++) {
        const tick mark = view->x.ticks.items[index];
        const double x = WIDTH * mark.fraction;
        draw_segment(surface, AXIS_PEN, (rc_point){x, 0}, (rc_point){x, -TICK_LENGTH});
        draw_text(surface, mark.label, (rc_point){x, -13}, ALIGN_CENTER, TICK_FONT);
    }
    for (uint32_t index = 0; index < view->y.ticks.count; index++) {
        const tick mark = view->y.ticks.items[index];
        const double y = HEIGHT * mark.fraction;
        draw_segment(surface, AXIS_PEN, (rc_point){0, y}, (rc_point){-TICK_LENGTH, y});
        draw_text(surface, mark.label, (rc_point){-7, y}, ALIGN_RIGHT, TICK_FONT);
    }
}

/* Graphviz cannot rotate text, so the title of the y axis is above the axis. */
static void draw_titles(chart *view) {
    const rc_plot *const plot = view->plot;
    plot_canvas *const surface = &view->surface;
    if (plot->x.title) {
        draw_text(surface, plot->x.title, (rc_point){WIDTH / 2.0, -33}, ALIGN_CENTER, TEXT_FONT);
    }
    if (plot->y.title) {
        draw_text(surface, plot->y.title, (rc_point){-24, HEIGHT + 19}, ALIGN_LEFT, TEXT_FONT);
    }
    if (plot->title) {
        const rc_point anchor = {WIDTH / 2.0, HEIGHT + (plot->y.title ? 44 : 24)};
        SET(draw_text(surface, plot->title, anchor, ALIGN_CENTER, TITLE_FONT), "fontname",
            BOLD_FONT);
    }
}

static const struct line_style *get_line_style(uint32_t index) {
    return &LINE_STYLES[index % LENGTH(LINE_STYLES)];
}

static void draw_series_marker(chart *view, uint32_t index, rc_point centre) {
    const struct line_style *const style = get_line_style(index);
    const char *const color = style->stroke.color;
    draw_marker(&view->surface, (pen){color, "solid", 1}, style->hollow ? "white" : color, centre,
                style->corners == CIRCLE_CORNERS ? 2.7 : 3.6, style->corners);
}

/* Draws a polyline without gaps. Markers are MARKER_SPACING apart, so they do not hide it. */
static void draw_polyline(chart *view, uint32_t index, const rc_point *points, uint32_t count) {
    if (count > 1) {
        draw_line(&view->surface, get_line_style(index)->stroke, points, count);
    }
    double next = -INFINITY;
    for (uint32_t point_index = 0; point_index < count; point_index++) {
        if (points[point_index].x >= next) {
            draw_series_marker(view, index, points[point_index]);
            next = points[point_index].x + MARKER_SPACING;
        }
    }
}

static void draw_curve(chart *view, uint32_t index) {
    const uint32_t count = view->plot->series[index].point_count;
    rc_point *const polyline = ALLOCATE(view->temporary, rc_point, count);
    for (uint32_t point_index = 0; point_index < count; point_index++) {
        uint32_t length = 0;
        for (; point_index < count &&
               is_plottable(view, view->plot->series[index].points[point_index]);
             point_index++) {
            polyline[length++] = project_point(view, view->plot->series[index].points[point_index]);
        }
        draw_polyline(view, index, polyline, decimate_points(polyline, length));
    }
}

static void draw_legend_entry(chart *view, uint32_t index, double y) {
    const double left = LEGEND_LEFT;
    const double right = left + KEY_WIDTH;

    draw_segment(&view->surface, get_line_style(index)->stroke, (rc_point){left, y},
                 (rc_point){right, y});
    draw_series_marker(view, index, (rc_point){(left + right) / 2, y});
    draw_text(&view->surface, view->plot->series[index].name, (rc_point){right + 7, y}, ALIGN_LEFT,
              TEXT_FONT);
}

static void draw_all_series(chart *view) {
    const rc_plot *const plot = view->plot;
    double key_y = HEIGHT - 6;
    for (uint32_t index = 0; index < plot->series_count; index++) {
        draw_curve(view, index);
        if (plot->series[index].name) {
            draw_legend_entry(view, index, key_y);
            key_y -= LEGEND_ROW;
        }
    }
}

/* Draws a ring and a line down to the axis. The label of a mark in the upper half is at the bottom
 * of that line, clear of the curves, at a height that depends on `index`. */
static void draw_mark(chart *view, uint32_t index) {
    const rc_mark mark = view->plot->marks[index];
    const rc_point centre = project_point(view, mark.position);
    draw_segment(&view->surface, (pen){GREY, "dashed", 0.8}, (rc_point){centre.x, 0}, centre);
    draw_marker(&view->surface, (pen){"black", "solid", 1.4}, "white", centre, 5, CIRCLE_CORNERS);
    draw_marker(&view->surface, AXIS_PEN, "black", centre, 1.6, CIRCLE_CORNERS);
    if (mark.label) {
        const bool left =
            centre.x + TICK_FONT * estimate_label_ems(mark.label) > WIDTH && centre.x > WIDTH / 2.0;
        const double y = centre.y > HEIGHT / 2.0 ? 10 + (double)(index % 6) * 15 : centre.y + 14;
        const rc_point anchor = {centre.x + (left ? -5 : 5), y};
        SET(draw_text(&view->surface, mark.label, anchor, left ? ALIGN_RIGHT : ALIGN_LEFT,
                      TICK_FONT),
            "style", "filled", "fillcolor", "#ffffffd8");
    }
}

rc_text *render_plot_picture(rc_context *context, const rc_plot *plot, rc_format format) {
    SCOPE(context);
    chart view = {
        .surface = canvas_new(context, format),
        .temporary = get_scratch(context),
        .plot = plot,
        .x.logarithmic = plot->x.logarithmic,
        .y.logarithmic = plot->y.logarithmic,
    };
    choose_scales(&view);
    draw_grid(&view);
    draw_all_series(&view);
    draw_axes(&view);
    draw_titles(&view);
    for (uint32_t index = 0; index < plot->mark_count; index++) {
        if (is_plottable(&view, plot->marks[index].position)) {
            draw_mark(&view, index);
        }
    }
    return keep_result(context, canvas_render(&view.surface));
}
