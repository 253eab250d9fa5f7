/* Checks the deadline, the interrupt flag and the tick limit, and throttles progress reports. */
#include "base/budget.h"

#include "base/call.h"
#include "base/tuning.h"

#include <stdarg.h>
#include <stdio.h>
#include <time.h>

double get_clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void rc_context_set_budget(rc_context *context, const rc_budget *budget) {
    const double now = get_clock_seconds();
    context->shared->budget = *budget;
    context->shared->deadline = now + budget->seconds;
    context->next_progress = now + PROGRESS_INTERVAL;
    context->ticks_until_check = 0;
    atomic_store(&context->shared->interrupted, false);
}

void rc_context_interrupt(rc_context *context) {
    atomic_store(&context->shared->interrupted, true);
}

bool rc_budget_ended(rc_status status) {
    return status == RC_OUT_OF_MEMORY || status == RC_OUT_OF_TIME || status == RC_INTERRUPTED;
}

static void update_tick_count(rc_context *context) {
    context->tick_count += TICKS_PER_BUDGET_CHECK - context->ticks_until_check;
    context->ticks_until_check = TICKS_PER_BUDGET_CHECK;
}

void budget_check(rc_context *context) {
    const shared_state *const shared = context->shared;
    if (atomic_load(&shared->interrupted) ||
        (context->cancelled && atomic_load(context->cancelled))) {
        raise_error(context, RC_INTERRUPTED, "interrupted");
    }
    if (shared->budget.seconds > 0 && get_clock_seconds() > shared->deadline) {
        raise_error(context, RC_OUT_OF_TIME, "the time budget of %g s ran out",
                    shared->budget.seconds);
    }
    update_tick_count(context);
    if (context->tick_limit && context->tick_count >= context->tick_limit) {
        raise_error(context, RC_TOO_LARGE, "the attempt exceeded its work limit");
    }
}

void budget_limit_ticks(rc_context *context, int64_t ticks) {
    update_tick_count(context);
    const int64_t outer = context->scope->outer_tick_limit;
    const bool tighter = ticks && (!outer || ticks < outer - context->tick_count);
    context->tick_limit = tighter ? context->tick_count + ticks : outer;
}

void report_progress(rc_context *context, const char *format, ...) {
    const rc_budget *const budget = &context->shared->budget;
    if (!budget->progress || get_clock_seconds() < context->next_progress) {
        return;
    }
    context->next_progress = get_clock_seconds() + PROGRESS_INTERVAL;
    char line[160];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    budget->progress(budget->user, line);
}
