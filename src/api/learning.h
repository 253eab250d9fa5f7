/* What the files of src/api that learn grammars share. */
#ifndef API_LEARNING_H
#define API_LEARNING_H

#include "roughcat/learn.h"

/* The internal form of rc_learn. */
rc_learned *learn_in_class(rc_context *context, const rc_sample *sample, const rc_class *grammars,
                           const rc_learn_options *options);

/* Returns `grammars`, or fails with RC_UNSUPPORTED if it is a class of rule grammars. */
const rc_class *require_categorial(rc_context *context, const rc_class *grammars);

#endif
