/* Packed transitions for the branch-free inner loop of the subset construction: each holds one word
 * of a bit set of targets. */
#ifndef AUTOMATA_SUBSETS_PACKED_TRANSITIONS_H
#define AUTOMATA_SUBSETS_PACKED_TRANSITIONS_H

#include "automata/subsets/steps.h"

typedef struct packed_transition {
    rc_symbol symbol;
    rc_state right;
    uint32_t block;
    uint64_t targets; /* bit b is the state 64 * block + b, which is live */
} packed_transition;

/* The packed transitions of one left state, sorted by symbol and right state. */
typedef struct transition_range {
    uint32_t first;
    uint32_t count;
    uint64_t symbols; /* has the bit symbol % 64 for each of them */
} transition_range;

typedef struct transition_index {
    const packed_transition *items;
    const transition_range *of_state;
} transition_index;

transition_index build_transition_index(memory_pool *pool, const steps *form);

/* Binary search for the first transition in [first, end) that is not less than (symbol, right). */
static inline const packed_transition *find_transition(const packed_transition *first,
                                                       const packed_transition *end,
                                                       rc_symbol symbol, rc_state right) {
    const uint64_t key = (uint64_t)symbol << 32 | right;
    for (size_t count = (size_t)(end - first); count;) {
        const packed_transition *const middle = first + count / 2;
        const bool before = ((uint64_t)middle->symbol << 32 | middle->right) < key;
        first = before ? middle + 1 : first;
        count = (count - before) / 2;
    }
    return first;
}

#endif
