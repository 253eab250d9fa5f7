/* A trim automaton has infinitely many members exactly when its rules form a cycle that adds a
 * word. Kahn's topological sort finds whether there is a cycle, and the longest member if not. */
#include "automata/enumeration/extent.h"

#include "automata/automata.h"
#include "automata/builder.h"
#include "automata/index.h"
#include "base/budget.h"
#include "base/call.h"
#include "base/heap.h"

typedef struct topological_sort {
    uint32_t *missing; /* for each state: the number of unfinished rules with that target */
    uint64_t *longest;
    id_array order;
} topological_sort;

static void finish_rule(topological_sort *sort, const rc_automaton *automaton,
                        const rc_rule *rule) {
    uint64_t words = rule->arity == 0;
    for (uint32_t position = 0; position < rule->arity; position++) {
        words =
            saturating_add(words, sort->longest[rc_rule_get_children(automaton, rule)[position]]);
    }
    if (words > sort->longest[rule->target]) {
        sort->longest[rule->target] = words;
    }
    if (--sort->missing[rule->target] == 0) {
        sort->order.items[sort->order.count++] = rule->target;
    }
}

/* For each state the word count of its longest tree, or NULL if there is a cycle. The children of
 * rules whose arity exceeds `max_arity` are ignored. */
static uint64_t *find_longest_trees(memory_pool *scratch, const rc_automaton *automaton,
                                    uint32_t max_arity) {
    topological_sort sort = {ALLOCATE(scratch, uint32_t, automaton->state_count),
                             .longest = ALLOCATE(scratch, uint64_t, automaton->state_count)};
    RESERVE(scratch, sort.order, automaton->state_count);
    uint32_t *const pending_children = ALLOCATE(scratch, uint32_t, automaton->rule_count);
    for (uint32_t rule = 0; rule < automaton->rule_count; rule++) {
        sort.missing[automaton->rules[rule].target]++;
        pending_children[rule] =
            automaton->rules[rule].arity > max_arity ? 0 : automaton->rules[rule].arity;
    }
    for (uint32_t rule = 0; rule < automaton->rule_count; rule++) {
        if (pending_children[rule] == 0) {
            finish_rule(&sort, automaton, &automaton->rules[rule]);
        }
    }
    const groups uses = group_rules_by_child(scratch, automaton);
    for (uint32_t next = 0; next < sort.order.count; next++) {
        const rc_state state = sort.order.items[next];
        for (uint32_t index = uses.start[state]; index < uses.start[state + 1]; index++) {
            const uint32_t rule = uses.values[index];
            if (pending_children[rule] == 1) {
                finish_rule(&sort, automaton, &automaton->rules[rule]);
            }
            pending_children[rule] -= pending_children[rule] > 0;
        }
    }
    return sort.order.count == automaton->state_count ? sort.longest : nullptr;
}

rc_extent measure_extent(rc_context *context, const rc_automaton *automaton) {
    const uint64_t *const longest = find_longest_trees(get_scratch(context), automaton, UINT32_MAX);
    rc_extent extent = {.finite = longest != nullptr};
    extent.unary_words = !longest && !find_longest_trees(get_scratch(context), automaton, 1);
    for (rc_state state = 0; longest && state < automaton->state_count; state++) {
        extent.longest = longest[state] > extent.longest ? longest[state] : extent.longest;
    }
    return extent;
}

static rc_automaton *remove_unary_rules(rc_context *context, const rc_automaton *automaton) {
    automaton_builder *const builder = builder_new(context);
    for (rc_state state = 0; state < automaton->state_count; state++) {
        builder_add_state(builder, state, automaton->final[state]);
    }
    for (uint32_t index = 0; index < automaton->rule_count; index++) {
        const rc_rule *const rule = &automaton->rules[index];
        const rc_state *const children = rc_rule_get_children(automaton, rule);
        if (rule->arity == 1) {
            builder_add_epsilon(builder, children[0], rule->target);
        } else {
            builder_add_rule(builder, rule->symbol, children, rule->target);
        }
    }
    return builder_finish(builder);
}

rc_automaton *prepare_for_counting(rc_context *context, const rc_automaton *automaton,
                                   rc_level level) {
    if (level == RC_LEVEL_STRING) {
        automaton = remove_unary_rules(context, automaton);
    }
    return automaton_trim(context, automaton);
}

rc_extent automaton_compute_extent(rc_context *context, const rc_automaton *automaton,
                                   rc_level level) {
    SCOPE(context);
    return measure_extent(context, prepare_for_counting(context, automaton, level));
}

static uint64_t count_min_words(const rc_automaton *automaton, const rc_rule *rule,
                                const uint64_t *inside) {
    uint64_t words = rule->arity == 0;
    for (uint32_t position = 0; position < rule->arity; position++) {
        words += inside[rc_rule_get_children(automaton, rule)[position]];
    }
    return words;
}

static bool relax_bound(uint64_t *bound, uint64_t value) {
    const bool lowered = value < *bound;
    *bound = lowered ? value : *bound;
    return lowered;
}

/* Computes the minimum leaf counts inside and outside each state by Bellman-Ford relaxation. */
rc_automaton *restrict_to_length(rc_context *context, const rc_automaton *automaton,
                                 uint32_t words) {
    uint64_t *const inside = ALLOCATE(get_scratch(context), uint64_t, automaton->state_count);
    uint64_t *const outside = ALLOCATE(get_scratch(context), uint64_t, automaton->state_count);
    automaton_builder *const builder = builder_new(context);
    for (rc_state state = 0; state < automaton->state_count; state++) {
        inside[state] = (uint64_t)words + 1;
        outside[state] = automaton->final[state] ? 0 : inside[state];
        builder_add_state(builder, state, automaton->final[state]);
    }
    for (bool changed = true; changed;
         budget_add_ticks(context, 4 * (size_t)automaton->rule_count)) {
        changed = false;
        for (uint32_t index = 0; index < automaton->rule_count; index++) {
            const rc_rule *const rule = &automaton->rules[index];
            const uint64_t min_words = count_min_words(automaton, rule, inside);
            for (uint32_t position = 0; position < rule->arity; position++) {
                const rc_state child = rc_rule_get_children(automaton, rule)[position];
                changed |=
                    relax_bound(&outside[child], outside[rule->target] + min_words - inside[child]);
            }
            changed |= relax_bound(&inside[rule->target], min_words);
        }
    }
    for (uint32_t index = 0; index < automaton->rule_count; index++) {
        const rc_rule *const rule = &automaton->rules[index];
        if (outside[rule->target] + count_min_words(automaton, rule, inside) <= words) {
            builder_add_rule(builder, rule->symbol, rc_rule_get_children(automaton, rule),
                             rule->target);
        }
    }
    return builder_finish(builder);
}
