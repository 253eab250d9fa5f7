/* Categorial grammars, to tree automata and back. */
#ifndef GRAMMAR_GRAMMAR_H
#define GRAMMAR_GRAMMAR_H

#include "roughcat/categorial.h"

/* The least k for which the grammar is k-valued. */
uint32_t grammar_get_valence(const rc_grammar *grammar);

/* o(G) of Buszkowski §5. */
uint32_t grammar_compute_order(rc_context *context, const rc_grammar *grammar);

/* The entries that some sentence uses. */
rc_grammar *grammar_trim(rc_context *context, const rc_grammar *grammar);

/* The other entries. */
rc_grammar *grammar_find_useless(rc_context *context, const rc_grammar *grammar);

/* Whether the language is the f-language or the p-language of some categorial grammar. */
bool automaton_is_categorial(rc_context *context, const rc_automaton *automaton);

/* Documented at the corresponding rc_ functions in include/roughcat. */
rc_degree automaton_compute_degree(rc_context *context, const rc_automaton *automaton,
                                   rc_degree_kind kind);
rc_grammar *automaton_to_grammar(rc_context *context, const rc_automaton *automaton);
rc_grammar *grammar_new(rc_context *context, const rc_grammar *parts);

/* The automaton of the f-language. State t stands for type t. Rule e is entry e, and one rule for
 * each functor type follows. */
rc_automaton *grammar_to_automaton(rc_context *context, const rc_grammar *grammar);

#endif
