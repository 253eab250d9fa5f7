/* Queries on the current model, and its rejection by lazy checks. */
#include "solver/state.h"

#include <assert.h>

bool solver_holds(const cdcl_solver *solver, literal queried) {
    return is_true(solver, queried);
}

uint32_t solver_get_option(const cdcl_solver *solver, literal first_option) {
    const uint32_t count = solver->choices.items[get_variable(solver, first_option)->choice].count;
    for (uint32_t index = 0; index < count; index++) {
        if (is_true(solver, get_option_literal(first_option, index))) {
            return index;
        }
    }
    return RC_NONE;
}

term_shape solver_get_shape(const cdcl_solver *solver, term queried) {
    return terms_get_shape(&solver->terms, queried);
}

term solver_get_value(cdcl_solver *solver, term queried) {
    return terms_get_value(&solver->terms, queried);
}

void solver_add_check(cdcl_solver *solver, solver_check *check, void *data) {
    PUSH(solver->pool, solver->checks, (lazy_check){check, data, false});
}

void solver_add_early_check(cdcl_solver *solver, solver_check *check, void *data) {
    PUSH(solver->pool, solver->checks, (lazy_check){check, data, true});
}

void solver_explain_literal(cdcl_solver *solver, literal premise) {
    assert(is_true(solver, premise));
    PUSH(solver->pool, solver->terms.explanation_guards, premise);
}

void solver_explain_equal(cdcl_solver *solver, term first, term second) {
    explain_equal(&solver->terms, first, second);
}

term_shape solver_explain_shape(cdcl_solver *solver, term shaped) {
    explain_merged(&solver->terms, shaped, terms_get_head(&solver->terms, shaped));
    return solver_get_shape(solver, shaped);
}

void solver_reject_model(cdcl_solver *solver) {
    const id_array *const premises = &solver->terms.explanation_guards;
    id_array *const rejections = &solver->rejections;
    RESERVE(solver->pool, *rejections, premises->count + 1);
    const uint32_t start = rejections->count++;
    for (uint32_t index = 0; index < premises->count; index++) {
        variable *const state = get_variable(solver, premises->items[index]);
        if (state->level && !state->mark) {
            state->mark = 1;
            rejections->items[rejections->count++] = negate_literal(premises->items[index]);
        }
    }
    for (uint32_t index = 0; index < premises->count; index++) {
        get_variable(solver, premises->items[index])->mark = 0;
    }
    rejections->items[start] = rejections->count - start - 1;
    explanation_start(&solver->terms);
}

term solver_get_root(const cdcl_solver *solver, term member) {
    return terms_get_root(&solver->terms, member);
}

uint32_t solver_get_class_weight(const cdcl_solver *solver, term member) {
    return solver->terms.nodes.items[solver_get_root(solver, member)].size;
}

uint32_t solver_count_terms(const cdcl_solver *solver) {
    return solver->terms.nodes.count;
}
