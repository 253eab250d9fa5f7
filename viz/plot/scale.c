/* Chooses the range and the ticks of an axis. Ticks are 1, 2 or 5 times a power of ten apart
 * (Heckbert, "Nice numbers for graph labels"). On a logarithmic scale that applies to the
 * exponents. */
#include "viz/plot/scale.h"

#include "base/buffer.h"

#include <float.h>
#include <math.h>

constexpr int MAX_STEPS = 8;
constexpr int MAX_PLAIN_EXPONENT = 6;

/* Past these, a range or its step would overflow or vanish. */
constexpr double MAX_LINEAR_VALUE = DBL_MAX / 16;
constexpr double MIN_RANGE = 1e-300;

/* Tolerance for the rounding error of a value on a tick. */
constexpr double TOLERANCE = 1e-9;

bool scale_accepts(const scale *axis, double value) {
    return axis->logarithmic ? isfinite(value) && value > 0 : fabs(value) <= MAX_LINEAR_VALUE;
}

static double transform_value(const scale *axis, double value) {
    return axis->logarithmic ? log10(value) : value;
}

void scale_extend(scale *axis, double value) {
    if (scale_accepts(axis, value)) {
        const double position = transform_value(axis, value);
        axis->low = axis->has_values ? fmin(axis->low, position) : position;
        axis->high = axis->has_values ? fmax(axis->high, position) : position;
        axis->has_values = true;
        axis->has_fractions |= value != floor(value);
    }
}

static double choose_step(const scale *axis) {
    const double min_step = (axis->high - axis->low) / MAX_STEPS;
    const double power = pow(10, floor(log10(min_step)));
    const double ratio = min_step / power - TOLERANCE;
    const double step = power * (ratio <= 1 ? 1 : ratio <= 2 ? 2 : ratio <= 5 ? 5 : 10);
    return axis->logarithmic || !axis->has_fractions ? fmax(step, 1) : step;
}

static void put_power_of_ten(buffer *out, int exponent) {
    static const char *const SUPERSCRIPTS[] = {"\u2070", "\u00B9", "\u00B2", "\u00B3", "\u2074",
                                               "\u2075", "\u2076", "\u2077", "\u2078", "\u2079"};
    buffer digits = {.pool = out->pool};
    put_format(&digits, "%d", exponent);
    put_string(out, "10");
    for (size_t index = 0; index < digits.length; index++) {
        put_string(out,
                   digits.bytes[index] == '-' ? "\u207B" : SUPERSCRIPTS[digits.bytes[index] - '0']);
    }
}

/* All labels of an axis have the same form. */
static const char *format_tick_label(memory_pool *memory, const scale *axis, double position,
                                     double step) {
    buffer label = {.pool = memory};
    const double largest = fmax(fabs(axis->low), fabs(axis->high));
    const int step_exponent = (int)floor(log10(step) + TOLERANCE);
    if (axis->logarithmic && largest < MAX_PLAIN_EXPONENT - 1) {
        put_format(&label, "%g", pow(10, position));
    } else if (axis->logarithmic) {
        put_power_of_ten(&label, (int)position);
    } else if (position == 0) {
        put_char(&label, '0');
    } else if (fabs(log10(largest)) <= MAX_PLAIN_EXPONENT) {
        put_format(&label, "%.*f", step_exponent < 0 ? -step_exponent : 0, position);
    } else {
        const int exponent = (int)floor(log10(largest));
        put_format(&label, "%.12g\u00D7", position / pow(10, exponent));
        put_power_of_ten(&label, exponent);
    }
    return buffer_get_string(&label);
}

static double normalize_position(const scale *axis, double position) {
    return fmin(fmax((position - axis->low) / (axis->high - axis->low), 0), 1);
}

void scale_finish(memory_pool *memory, scale *axis, bool rounded) {
    if (axis->high - axis->low <= fmax(fabs(axis->high) * TOLERANCE, MIN_RANGE)) {
        axis->high = axis->low + fmax(1, fabs(axis->low) / 10);
    }
    const double step = choose_step(axis);
    const bool too_few_ticks = floor(axis->high / step) <= ceil(axis->low / step);
    if (rounded || too_few_ticks) {
        const double unit = axis->logarithmic ? 1 : step; /* one decade, for a tight range */
        axis->low = unit * floor(axis->low / unit + TOLERANCE);
        axis->high = fmax(unit * ceil(axis->high / unit - TOLERANCE), axis->low + step);
    }
    const int64_t last = (int64_t)floor(axis->high / step + TOLERANCE);
    for (int64_t multiple = (int64_t)ceil(axis->low / step - TOLERANCE); multiple <= last;
         multiple++) {
        const double position = (double)multiple * step;
        PUSH(memory, axis->ticks,
             (tick){normalize_position(axis, position),
                    format_tick_label(memory, axis, position, step)});
    }
}

double scale_get_fraction(const scale *axis, double value) {
    return scale_accepts(axis, value) ? normalize_position(axis, transform_value(axis, value)) : 0;
}
