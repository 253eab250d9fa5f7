/* Equivalence classes of phrases of closed words.
 *
 * A word is closed if every hypothesis gives it just the instances of some known types, under one
 * substitution for all words. A reading of a phrase is a type that it can have, with the most
 * general substitution under which it does. Its behavior is the set of its readings, as an id.
 * Phrases with the same behavior can replace each other in every expression and hypothesis. */
#ifndef LEARN_VERSION_SPACE_BOUNDARY_BEHAVIOR_H
#define LEARN_VERSION_SPACE_BOUNDARY_BEHAVIOR_H

#include "roughcat/categorial.h"

#include "base/memory.h"

typedef struct behavior_table behavior_table;

/* No reading: the phrase is no part of any possible expression. */
constexpr uint32_t NO_READING = 0;

/* The phrase has a word that is not closed, or too many readings. Such phrases are distinct. */
#define OPEN_BEHAVIOR RC_NONE

/* The grammar holds the types of the closed words. The result lives in the pool. */
behavior_table *behavior_table_new(memory_pool *pool, const rc_grammar *closed);

uint32_t get_word_behavior(const behavior_table *table, rc_symbol word);

/* The symbol is RC_FORWARD, RC_BACKWARD or RC_PHRASE. */
uint32_t combine_behaviors(behavior_table *table, rc_symbol symbol, uint32_t left, uint32_t right);

/* The behavior of a string that can be bracketed in either way. */
uint32_t unite_behaviors(behavior_table *table, uint32_t first, uint32_t second);

/* The substitutions under which the phrase is a sentence, or has any type at all. */
uint32_t project_to_sentence(behavior_table *table, uint32_t behavior);
uint32_t project_to_part(behavior_table *table, uint32_t behavior);

#endif
