/* An axis: its range, its ticks, and where a value lies on it. */
#ifndef VIZ_PLOT_SCALE_H
#define VIZ_PLOT_SCALE_H

#include "base/array.h"

typedef struct tick {
    double fraction; /* of the way along the axis */
    const char *label;
} tick;

/* To initialise, zero it and set `logarithmic`. On a logarithmic scale `low` and `high` are
 * exponents of ten. */
typedef struct scale {
    bool logarithmic;
    bool has_values;
    bool has_fractions;
    double low;
    double high;
    ARRAY(tick) ticks;
} scale;

/* Whether the value can be plotted on this kind of scale. */
bool scale_accepts(const scale *axis, double value);

/* Widens the range to hold the value, if it is admitted. */
void scale_extend(scale *axis, double value);

/* Chooses the ticks. If `rounded`, the range first grows to end on round numbers. */
void scale_finish(memory_pool *memory, scale *axis, bool rounded);

/* From 0 to 1. A value that is not admitted lies at 0. */
double scale_get_fraction(const scale *axis, double value);

#endif
