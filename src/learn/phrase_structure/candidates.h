/* The pairs of rules that the greedy learner may unify next. A rule's `tag` is its use count. */
#ifndef LEARN_PHRASE_STRUCTURE_CANDIDATES_H
#define LEARN_PHRASE_STRUCTURE_CANDIDATES_H

#include "learn/phrase_structure/rule_set.h"

/* Two binary rules. */
typedef struct candidate {
    rule first;
    rule second;
    key_value parts; /* the one part in which their bodies differ; otherwise the key is RC_NONE */
    uint32_t rank;   /* breaks ties */
    double score;
} candidate;

typedef ARRAY(candidate) candidate_array;

/* These two replace the contents of `candidates`, which is in the set's pool. */

/* Rules that differ in one part of their bodies. `forbidden_pairs` has the parts to skip. */
void propose_by_evidence(const rule_set *set, const pair_map *forbidden_pairs,
                         candidate_array *candidates);

/* Any binary rules, the rarest first. With `is_sparse`, each is paired with one other only. */
void propose_by_rarity(const rule_set *set, bool is_sparse, candidate_array *candidates);

/* Sorts by descending score. Unless `*noise` is 0, it is a random state that perturbs the
 * scores. */
void rank_candidates(candidate_array *candidates, uint64_t *noise);

#endif
