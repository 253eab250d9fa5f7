/* Builds the automaton of a sample by hash-consing its subtrees. */
#include "grammar/finite.h"

#include "automata/builder.h"
#include "base/budget.h"
#include "base/call.h"

typedef struct subtree_builder {
    rc_context *context;
    automaton_builder *builder;
    interner states;
    id_array stack;
} subtree_builder;

/* Replaces the top states of the stack by the state of the tree that the symbol makes of them. */
static void reduce_stack(subtree_builder *trees, rc_symbol symbol, uint32_t arity) {
    PUSH(trees->states.pool, trees->stack, symbol);
    trees->stack.count -= arity;
    rc_state *const key = &LAST(trees->stack);
    const uint32_t new_state = trees->states.keys.count;
    const rc_state state = intern_bytes(&trees->states, key, (arity + 1) * sizeof *key);
    if (state == new_state) {
        builder_add_rule(trees->builder, symbol, key, state);
    }
    *key = state;
}

static void add_example(subtree_builder *trees, const rc_expression *example, rc_level level) {
    for (uint32_t index = 0; index < example->length; index++) {
        const rc_node node = example->nodes[index];
        if (!rc_node_is_bracket(node)) {
            reduce_stack(trees, node.symbol, node.parts);
            continue;
        }
        for (uint32_t part = 1; part < node.parts; part++) {
            reduce_stack(trees, level == RC_LEVEL_F ? node.symbol : RC_PHRASE, 2);
        }
    }
    if (trees->stack.count) {
        builder_add_state(trees->builder, POP(trees->stack), true);
    }
}

rc_automaton *build_sample_automaton(rc_context *context, const rc_sample *sample) {
    subtree_builder trees = {.context = context, .states.pool = pool_new(context)};
    trees.builder = builder_new(context);
    const rc_level level = rc_sample_get_level(sample);
    for (size_t index = 0; index < sample->count; index++) {
        budget_add_ticks(context, (size_t)sample->examples[index].length * 8);
        if (!sample->examples[index].negative) {
            add_example(&trees, &sample->examples[index], level);
        }
    }
    pool_free(trees.states.pool);
    return builder_finish(trees.builder);
}
