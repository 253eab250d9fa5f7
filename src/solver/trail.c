/* The trail of assignments, and propagation through choices, clauses and equations.
 *
 * Backtracking may be chronological (Nadel and Ryvchin), so levels on the trail are not in order:
 * a literal that outlives a backtrack moves down, and is propagated again. */
#include "base/budget.h"
#include "solver/state.h"

#include <assert.h>

void assign_literal(cdcl_solver *solver, literal assigned, uint32_t level, reason origin) {
    assert(is_open(solver, assigned) && solver->trail.count < solver->trail.capacity);
    solver->values.items[assigned] = 1;
    solver->values.items[negate_literal(assigned)] = -1;
    get_variable(solver, assigned)->level = level;
    get_variable(solver, assigned)->reason = origin;
    solver->trail.items[solver->trail.count++] = assigned;
}

void open_level(cdcl_solver *solver) {
    PUSH(solver->pool, solver->levels,
         (level_start){solver->trail.count, solver->terms.merges.count, solver->next_prioritized,
                       solver->equality.undo_log.count, solver->equality.signatures.count,
                       solver->support.true_facts.count, solver->justified.count, 0});
    solver->terms.permanent = false;
}

static void unassign_literal(cdcl_solver *solver, literal assigned) {
    solver->values.items[assigned] = 0;
    solver->values.items[negate_literal(assigned)] = 0;
    const uint32_t id = get_variable(solver, assigned)->choice;
    const choice_state *const choice = &solver->choices.items[id];
    if (choice->position == RC_NONE && (!choice->auxiliary || choice->activity > 0)) {
        enqueue_choice(solver, id);
    }
}

void backtrack(cdcl_solver *solver, uint32_t level) {
    if (level >= solver->levels.count) {
        return;
    }
    const level_start start = solver->levels.items[level];
    uint32_t kept = start.trail;
    for (uint32_t index = start.trail; index < solver->trail.count; index++) {
        const literal assigned = solver->trail.items[index];
        if (get_level(solver, assigned) > level) {
            unassign_literal(solver, assigned);
        } else {
            solver->trail.items[kept++] = assigned;
        }
    }
    solver->trail.count = kept;
    solver->propagated = start.trail;
    solver->unified = start.trail;
    solver->next_prioritized = start.prioritized;
    solver->levels.count = level;
    undo_equality(&solver->equality, &start);
    solver->support.true_facts.count = start.true_facts;
    while (solver->justified.count > start.justified) {
        const literal gate = POP(solver->justified);
        if (is_true(solver, gate) && get_choice(solver, gate)->position == RC_NONE) {
            enqueue_choice(solver, get_variable(solver, gate)->choice);
        }
    }
    terms_undo(&solver->terms, start.merges);
    solver->terms.permanent = level == 0;
}

static bool report_conflict(cdcl_solver *solver, const literal *literals, uint32_t size) {
    solver->conflict.count = 0;
    for (uint32_t index = 0; index < size; index++) {
        PUSH(solver->pool, solver->conflict, literals[index]);
    }
    return false;
}

static bool propagate_binary(cdcl_solver *solver, literal falsified, literal other) {
    if (is_false(solver, other)) {
        return report_conflict(solver, (literal[]){falsified, other}, 2);
    }
    if (is_open(solver, other)) {
        assign_literal(solver, other, get_level(solver, falsified), (reason){RC_NONE, falsified});
    }
    return true;
}

/* Whether `gate` is a disjunction with no true operand at its own level or a lower one. */
static bool needs_operand(const cdcl_solver *solver, literal gate) {
    const choice_state *const choice = get_choice(solver, gate);
    const literal_span operands = get_operands(solver, choice);
    if (choice->conjunctive || get_variable(solver, gate)->fact != RC_NONE) {
        return !choice->conjunctive;
    }
    for (uint32_t index = 0; index < operands.count; index++) {
        if (is_true(solver, operands.items[index]) &&
            get_level(solver, operands.items[index]) <= get_level(solver, gate)) {
            return false;
        }
    }
    return operands.count;
}

/* Saves the phase, and rules out the other options of a choice. */
static bool propagate_choice(cdcl_solver *solver, literal assigned) {
    choice_state *const choice = &solver->choices.items[get_variable(solver, assigned)->choice];
    if (choice->auxiliary) {
        const variable *const state = get_variable(solver, assigned);
        if (state->fact != RC_NONE) {
            notify_support(solver, assigned);
        }
        if (assigned % 2 == 0 && choice->position == RC_NONE && needs_operand(solver, assigned)) {
            enqueue_choice(solver, state->choice);
        }
        return true;
    }
    if (assigned % 2 == 0 || choice->guard == RC_NONE) {
        choice->preferred = assigned;
    }
    for (uint32_t index = 0; assigned % 2 == 0 && index < choice->count; index++) {
        const literal option = get_option_literal(choice->first, index);
        if (option != assigned &&
            !propagate_binary(solver, negate_literal(assigned), negate_literal(option))) {
            return false;
        }
    }
    return true;
}

/* Moves the second watch to a literal that is not false, if there is one. */
static bool move_watch(cdcl_solver *solver, clause_id id) {
    clause *const watched = get_clause(solver, id);
    literal *const literals = watched->literals;
    for (uint32_t index = 2; index < watched->size; index++) {
        const literal candidate = literals[index];
        if (!is_false(solver, candidate)) {
            literals[index] = literals[1];
            literals[1] = candidate;
            PUSH(solver->pool, solver->watches.items[candidate], (watch){literals[0], id});
            return true;
        }
    }
    return false;
}

/* All literals but the first are false. */
static bool force_first_literal(cdcl_solver *solver, clause_id id) {
    const clause *const forcing = get_clause(solver, id);
    if (is_false(solver, forcing->literals[0])) {
        return report_conflict(solver, forcing->literals, forcing->size);
    }
    uint32_t level = 0;
    for (uint32_t index = 1; index < forcing->size && level < solver->levels.count; index++) {
        const uint32_t other = get_level(solver, forcing->literals[index]);
        level = other > level ? other : level;
    }
    assign_literal(solver, forcing->literals[0], level, (reason){id, RC_NONE});
    return true;
}

static bool propagate_watches(cdcl_solver *solver, literal falsified) {
    watch_list *const list = &solver->watches.items[falsified];
    bool consistent = true;
    uint32_t kept = 0;
    for (uint32_t index = 0; index < list->count; index++) {
        const watch next = list->items[index];
        list->items[kept++] = next;
        if (!consistent || is_true(solver, next.blocker)) {
            continue;
        }
        if (next.watched == RC_NONE) {
            consistent = propagate_binary(solver, falsified, next.blocker);
            continue;
        }
        literal *const literals = get_clause(solver, next.watched)->literals;
        literals[0] ^= literals[1] ^ falsified;
        literals[1] = falsified;
        if (is_true(solver, literals[0])) {
            list->items[kept - 1].blocker = literals[0];
        } else if (move_watch(solver, next.watched)) {
            kept--;
        } else {
            consistent = force_first_literal(solver, next.watched);
        }
    }
    budget_add_ticks(solver->context, 4 + list->count);
    list->count = kept;
    return consistent;
}

bool report_clash(cdcl_solver *solver) {
    const id_array *const premises = &solver->terms.explanation_guards;
    solver->conflict.count = 0;
    for (uint32_t index = 0; index < premises->count; index++) {
        PUSH(solver->pool, solver->conflict, negate_literal(premises->items[index]));
    }
    return false;
}

static bool propagate_equations(cdcl_solver *solver, literal guard) {
    for (uint32_t index = solver->first_equation.items[guard]; index != RC_NONE;) {
        const guarded_equation equation = solver->equations.items[index];
        if (!terms_equate(&solver->terms, guard, equation.sides.first, equation.sides.second)) {
            return report_clash(solver);
        }
        index = equation.next;
    }
    return get_variable(solver, guard)->atom == RC_NONE || propagate_atom(solver, guard);
}

/* Pending steps run in order of cost: clauses, congruence, equations, occurs check, support. */
bool propagate(cdcl_solver *solver) {
    bool consistent = true;
    while (consistent) {
        if (solver->propagated < solver->trail.count) {
            const literal assigned = solver->trail.items[solver->propagated++];
            consistent = propagate_choice(solver, assigned) &&
                         propagate_watches(solver, negate_literal(assigned));
        } else if (solver->equality.enabled &&
                   solver->equality.next_merge < solver->terms.merges.count) {
            consistent = propagate_merges(solver);
        } else if (solver->unified < solver->trail.count) {
            consistent = propagate_equations(solver, solver->trail.items[solver->unified++]);
        } else {
            return terms_is_finite(&solver->terms) ? propagate_support(solver)
                                                   : report_clash(solver);
        }
    }
    return false;
}
