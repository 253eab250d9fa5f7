/* Finiteness of a language, and the lengths of its members. */
#ifndef AUTOMATA_ENUMERATION_EXTENT_H
#define AUTOMATA_ENUMERATION_EXTENT_H

#include "roughcat/algebra.h"

/* Trim, with the same members at the level; and for strings, without unary rules. */
rc_automaton *prepare_for_counting(rc_context *context, const rc_automaton *automaton,
                                   rc_level level);

/* `automaton` is a result of prepare_for_counting. */
rc_extent measure_extent(rc_context *context, const rc_automaton *automaton);

/* Without the rules that no member of up to this many leaves can use. */
rc_automaton *restrict_to_length(rc_context *context, const rc_automaton *automaton,
                                 uint32_t words);

/* At RC_LEVEL_STRING the members are the yields of the trees. */
rc_extent automaton_compute_extent(rc_context *context, const rc_automaton *automaton,
                                   rc_level level);

#endif
