/* The subsets of an automaton's binary form that trees within given bounds reach. */
#ifndef AUTOMATA_SUBSETS_EXPLORATION_H
#define AUTOMATA_SUBSETS_EXPLORATION_H

#include "automata/subsets/subsets.h"

/* A step of the deterministic binary form. */
typedef struct transition {
    rc_symbol symbol;
    set_id left;
    set_id right;
    set_id target;
} transition;

typedef struct exploration_bounds {
    uint64_t words;   /* of a tree; UINT64_MAX for any */
    bool unary_words; /* a unary symbol counts as one */
    uint32_t rules;   /* beyond about this many, the call fails with RC_TOO_LARGE */
} exploration_bounds;

typedef struct subset_exploration {
    subset_table table;
    ARRAY(transition) transitions;
    uint64_t remaining_effort;
} subset_exploration;

/* Whether no two rules have the same symbol and children, so that there is nothing to explore. */
bool is_deterministic(rc_context *context, const rc_automaton *automaton);

/* The automaton must outlive the result. */
subset_exploration explore_subsets(memory_pool *pool, const rc_automaton *automaton,
                                   exploration_bounds bounds);

/* Counts work against the bound on rules. */
void consume_effort(subset_exploration *result, uint64_t effort);

/* Whether the non-empty `set` contains partial states, and so represents no complete tree. */
static inline bool is_partial(const subset_table *table, set_id set) {
    const state_set *const members = &table->sets.items[set];
    return members->blocks[0] * 64 + find_lowest_bit(members->words[0]) > table->form.unit;
}

#endif
