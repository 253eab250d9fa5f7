/* Automata with fewer functor paths for the same language. */
#ifndef GRAMMAR_CATEGORIAL_FACTOR_H
#define GRAMMAR_CATEGORIAL_FACTOR_H

#include "roughcat/algebra.h"

/* One automaton for each round of factor.c, or NULL if the round exceeded its effort limit. */
typedef struct factorings {
    rc_automaton *automata[4];
} factorings;

/* The automaton is trim and has only words and brackets. */
factorings factor_automaton(rc_context *context, const rc_automaton *automaton);

#endif
