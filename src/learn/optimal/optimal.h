/* Learning by optimal unification. */
#ifndef LEARN_OPTIMAL_OPTIMAL_H
#define LEARN_OPTIMAL_OPTIMAL_H

#include "roughcat/learn.h"

/* Documented at the corresponding rc_ functions in include/roughcat. */
rc_optimal learn_optimal_lexicon(rc_context *context, const rc_sample *sample,
                                 uint32_t min_evidence);

#endif
