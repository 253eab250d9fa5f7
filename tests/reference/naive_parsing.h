/* Derivations of short strings by their definition, and random grammars and strings to try. */
#ifndef REFERENCE_NAIVE_PARSING_H
#define REFERENCE_NAIVE_PARSING_H

#include "support/testing.h"

constexpr int NAIVE_WORDS = 5;
/* Strings over a and b are numbered from 1: the bits below the highest are the words. */
constexpr int NAIVE_STRINGS = 2 << NAIVE_WORDS;

constexpr uint64_t NAIVE_INFINITE = UINT64_MAX;

/* Up to four nonterminals over a and b. With `unrestricted`, it has unit, empty and long rules too.
 */
rc_cfg *random_cfg(uint64_t *seed, bool unrestricted);

rc_expression *decode_string(uint32_t number);

/* Computes the counts of all states on all spans by fixed-point iteration over the rules. A
 * repeated rule counts once. There are at most 8 states. */
uint64_t naive_cfg_count(const rc_cfg *grammar, const rc_expression *string);
uint64_t naive_run_count(const rc_automaton *automaton, const rc_expression *string);

rc_language *parse_language(const char *text);
bool have_same_p_language(rc_language *first, rc_language *second);

#endif
