/* Seeded random automata and grammars. Each call advances the seed. */
#ifndef SUPPORT_RANDOM_H
#define SUPPORT_RANDOM_H

#include "base/hash.h"
#include "support/testing.h"

/* Up to `states` states and `rules` rules, over the constants a and b and, for each arity up to
 * `arity`, two symbols. The binary ones are RC_FORWARD and RC_BACKWARD. */
rc_automaton *random_automaton(uint64_t *seed, uint32_t states, uint32_t rules, uint32_t arity);

/* Gives each of `words` words (a, b, c...) up to k types, such that many of them combine. */
rc_grammar *random_grammar(uint64_t *seed, uint32_t words, uint32_t k);

#endif
