/* Indexes the rules of an automaton by child, target or symbol, with a counting sort. */
#include "automata/index.h"

static groups group_and_release(memory_pool *pool, key_value_array items, uint32_t key_count) {
    const groups grouped = group_by_key(pool, items.items, items.count, key_count);
    pool_release(pool, items.items);
    return grouped;
}

groups group_rules_by_child(memory_pool *pool, const rc_automaton *automaton) {
    key_value_array items = {};
    for (uint32_t index = 0; index < automaton->rule_count; index++) {
        const rc_rule *const rule = &automaton->rules[index];
        for (uint32_t position = 0; position < rule->arity; position++) {
            PUSH(pool, items, (key_value){rc_rule_get_children(automaton, rule)[position], index});
        }
    }
    return group_and_release(pool, items, automaton->state_count);
}

groups group_rules_by_target(memory_pool *pool, const rc_automaton *automaton) {
    key_value_array items = {};
    RESERVE(pool, items, automaton->rule_count);
    for (; items.count < automaton->rule_count; items.count++) {
        items.items[items.count] = (key_value){automaton->rules[items.count].target, items.count};
    }
    return group_and_release(pool, items, automaton->state_count);
}

groups group_rules_by_symbol(memory_pool *pool, const rc_automaton *automaton) {
    key_value_array items = {};
    RESERVE(pool, items, automaton->rule_count);
    for (; items.count < automaton->rule_count; items.count++) {
        items.items[items.count] = (key_value){automaton->rules[items.count].symbol, items.count};
    }
    return group_and_release(pool, items, rc_count_symbols(pool_get_context(pool)));
}
