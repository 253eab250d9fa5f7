/* The lazy subset construction of one automaton.
 *
 * A set of states is a hash-consed id. It is stored as the non-zero words of its bit set, so its
 * size does not depend on the number of states. States that lead to no final state are omitted. */
#ifndef AUTOMATA_SUBSETS_SUBSETS_H
#define AUTOMATA_SUBSETS_SUBSETS_H

#include "automata/subsets/packed_transitions.h"

#include "base/bits.h"
#include "base/interner.h"
#include "base/map.h"

typedef uint32_t set_id;

enum {
    EMPTY_SET,
    UNIT_SET, /* of the state `unit` alone */
};

/* The states 64 * blocks[i] + b, for each bit b of words[i]. The blocks ascend. */
typedef struct state_set {
    const uint64_t *words;
    const uint32_t *blocks;
    uint32_t block_count;
    uint32_t size;
    uint64_t signature; /* the OR of the words: a Bloom filter for subset tests */
    bool accepting;
} state_set;

typedef struct subset_table {
    memory_pool *pool;
    steps form;
    transition_index packed;
    groups by_right; /* the steps; built on first use */
    ARRAY(state_set) sets;
    interner ids;
    uint32_t symbol_count;
    set_id *constants; /* for each symbol: its set, or RC_NONE until it is computed */
    uint32_t *memo_of; /* for each symbol: its index in `memos`, or RC_NONE */
    ARRAY(pair_map) memos;
    uint64_t *final; /* a bit set, like the next two */
    /* Scratch space for one post. The first three are all zero between calls. */
    uint64_t *right;
    uint64_t *reached;
    bool *touched; /* for each group of words of `reached`: whether it was written */
    rc_state *lefts;
    id_array rights;
    uint64_t *key; /* a set's words and blocks */
} subset_table;

/* The operand must outlive the result. */
subset_table subset_table_of_form(memory_pool *pool, steps form);

static inline subset_table subset_table_new(memory_pool *pool, const rc_automaton *automaton) {
    return subset_table_of_form(pool, build_binary_form(pool, automaton));
}

/* The targets of the steps symbol(l, r) with l in `left` and r in `right`. */
set_id compute_post(subset_table *table, rc_symbol symbol, set_id left, set_id right);

set_id memoize_post(subset_table *table, rc_symbol symbol, set_id left, set_id right);

/* Memoised compute_post. */
static inline set_id get_post(subset_table *table, rc_symbol symbol, set_id left, set_id right) {
    if (left == EMPTY_SET || right == EMPTY_SET || symbol >= table->symbol_count) {
        return EMPTY_SET;
    }
    set_id cached = RC_NONE;
    if (left == UNIT_SET) {
        cached = table->constants[symbol];
    } else if (table->memo_of[symbol] != RC_NONE) {
        cached = map_get(&table->memos.items[table->memo_of[symbol]], left, right);
    }
    return cached != RC_NONE ? cached : memoize_post(table, symbol, left, right);
}

/* The targets of the rules of a symbol whose children are in these sets, as many as its arity. */
static inline set_id get_post_of_children(subset_table *table, rc_symbol symbol,
                                          const set_id *children, uint32_t arity) {
    set_id set = get_post(table, symbol, arity > 0 ? children[0] : UNIT_SET,
                          arity > 1 ? children[1] : UNIT_SET);
    for (uint32_t position = 2; position < arity; position++) {
        set = get_post(table, symbol, set, children[position]);
    }
    return set;
}

/* The units in which subset constructions are limited, for their time and memory alike. */
constexpr int RULE_EFFORT = 16;
constexpr int SET_EFFORT = 128;
constexpr int BLOCK_EFFORT = 8;

/* Of a post with this left side. */
static inline uint64_t get_rule_effort(const subset_table *table, set_id left) {
    return RULE_EFFORT + table->sets.items[left].size;
}

static inline uint64_t get_set_effort(const subset_table *table, set_id set) {
    return SET_EFFORT + (uint64_t)BLOCK_EFFORT * table->sets.items[set].block_count +
           table->sets.items[set].size;
}

set_id intersect_sets(subset_table *table, set_id first, set_id second);

bool blocks_included(const state_set *small, const state_set *large);

static inline bool is_subset(const subset_table *table, set_id small, set_id large) {
    const state_set *const first = &table->sets.items[small];
    const state_set *const second = &table->sets.items[large];
    return small == large ||
           (first->size < second->size && !(first->signature & ~second->signature) &&
            blocks_included(first, second));
}

/* Appends the states of the set, in ascending order. */
void append_states(const subset_table *table, set_id set, memory_pool *pool, id_array *states);

set_id intern_states(subset_table *table, const rc_state *states, uint32_t count);

#endif
