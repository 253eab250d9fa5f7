/* Learning one categorial grammar, with or without semantic types. */
#ifndef LEARN_LEARN_H
#define LEARN_LEARN_H

#include "base/memory.h"
#include "roughcat/learn.h"

/* The search of rc_learn, within the options' effort. The result has no `hypothesis` and no
 * `space`. `options` may be nullptr. */
rc_learned *learn_hypothesis(rc_context *context, const rc_sample *sample, const rc_class *grammars,
                             const rc_learn_options *options);

/* Whether the class is categorial, without bounds by word, known words or meanings. */
bool has_uniform_bound(const rc_class *grammars);

/* A copy in `pool`, whose `lines` are the examples of `sample` at the conflict's indices. */
rc_conflict *copy_conflict(memory_pool *pool, const rc_sample *sample, const rc_conflict *conflict);

#endif
