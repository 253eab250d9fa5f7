/* The loop of conflict-driven clause learning, with assumptions as in MiniSat (Eén and Sörensson)
 * and restarts by Luby's sequence. */
#include "base/budget.h"
#include "base/heap.h"
#include "base/tuning.h"
#include "solver/luby.h"
#include "solver/state.h"

typedef struct assumption_list {
    const literal *assumptions;
    uint32_t count;
} assumption_list;

/* Stores the rejections as clauses, and makes the one of the lowest level the conflict, so that
 * backtracking from it leaves none of them false. */
static void attach_rejections(cdcl_solver *solver) {
    uint32_t lowest = UINT32_MAX;
    for (uint32_t offset = 0; offset < solver->rejections.count;
         offset += 1 + solver->rejections.items[offset]) {
        const uint32_t size = solver->rejections.items[offset];
        literal *const literals = &solver->rejections.items[offset + 1];
        order_by_level(solver, literals, size);
        if (size > 1) {
            attach_clause(solver, literals, size, 0);
        }
        const uint32_t level = size ? get_level(solver, literals[0]) : 0;
        if (level < lowest) {
            lowest = level;
            solver->conflict.count = 0;
            RESERVE(solver->pool, solver->conflict, size);
            memcpy(solver->conflict.items, literals, size * sizeof *literals);
            solver->conflict.count = size;
        }
    }
}

/* Returns false if a check rejects the assignment; `conflict` is then its clause. */
static bool passes_checks(cdcl_solver *solver, bool complete) {
    solver->rejections.count = 0;
    for (uint32_t offset = 0; offset < solver->checks.count && !solver->rejections.count;
         offset++) {
        const lazy_check next = solver->checks.items[offset];
        if (complete || next.early) {
            explanation_start(&solver->terms);
            next.run(solver, next.data);
        }
    }
    attach_rejections(solver);
    if (solver->rejections.count) {
        solver->check_interval = SOLVER_MIN_CHECK_INTERVAL;
    } else if (!complete) {
        solver->check_interval += solver->check_interval / 2;
    }
    solver->until_check = solver->check_interval;
    return !solver->rejections.count;
}

/* Early checks begin after the first rejection. Their interval grows while they pass. */
static bool passes_early_checks(cdcl_solver *solver) {
    return !solver->until_check || --solver->until_check || passes_checks(solver, false);
}

/* Searches from the current state until there is an answer or the conflicts reach the limit. */
static solver_answer search_until(cdcl_solver *solver, const assumption_list *assumed,
                                  uint64_t limit) {
    while (!solver->inconsistent) {
        if (!propagate(solver) || !passes_early_checks(solver)) {
            resolve_conflict(solver);
            continue;
        }
        if (solver->conflicts > limit) {
            return ANSWER_UNKNOWN;
        }
        const uint32_t level = solver->levels.count;
        const literal next =
            level < assumed->count ? assumed->assumptions[level] : pick_decision(solver);
        if (next == RC_NONE) {
            if (passes_checks(solver, true)) {
                save_model_phases(solver);
                return ANSWER_YES;
            }
            resolve_conflict(solver);
        } else if (is_false(solver, next)) {
            find_core(solver, next);
            return ANSWER_NO;
        } else {
            open_level(solver);
            if (is_open(solver, next)) {
                assign_literal(solver, next, level + 1, DECIDED);
            }
        }
    }
    return ANSWER_NO;
}

static void restart_search(cdcl_solver *solver) {
    backtrack(solver, 0);
    const uint64_t interval =
        SOLVER_REDUCE_INTERVAL + (uint64_t)SOLVER_REDUCE_INCREMENT * solver->reductions;
    if (solver->inconsistent || solver->conflicts < solver->last_reduction + interval) {
        return;
    }
    solver->inconsistent = !propagate(solver);
    if (!solver->inconsistent) {
        reduce_clauses(solver);
        solver->reductions++;
        solver->last_reduction = solver->conflicts;
    }
}

void solver_propagate(cdcl_solver *solver) {
    backtrack(solver, 0);
    solver->context = pool_get_context(solver->pool);
    solver->inconsistent = solver->inconsistent || !propagate(solver);
}

solver_answer solver_solve(cdcl_solver *solver, const literal *assumptions, uint32_t count,
                           uint64_t conflicts) {
    const assumption_list assumed = {assumptions, count};
    const uint64_t conflict_limit = saturating_add(solver->conflicts, conflicts);
    solver->context = pool_get_context(solver->pool);
    solver->core.count = 0;
    solver->check_interval = 0;
    solver->until_check = 0;
    solver_answer result = ANSWER_UNKNOWN;
    if (solver->support.pruned_count < solver->support.facts.count) {
        solver_propagate(solver);
        prune_facts(solver);
    }
    for (uint64_t run = 1; result == ANSWER_UNKNOWN && solver->conflicts <= conflict_limit; run++) {
        restart_search(solver);
        const uint64_t limit = solver->conflicts + SOLVER_RESTART_UNIT * get_luby_term(run);
        result = search_until(solver, &assumed, limit < conflict_limit ? limit : conflict_limit);
    }
    return result;
}

const id_array *solver_get_core(const cdcl_solver *solver) {
    return &solver->core;
}

uint64_t solver_count_conflicts(const cdcl_solver *solver) {
    return solver->conflicts;
}

/* Each solve falsifies as many candidates as it can. The first is decided at level 1, so it is
 * either false in the model or learned as a unit. */
void solver_prove_backbone(cdcl_solver *solver, const id_array *candidates,
                           uint64_t conflict_limit) {
    id_array *const negated = &solver->prioritized;
    solver_propagate(solver);
    for (uint32_t index = 0; index < candidates->count; index++) {
        if (is_open(solver, candidates->items[index])) {
            solver_prioritize(solver, negate_literal(candidates->items[index]));
        }
    }
    while (negated->count && solver_solve(solver, nullptr, 0, conflict_limit) == ANSWER_YES) {
        uint32_t kept = 0;
        for (uint32_t index = 0; index < negated->count; index++) {
            const literal candidate = negated->items[index];
            negated->items[kept] = candidate;
            kept += is_false(solver, candidate) && get_level(solver, candidate);
        }
        backtrack(solver, 0);
        negated->count = kept;
        solver->next_prioritized = 0;
    }
    solver_propagate(solver);
    negated->count = solver->next_prioritized = 0;
}
