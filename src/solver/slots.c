/* Encodes the assignment of tokens to slots as choices that guard equations. */
#include "solver/slots.h"

slot_choice slots_assign_token(cdcl_solver *solver, slot_set *set, literal guard, term token) {
    if (set->slots.count < set->bound) {
        PUSH(set->pool, set->slots, solver_add_variable(solver));
    }
    slot_choice assignment = {.choice = guard,
                              .first_slot = set->unbounded ? set->slots.count - 1 : 0};
    assignment.options = set->slots.count - assignment.first_slot;
    if (assignment.options != 1) {
        assignment.choice = solver_add_choice(solver, guard, assignment.options);
    }
    for (uint32_t index = 0; index < assignment.options; index++) {
        solver_equate(solver, get_option_literal(assignment.choice, index), token,
                      set->slots.items[assignment.first_slot + index]);
    }
    PUSH(set->pool, set->tokens, assignment);
    return assignment;
}

literal get_slot_literal(const cdcl_solver *solver, const slot_set *set, uint32_t slot) {
    for (uint32_t index = set->unbounded ? slot : 0; index < set->tokens.count; index++) {
        const slot_choice token = set->tokens.items[index];
        const uint32_t option = slot - token.first_slot;
        if (option < token.options &&
            solver_holds(solver, get_option_literal(token.choice, option))) {
            return get_option_literal(token.choice, option);
        }
    }
    return FALSE_LITERAL;
}
