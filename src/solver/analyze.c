/* The analysis of a conflict: resolution down to the first unique implication point, and the
 * removal of literals that the others imply (Sörensson and Biere). */
#include "base/tuning.h"
#include "solver/state.h"

#include <assert.h>

enum {
    UNMARKED,
    IN_CLAUSE, /* or implied by its literals */
    NEEDED,    /* not implied by them */
};

/* The false literals that forced an assigned variable; none for a decision. */
static literal_span get_antecedents(cdcl_solver *solver, literal assigned) {
    reason *const origin = &get_variable(solver, assigned)->reason;
    id_array *const explanations = &solver->explanations;
    if (origin->forcing == THEORY_REASON) {
        if (origin->other == RC_NONE) {
            origin->other = explanations->count;
            PUSH(solver->pool, solver->explained, assigned);
            PUSH(solver->pool, *explanations, 0);
            explain_atom(solver, get_variable(solver, assigned)->atom, explanations);
            explanations->items[origin->other] = explanations->count - origin->other - 1;
        }
        return (literal_span){explanations->items + origin->other + 1,
                              explanations->items[origin->other]};
    }
    if (origin->forcing == RC_NONE) {
        return (literal_span){&origin->other, origin->other != RC_NONE};
    }
    clause *const forcing = get_clause(solver, origin->forcing);
    return (literal_span){forcing->literals + 1, forcing->size - 1};
}

static void mark_variable(cdcl_solver *solver, literal marked, uint8_t state) {
    get_variable(solver, marked)->mark = state;
    PUSH(solver->pool, solver->marked, marked);
}

static void clear_marks(cdcl_solver *solver) {
    while (solver->explained.count) {
        get_variable(solver, POP(solver->explained))->reason.other = RC_NONE;
    }
    solver->explanations.count = 0;
    while (solver->marked.count) {
        get_variable(solver, POP(solver->marked))->mark = UNMARKED;
    }
}

/* Adds false literals to the resolvent. Returns how many new ones have the current level. */
static uint32_t resolve_with(cdcl_solver *solver, literal_span added) {
    uint32_t current_level_count = 0;
    for (uint32_t index = 0; index < added.count; index++) {
        const variable *const antecedent = get_variable(solver, added.items[index]);
        if (antecedent->mark != UNMARKED || antecedent->level == 0) {
            continue;
        }
        mark_variable(solver, added.items[index], IN_CLAUSE);
        bump_choice(solver, antecedent->choice);
        if (antecedent->level == solver->levels.count) {
            current_level_count++;
        } else {
            PUSH(solver->pool, solver->learned, added.items[index]);
        }
    }
    return current_level_count;
}

static void resolve_to_implication_point(cdcl_solver *solver) {
    solver->learned.count = 0;
    PUSH(solver->pool, solver->learned, FALSE_LITERAL);
    uint32_t unresolved =
        resolve_with(solver, (literal_span){solver->conflict.items, solver->conflict.count});
    for (uint32_t index = solver->trail.count; unresolved;) {
        const literal assigned_literal = solver->trail.items[--index];
        const variable *const next = get_variable(solver, assigned_literal);
        if (next->mark == UNMARKED || next->level != solver->levels.count) {
            continue;
        }
        solver->learned.items[0] = negate_literal(assigned_literal);
        if (--unresolved) {
            if (next->reason.forcing < THEORY_REASON) {
                get_clause(solver, next->reason.forcing)->used = true;
            }
            unresolved += resolve_with(solver, get_antecedents(solver, assigned_literal));
        }
    }
}

/* The first antecedent that is not known to be implied, or RC_NONE. */
static literal find_unproved_antecedent(cdcl_solver *solver, literal assigned) {
    const literal_span antecedents = get_antecedents(solver, assigned);
    for (uint32_t index = 0; index < antecedents.count; index++) {
        const variable *const next = get_variable(solver, antecedents.items[index]);
        if (next->level && next->mark != IN_CLAUSE) {
            return antecedents.items[index];
        }
    }
    return antecedents.count ? RC_NONE : assigned;
}

static bool is_implied(cdcl_solver *solver, literal candidate) {
    id_array *const path = &solver->stack;
    path->count = 0;
    PUSH(solver->pool, *path, candidate);
    while (path->count) {
        const literal unproved = find_unproved_antecedent(solver, LAST(*path));
        if (unproved == RC_NONE) {
            mark_variable(solver, POP(*path), IN_CLAUSE);
        } else if (unproved == LAST(*path) || get_variable(solver, unproved)->mark == NEEDED ||
                   path->count > SOLVER_MINIMIZE_DEPTH) {
            while (path->count > 1) {
                mark_variable(solver, POP(*path), NEEDED);
            }
            return false;
        } else {
            PUSH(solver->pool, *path, unproved);
        }
    }
    return true;
}

static void minimize_learned(cdcl_solver *solver) {
    uint32_t kept = 1;
    for (uint32_t index = 1; index < solver->learned.count; index++) {
        if (!is_implied(solver, solver->learned.items[index])) {
            solver->learned.items[kept++] = solver->learned.items[index];
        }
    }
    solver->learned.count = kept;
}

static uint32_t compute_glue(cdcl_solver *solver) {
    uint32_t glue = 0;
    for (uint32_t index = 0; index < solver->learned.count; index++) {
        level_start *const level =
            &solver->levels.items[get_level(solver, solver->learned.items[index]) - 1];
        glue += level->counted != solver->conflicts;
        level->counted = solver->conflicts;
    }
    return glue;
}

static void assert_learned(cdcl_solver *solver) {
    literal *const literals = solver->learned.items;
    const uint32_t size = solver->learned.count;
    order_by_level(solver, literals, size);
    const uint32_t backjump_level = size > 1 ? get_level(solver, literals[1]) : 0;
    const reason origin =
        size > 1 ? attach_clause(solver, literals, size, compute_glue(solver)) : DECIDED;
    const uint32_t level = solver->levels.count;
    backtrack(solver, level - backjump_level > SOLVER_MAX_BACKJUMP ? level - 1 : backjump_level);
    assign_literal(solver, literals[0], backjump_level, origin);
}

void resolve_conflict(cdcl_solver *solver) {
    solver->conflicts++;
    order_by_level(solver, solver->conflict.items, solver->conflict.count);
    const uint32_t level =
        solver->conflict.count ? get_level(solver, solver->conflict.items[0]) : 0;
    if (level == 0) {
        solver->inconsistent = true;
        return;
    }
    backtrack(solver, level);
    resolve_to_implication_point(solver);
    minimize_learned(solver);
    clear_marks(solver);
    assert_learned(solver);
    decay_activities(solver);
}

/* Only assumptions have been decided, so the decisions behind the literal are the core. */
void find_core(cdcl_solver *solver, literal assumption) {
    assert(is_false(solver, assumption));
    PUSH(solver->pool, solver->core, assumption);
    mark_variable(solver, assumption, IN_CLAUSE);
    for (uint32_t next = 0; next < solver->marked.count; next++) {
        const literal falsified = solver->marked.items[next];
        if (get_level(solver, falsified) == 0) {
            continue;
        }
        const literal_span antecedents = get_antecedents(solver, falsified);
        if (!antecedents.count) {
            PUSH(solver->pool, solver->core, negate_literal(falsified));
        }
        for (uint32_t index = 0; index < antecedents.count; index++) {
            if (get_variable(solver, antecedents.items[index])->mark == UNMARKED) {
                mark_variable(solver, antecedents.items[index], IN_CLAUSE);
            }
        }
    }
    clear_marks(solver);
}
