/* Builds the index of occurrences by counting sorts: by symbol and position, and then by state. */
#include "automata/algebra/occurrences.h"

#include "automata/index.h"
#include "base/budget.h"

/* Occurrences in the order of symbol and position. */
typedef struct occurrence_list {
    key_value_array states; /* (state, index of the occurrence) */
    key_value_array sites;  /* (position, rule) */
} occurrence_list;

static occurrence_list list_occurrences(memory_pool *scratch, const rc_automaton *automaton,
                                        bool as_child) {
    const groups rules_of = group_rules_by_symbol(scratch, automaton);
    const uint32_t symbol_count = rc_count_symbols(pool_get_context(scratch));
    occurrence_list list = {};
    for (rc_symbol symbol = 0; symbol < symbol_count; symbol++) {
        const uint32_t position_count =
            as_child ? rc_symbol_get_arity(pool_get_context(scratch), symbol) : 1;
        for (uint32_t position = 0; position < position_count; position++) {
            for (uint32_t index = rules_of.start[symbol]; index < rules_of.start[symbol + 1];
                 index++) {
                const rc_rule *const rule = &automaton->rules[rules_of.values[index]];
                const rc_state state =
                    as_child ? rc_rule_get_children(automaton, rule)[position] : rule->target;
                PUSH(scratch, list.states, (key_value){state, list.sites.count});
                PUSH(scratch, list.sites, (key_value){position, rules_of.values[index]});
            }
        }
    }
    return list;
}

static occurrences index_occurrences(memory_pool *pool, const rc_automaton *automaton,
                                     bool as_child) {
    memory_pool *const scratch = pool_new(pool_get_context(pool));
    const occurrence_list list = list_occurrences(scratch, automaton, as_child);
    const groups sorted =
        group_by_key(scratch, list.states.items, list.states.count, automaton->state_count);
    uint32_t *const start = ALLOCATE(pool, uint32_t, (size_t)automaton->state_count + 1);
    uint32_t *const rules = ALLOCATE(pool, uint32_t, list.states.count);
    ARRAY(rule_run) runs = {};
    RESERVE(pool, runs, 1);
    for (rc_state state = 0; state < automaton->state_count; state++) {
        for (uint32_t index = sorted.start[state]; index < sorted.start[state + 1]; index++) {
            const key_value site = list.sites.items[sorted.values[index]];
            const rule_run run = {automaton->rules[site.value].symbol, site.key, 0, rules + index};
            if (index == sorted.start[state] || get_run_key(&run) != get_run_key(&LAST(runs))) {
                PUSH(pool, runs, run);
            }
            rules[index] = site.value;
            LAST(runs).count++;
        }
        start[state + 1] = runs.count;
    }
    pool_free(scratch);
    budget_add_ticks(pool_get_context(pool), list.states.count);
    return (occurrences){start, runs.items};
}

occurrences index_child_occurrences(memory_pool *pool, const rc_automaton *automaton) {
    return index_occurrences(pool, automaton, true);
}

occurrences index_target_occurrences(memory_pool *pool, const rc_automaton *automaton) {
    return index_occurrences(pool, automaton, false);
}

const rule_run *find_first_run(const rule_run *low, const rule_run *high, uint64_t key) {
    while (low < high) {
        const rule_run *const middle = low + (high - low) / 2;
        if (get_run_key(middle) < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const rule_run *find_run(occurrences index, rc_state state, rc_symbol symbol, uint32_t position) {
    const uint64_t key = get_run_key(&(rule_run){.symbol = symbol, .position = position});
    const rule_run *const end = index.runs + index.start[state + 1];
    const rule_run *const run = find_first_run(index.runs + index.start[state], end, key);
    return run < end && get_run_key(run) == key ? run : nullptr;
}
