/* Stating the problem: variables, choices, clauses, terms and equations. All are added at level 0,
 * where every assignment is final. */
#include "base/budget.h"
#include "base/call.h"
#include "solver/state.h"

#include <assert.h>

static literal add_variables(cdcl_solver *solver, literal guard, uint32_t count) {
    memory_pool *const pool = solver->pool;
    backtrack(solver, 0);
    budget_add_ticks(pool_get_context(pool), (size_t)count * 20);
    const literal first = solver->values.count;
    for (uint32_t option = 0; option < count; option++) {
        PUSH(pool, solver->variables,
             (variable){.choice = solver->choices.count, .atom = RC_NONE, .fact = RC_NONE});
    }
    const literal last = 2 * solver->variables.count - 1;
    EXTEND_TO(pool, solver->values, last, 0);
    EXTEND_TO(pool, solver->watches, last, (watch_list){});
    EXTEND_TO(pool, solver->first_equation, last, RC_NONE);
    RESERVE(pool, solver->trail, solver->variables.count - solver->trail.count);
    const literal preferred = guard == RC_NONE ? negate_literal(first) : first;
    PUSH(pool, solver->choices,
         (choice_state){.first = first,
                        .count = count,
                        .guard = guard,
                        .preferred = preferred,
                        .position = RC_NONE});
    return first;
}

static literal add_choice(cdcl_solver *solver, literal guard, uint32_t count) {
    const literal first = add_variables(solver, guard, count);
    enqueue_choice(solver, solver->choices.count - 1);
    return first;
}

literal solver_add_auxiliary(cdcl_solver *solver) {
    const literal added = add_variables(solver, RC_NONE, 1);
    LAST(solver->choices).auxiliary = true;
    return added;
}

cdcl_solver *solver_new(memory_pool *pool) {
    cdcl_solver *const solver = ALLOCATE(pool, cdcl_solver, 1);
    solver->pool = pool;
    solver->increment = 1;
    solver->terms = (term_graph){.pool = pool, .permanent = true};
    solver->constants.pool = pool;
    solver->gates.pool = pool;
    solver->support.epoch = 1;
    assign_literal(solver, solver_add_flag(solver), 0, DECIDED);
    assert(is_true(solver, TRUE_LITERAL));
    return solver;
}

literal solver_add_flag(cdcl_solver *solver) {
    return add_choice(solver, RC_NONE, 1);
}

literal solver_add_choice(cdcl_solver *solver, literal guard, uint32_t count) {
    if (count == 0) {
        ADD_CLAUSE(solver, negate_literal(guard));
        return FALSE_LITERAL;
    }
    const literal first = add_choice(solver, guard, count);
    solver->stack.count = 0;
    PUSH(solver->pool, solver->stack, negate_literal(guard));
    for (uint32_t index = 0; index < count; index++) {
        ADD_CLAUSE(solver, negate_literal(get_option_literal(first, index)), guard);
        PUSH(solver->pool, solver->stack, get_option_literal(first, index));
    }
    solver_add_clause(solver, solver->stack.items, solver->stack.count);
    return first;
}

/* Copies the open literals to `learned`, once each. False if the clause always holds. */
static bool simplify_clause(cdcl_solver *solver, const literal *literals, uint32_t count) {
    id_array *const open = &solver->learned;
    open->count = 0;
    RESERVE(solver->pool, *open, count);
    bool needed = true;
    for (uint32_t index = 0; index < count && needed; index++) {
        uint8_t *const mark = &get_variable(solver, literals[index])->mark;
        const uint8_t sign = (uint8_t)(1 + literals[index] % 2);
        needed = !is_true(solver, literals[index]) && (!*mark || *mark == sign);
        if (is_open(solver, literals[index]) && !*mark) {
            *mark = sign;
            open->items[open->count++] = literals[index];
        }
    }
    for (uint32_t index = 0; index < open->count; index++) {
        get_variable(solver, open->items[index])->mark = 0;
    }
    return needed;
}

void solver_add_clause(cdcl_solver *solver, const literal *literals, uint32_t count) {
    backtrack(solver, 0);
    if (!simplify_clause(solver, literals, count)) {
        return;
    }
    if (solver->learned.count == 0) {
        solver->inconsistent = true;
    } else if (solver->learned.count == 1) {
        assign_literal(solver, solver->learned.items[0], 0, DECIDED);
    } else {
        attach_clause(solver, solver->learned.items, solver->learned.count, 0);
    }
}

term solver_add_variable(cdcl_solver *solver) {
    return terms_add(&solver->terms, (term_shape){RC_NONE, RC_NONE, RC_NONE});
}

term solver_add_constant(cdcl_solver *solver, uint32_t label) {
    assert(label != RC_NONE);
    uint32_t *const known = map_get_or_insert(&solver->constants, label, 0);
    if (*known == RC_NONE) {
        *known = terms_add(&solver->terms, (term_shape){label, RC_NONE, RC_NONE});
    }
    return *known;
}

term solver_add_pair(cdcl_solver *solver, uint32_t label, term left, term right) {
    assert(label != RC_NONE && left < solver->terms.nodes.count &&
           right < solver->terms.nodes.count);
    const term_shape shape = {label, left, right};
    return solver->equality.enabled ? intern_pair(solver, shape) : terms_add(&solver->terms, shape);
}

void solver_equate(cdcl_solver *solver, literal guard, term first, term second) {
    backtrack(solver, 0);
    if (solver->inconsistent || is_false(solver, guard)) {
        return;
    }
    if (is_true(solver, guard)) {
        solver->inconsistent = !terms_equate(&solver->terms, TRUE_LITERAL, first, second);
        return;
    }
    uint32_t *const list = &solver->first_equation.items[guard];
    PUSH(solver->pool, solver->equations, (guarded_equation){{first, second}, *list});
    *list = solver->equations.count - 1;
}
