/* Inclusion by upward antichains (Bouajjani, Habermehl, Holík, Touili and Vojnar, 2008).
 *
 * A pair (p, S) means that some tree reaches the state p of the first automaton, and exactly the
 * states S of the second. The inclusion fails if p is final and S has no final state. A pair
 * subsumes those with the same p and a superset of S, which are dropped. Small sets are expanded
 * first, since they subsume the most. The remaining pairs are an inductive invariant.
 *
 * There can be exponentially many incomparable sets even if the two automata are equal. So a search
 * that grows large is suspended for a merging search, which keeps for each state the intersection
 * of all its sets. That computes the greatest downward simulation in polynomial time. If it is not
 * refuted it is an invariant too; otherwise the exact search resumes. */
#ifndef AUTOMATA_INCLUSION_ANTICHAIN_H
#define AUTOMATA_INCLUSION_ANTICHAIN_H

#include "automata/subsets/subsets.h"

#include "base/heap.h"

/* The pair of a tree, with the symbol and the two pairs from which it was derived. */
typedef struct pair {
    rc_state state;
    set_id set;
    rc_symbol symbol;
    uint32_t left;
    uint32_t right;
    uint32_t next_watcher; /* in its watch list, which UNIT_PAIR ends */
    bool expanded;
    bool dropped;
    uint64_t cost; /* the tree's words in the high half and its nodes in the low */
} pair;

enum {
    UNIT_PAIR /* the missing child of a constant or a unary step */
};

typedef struct chain_link {
    uint32_t pair;
    set_id set;
} chain_link;

typedef ARRAY(chain_link) chain;

/* Statistics of one state's chain, which avoid scanning it. */
typedef struct chain_summary {
    uint64_t min_cost;       /* of all pairs that were ever in the chain */
    uint32_t expanded_count; /* of those pairs */
    uint32_t empty_pair;     /* the pair whose set is empty, or UNIT_PAIR */
    bool indexed;            /* whether its pairs are in `watch_lists` */
} chain_summary;

typedef struct antichain {
    memory_pool *pool;
    const steps *first;
    groups by_right;
    subset_table *second;
    bool smallest;
    bool merging;
    ARRAY(pair) pairs;
    chain *chains;            /* for each state: its pairs that are not dropped */
    chain_summary *summaries; /* for each state */
    /* The keys are (p, q) for each member q of a set in the indexed chain of p. The value heads a
     * list of pairs of p whose sets contain q. Each pair with a non-empty set is in one list. */
    pair_map watch_lists;
    id_array members; /* of the set that is being indexed or looked up */
    uint64_t *cache;  /* a direct-mapped cache of the (state, set) derived before */
    size_t cache_mask;
    heap queue;
    chain candidates;
    uint32_t refutation; /* the pair of a witness, or RC_NONE */
} antichain;

/* Runs the search to completion. The operands are reusable: `second` memoises its sets. */
antichain search_antichain(memory_pool *pool, const steps *first, groups by_right,
                           subset_table *second, rc_witness_choice choice);

/* The verdict of a finished search, with its witness as a new object. */
rc_answer antichain_get_answer(const antichain *search);

/* Of a search that was not refuted. */
rc_invariant antichain_get_invariant(memory_pool *pool, const antichain *search);

#endif
