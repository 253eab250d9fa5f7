/* A committee of hypotheses, which chooses the questions among the undecided expressions. */
#ifndef LEARN_VERSION_SPACE_BOUNDARY_COMMITTEE_H
#define LEARN_VERSION_SPACE_BOUNDARY_COMMITTEE_H

#include "base/memory.h"
#include "roughcat/space.h"

/* It lives in the pool, and points to the space and to `first`. */
typedef struct committee committee;

committee *committee_new(memory_pool *pool, const rc_space *space, rc_language *first,
                         uint64_t seed);

/* Offers a possible expression of the current length. It is copied if it becomes a candidate. */
void committee_add_candidate(committee *state, const rc_expression *undecided);

/* Ends the current length, and replaces the boundary's questions by the best so far. */
void committee_choose(committee *state, uint32_t max_questions, rc_boundary *boundary);

#endif
