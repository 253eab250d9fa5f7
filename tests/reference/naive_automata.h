/* Tree automata of at most 64 states by their definitions, with sets of states as bit masks. */
#ifndef REFERENCE_NAIVE_AUTOMATA_H
#define REFERENCE_NAIVE_AUTOMATA_H

#include "support/testing.h"

bool naive_accepts(const rc_automaton *automaton, const rc_expression *tree);

/* The fewest words of a tree that the first accepts and the second does not; 0 if there is none. It
 * determinises both at once, trying every tuple of subsets until nothing changes. */
uint32_t naive_smallest_difference(const rc_automaton *first, const rc_automaton *second);

#endif
