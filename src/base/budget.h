/* The budget: time, interrupts and progress. Every long loop calls budget_add_ticks. */
#ifndef BASE_BUDGET_H
#define BASE_BUDGET_H

#include "base/context.h"

/* Fails if the deadline has passed, an interrupt is pending or the tick limit is reached. */
void budget_check(rc_context *context);

/* Counts ticks, of a few nanoseconds each, and checks the budget about once a millisecond. */
static inline void budget_add_ticks(rc_context *context, size_t ticks) {
    context->ticks_until_check -= (int64_t)ticks;
    if (context->ticks_until_check < 0) {
        budget_check(context);
    }
}

/* Makes budget_add_ticks fail with RC_TOO_LARGE after `ticks` more ticks, a count that is the
 * same on every machine. The limit lasts until the current scope closes or sets another; 0 means
 * none. The limits of the enclosing scopes still apply. */
void budget_limit_ticks(rc_context *context, int64_t ticks);

/* Calls the progress callback, at most once per PROGRESS_INTERVAL. It reads the clock, so keep
 * it out of inner loops. */
[[gnu::format(printf, 2, 3)]] void report_progress(rc_context *context, const char *format, ...);

/* Seconds on a monotonic clock. */
double get_clock_seconds(void);

#endif
