/* Defines a literal as a disjunction, by Tseitin's clauses. */
#include "learn/core/disjunction.h"

/* `literals` has capacity for `count` + 1 items. */
static literal define_disjunction(cdcl_solver *solver, literal *literals, uint32_t count) {
    const literal disjunction = solver_add_flag(solver);
    for (uint32_t index = 0; index < count; index++) {
        ADD_CLAUSE(solver, negate_literal(literals[index]), disjunction);
    }
    literals[count] = negate_literal(disjunction);
    solver_add_clause(solver, literals, count + 1);
    return disjunction;
}

literal add_disjunction(cdcl_solver *solver, memory_pool *pool, id_array *literals) {
    if (literals->count == 1) {
        return literals->items[0];
    }
    RESERVE(pool, *literals, 1);
    return define_disjunction(solver, literals->items, literals->count);
}

literal add_binary_disjunction(cdcl_solver *solver, literal first, literal second) {
    if (first == FALSE_LITERAL || second == TRUE_LITERAL) {
        return second;
    }
    if (first == TRUE_LITERAL || first == second) {
        return first;
    }
    return define_disjunction(solver, (literal[3]){first, second}, 2);
}
