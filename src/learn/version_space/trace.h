/* The steps of learning by unification, for samples without semantic types. */
#ifndef LEARN_VERSION_SPACE_TRACE_H
#define LEARN_VERSION_SPACE_TRACE_H

#include "roughcat/typed.h"

/* Visits the steps from the sample to `hypothesis`, a grammar of the class for it:
 *
 *   - for each positive example, its f-structure and the types of its words;
 *   - the general form;
 *   - each unification of two types of a word, with its substitution;
 *   - the resulting grammar, which is `hypothesis` up to renaming.
 *
 * A step's `sentence` is its heading, and the `equations` of its one candidate are its lines. Only
 * the general form and the result have a `grammar`, and they have no `example`.
 *
 * `hypothesis` is NULL if there is none. Then only the steps that involve no choice are visited,
 * and the last one has no candidate and states the failure. */
void trace_unification(rc_context *context, const rc_sample *sample, const rc_class *grammars,
                       const rc_grammar *hypothesis, rc_trace_visitor *visit, void *user);

#endif
