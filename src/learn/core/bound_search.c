/* The search for the least bound: see bound_search.h. */
#include "learn/core/bound_search.h"

#include "base/call.h"

static solver_answer try_bound(bound_search *search, uint32_t bound, uint64_t conflict_limit) {
    const solver_answer result = search->solve_with_bound(search, bound, conflict_limit);
    if (result == ANSWER_NO && !search->is_infeasible && bound < RC_UNBOUNDED) {
        search->lower_bound = bound + 1;
    }
    return result;
}

/* Catches failures, so that the best hypothesis survives the end of the budget. */
static rc_status narrow_interval(rc_context *context, bound_search *search, uint32_t first_probe) {
    ENTER(context);
    for (uint32_t probe = first_probe; probe < search->upper_bound;
         probe = search->get_next_probe(search, probe)) {
        try_bound(search, probe, search->probe_conflicts);
    }
    /* The second pass excludes the bound at which the first reached its conflict limit. */
    for (uint32_t pass = 0; pass < 2; pass++) {
        const bool from_below = search->narrows_from_below == (pass == 0);
        while (search->lower_bound + pass < search->upper_bound &&
               try_bound(search, from_below ? search->lower_bound : search->upper_bound - 1,
                         search->narrowing_conflicts) != ANSWER_UNKNOWN) {
        }
    }
    return leave_call(context);
}

static bool needs_hypothesis(const bound_search *search) {
    return search->upper_bound == RC_UNBOUNDED && !search->is_infeasible;
}

rc_status find_least_bound(rc_context *context, bound_search *search) {
    uint32_t probe = needs_hypothesis(search) ? search->first_probe : RC_UNBOUNDED;
    for (; needs_hypothesis(search) && probe < search->probe_end;
         probe = search->get_next_probe(search, probe)) {
        try_bound(search, probe, search->probe_conflicts);
    }
    if (needs_hypothesis(search)) {
        try_bound(search, search->max_bound, UNLIMITED_CONFLICTS);
    }
    if (search->upper_bound == RC_UNBOUNDED || !search->narrowing_conflicts) {
        return RC_OK;
    }
    const rc_status status = narrow_interval(context, search, probe);
    check_status(context, rc_budget_ended(status) ? RC_OK : status);
    return status;
}
