/* The online learner, for use inside a call. */
#ifndef LEARN_IDENTIFICATION_ONLINE_H
#define LEARN_IDENTIFICATION_ONLINE_H

#include "roughcat/learn.h"

constexpr int TICKS_PER_EFFORT = 1000000;

/* Whether the hypothesis generates the expression, whose star is ignored. There is a hypothesis. */
bool online_generates(rc_online *learner, const rc_expression *expression);

/* Documented at the corresponding rc_ functions in include/roughcat. */
rc_online *online_new(rc_context *context, const rc_class *grammars, uint32_t effort);
rc_online_update online_add(rc_online *learner, const rc_expression *example);
const rc_grammar *online_get_grammar(rc_online *learner);

#endif
