/* The automaton of a finite language. */
#ifndef GRAMMAR_FINITE_H
#define GRAMMAR_FINITE_H

#include "roughcat/algebra.h"

/* Accepts the positive examples at their coarsest level, with a state for each distinct subtree.
 * Where a bracketing is open it branches to the right, which keeps the yield. */
rc_automaton *build_sample_automaton(rc_context *context, const rc_sample *sample);

#endif
