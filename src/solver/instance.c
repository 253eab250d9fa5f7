/* Explains the trees of several terms, with their shared subtrees, by one traversal. */
#include "solver/instance.h"

#include "base/map.h"

void explain_instance(cdcl_solver *solver, memory_pool *pool, id_array *terms) {
    pair_map first_with_value = {.pool = pool};
    while (terms->count) {
        const term next = POP(*terms);
        const term_shape shape = solver_get_shape(solver, next);
        uint32_t *const first =
            map_get_or_insert(&first_with_value, solver_get_value(solver, next), 0);
        const bool constant = shape.label != RC_NONE && shape.left == RC_NONE;
        if (*first != RC_NONE && !constant) {
            solver_explain_equal(solver, *first, next);
            continue;
        }
        *first = next;
        if (shape.label != RC_NONE) {
            solver_explain_shape(solver, next);
        }
        if (shape.left != RC_NONE) {
            PUSH(pool, *terms, shape.left);
            PUSH(pool, *terms, shape.right);
        }
    }
}
