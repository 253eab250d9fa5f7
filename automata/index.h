/* Indexes of the rules of an automaton. */
#ifndef AUTOMATA_INDEX_H
#define AUTOMATA_INDEX_H

#include "base/groups.h"
#include "roughcat/algebra.h"

/* A rule is listed under a state once for each position at which that state is a child. */
groups group_rules_by_child(memory_pool *pool, const rc_automaton *automaton);

groups group_rules_by_target(memory_pool *pool, const rc_automaton *automaton);

/* Every symbol that the context has now is a key. */
groups group_rules_by_symbol(memory_pool *pool, const rc_automaton *automaton);

#endif
