/* Algorithm 1 of Dudau-Sofronie, Tellier and Tommasi as it is printed, with a cell for every parse,
 * and the learning process of their §4.1. Several categories for an item come from trying every
 * partition of its tokens. All examples are strings in which every word has a type. */
#ifndef REFERENCE_ALGORITHM_ONE_H
#define REFERENCE_ALGORITHM_ONE_H

#include "base/array.h"
#include "roughcat/space.h"
#include "support/testing.h"

uint64_t count_algorithm_one_parses(const rc_expression *sentence);

/* An object. */
typedef struct naive_candidates {
    const rc_sample *sample;
    uint32_t k;
    ARRAY(const rc_grammar *) over_items; /* their words are such as runs:<e,t> */
    ARRAY(const char *) texts;            /* naive_canonical_text of the ordinary grammars */
} naive_candidates;

/* Those that generate no negative example, each once up to renaming. */
naive_candidates *run_algorithm_one(const rc_sample *sample, uint32_t k);

/* There is a candidate. The query's star is ignored. */
rc_region naive_classify_typed_query(const naive_candidates *candidates,
                                     const rc_expression *query);

#endif
