/* Classifies all expressions over a sample's words, one length after another. It counts LA and UA,
 * and can build an automaton of UA. */
#ifndef LEARN_VERSION_SPACE_BOUNDARY_REGION_COUNTER_H
#define LEARN_VERSION_SPACE_BOUNDARY_REGION_COUNTER_H

#include "automata/builder.h"
#include "base/map.h"
#include "base/numbers.h"
#include "learn/version_space/boundary/behavior.h"
#include "learn/version_space/boundary/committee.h"
#include "learn/version_space/boundary/query_batch.h"
#include "learn/version_space/boundary/reduced_space.h"

/* Words that are interchangeable in every expression and hypothesis. */
typedef struct word_class {
    rc_symbol word; /* the most frequent */
    uint32_t size;
    uint32_t behavior;
} word_class;

typedef struct tree_counter tree_counter;
typedef struct string_counter string_counter;

typedef struct region_counter {
    rc_context *context;
    memory_pool *pool;
    rc_boundary_options options;
    /* If not NULL, it receives the members of UA, and the counts are meaningless. State i accepts
     * the words of classes[i]. */
    automaton_builder *upper;
    uint32_t state_count;
    reduced_space reduced;
    behavior_table *behaviors;
    ARRAY(word_class) classes; /* those of closed words first */
    uint32_t word_count;
    query_batch sentences;
    committee *committee; /* NULL if no questions are requested */
    tree_counter *trees;  /* one of these two is NULL */
    string_counter *strings;
    uint32_t length; /* being counted into `certain` and `possible` */
    mpz_ptr certain;
    mpz_ptr possible;
} region_counter;

/* Adds `weight` to the count of the region of query `index` of `sentences`, which has been run.
 * Returns whether the query is in UA. */
bool add_to_region(region_counter *counter, uint32_t index, const mpz_t weight);

/* Each lives in the counter's pool. Call its count_ function once for each length, from 1. */
tree_counter *tree_counter_new(region_counter *counter);
void count_tree_regions(tree_counter *trees);

string_counter *string_counter_new(region_counter *counter);
void count_string_regions(string_counter *strings);

#endif
