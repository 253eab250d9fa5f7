/* The search for the least bound (types of a word, or rules) under which there is a hypothesis.
 *
 * Probes at rising bounds give a first hypothesis. If all fail, `max_bound` is solved without a
 * conflict limit. The interval between the refuted bounds and the best hypothesis is then narrowed
 * from each end in turn, until an attempt reaches its conflict limit. */
#ifndef LEARN_CORE_BOUND_SEARCH_H
#define LEARN_CORE_BOUND_SEARCH_H

#include "roughcat/learn.h"
#include "solver/solver.h"

typedef struct bound_search bound_search;

struct bound_search {
    /* On ANSWER_YES it stores the hypothesis, and sets `upper_bound` to at most `bound`. */
    solver_answer (*solve_with_bound)(bound_search *search, uint32_t bound,
                                      uint64_t conflict_limit);
    uint32_t (*get_next_probe)(const bound_search *search, uint32_t probe);
    void *learner;

    uint32_t first_probe;
    uint32_t probe_end; /* exclusive; later probes wait until there is a hypothesis */
    uint32_t max_bound; /* if it has no hypothesis, no bound has */
    uint64_t probe_conflicts;
    uint64_t narrowing_conflicts; /* 0 keeps the first hypothesis */
    bool narrows_from_below;      /* at first */

    uint32_t lower_bound; /* no smaller bound has a hypothesis */
    uint32_t upper_bound; /* of the best hypothesis; RC_UNBOUNDED if there is none yet */
    bool is_infeasible;   /* `solve_with_bound` sets it if its refutation holds for all bounds */
};

/* Returns RC_OK, or the status with which the budget ended after a hypothesis had been stored. */
rc_status find_least_bound(rc_context *context, bound_search *search);

#endif
