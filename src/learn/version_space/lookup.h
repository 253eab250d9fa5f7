/* The verdicts that a single example implies. A search would have to refute every derivation that
 * a grammar might have for the query. */
#ifndef LEARN_VERSION_SPACE_LOOKUP_H
#define LEARN_VERSION_SPACE_LOOKUP_H

#include "base/memory.h"

/* For each query, the index of an example that decides it, or RC_NONE: a positive one
 * of which it is a projection, or a negative one that is a projection of it. */
const uint32_t *lookup_queries(memory_pool *pool, const rc_sample *sample,
                               const rc_sample *queries);

#endif
