/* Membership of a witness or of the lines of a sample, by the definition of a run: a bottom-up
 * pass for a tree, and the CYK algorithm for a string. */
#include "automata/checker/checker.h"
#include "automata/checker/rules.h"
#include "base/budget.h"
#include "base/call.h"

#include <string.h>

static bool has_final_state(const rc_automaton *automaton, const bool *states) {
    for (rc_state state = 0; state < automaton->state_count; state++) {
        if (states[state] && automaton->final[state]) {
            return true;
        }
    }
    return false;
}

/* A stack with the set of states of each subtree whose parent is not yet read. */
typedef struct run_stack {
    rule_finder finder;
    id_array states;
    id_array starts; /* of each set, and then the end of the last */
} run_stack;

static id_list get_stack_set(const run_stack *stack, uint32_t depth) {
    const uint32_t *const start = stack->starts.items + depth;
    return (id_list){stack->states.items + start[0], start[1] - start[0]};
}

/* Replaces the sets of the node's parts by its own. */
static void read_node(run_stack *stack, rc_node node) {
    rule_finder *const finder = &stack->finder;
    const uint32_t depth = stack->starts.count - 1 - node.parts;
    collect_rules(finder, node.symbol, node.parts ? get_stack_set(stack, depth) : NO_CHILD);
    for (uint32_t position = 1; position < node.parts; position++) {
        mark_states(finder, get_stack_set(stack, depth + position));
        filter_rules(finder, (id_list){finder->rules.items, finder->rules.count}, position);
    }
    stack->starts.count = depth + 1;
    stack->states.count = LAST(stack->starts);
    finder->mark++;
    for (uint32_t index = 0; index < finder->rules.count; index++) {
        const rc_state target = finder->automaton->rules[finder->rules.items[index]].target;
        if (!is_marked(finder, target)) {
            finder->marks[target] = finder->mark;
            PUSH(finder->pool, stack->states, target);
        }
    }
    PUSH(finder->pool, stack->starts, stack->states.count);
}

typedef struct span_table {
    const rc_automaton *automaton;
    size_t positions; /* one more than the words */
    bool *reached;    /* for each start, end and state */
    bool *ends;       /* two rows of positions */
} span_table;

static span_table allocate_spans(memory_pool *pool, const rc_automaton *automaton,
                                 uint32_t length) {
    const size_t positions = (size_t)length + 1;
    return (span_table){automaton, positions,
                        pool_allocate(pool, positions * positions, automaton->state_count),
                        ALLOCATE(pool, bool, 2 * positions)};
}

static bool *get_span_states(const span_table *table, size_t start, size_t end) {
    return table->reached + (start * table->positions + end) * table->automaton->state_count;
}

/* Whether the words from `start` to `end` can be split into one span for each child of `rule`. */
static bool can_derive_span(const span_table *table, const rc_rule *rule, size_t start,
                            size_t end) {
    bool *const before = memset(table->ends, 0, 2 * table->positions);
    bool *const after = before + table->positions;
    before[start] = true;
    for (uint32_t position = 0; position < rule->arity; position++) {
        const rc_state child = rc_rule_get_children(table->automaton, rule)[position];
        for (size_t from = start; from < end; from++) {
            for (size_t to = position + 1 < rule->arity ? from + 1 : end; before[from] && to <= end;
                 to++) {
                after[to] |= get_span_states(table, from, to)[child];
            }
        }
        memcpy(before, after, table->positions);
        memset(after, 0, table->positions);
    }
    return before[end];
}

/* `words` is NULL if the caller fills the spans of length 1. */
static void fill_span(rc_context *context, const span_table *table, const rc_symbol *words,
                      size_t start, size_t end) {
    bool *const states = get_span_states(table, start, end);
    for (bool changed = true; changed;) { /* unary rules build on the same span */
        changed = false;
        for (uint32_t index = 0; index < table->automaton->rule_count; index++) {
            const rc_rule *const rule = &table->automaton->rules[index];
            budget_add_ticks(context, 1 + rule->arity * (end - start));
            if (!states[rule->target] &&
                (rule->arity ? can_derive_span(table, rule, start, end)
                             : words && end == start + 1 && rule->symbol == words[start])) {
                states[rule->target] = changed = true;
            }
        }
    }
}

bool accepts_yield(rc_context *context, const rc_automaton *automaton,
                   const rc_expression *string) {
    memory_pool *const pool = get_scratch(context);
    id_array words = {};
    for (uint32_t index = 0; index < string->length; index++) {
        if (string->nodes[index].parts == 0) {
            PUSH(pool, words, string->nodes[index].symbol);
        }
    }
    const span_table table = allocate_spans(pool, automaton, words.count);
    for (size_t end = 1; end < table.positions; end++) {
        for (size_t start = end; start-- > 0;) {
            fill_span(context, &table, words.items, start, end);
        }
    }
    return has_final_state(automaton, get_span_states(&table, 0, words.count));
}

/* As read_node, for a bracket that leaves its index or its inner brackets open. */
static void read_open_bracket(rc_context *context, run_stack *stack, rc_node node) {
    const rc_automaton *const automaton = stack->finder.automaton;
    memory_pool *const scratch = pool_new(context);
    const uint32_t depth = stack->starts.count - 1 - node.parts;
    const span_table table = allocate_spans(scratch, automaton, node.parts);
    for (uint32_t end = 1; end <= node.parts; end++) {
        const id_list part = get_stack_set(stack, depth + end - 1);
        for (uint32_t index = 0; index < part.count; index++) {
            get_span_states(&table, end - 1, end)[part.ids[index]] = true;
        }
        for (uint32_t start = end - 1; start-- > (end == node.parts);) {
            fill_span(context, &table, nullptr, start, end);
        }
    }
    stack->starts.count = depth + 1;
    stack->states.count = LAST(stack->starts);
    bool *const reached = get_span_states(&table, 0, node.parts);
    budget_add_ticks(context, automaton->rule_count);
    for (uint32_t index = 0; index < automaton->rule_count; index++) {
        const rc_rule *const rule = &automaton->rules[index];
        const bool fits = node.symbol == RC_PHRASE ? rule->arity > 1 : rule->symbol == node.symbol;
        if (fits && !reached[rule->target] && can_derive_span(&table, rule, 0, node.parts)) {
            reached[rule->target] = true;
            PUSH(stack->finder.pool, stack->states, rule->target);
        }
    }
    PUSH(stack->finder.pool, stack->starts, stack->states.count);
    pool_free(scratch);
}

/* With `completes`, an open bracket stands for any of its completions. */
static bool run_expression(rc_context *context, run_stack *stack, const rc_expression *expression,
                           bool completes) {
    stack->states.count = stack->starts.count = 0;
    RESERVE(stack->finder.pool, stack->states, 1);
    PUSH(stack->finder.pool, stack->starts, 0);
    for (uint32_t index = 0; index < expression->length; index++) {
        const rc_node node = expression->nodes[index];
        const bool is_open = completes && rc_node_is_bracket(node) &&
                             (node.parts > 2 || (node.parts == 2 && node.symbol == RC_PHRASE));
        if (node.parts >= stack->starts.count ||
            (!is_open && node.parts != rc_symbol_get_arity(context, node.symbol))) {
            return false;
        }
        if (is_open) {
            read_open_bracket(context, stack, node);
        } else {
            read_node(stack, node);
        }
    }
    bool accepted = false;
    for (uint32_t index = 0; index < stack->states.count; index++) {
        accepted |= stack->finder.automaton->final[stack->states.items[index]];
    }
    return stack->starts.count == 2 && accepted;
}

bool accepts_tree(rc_context *context, const rc_automaton *automaton, const rc_expression *tree) {
    run_stack stack = {.finder = rule_finder_new(get_scratch(context), automaton)};
    return run_expression(context, &stack, tree, false);
}

bool automaton_check_lines(rc_context *context, const rc_automaton *automaton,
                           const rc_sample *lines) {
    SCOPE(context);
    run_stack stack = {.finder = rule_finder_new(get_scratch(context), automaton)};
    size_t index = 0;
    while (index < lines->count && run_expression(context, &stack, &lines->examples[index], true)) {
        index++;
    }
    return index == lines->count;
}
