/* An index of the rules in which each state occurs, sorted by symbol and child position, so that
 * the lists of two states can be merged. */
#ifndef AUTOMATA_ALGEBRA_OCCURRENCES_H
#define AUTOMATA_ALGEBRA_OCCURRENCES_H

#include "base/memory.h"
#include "roughcat/algebra.h"

/* The rules of one symbol that have one state at one position. */
typedef struct rule_run {
    rc_symbol symbol;
    uint32_t position; /* 0 for a target */
    uint32_t count;
    const uint32_t *rules;
} rule_run;

/* The runs of a state are runs[start[state]] up to runs[start[state + 1]]. */
typedef struct occurrences {
    const uint32_t *start;
    const rule_run *runs;
} occurrences;

occurrences index_child_occurrences(memory_pool *pool, const rc_automaton *automaton);
occurrences index_target_occurrences(memory_pool *pool, const rc_automaton *automaton);

static inline uint64_t get_run_key(const rule_run *run) {
    return (uint64_t)run->symbol << 32 | run->position;
}

/* The first run from `low` up to `high` whose key is at least `key`, or `high`. */
const rule_run *find_first_run(const rule_run *low, const rule_run *high, uint64_t key);

/* NULL if `state` does not occur at `position` of a rule for `symbol`. */
const rule_run *find_run(occurrences index, rc_state state, rc_symbol symbol, uint32_t position);

#endif
