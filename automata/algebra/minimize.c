/* The minimal deterministic automaton, in a canonical form.
 *
 * It is unique up to the order of its states and rules, so these are numbered by a bottom-up
 * breadth-first traversal. That starts with the words, sorted by name. For each state it then
 * takes the rules whose last unnumbered child it was, sorted by name and by the children's
 * numbers. */
#include "automata/algebra/refine.h"
#include "automata/automata.h"
#include "automata/builder.h"
#include "automata/index.h"
#include "automata/subsets/exploration.h"
#include "base/budget.h"
#include "base/call.h"
#include "base/sort.h"

#include <stdlib.h>
#include <string.h>

/* A rule whose children all have their new numbers. */
typedef struct ready_rule {
    const char *name;
    const rc_rule *rule;
    const rc_state *children;
} ready_rule;

typedef struct canonical_traversal {
    memory_pool *pool;
    const rc_automaton *automaton;
    const rc_state *representatives; /* only representatives are numbered */
    rc_state *numbers;
    id_array numbered;
    ARRAY(ready_rule) ready;
    id_array children;
    automaton_builder *builder;
} canonical_traversal;

static int compare_ready_rules(const void *first, const void *second) {
    const ready_rule *const left = first;
    const ready_rule *const right = second;
    if (left->rule->symbol != right->rule->symbol) {
        const int by_name = strcmp(left->name, right->name);
        return by_name ? by_name : compare_ids(left->rule->arity, right->rule->arity);
    }
    for (uint32_t position = 0; position < left->rule->arity; position++) {
        if (left->children[position] != right->children[position]) {
            return compare_ids(left->children[position], right->children[position]);
        }
    }
    return 0;
}

static void enqueue_rule(canonical_traversal *traversal, const rc_rule *rule) {
    const char *const name = rc_symbol_get_name(pool_get_context(traversal->pool), rule->symbol);
    PUSH(traversal->pool, traversal->ready, (ready_rule){name, rule, nullptr});
    for (uint32_t position = 0; position < rule->arity; position++) {
        PUSH(traversal->pool, traversal->children,
             traversal->numbers[rc_rule_get_children(traversal->automaton, rule)[position]]);
    }
}

static void add_ready_rules(canonical_traversal *traversal) {
    const rc_state *children = traversal->children.items;
    for (uint32_t index = 0; index < traversal->ready.count; index++) {
        traversal->ready.items[index].children = children;
        children += traversal->ready.items[index].rule->arity;
    }
    qsort(traversal->ready.items, traversal->ready.count, sizeof(ready_rule), compare_ready_rules);
    budget_add_ticks(pool_get_context(traversal->pool), 32 * (size_t)traversal->ready.count);
    for (uint32_t index = 0; index < traversal->ready.count; index++) {
        const ready_rule next = traversal->ready.items[index];
        const rc_state target = traversal->representatives[next.rule->target];
        if (traversal->numbers[target] == RC_NONE) {
            traversal->numbers[target] = traversal->numbered.count;
            builder_add_state(traversal->builder, traversal->numbered.count,
                              traversal->automaton->final[target]);
            PUSH(traversal->pool, traversal->numbered, target);
        }
        builder_add_rule(traversal->builder, next.rule->symbol, next.children,
                         traversal->numbers[target]);
    }
    traversal->ready.count = traversal->children.count = 0;
}

typedef struct named_symbol {
    const char *name;
    uint32_t arity;
    rc_symbol symbol;
} named_symbol;

static int compare_symbols(const void *first, const void *second) {
    const named_symbol *const left = first;
    const named_symbol *const right = second;
    return left->arity != right->arity ? compare_ids(left->arity, right->arity)
                                       : strcmp(left->name, right->name);
}

static void declare_sorted_alphabet(rc_context *context, automaton_builder *builder,
                                    const rc_automaton *automaton) {
    named_symbol *const symbols =
        ALLOCATE(get_scratch(context), named_symbol, automaton->symbol_count);
    for (uint32_t index = 0; index < automaton->symbol_count; index++) {
        const rc_symbol symbol = automaton->alphabet[index];
        symbols[index] = (named_symbol){rc_symbol_get_name(context, symbol),
                                        rc_symbol_get_arity(context, symbol), symbol};
    }
    qsort(symbols, automaton->symbol_count, sizeof *symbols, compare_symbols);
    for (uint32_t index = 0; index < automaton->symbol_count; index++) {
        builder_declare(builder, symbols[index].symbol);
    }
}

static rc_automaton *build_canonical_quotient(rc_context *context, const rc_automaton *automaton) {
    memory_pool *const pool = get_scratch(context);
    canonical_traversal traversal = {
        .pool = pool,
        .automaton = automaton,
        .representatives = find_equivalent_states(pool, automaton),
        .numbers = pool_allocate_none(pool, automaton->state_count),
        .builder = builder_new(context),
    };
    declare_sorted_alphabet(context, traversal.builder, automaton);
    RESERVE(pool, traversal.ready, 1);
    RESERVE(pool, traversal.children, 1);
    const groups uses = group_rules_by_child(pool, automaton);
    uint32_t *const missing = ALLOCATE(pool, uint32_t, automaton->rule_count);
    for (uint32_t rule = 0; rule < automaton->rule_count; rule++) {
        missing[rule] = automaton->rules[rule].arity;
        if (missing[rule] == 0) {
            enqueue_rule(&traversal, &automaton->rules[rule]);
        }
    }
    add_ready_rules(&traversal);
    for (uint32_t head = 0; head < traversal.numbered.count; head++) {
        const rc_state state = traversal.numbered.items[head];
        for (uint32_t index = uses.start[state]; index < uses.start[state + 1]; index++) {
            if (--missing[uses.values[index]] == 0) {
                enqueue_rule(&traversal, &automaton->rules[uses.values[index]]);
            }
        }
        add_ready_rules(&traversal);
    }
    return builder_finish(traversal.builder);
}

rc_automaton *automaton_minimize(rc_context *context, const rc_automaton *automaton) {
    SCOPE(context);
    /* If every state is useful, then so is every reachable set of states. */
    const rc_automaton *result = automaton_trim(context, automaton);
    if (!is_deterministic(context, result)) {
        result = automaton_reduce(context, result);
        result =
            is_deterministic(context, result) ? result : automaton_determinize(context, result);
    }
    return keep_result(context, build_canonical_quotient(context, result));
}

/* The rule count of a complete automaton with `state_count` states; inexact above 2^32. */
static uint64_t count_complete_rules(rc_context *context, const rc_automaton *automaton,
                                     uint32_t state_count) {
    uint64_t total = 0;
    for (uint32_t index = 0; index < automaton->symbol_count && total <= UINT32_MAX; index++) {
        uint64_t tuples = 1;
        for (uint32_t remaining = rc_symbol_get_arity(context, automaton->alphabet[index]);
             remaining > 0 && tuples <= UINT32_MAX; remaining--) {
            tuples *= state_count;
        }
        total += tuples;
    }
    return total;
}

uint32_t automaton_compute_index(rc_context *context, const rc_automaton *automaton) {
    SCOPE(context);
    const rc_automaton *const minimal = automaton_minimize(context, automaton);
    const bool has_dead_trees =
        minimal->rule_count < count_complete_rules(context, automaton, minimal->state_count);
    return minimal->state_count + has_dead_trees;
}
