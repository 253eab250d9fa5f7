/* "At most k distinct trees": each token equals one of k slots, by a choice. */
#ifndef SOLVER_SLOTS_H
#define SOLVER_SLOTS_H

#include "solver/solver.h"

/* Option i of the choice puts the token in slot `first_slot` + i. With one option, `choice` is
 * the token's guard. */
typedef struct slot_choice {
    literal choice;
    uint32_t first_slot;
    uint32_t options;
} slot_choice;

/* Ready once `pool` and `bound` are set and the rest is zero. Slots are created as tokens are
 * added, and token i can only take the slots up to i, which breaks some of their symmetry. */
typedef struct slot_set {
    memory_pool *pool;
    uint32_t bound;
    bool unbounded; /* tokens will not outnumber the bound, and each gets a slot of its own */
    id_array slots; /* terms. Slots that the caller puts here at the start are open to all tokens */
    ARRAY(slot_choice) tokens;
} slot_set;

/* If the guard is true, the token equals one of the slots. */
slot_choice slots_assign_token(cdcl_solver *solver, slot_set *set, literal guard, term token);

/* In a model: the literal that puts the earliest token in the slot, or FALSE_LITERAL if it is
 * empty. */
literal get_slot_literal(const cdcl_solver *solver, const slot_set *set, uint32_t slot);

#endif
