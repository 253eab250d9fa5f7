/* The completions of a sample: the structures that agree with all that one of its lines shows. */
#ifndef GRAMMAR_COMPLETIONS_H
#define GRAMMAR_COMPLETIONS_H

#include "roughcat/algebra.h"

/* Accepts the completions of the positive examples at `level`, which is f or p. At level p a phrase
 * has up to `max_arity` parts. Fails with RC_TOO_LARGE past RC_RULE_LIMIT. */
rc_automaton *build_completion_automaton(rc_context *context, const rc_sample *sample,
                                         rc_level level, uint32_t max_arity);

#endif
