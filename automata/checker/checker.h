/* The checker of certificates. It works on the automata's rules as given, and deliberately
 * shares no algorithm with the search: a certified verdict depends only on this directory. */
#ifndef AUTOMATA_CHECKER_CHECKER_H
#define AUTOMATA_CHECKER_CHECKER_H

#include "roughcat/algebra.h"

/* The reason why `invariant` does not prove that `large` includes `small`, or NULL if it does. */
const char *find_invariant_flaw(rc_context *context, const rc_invariant *invariant,
                                const rc_automaton *small, const rc_automaton *large);

bool accepts_tree(rc_context *context, const rc_automaton *automaton, const rc_expression *tree);

/* Whether `automaton` accepts some tree whose yield is the words of `string`. */
bool accepts_yield(rc_context *context, const rc_automaton *automaton, const rc_expression *string);

/* Why the certificate does not prove its answer about these automata, or NULL if it does. At
 * RC_LEVEL_STRING the answer is about the yields of their trees. */
const char *certificate_find_flaw(rc_context *context, const rc_certificate *certificate,
                                  const rc_automaton *first, const rc_automaton *second);

/* Whether `automaton` accepts a completion of each of `lines`. */
bool automaton_check_lines(rc_context *context, const rc_automaton *automaton,
                           const rc_sample *lines);

#endif
