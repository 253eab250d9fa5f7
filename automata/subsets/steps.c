/* Converts an automaton to binary form: splits the rules into steps, sorts them by an LSD radix
 * sort, and marks the live states by a backward search from the final states. */
#include "automata/subsets/steps.h"

#include "base/budget.h"
#include "base/call.h"
#include "base/map.h"

typedef struct step_builder {
    memory_pool *pool;
    ARRAY(step) items;
    id_array targets;
    uint32_t state_count;
    pair_map ends;     /* (symbol, target) to a node that stands for the end of such rules */
    pair_map partials; /* (what follows, the next child) to a partial state */
} step_builder;

/* Consecutive rules with the same left side share a step. */
static inline void add_step(step_builder *form, rc_state left, rc_symbol symbol, rc_state right,
                            rc_state target) {
    const step *const last = form->items.count ? &LAST(form->items) : nullptr;
    if (!last || last->left != left || last->symbol != symbol || last->right != right) {
        PUSH(form->pool, form->items, (step){left, symbol, right, form->targets.count, 0});
    }
    PUSH(form->pool, form->targets, target);
    LAST(form->items).end_target = form->targets.count;
}

/* Adds the steps after the first, from the last backwards, and returns the first one's target. */
static rc_state add_chain(step_builder *form, const rc_rule *rule, const rc_state *children) {
    uint32_t *const end = map_get_or_insert(&form->ends, rule->symbol, rule->target);
    if (*end == RC_NONE) {
        *end = RC_NONE - (uint32_t)form->ends.count; /* descending, so distinct from all states */
    }
    uint32_t suffix = *end;
    rc_state target = rule->target;
    for (uint32_t position = rule->arity - 1; position >= 2; position--) {
        uint32_t *const partial = map_get_or_insert(&form->partials, suffix, children[position]);
        if (*partial == RC_NONE) {
            *partial = form->state_count++;
            add_step(form, *partial, rule->symbol, children[position], target);
        }
        suffix = target = *partial;
    }
    return target;
}

static inline uint32_t get_sort_key(const step *item, size_t field) {
    uint32_t key;
    memcpy(&key, (const char *)item + field, sizeof key);
    return key;
}

/* One stable pass of a radix sort. Returns where the run of each key starts. */
static uint32_t *sort_by_field(memory_pool *pool, const step *from, step *to, uint32_t count,
                               size_t field, uint32_t key_count) {
    uint32_t *const start = ALLOCATE(pool, uint32_t, (size_t)key_count + 2);
    for (uint32_t index = 0; index < count; index++) {
        start[(size_t)get_sort_key(&from[index], field) + 2]++;
    }
    accumulate_starts(start, key_count);
    for (uint32_t index = 0; index < count; index++) {
        to[start[get_sort_key(&from[index], field) + 1]++] = from[index];
    }
    return start;
}

static const bool *find_live_states(memory_pool *pool, memory_pool *scratch, const steps *form) {
    key_value *const uses = pool_resize(scratch, nullptr, form->target_count, sizeof *uses);
    for (uint32_t index = 0; index < form->count; index++) {
        for (uint32_t use = form->items[index].first_target; use < form->items[index].end_target;
             use++) {
            uses[use] = (key_value){form->targets[use], index};
        }
    }
    const groups steps_to = group_by_key(scratch, uses, form->target_count, form->state_count);
    bool *const live = ALLOCATE(pool, bool, form->state_count);
    rc_state *const stack =
        pool_resize(scratch, nullptr, (size_t)form->state_count + 1, sizeof *stack);
    uint32_t depth = 0;
    for (rc_state state = 0; state <= form->unit; state++) {
        live[state] = state == form->unit || is_final(form, state);
        stack[depth] = state;
        depth += live[state];
    }
    while (depth) {
        const rc_state state = stack[--depth];
        for (uint32_t index = steps_to.start[state]; index < steps_to.start[state + 1]; index++) {
            const step *const item = &form->items[steps_to.values[index]];
            const rc_state children[] = {item->left, item->right};
            for (size_t side = 0; side < LENGTH(children); side++) {
                stack[depth] = children[side];
                depth += !live[children[side]];
                live[children[side]] = true;
            }
        }
    }
    return live;
}

steps build_binary_form(memory_pool *pool, const rc_automaton *automaton) {
    rc_context *const context = pool_get_context(pool);
    memory_pool *const scratch = pool_new(context);
    const rc_state unit = automaton->state_count;
    step_builder builder = {pool, .state_count = unit + 1, .ends.pool = scratch,
                            .partials.pool = scratch};
    RESERVE(pool, builder.targets, automaton->rule_count);
    RESERVE(pool, builder.items, automaton->rule_count);
    for (uint32_t index = 0; index < automaton->rule_count; index++) {
        const rc_rule *const rule = &automaton->rules[index];
        const rc_state *const children = rc_rule_get_children(automaton, rule);
        const rc_state target =
            rule->arity > 2 ? add_chain(&builder, rule, children) : rule->target;
        add_step(&builder, rule->arity > 0 ? children[0] : unit, rule->symbol,
                 rule->arity > 1 ? children[1] : unit, target);
    }
    const uint32_t count = builder.items.count;
    step *const sorted = pool_resize(pool, nullptr, count, sizeof *sorted);
    sort_by_field(scratch, builder.items.items, sorted, count, offsetof(step, right),
                  builder.state_count);
    sort_by_field(scratch, sorted, builder.items.items, count, offsetof(step, symbol),
                  rc_count_symbols(context));
    steps form = {
        .automaton = automaton,
        .unit = unit,
        .state_count = builder.state_count,
        .count = count,
        .target_count = builder.targets.count,
        .items = sorted,
        .start = sort_by_field(pool, builder.items.items, sorted, count, offsetof(step, left),
                               builder.state_count),
        .targets = builder.targets.items,
    };
    pool_release(pool, builder.items.items);
    form.live = find_live_states(pool, scratch, &form);
    pool_free(scratch);
    budget_add_ticks(context, automaton->rule_count);
    return form;
}

groups group_steps_by_right(memory_pool *pool, const steps *form) {
    key_value *const rights = pool_resize(pool, nullptr, form->count, sizeof *rights);
    for (uint32_t index = 0; index < form->count; index++) {
        rights[index] = (key_value){form->items[index].right, index};
    }
    const groups grouped = group_by_key(pool, rights, form->count, form->state_count);
    pool_release(pool, rights);
    return grouped;
}
