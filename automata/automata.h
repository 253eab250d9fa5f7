/* Operations and decisions on tree automata. */
#ifndef AUTOMATA_AUTOMATA_H
#define AUTOMATA_AUTOMATA_H

#include "roughcat/algebra.h"

/* Tests many trees against one automaton, which must outlive it. */
typedef struct tree_acceptor tree_acceptor;

/* Documented at the corresponding rc_ functions in include/roughcat. */
rc_automaton *automaton_meet(rc_context *context, const rc_automaton *first,
                             const rc_automaton *second);
rc_automaton *automaton_join(rc_context *context, const rc_automaton *first,
                             const rc_automaton *second);
rc_automaton *automaton_diff(rc_context *context, const rc_automaton *first,
                             const rc_automaton *second);
rc_automaton *automaton_complement(rc_context *context, const rc_automaton *automaton);
rc_automaton *automaton_minimize(rc_context *context, const rc_automaton *automaton);

/* As rc_description.index. */
uint32_t automaton_compute_index(rc_context *context, const rc_automaton *automaton);

/* The same language with no more states or rules, in polynomial time. States that simulate each
 * other are merged under the first one's name, and rules that another rule subsumes are removed. */
rc_automaton *automaton_reduce(rc_context *context, const rc_automaton *automaton);

/* The useful states alone, in their order and with their names. The alphabet is unchanged. */
rc_automaton *automaton_trim(rc_context *context, const rc_automaton *automaton);

/* A partial deterministic automaton with the same language and alphabet, all of whose states are
 * reachable. Fails with RC_TOO_LARGE past RC_RULE_LIMIT. */
rc_automaton *automaton_determinize(rc_context *context, const rc_automaton *automaton);

/* The Hasse diagram of the entries of `included`, a matrix of automata_compare, that are RC_YES. */
rc_order *order_new(rc_context *context, const rc_verdict *included, uint32_t count);
/* Sets useful[q], for every state q, to whether some accepting run passes through q. */
void automaton_mark_useful_states(rc_context *context, const rc_automaton *automaton, bool *useful);

/* The p-language: RC_FORWARD and RC_BACKWARD become RC_PHRASE. The states stay. */
rc_automaton *automaton_project(rc_context *context, const rc_automaton *automaton);

/* Decides the claim, with evidence. For emptiness `second` is NULL. The level is left at
 * RC_LEVEL_F for the caller to set. The certificate owns its witness. */
rc_certificate *automaton_prove(rc_context *context, rc_claim claim, const rc_automaton *first,
                                const rc_automaton *second, rc_witness_choice choice);

/* Is every tree of the first automaton a tree of the second? */
rc_answer automaton_decide_inclusion(rc_context *context, const rc_automaton *first,
                                     const rc_automaton *second, rc_witness_choice choice);

rc_answer automaton_decide_equality(rc_context *context, const rc_automaton *first,
                                    const rc_automaton *second, rc_witness_choice choice);

/* The witness is a member with the fewest words. */
rc_answer automaton_decide_emptiness(rc_context *context, const rc_automaton *automaton);

tree_acceptor *acceptor_new(rc_context *context, const rc_automaton *automaton);

/* The expression is taken as one tree, symbol for symbol: each node has as many parts as its
 * symbol's arity. */
bool acceptor_accepts(tree_acceptor *acceptor, const rc_expression *tree);

/* Sets included[i * count + j] to whether automaton j accepts every tree of automaton i. It uses
 * the budget's threads, prepares each automaton once, and decides no pair that follows from others.
 * If the budget ends, the verdicts found so far stay and the others are RC_UNKNOWN. */
void automata_compare(rc_context *context, const rc_automaton *const *automata, uint32_t count,
                      rc_verdict *included);

#endif
