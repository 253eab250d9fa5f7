/* Parse tables as automata. */
#ifndef GRAMMAR_CFG_BINARY_H
#define GRAMMAR_CFG_BINARY_H

#include "automata/builder.h"
#include "grammar/parse_table.h"

/* A builder that has the table's states, and its rules for words. `names` are the categories', or
 * NULL; a helper state is named after its word, or the two states that it joins. */
automaton_builder *start_lexical_builder(rc_context *context, const parse_table *table,
                                         const char *const *names);

/* Chomsky normal form: an automaton of binary p-structures whose yields are the table's strings,
 * but for the empty one. Long rules branch to the left. */
rc_automaton *build_binary_automaton(rc_context *context, const parse_table *table,
                                     const char *const *names);

#endif
