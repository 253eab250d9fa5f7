/* Determinises an automaton: runs the subset construction on its binary form, and reassembles the
 * chains of steps into rules. */

#include "automata/automata.h"
#include "automata/builder.h"
#include "automata/subsets/exploration.h"
#include "base/budget.h"
#include "base/call.h"
#include "base/symbols.h"

typedef struct automaton_assembler {
    subset_exploration *reachable;
    automaton_builder *builder;
    rc_state *state_of; /* RC_NONE for a set of partial states */
    groups continuations;
    id_array children;
    id_array cursors; /* for each child after the second: the continuation that gave it */
} automaton_assembler;

/* Adds every rule that starts with this transition, depth first through the partial sets. */
static void add_rules(automaton_assembler *assembler, const transition *start) {
    subset_exploration *const reachable = assembler->reachable;
    memory_pool *const pool = reachable->table.pool;
    const uint32_t *const first = assembler->continuations.start;
    const uint32_t *const next = assembler->continuations.values;
    const transition *const transitions = reachable->transitions.items;
    id_array *const cursors = &assembler->cursors;
    const uint32_t arity = symbol_get_arity(pool_get_context(pool), start->symbol);
    cursors->count = 0;
    RESERVE(pool, assembler->children, (size_t)arity + 2);
    RESERVE(pool, *cursors, arity);
    assembler->children.items[0] = assembler->state_of[start->left];
    const transition *current = start;
    for (;;) {
        assembler->children.items[cursors->count + 1] = assembler->state_of[current->right];
        if (cursors->count + 2 >= arity) {
            builder_add_rule(assembler->builder, start->symbol, assembler->children.items,
                             assembler->state_of[current->target]);
        } else if (first[current->target] < first[current->target + 1]) {
            PUSH(pool, *cursors, first[current->target]);
            current = &transitions[next[LAST(*cursors)]];
            continue;
        }
        for (current = nullptr; !current && cursors->count;) {
            const uint32_t cursor = POP(*cursors);
            const set_id partial = transitions[next[cursor]].left;
            if (cursor + 1 < first[partial + 1]) {
                PUSH(pool, *cursors, cursor + 1);
                current = &transitions[next[cursor + 1]];
            }
        }
        budget_add_ticks(pool_get_context(pool), arity + 1);
        consume_effort(reachable, arity > 2 ? RULE_EFFORT + 4 * (uint64_t)arity : 0);
        if (!current) {
            return;
        }
    }
}

static rc_automaton *assemble_automaton(subset_exploration *reachable) {
    const subset_table *const table = &reachable->table;
    memory_pool *const pool = table->pool;
    automaton_assembler assembler = {reachable, builder_new(pool_get_context(pool)),
                                     .state_of = pool_allocate_none(pool, table->sets.count)};
    builder_copy_alphabet(assembler.builder, table->form.automaton);
    rc_state state_count = 0;
    for (set_id set = UNIT_SET + 1; set < table->sets.count; set++) {
        if (!is_partial(table, set)) {
            assembler.state_of[set] = state_count;
            builder_add_state(assembler.builder, state_count++, table->sets.items[set].accepting);
        }
    }
    key_value_array partial_steps = {};
    for (uint32_t index = 0; index < reachable->transitions.count; index++) {
        if (is_partial(table, reachable->transitions.items[index].left)) {
            PUSH(pool, partial_steps, (key_value){reachable->transitions.items[index].left, index});
        }
    }
    assembler.continuations =
        group_by_key(pool, partial_steps.items, partial_steps.count, table->sets.count);
    for (uint32_t index = 0; index < reachable->transitions.count; index++) {
        if (!is_partial(table, reachable->transitions.items[index].left)) {
            add_rules(&assembler, &reachable->transitions.items[index]);
        }
    }
    return builder_finish(assembler.builder);
}

rc_automaton *automaton_determinize(rc_context *context, const rc_automaton *automaton) {
    SCOPE(context);
    subset_exploration reachable = explore_subsets(
        get_scratch(context), automaton, (exploration_bounds){UINT64_MAX, .rules = RC_RULE_LIMIT});
    return keep_result(context, assemble_automaton(&reachable));
}
