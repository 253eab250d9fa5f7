/* Target languages, and their difference from a sample's LA. */
#ifndef LEARN_IDENTIFICATION_TARGET_H
#define LEARN_IDENTIFICATION_TARGET_H

#include "roughcat/space.h"

/* LA of a sample of the target's members, as a new object. The target's language includes it. */
rc_automaton *compute_target_lower(rc_context *context, const rc_target *target,
                                   const rc_sample *sample, rc_level level);

/* A smallest tree in only one of the target and `other`, as a new object: negative if the target
 * lacks it. NULL if they are equal. */
rc_expression *find_difference(rc_context *context, const rc_target *target, rc_level level,
                               const rc_automaton *other);

/* Documented at the corresponding rc_ functions in include/roughcat. */
rc_grammar *learn_by_enumeration(rc_context *context, const rc_sample *sample,
                                 const rc_class *grammars, rc_learning_method method);
rc_target *target_new(rc_context *context, rc_language *language, rc_level level,
                      const rc_class *grammars);
rc_sample *find_telltale(rc_context *context, const rc_target *target, uint64_t seed);
rc_convergence *measure_convergence(rc_context *context, const rc_target *target,
                                    const rc_convergence_options *options);

#endif
