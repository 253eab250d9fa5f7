/* The general form GF(D) of a sample, and its rigid grammar RG(D) in one pass (Buszkowski §4). */
#ifndef ROUGHCAT_RIGID_H
#define ROUGHCAT_RIGID_H

#include "roughcat/learn.h"

RC_BEGIN_DECLS

/* GF(D) of the positive examples. If `rule_class` is NULL, it is a categorial grammar, and the
 * examples are f-structures. In a rule grammar, open brackets branch to the right, the derivation
 * is the leftmost one, and contexts are as wide as `rule_class` allows. */
RC_API rc_status rc_build_general_form(rc_context *context, const rc_sample *sample,
                                       const rc_rule_class *rule_class, rc_language **general_form);

/* As rc_sample_read and rc_learn, but it first tries RG(D) if the class has a `k` of 0 or 1 and no
 * bounds, known words or meanings. That takes near-linear time, and memory that is proportional to
 * the grammar. Meanwhile, if `k` is 0, the examples of a pipe are stored in a temporary file.
 *
 * The result has no `space`, and a conflict has `lines` but no indices. */
RC_API rc_status rc_learn_from_input(rc_context *context, const rc_input *input,
                                     const rc_class *grammars, const rc_learn_options *options,
                                     rc_learned **learned);

RC_END_DECLS

#endif
