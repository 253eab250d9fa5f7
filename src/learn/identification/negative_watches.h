/* Negative examples, watched while RG(D) grows. RG(D) exists whenever they are tested. */
#ifndef LEARN_IDENTIFICATION_NEGATIVE_WATCHES_H
#define LEARN_IDENTIFICATION_NEGATIVE_WATCHES_H

#include "learn/identification/examples.h"
#include "learn/rigid/learner.h"

/* Ready once `rigid` and `all` are set and the rest is zero. */
typedef struct negative_watches {
    rigid_learner *rigid;
    example_set *all;
    ARRAY(struct negative_constraint) watches;
    id_array open; /* those whose words RG(D) has, and that it may generate later */
    id_array
        waiting; /* for each word that it lacks: the first example that waits for it, or RC_NONE */
    uint32_t words_seen; /* how many of the learner's words have been processed */
} negative_watches;

/* Returns false if RG(D) generates it. */
bool add_negative_watch(negative_watches *state, const rc_expression *example);

/* Whether RG(D) still generates none, after a change that may have specialized existing words'
 * types. */
bool check_negative_watches(negative_watches *state, bool specialized);

#endif
