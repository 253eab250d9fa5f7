/* A space of hypotheses, reduced by its lemmas for very many queries. */
#ifndef LEARN_VERSION_SPACE_BOUNDARY_REDUCED_SPACE_H
#define LEARN_VERSION_SPACE_BOUNDARY_REDUCED_SPACE_H

#include "base/memory.h"
#include "roughcat/space.h"

/* For a space that is not categorial: itself, no `parts`, and no closed words. */
typedef struct reduced_space {
    const rc_space *sentences; /* the same hypotheses; only for classify_queries */
    const rc_space *parts;     /* those, and the ones that only a limit on the order rules out */
    const rc_grammar *closed;  /* words that have just these types, up to one substitution */
    bool complete;             /* every instance of `closed` is a hypothesis */
} reduced_space;

/* The effort is limited. The result lives in the pool, and points to the space and `first`. */
reduced_space reduce_space(memory_pool *pool, const rc_space *space, rc_language *first);

#endif
