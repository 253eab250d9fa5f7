/* Finds the rules of a symbol whose children are in given sets, for both checks. */
#ifndef AUTOMATA_CHECKER_RULES_H
#define AUTOMATA_CHECKER_RULES_H

#include "base/array.h"
#include "base/map.h"
#include "roughcat/algebra.h"

/* States, or indices of rules. */
typedef struct id_list {
    const uint32_t *ids;
    size_t count;
} id_list;

typedef struct rule_finder {
    memory_pool *pool;
    const rc_automaton *automaton;
    pair_map last_rule;      /* for (symbol, first child or RC_NONE) */
    uint32_t *previous_rule; /* the rule before it with the same key, or RC_NONE */
    uint64_t *marks;         /* a state is marked if this equals `mark` */
    uint64_t mark;
    id_array rules; /* the result of the last call */
} rule_finder;

rule_finder rule_finder_new(memory_pool *pool, const rc_automaton *automaton);

/* Lists the symbol's rules whose first child is among the states; for a word, pass NO_CHILD. */
void collect_rules(rule_finder *finder, rc_symbol symbol, id_list first_children);
extern const id_list NO_CHILD;

/* Marks these states, and no others. */
void mark_states(rule_finder *finder, id_list states);

static inline bool is_marked(const rule_finder *finder, rc_state state) {
    return finder->marks[state] == finder->mark;
}

/* Keeps those of `rules` whose child at `position` is marked. `rules` may alias `finder->rules`. */
void filter_rules(rule_finder *finder, id_list rules, uint32_t position);

#endif
