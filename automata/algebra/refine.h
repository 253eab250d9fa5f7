/* The Myhill-Nerode equivalence on the states of a deterministic automaton. */
#ifndef AUTOMATA_ALGEBRA_REFINE_H
#define AUTOMATA_ALGEBRA_REFINE_H

#include "base/memory.h"
#include "roughcat/algebra.h"

/* The representative of each state's class. `automaton` is deterministic and trim. */
rc_state *find_equivalent_states(memory_pool *pool, const rc_automaton *automaton);

#endif
