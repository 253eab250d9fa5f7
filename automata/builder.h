/* Builds a tree automaton rule by rule. */
#ifndef AUTOMATA_BUILDER_H
#define AUTOMATA_BUILDER_H

#include "roughcat/algebra.h"

/* An automaton under construction. A state exists once it, or a higher one, is mentioned. */
typedef struct automaton_builder automaton_builder;

void builder_copy_alphabet(automaton_builder *builder, const rc_automaton *automaton);

automaton_builder *builder_new(rc_context *context);

/* The children are as many as the symbol's arity. */
void builder_add_rule(automaton_builder *builder, rc_symbol symbol, const rc_state *children,
                      rc_state target);

/* Every tree that reaches `from` also reaches `to`. */
void builder_add_epsilon(automaton_builder *builder, rc_state from, rc_state to);

void builder_add_state(automaton_builder *builder, rc_state state, bool final);

/* The names are kept if every state gets one. The caller keeps them distinct. */
void builder_name_state(automaton_builder *builder, rc_state state, const char *name);

/* Puts a symbol in the alphabet though no rule may use it. */
void builder_declare(automaton_builder *builder, rc_symbol symbol);

/* Sets the alphabet of `automaton`, in its own pool, to `symbols` and then the other symbols of its
 * rules, without repeats. */
void collect_alphabet(rc_automaton *automaton, const rc_symbol *symbols, uint32_t count);

/* The automaton is the same object as the builder. */
rc_automaton *builder_finish(automaton_builder *builder);

#endif
