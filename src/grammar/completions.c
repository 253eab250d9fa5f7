/* The automaton of a sample's completions. A state is a sequence of parts under one symbol,
 * hash-consed over all examples. Each span of a bracket's parts gets a state, with a rule for
 * each split. So a bracket of n parts costs O(n³) binary rules, and a complete structure is
 * linear. */
#include "grammar/completions.h"

#include "base/budget.h"
#include "base/call.h"
#include "grammar/cfg/binary.h"

typedef struct completion_builder {
    rc_context *context;
    automaton_builder *builder;
    rc_level level;
    uint32_t max_arity;
    interner sequences; /* of (shorter sequence, last part) */
    interner states;    /* of (symbol, sequence) */
    id_array stack;
    id_array spans; /* of the current bracket: the state of parts i to j is at i * part_count + j */
    uint32_t part_count;
    uint32_t *starts; /* of the children of the current rule, and then the end of the last */
    rc_state *children;
    size_t rule_count;
} completion_builder;

static uint32_t intern_pair(interner *table, uint32_t first, uint32_t second) {
    const uint32_t key[] = {first, second};
    return intern_bytes(table, key, sizeof key);
}

static void count_rules(completion_builder *completions, size_t rule_count) {
    budget_add_ticks(completions->context, 8);
    completions->rule_count += rule_count;
    if (completions->rule_count > RC_RULE_LIMIT) {
        raise_error(
            completions->context, RC_TOO_LARGE,
            "the open brackets of the sample need over %d rules at this level; use level string",
            RC_RULE_LIMIT);
    }
}

static void add_phrase_rule(completion_builder *completions, rc_symbol symbol, uint32_t arity,
                            rc_state target) {
    for (uint32_t child = 0; child < arity; child++) {
        completions->children[child] =
            completions->spans.items[completions->starts[child] * completions->part_count +
                                     completions->starts[child + 1] - 1];
    }
    const bool both_indices = completions->level == RC_LEVEL_F && symbol == RC_PHRASE;
    if (completions->level == RC_LEVEL_P) {
        symbol = intern_phrase_symbol(completions->context, arity);
    }
    count_rules(completions, 1 + (size_t)both_indices);
    if (both_indices) {
        builder_add_rule(completions->builder, RC_FORWARD, completions->children, target);
        symbol = RC_BACKWARD;
    }
    builder_add_rule(completions->builder, symbol, completions->children, target);
}

/* Adds a rule for each split of the parts from `start` up to `end`, in lexicographic order. */
static void add_splits(completion_builder *completions, rc_symbol symbol, uint32_t start,
                       uint32_t end, rc_state target) {
    uint32_t *const starts = completions->starts;
    starts[0] = start;
    for (uint32_t arity = 2; arity <= completions->max_arity && arity <= end - start; arity++) {
        starts[arity] = end;
        for (uint32_t moved = 0;; starts[moved]++) {
            for (uint32_t child = moved + 1; child < arity; child++) {
                starts[child] = starts[child - 1] + 1;
            }
            add_phrase_rule(completions, symbol, arity, target);
            moved = arity - 1;
            while (moved && starts[moved] + 1 == starts[moved + 1]) {
                moved--;
            }
            if (!moved) {
                break;
            }
        }
    }
}

static rc_state add_bracket(completion_builder *completions, rc_node node, const rc_state *parts) {
    const size_t span_count = (size_t)node.parts * node.parts;
    count_rules(completions, span_count > RC_RULE_LIMIT ? span_count : 0);
    RESERVE(completions->states.pool, completions->spans, span_count);
    completions->part_count = node.parts;
    for (uint32_t start = node.parts; start-- > 0;) {
        rc_state *const row = completions->spans.items + (size_t)start * node.parts;
        uint32_t sequence = intern_pair(&completions->sequences, RC_NONE, parts[start]);
        row[start] = parts[start];
        for (uint32_t last = start + 1; last < node.parts; last++) {
            const bool is_root = start == 0 && last + 1 == node.parts;
            const rc_symbol symbol =
                is_root && completions->level == RC_LEVEL_F ? node.symbol : RC_PHRASE;
            const rc_state new_state = completions->states.keys.count;
            sequence = intern_pair(&completions->sequences, sequence, parts[last]);
            row[last] = intern_pair(&completions->states, symbol, sequence);
            if (row[last] == new_state) {
                add_splits(completions, symbol, start, last + 1, new_state);
            }
        }
    }
    return completions->spans.items[node.parts - 1];
}

/* A word is a term without parts. */
static rc_state add_term(completion_builder *completions, rc_node node, const rc_state *parts) {
    uint32_t sequence = RC_NONE;
    for (uint32_t part = 0; part < node.parts; part++) {
        sequence = intern_pair(&completions->sequences, sequence, parts[part]);
    }
    const rc_state new_state = completions->states.keys.count;
    const rc_state state = intern_pair(&completions->states, node.symbol, sequence);
    if (state == new_state) {
        builder_add_rule(completions->builder, node.symbol, parts, state);
    }
    return state;
}

static void add_example(completion_builder *completions, const rc_expression *example) {
    budget_add_ticks(completions->context, (size_t)example->length * 8);
    RESERVE(completions->states.pool, completions->stack, example->length);
    for (uint32_t index = 0; index < example->length; index++) {
        const rc_node node = example->nodes[index];
        completions->stack.count -= node.parts;
        rc_state *const parts = completions->stack.items + completions->stack.count++;
        *parts = (rc_node_is_bracket(node) ? add_bracket : add_term)(completions, node, parts);
    }
    if (completions->stack.count) {
        builder_add_state(completions->builder, POP(completions->stack), true);
    }
}

rc_automaton *build_completion_automaton(rc_context *context, const rc_sample *sample,
                                         rc_level level, uint32_t max_arity) {
    memory_pool *const scratch = pool_new(context);
    completion_builder completions = {
        .context = context,
        .level = level,
        .max_arity = level == RC_LEVEL_F ? 2 : max_arity,
        .sequences.pool = scratch,
        .states.pool = scratch,
        .starts = ALLOCATE(scratch, uint32_t, (size_t)max_arity + 1),
        .children = ALLOCATE(scratch, rc_state, max_arity),
    };
    completions.builder = builder_new(context);
    for (size_t index = 0; index < sample->count; index++) {
        if (!sample->examples[index].negative) {
            add_example(&completions, &sample->examples[index]);
        }
    }
    pool_free(scratch);
    return builder_finish(completions.builder);
}
