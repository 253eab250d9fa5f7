/* The useful state pairs of a product, without its rules. */
#ifndef AUTOMATA_ALGEBRA_MEET_H
#define AUTOMATA_ALGEBRA_MEET_H

#include "base/groups.h"
#include "roughcat/algebra.h"

/* For each state of `first`, the states of `second` that label the same node in accepting runs
 * on a common tree. */
groups find_useful_pairs(memory_pool *pool, const rc_automaton *first, const rc_automaton *second);

#endif
