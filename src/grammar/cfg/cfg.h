/* Context-free grammars, to and from tree automata and categorial grammars. */
#ifndef GRAMMAR_CFG_CFG_H
#define GRAMMAR_CFG_CFG_H

#include "roughcat/cfg.h"

/* A nonterminal for each state and a production for each rule, so the strings are the yields of the
 * trees. If those are structures, the p-language is the same too. */
rc_cfg *cfg_of_automaton(rc_context *context, const rc_automaton *automaton);

/* A categorial grammar with the same p-language if there is one, and else with the same strings.
 * Fails with RC_TOO_LARGE past RC_ENTRY_LIMIT. */
rc_grammar *cfg_to_categorial(rc_context *context, const rc_cfg *grammar,
                              rc_equivalence *equivalence);

/* Documented at the corresponding rc_ functions in include/roughcat. */
rc_cfg *cfg_new(rc_context *context, const rc_cfg *parts);

/* The trim automaton of the p-language, with nonterminals as states. A node with k parts has the
 * symbol `pa` of arity k; unit rules and empty rules leave no node. */
rc_automaton *cfg_to_automaton(rc_context *context, const rc_cfg *grammar);

/* The same p-language, with the types as nonterminals. */
rc_cfg *cfg_of_grammar(rc_context *context, const rc_grammar *categorial);

#endif
