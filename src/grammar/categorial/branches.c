/* Bounds the branches of an automaton's trees by a least fixed point, in linear time. A rule is
 * resolved by its first resolved eligible child, and a state once all rules into it are. States
 * are processed breadth first, so the bounds ascend.
 *
 * Each unresolved state has a rule whose eligible children are all unresolved, and unfolding
 * those rules makes every eligible branch arbitrarily long. If all states are resolved, the
 * children that resolved the rules form no cycle, so they can be the functors of a grammar. */
#include "grammar/categorial/branches.h"

#include "base/budget.h"
#include "base/groups.h"

typedef struct branch_analysis {
    memory_pool *pool;
    const rc_automaton *automaton;
    branches result;
    uint32_t *unresolved_count; /* for each state: the unresolved rules into it */
    uint32_t *max_length;       /* for each state: the maximum over the resolved rules into it */
} branch_analysis;

static void resolve_rule(branch_analysis *analysis, uint32_t index, uint32_t position) {
    const rc_rule *const rule = &analysis->automaton->rules[index];
    if (analysis->result.position[index] != RC_NONE) {
        return;
    }
    analysis->result.position[index] = position;
    const uint32_t length =
        rule->arity
            ? analysis->result.length[rc_rule_get_children(analysis->automaton, rule)[position]] + 1
            : 0;
    if (length > analysis->max_length[rule->target]) {
        analysis->max_length[rule->target] = length;
    }
    if (--analysis->unresolved_count[rule->target] == 0) {
        analysis->result.length[rule->target] = analysis->max_length[rule->target];
        PUSH(analysis->pool, analysis->result.bounded, rule->target);
    }
}

/* Groups the eligible children by state. Each is an index into `sites`, a (rule, position) pair. */
static groups group_eligible_uses(memory_pool *pool, const rc_automaton *automaton,
                                  branch_rule choice, key_value_array *sites) {
    key_value_array uses = {};
    for (uint32_t index = 0; index < automaton->rule_count; index++) {
        const rc_rule *const rule = &automaton->rules[index];
        const uint32_t functor_position =
            choice == ANY_CHILD ? RC_NONE : get_functor_position(rule->symbol);
        for (uint32_t position = 0; position < rule->arity; position++) {
            if (functor_position == RC_NONE || functor_position == position) {
                PUSH(pool, uses,
                     (key_value){rc_rule_get_children(automaton, rule)[position], sites->count});
                PUSH(pool, *sites, (key_value){index, position});
            }
        }
    }
    return group_by_key(pool, uses.items, uses.count, automaton->state_count);
}

static bool has_rarer_sibling(const rc_automaton *automaton, groups uses, key_value site) {
    const rc_rule *const rule = &automaton->rules[site.key];
    if (rule->symbol != RC_PHRASE) {
        return false;
    }
    const rc_state own = rc_rule_get_children(automaton, rule)[site.value];
    const rc_state other = rc_rule_get_children(automaton, rule)[1 - site.value];
    return get_group_size(uses, other) < get_group_size(uses, own);
}

branches measure_branches(memory_pool *pool, const rc_automaton *automaton, branch_rule choice) {
    branch_analysis analysis = {
        .pool = pool,
        .automaton = automaton,
        .result.length = pool_allocate_none(pool, automaton->state_count),
        .result.position = pool_allocate_none(pool, automaton->rule_count),
        .unresolved_count = ALLOCATE(pool, uint32_t, automaton->state_count),
        .max_length = ALLOCATE(pool, uint32_t, automaton->state_count),
    };
    key_value_array sites = {};
    RESERVE(pool, sites, 1);
    const groups uses = group_eligible_uses(pool, automaton, choice, &sites);
    for (uint32_t rule = 0; rule < automaton->rule_count; rule++) {
        analysis.unresolved_count[automaton->rules[rule].target]++;
    }
    for (uint32_t rule = 0; rule < automaton->rule_count; rule++) {
        if (automaton->rules[rule].arity == 0) {
            resolve_rule(&analysis, rule, 0);
        }
    }
    key_value_array deferred = {};
    for (uint32_t head = 0; head < analysis.result.bounded.count || deferred.count;) {
        if (head == analysis.result.bounded.count) {
            const key_value site = POP(deferred);
            resolve_rule(&analysis, site.key, site.value);
            continue;
        }
        const rc_state state = analysis.result.bounded.items[head++];
        for (uint32_t index = uses.start[state]; index < uses.start[state + 1]; index++) {
            const key_value site = sites.items[uses.values[index]];
            if (choice == RARER_CHILD && has_rarer_sibling(automaton, uses, site)) {
                PUSH(pool, deferred, site);
            } else {
                resolve_rule(&analysis, site.key, site.value);
            }
        }
    }
    budget_add_ticks(pool_get_context(pool), 8 * (size_t)automaton->rule_count);
    return analysis.result;
}
