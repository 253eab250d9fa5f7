/* Reduction by downward simulation.
 *
 * A state r simulates q if for every rule f(q1..qn) -> q there is a rule f(r1..rn) -> r in which
 * each ri simulates qi; then every tree of q is a tree of r. So the sets of simulators are the
 * greatest solution of: sim(q) is a subset of the post-image of f(sim(q1)..sim(qn)), for every
 * such rule. The sets are hash-consed and the post-images memoised (subsets.h). They are
 * initialised bottom-up from the words, so they start small, and the smallest is propagated
 * first. */
#include "automata/automata.h"
#include "automata/builder.h"
#include "automata/index.h"
#include "automata/subsets/exploration.h"
#include "base/budget.h"
#include "base/call.h"
#include "base/heap.h"

typedef struct simulation {
    rc_context *context;
    memory_pool *pool;
    const rc_automaton *automaton;
    subset_table table;
    set_id *simulators; /* for each state; RC_NONE (all states) until it is reached */
    set_id *propagated; /* `simulators` when the state's rules were last applied */
    heap changed;
    pair_map intersections;
    id_array sets; /* for the children of one rule */
} simulation;

static void load_children(simulation *relation, const rc_rule *rule) {
    relation->sets.count = 0;
    for (uint32_t position = 0; position < rule->arity; position++) {
        PUSH(relation->pool, relation->sets,
             relation->simulators[rc_rule_get_children(relation->automaton, rule)[position]]);
    }
}

static set_id compute_child_post(simulation *relation, rc_symbol symbol) {
    budget_add_ticks(relation->context, relation->sets.count);
    return get_post_of_children(&relation->table, symbol, relation->sets.items,
                                relation->sets.count);
}

static void apply_rule(simulation *relation, const rc_rule *rule) {
    const set_id current = relation->simulators[rule->target];
    if (current != RC_NONE && relation->table.sets.items[current].size == 1) {
        return; /* every state simulates itself */
    }
    load_children(relation, rule);
    set_id bound = compute_child_post(relation, rule->symbol);
    if (current != RC_NONE) {
        uint32_t *const intersection = map_get_or_insert(&relation->intersections, current, bound);
        if (*intersection == RC_NONE) {
            *intersection = intersect_sets(&relation->table, current, bound);
        }
        bound = *intersection;
    }
    if (bound != current) {
        relation->simulators[rule->target] = bound;
        heap_push(relation->pool, &relation->changed, relation->table.sets.items[bound].size,
                  rule->target);
    }
}

static void find_simulation(simulation *relation) {
    const rc_automaton *const automaton = relation->automaton;
    const groups uses = group_rules_by_child(relation->pool, automaton);
    uint32_t *const missing = ALLOCATE(relation->pool, uint32_t, automaton->rule_count);
    for (uint32_t rule = 0; rule < automaton->rule_count; rule++) {
        missing[rule] = automaton->rules[rule].arity;
        if (missing[rule] == 0) {
            apply_rule(relation, &automaton->rules[rule]);
        }
    }
    while (relation->changed.count) {
        const rc_state state = heap_pop(&relation->changed).id;
        const set_id previous = relation->propagated[state];
        if (previous == relation->simulators[state]) {
            continue;
        }
        relation->propagated[state] = relation->simulators[state];
        budget_add_ticks(relation->context,
                         8 * (size_t)(uses.start[state + 1] - uses.start[state]));
        for (uint32_t index = uses.start[state]; index < uses.start[state + 1]; index++) {
            missing[uses.values[index]] -= previous == RC_NONE;
            const bool is_repeated =
                index + 1 < uses.start[state + 1] && uses.values[index + 1] == uses.values[index];
            if (missing[uses.values[index]] == 0 && !is_repeated) {
                apply_rule(relation, &automaton->rules[uses.values[index]]);
            }
        }
    }
}

/* States simulate each other exactly when they have the same simulators. */
static rc_state *find_representatives(const simulation *relation) {
    rc_state *const first_with_set = pool_allocate_none(relation->pool, relation->table.sets.count);
    rc_state *const representatives =
        ALLOCATE(relation->pool, rc_state, relation->automaton->state_count);
    for (rc_state state = 0; state < relation->automaton->state_count; state++) {
        rc_state *const representative = &first_with_set[relation->simulators[state]];
        *representative = *representative == RC_NONE ? state : *representative;
        representatives[state] = *representative;
    }
    return representatives;
}

/* Pruning is top-down from the final states, so it never visits a state that it removes. */
typedef struct pruning {
    simulation *relation;
    const rc_state *representatives;
    set_id *strict; /* for each representative; computed on first use */
    bool *needed;   /* for each representative */
    id_array pending;
    interner kept; /* rules: their children, symbol and target */
    id_array key;
    id_array members;
} pruning;

/* The simulators of `representative` that it does not simulate. */
static set_id get_strict_simulators(pruning *pruner, rc_state representative) {
    simulation *const relation = pruner->relation;
    if (pruner->strict[representative] == RC_NONE) {
        pruner->members.count = 0;
        append_states(&relation->table, relation->simulators[representative], relation->pool,
                      &pruner->members);
        budget_add_ticks(relation->context, pruner->members.count);
        uint32_t count = 0;
        for (uint32_t index = 0; index < pruner->members.count; index++) {
            pruner->members.items[count] = pruner->members.items[index];
            count += pruner->representatives[pruner->members.items[index]] != representative;
        }
        pruner->strict[representative] =
            intern_states(&relation->table, pruner->members.items, count);
    }
    return pruner->strict[representative];
}

/* Whether another rule has the same target, and children that simulate these, one strictly. */
static bool is_subsumed(pruning *pruner, const rc_rule *rule) {
    simulation *const relation = pruner->relation;
    load_children(relation, rule);
    for (uint32_t position = 0; position < rule->arity; position++) {
        relation->sets.items[position] = get_strict_simulators(pruner, pruner->key.items[position]);
        const set_id image = relation->sets.items[position] == EMPTY_SET
                                 ? EMPTY_SET
                                 : compute_child_post(relation, rule->symbol);
        if (image != EMPTY_SET &&
            is_subset(&relation->table, relation->simulators[rule->target], image)) {
            return true;
        }
        relation->sets.items[position] = relation->simulators[pruner->key.items[position]];
    }
    return false;
}

static void mark_needed(pruning *pruner, rc_state representative) {
    if (!pruner->needed[representative]) {
        pruner->needed[representative] = true;
        PUSH(pruner->relation->pool, pruner->pending, representative);
    }
}

static void add_rule_unless_subsumed(pruning *pruner, const rc_rule *rule,
                                     automaton_builder *builder) {
    memory_pool *const pool = pruner->relation->pool;
    budget_add_ticks(pruner->relation->context, 16);
    pruner->key.count = 0;
    for (uint32_t position = 0; position < rule->arity; position++) {
        PUSH(pool, pruner->key,
             pruner->representatives[rc_rule_get_children(pruner->relation->automaton,
                                                          rule)[position]]);
    }
    PUSH(pool, pruner->key, rule->symbol);
    PUSH(pool, pruner->key, rule->target);
    const uint32_t new_id = pruner->kept.keys.count;
    if (!is_subsumed(pruner, rule) &&
        intern_bytes(&pruner->kept, pruner->key.items,
                     pruner->key.count * sizeof *pruner->key.items) == new_id) {
        builder_add_rule(builder, rule->symbol, pruner->key.items, rule->target);
        for (uint32_t position = 0; position < rule->arity; position++) {
            mark_needed(pruner, pruner->key.items[position]);
        }
    }
}

/* A final state that another final state strictly simulates becomes non-final. */
static void add_states(pruning *pruner, automaton_builder *builder) {
    const rc_automaton *const automaton = pruner->relation->automaton;
    for (rc_state state = 0; state < automaton->state_count; state++) {
        const set_id strict_simulators =
            automaton->final[state] ? get_strict_simulators(pruner, pruner->representatives[state])
                                    : RC_NONE;
        if (strict_simulators != RC_NONE &&
            !pruner->relation->table.sets.items[strict_simulators].accepting) {
            builder_add_state(builder, pruner->representatives[state], true);
            mark_needed(pruner, pruner->representatives[state]);
        }
        if (automaton->names) {
            builder_name_state(builder, state, automaton->names[state]);
        }
    }
}

/* The rules of a representative suffice, since it simulates the rest of its class. */
static rc_automaton *build_pruned_quotient(simulation *relation) {
    const rc_automaton *const automaton = relation->automaton;
    pruning pruner = {
        .relation = relation,
        .representatives = find_representatives(relation),
        .strict = pool_allocate_none(relation->pool, automaton->state_count),
        .needed = ALLOCATE(relation->pool, bool, automaton->state_count),
        .kept.pool = relation->pool,
    };
    automaton_builder *const builder = builder_new(relation->context);
    builder_copy_alphabet(builder, automaton);
    add_states(&pruner, builder);
    const groups rules_to = group_rules_by_target(relation->pool, automaton);
    for (uint32_t head = 0; head < pruner.pending.count; head++) {
        const rc_state state = pruner.pending.items[head];
        for (uint32_t index = rules_to.start[state]; index < rules_to.start[state + 1]; index++) {
            add_rule_unless_subsumed(&pruner, &automaton->rules[rules_to.values[index]], builder);
        }
    }
    return builder_finish(builder);
}

rc_automaton *automaton_reduce(rc_context *context, const rc_automaton *automaton) {
    SCOPE(context);
    rc_automaton *const trimmed = automaton_trim(context, automaton);
    /* In a deterministic automaton no two states share a tree, so none simulates another. */
    if (is_deterministic(context, trimmed)) {
        return keep_result(context, trimmed);
    }
    memory_pool *const pool = get_scratch(context);
    simulation relation = {
        .context = context,
        .pool = pool,
        .automaton = trimmed,
        .table = subset_table_new(pool, trimmed),
        .simulators = pool_allocate_none(pool, trimmed->state_count),
        .propagated = pool_allocate_none(pool, trimmed->state_count),
        .intersections.pool = pool,
    };
    find_simulation(&relation);
    return keep_result(context, automaton_trim(context, build_pruned_quotient(&relation)));
}
