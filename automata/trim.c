/* Removes useless states in linear time: marks the reachable states bottom-up, then those that a
 * final state depends on top-down, through rules whose children are all reachable. */
#include "automata/automata.h"
#include "automata/builder.h"
#include "automata/index.h"
#include "base/budget.h"
#include "base/call.h"

typedef struct worklist {
    bool *seen;
    rc_state *stack;
    uint32_t count;
} worklist;

static void push_state(worklist *pending, rc_state state) {
    if (!pending->seen[state]) {
        pending->seen[state] = true;
        pending->stack[pending->count++] = state;
    }
}

/* Sets missing[rule] to the number of the rule's unreachable children. */
static void mark_reachable(memory_pool *scratch, const rc_automaton *automaton, worklist *reached,
                           uint32_t *missing) {
    const groups uses = group_rules_by_child(scratch, automaton);
    for (uint32_t rule = 0; rule < automaton->rule_count; rule++) {
        missing[rule] = automaton->rules[rule].arity;
        if (missing[rule] == 0) {
            push_state(reached, automaton->rules[rule].target);
        }
    }
    while (reached->count) {
        const rc_state state = reached->stack[--reached->count];
        for (uint32_t index = uses.start[state]; index < uses.start[state + 1]; index++) {
            if (--missing[uses.values[index]] == 0) {
                push_state(reached, automaton->rules[uses.values[index]].target);
            }
        }
    }
}

void automaton_mark_useful_states(rc_context *context, const rc_automaton *automaton,
                                  bool *useful) {
    SCOPE(context);
    memory_pool *const scratch = pool_new(context);
    const uint32_t state_count = automaton->state_count;
    uint32_t *const missing = ALLOCATE(scratch, uint32_t, automaton->rule_count);
    worklist reached = {ALLOCATE(scratch, bool, state_count),
                        ALLOCATE(scratch, rc_state, state_count), 0};
    mark_reachable(scratch, automaton, &reached, missing);

    const groups rules_to = group_rules_by_target(scratch, automaton);
    worklist needed = {memset(useful, 0, state_count * sizeof *useful), reached.stack, 0};
    for (rc_state state = 0; state < state_count; state++) {
        if (automaton->final[state] && reached.seen[state]) {
            push_state(&needed, state);
        }
    }
    while (needed.count) {
        const rc_state state = needed.stack[--needed.count];
        for (uint32_t index = rules_to.start[state]; index < rules_to.start[state + 1]; index++) {
            const rc_rule *const rule = &automaton->rules[rules_to.values[index]];
            for (uint32_t position = 0; !missing[rules_to.values[index]] && position < rule->arity;
                 position++) {
                push_state(&needed, rc_rule_get_children(automaton, rule)[position]);
            }
        }
    }
    pool_free(scratch);
    budget_add_ticks(context, automaton->rule_count);
}

rc_automaton *automaton_trim(rc_context *context, const rc_automaton *automaton) {
    SCOPE(context);
    memory_pool *const scratch = get_scratch(context);
    bool *const useful = ALLOCATE(scratch, bool, automaton->state_count);
    automaton_mark_useful_states(context, automaton, useful);
    automaton_builder *const builder = builder_new(context);
    builder_copy_alphabet(builder, automaton);
    rc_state *const renamed = pool_allocate_none(scratch, automaton->state_count);
    uint32_t kept_count = 0;
    for (rc_state state = 0; state < automaton->state_count; state++) {
        if (useful[state]) {
            renamed[state] = kept_count++;
            builder_add_state(builder, renamed[state], automaton->final[state]);
            if (automaton->names) {
                builder_name_state(builder, renamed[state], automaton->names[state]);
            }
        }
    }
    id_array children = {};
    for (uint32_t index = 0; index < automaton->rule_count; index++) {
        const rc_rule *const rule = &automaton->rules[index];
        const rc_state *const old_children = rc_rule_get_children(automaton, rule);
        children.count = 0;
        while (children.count < rule->arity && useful[old_children[children.count]]) {
            PUSH(scratch, children, renamed[old_children[children.count]]);
        }
        if (children.count == rule->arity && useful[rule->target]) {
            builder_add_rule(builder, rule->symbol, children.items, renamed[rule->target]);
        }
    }
    return keep_result(context, builder_finish(builder));
}
