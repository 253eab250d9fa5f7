/* An automaton in binary form, so that one loop serves every arity.
 *
 * Each rule becomes steps symbol(left, right) -> targets. A constant is symbol(unit, unit) and a
 * unary rule is symbol(child, unit), where `unit` is an extra state. A rule of arity n > 2 is a
 * chain of n - 1 steps through partial states, each standing for the children that are still to
 * come and the target. Rules that end alike share them, so a subset construction merges tuples of
 * children as it goes and does not multiply them out. */
#ifndef AUTOMATA_SUBSETS_STEPS_H
#define AUTOMATA_SUBSETS_STEPS_H

#include "base/groups.h"
#include "roughcat/algebra.h"

typedef struct step {
    rc_state left;
    rc_symbol symbol;
    rc_state right;
    uint32_t first_target;
    uint32_t end_target;
} step;

typedef struct steps {
    const rc_automaton *automaton;
    rc_state unit; /* the automaton's own states are below it, and partial states above */
    uint32_t state_count;
    uint32_t count;
    uint32_t target_count;
    const step *items;     /* sorted by left, symbol and right; the three may repeat */
    const uint32_t *start; /* the steps of a left state are start[left] up to start[left + 1] */
    const rc_state *targets;
    const bool *live; /* for each state: whether rules lead from it towards a final state */
} steps;

/* The automaton must outlive the result. */
steps build_binary_form(memory_pool *pool, const rc_automaton *automaton);

groups group_steps_by_right(memory_pool *pool, const steps *form);

static inline bool is_final(const steps *form, rc_state state) {
    return state < form->unit && form->automaton->final[state];
}

#endif
