/* Finds rules by symbol and first child in a hash table of chains, and filters them by marked
 * states. */
#include "automata/checker/rules.h"

#include "base/budget.h"

const id_list NO_CHILD = {(const uint32_t[]){RC_NONE}, 1};

rule_finder rule_finder_new(memory_pool *pool, const rc_automaton *automaton) {
    rule_finder finder = {pool, automaton, .last_rule.pool = pool};
    finder.marks = ALLOCATE(pool, uint64_t, automaton->state_count);
    finder.previous_rule = ALLOCATE(pool, uint32_t, automaton->rule_count);
    for (uint32_t index = 0; index < automaton->rule_count; index++) {
        const rc_rule *const rule = &automaton->rules[index];
        uint32_t *const last =
            map_get_or_insert(&finder.last_rule, rule->symbol,
                              rule->arity ? *rc_rule_get_children(automaton, rule) : RC_NONE);
        finder.previous_rule[index] = *last;
        *last = index;
    }
    return finder;
}

void collect_rules(rule_finder *finder, rc_symbol symbol, id_list first_children) {
    finder->rules.count = 0;
    for (size_t index = 0; index < first_children.count; index++) {
        for (uint32_t rule = map_get(&finder->last_rule, symbol, first_children.ids[index]);
             rule != RC_NONE; rule = finder->previous_rule[rule]) {
            PUSH(finder->pool, finder->rules, rule);
        }
    }
    budget_add_ticks(pool_get_context(finder->pool),
                     1 + first_children.count + finder->rules.count);
}

void mark_states(rule_finder *finder, id_list states) {
    finder->mark++;
    for (size_t index = 0; index < states.count; index++) {
        finder->marks[states.ids[index]] = finder->mark;
    }
}

void filter_rules(rule_finder *finder, id_list rules, uint32_t position) {
    finder->rules.count = 0;
    for (size_t index = 0; index < rules.count; index++) {
        const rc_rule *const rule = &finder->automaton->rules[rules.ids[index]];
        if (is_marked(finder, rc_rule_get_children(finder->automaton, rule)[position])) {
            PUSH(finder->pool, finder->rules, rules.ids[index]);
        }
    }
    budget_add_ticks(pool_get_context(finder->pool), 1 + rules.count);
}
