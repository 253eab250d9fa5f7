/* Minimizes a hypothesis's language with the solver, without enumerating OUT(D). */
#ifndef LEARN_VERSION_SPACE_DESCENT_H
#define LEARN_VERSION_SPACE_DESCENT_H

#include "learn/core/space.h"

/* Replaces *hypothesis, which it frees, by hypotheses with ever smaller languages at `level`.
 * Returns whether the last is proved minimal: false only for a space that is not categorial, or
 * after a witness too large to write. */
bool descend_to_minimal(rc_context *context, const rc_space *space, rc_level level,
                        rc_language **hypothesis);

#endif
