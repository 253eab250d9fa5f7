/* Binarises rules by shared prefixes, finds the nullable states with a worklist, and indexes the
 * steps. */
#include "grammar/parse_table.h"

#include "base/budget.h"
#include "base/call.h"
#include "base/map.h"
#include "base/symbols.h"

typedef struct table_builder {
    rc_context *context;
    memory_pool *scratch;
    parse_table *table;
    ARRAY(parse_step) steps;
    interner distinct_steps;
    pair_map prefixes;
    key_value_array words;
} table_builder;

bool is_phrase_symbol(const rc_context *context, rc_symbol symbol) {
    return rc_symbol_get_arity(context, symbol) > 1 &&
           strcmp(rc_symbol_get_name(context, symbol), rc_symbol_get_name(context, RC_PHRASE)) == 0;
}

rc_symbol intern_phrase_symbol(rc_context *context, uint32_t arity) {
    return arity == 2
               ? RC_PHRASE
               : symbol_intern_string(context, rc_symbol_get_name(context, RC_PHRASE), arity);
}

static table_builder start_table(rc_context *context, uint32_t category_count) {
    parse_table *const table = NEW_OBJECT(context, parse_table);
    table->category_count = category_count;
    table->state_count = category_count;
    table->symbol_count = rc_count_symbols(context);
    memory_pool *const scratch = pool_new(context);
    table_builder builder = {context, scratch, table, .distinct_steps.pool = scratch,
                             .prefixes.pool = scratch};
    RESERVE(get_pool(table), builder.steps, category_count);
    return builder;
}

static rc_state intern_prefix_state(table_builder *builder, rc_state left, rc_state right) {
    rc_state *const state = map_get_or_insert(&builder->prefixes, left, right);
    if (*state == RC_NONE) {
        *state = builder->table->state_count++;
        PUSH(get_pool(builder->table), builder->steps,
             (parse_step){left, right, *state, RC_PHRASE});
    }
    return *state;
}

static void add_rule(table_builder *builder, rc_symbol symbol, const rc_state *body,
                     uint32_t length, rc_state target) {
    budget_add_ticks(builder->context, 16 * (size_t)length);
    parse_step step = {RC_NONE, RC_NONE, target, symbol};
    for (uint32_t index = 0; index < length; index++) {
        step.left = index < 2 ? step.right : intern_prefix_state(builder, step.left, step.right);
        step.right = body[index];
    }
    const uint32_t new_id = builder->distinct_steps.keys.count;
    if (intern_bytes(&builder->distinct_steps, &step, sizeof step) == new_id) {
        PUSH(get_pool(builder->table), builder->steps, step);
    }
}

/* Lists each step under the states that `keys_of` gives it. */
static groups index_steps(const table_builder *builder, memory_pool *pool,
                          uint32_t (*get_keys)(const parse_table *, parse_step, rc_state[2])) {
    key_value_array items = {};
    for (uint32_t index = 0; index < builder->steps.count; index++) {
        rc_state keys[2];
        const uint32_t count = get_keys(builder->table, builder->steps.items[index], keys);
        for (uint32_t key = 0; key < count; key++) {
            PUSH(builder->scratch, items, (key_value){keys[key], index});
        }
    }
    const groups index = group_by_key(pool, items.items, items.count, builder->table->state_count);
    pool_release(builder->scratch, items.items);
    return index;
}

static uint32_t get_target_key(const parse_table *, parse_step step, rc_state keys[2]) {
    keys[0] = step.target;
    return 1;
}

static uint32_t get_right_key(const parse_table *, parse_step step, rc_state keys[2]) {
    keys[0] = step.right;
    return step.left != RC_NONE;
}

/* Grouping keeps the order, so grouping by the right part first sorts each group by it. */
static groups index_by_left(const table_builder *builder) {
    const groups by_right = index_steps(builder, builder->scratch, get_right_key);
    const uint32_t count = by_right.start[builder->table->state_count];
    key_value *const items = ALLOCATE(builder->scratch, key_value, count);
    for (uint32_t index = 0; index < count; index++) {
        items[index] =
            (key_value){builder->table->steps[by_right.values[index]].left, by_right.values[index]};
    }
    return group_by_key(get_pool(builder->table), items, count, builder->table->state_count);
}

static uint32_t get_part_keys(const parse_table *, parse_step step, rc_state keys[2]) {
    keys[0] = step.right;
    keys[1] = step.left;
    return (uint32_t)(step.right != RC_NONE) + (step.left != RC_NONE);
}

static bool is_part_nullable(const parse_table *table, rc_state part) {
    return part == RC_NONE || can_be_empty(table, part);
}

static uint32_t get_only_part_keys(const parse_table *table, parse_step step, rc_state keys[2]) {
    uint32_t count = 0;
    if (step.right != RC_NONE && is_part_nullable(table, step.left)) {
        keys[count++] = step.right;
    }
    if (step.left != RC_NONE && is_part_nullable(table, step.right)) {
        keys[count++] = step.left;
    }
    return count;
}

/* A state gets its step only after the step's parts do, so the steps form no cycle. */
static void find_empty_steps(table_builder *builder) {
    parse_table *const table = builder->table;
    uint32_t *const empty_step = pool_allocate_none(get_pool(table), table->state_count);
    table->empty_step = empty_step;
    id_array agenda = {};
    for (uint32_t index = 0; index < builder->steps.count; index++) {
        if (table->steps[index].right == RC_NONE) {
            PUSH(builder->scratch, agenda, index);
        }
    }
    const groups uses =
        agenda.count ? index_steps(builder, builder->scratch, get_part_keys) : (groups){};
    for (uint32_t next = 0; next < agenda.count; next++) {
        const parse_step step = table->steps[agenda.items[next]];
        if (can_be_empty(table, step.target) || !is_part_nullable(table, step.left) ||
            !is_part_nullable(table, step.right)) {
            continue;
        }
        empty_step[step.target] = agenda.items[next];
        for (uint32_t index = uses.start[step.target]; index < uses.start[step.target + 1];
             index++) {
            PUSH(builder->scratch, agenda, uses.values[index]);
        }
    }
}

static parse_table *finish_table(table_builder *builder) {
    parse_table *const table = builder->table;
    memory_pool *const pool = get_pool(table);
    table->steps = builder->steps.items;
    find_empty_steps(builder);
    table->by_word =
        group_by_key(pool, builder->words.items, builder->words.count, table->symbol_count);
    table->by_left = index_by_left(builder);
    table->by_only_part = index_steps(builder, pool, get_only_part_keys);
    table->by_target = index_steps(builder, pool, get_target_key);
    pool_free(builder->scratch);
    return table;
}

parse_table *parse_table_of_automaton(rc_context *context, const rc_automaton *automaton) {
    table_builder builder = start_table(context, automaton->state_count);
    builder.table->final =
        pool_copy(get_pool(builder.table), automaton->final, automaton->state_count, sizeof(bool));
    for (uint32_t index = 0; index < automaton->rule_count; index++) {
        const rc_rule *const rule = &automaton->rules[index];
        if (rule->arity) {
            add_rule(&builder, rule->symbol, rc_rule_get_children(automaton, rule), rule->arity,
                     rule->target);
        } else {
            PUSH(builder.scratch, builder.words, (key_value){rule->symbol, rule->target});
        }
    }
    return finish_table(&builder);
}

/* A word in a longer body has a helper state of its own. */
static rc_state intern_body_state(table_builder *builder, rc_state *word_states,
                                  rc_cfg_symbol symbol) {
    if (symbol.terminal && word_states[symbol.id] == RC_NONE) {
        word_states[symbol.id] = builder->table->state_count++;
        PUSH(builder->scratch, builder->words, (key_value){symbol.id, word_states[symbol.id]});
    }
    return symbol.terminal ? word_states[symbol.id] : symbol.id;
}

parse_table *parse_table_of_cfg(rc_context *context, const rc_cfg *grammar) {
    table_builder builder = start_table(context, grammar->nonterminal_count);
    bool *const final = ALLOCATE(get_pool(builder.table), bool, grammar->nonterminal_count);
    final[grammar->start] = true;
    builder.table->final = final;
    builder.table->context_free = true;
    rc_state *const word_states =
        pool_allocate_none(get_pool(builder.table), builder.table->symbol_count);
    builder.table->word_states = word_states;
    id_array states = {};
    for (uint32_t index = 0; index < grammar->production_count; index++) {
        const rc_production *const production = &grammar->productions[index];
        const rc_cfg_symbol *const body = rc_production_get_body(grammar, production);
        if (is_lexical(grammar, production)) {
            PUSH(builder.scratch, builder.words, (key_value){body->id, production->head});
            continue;
        }
        states.count = 0;
        for (uint32_t position = 0; position < production->length; position++) {
            PUSH(builder.scratch, states, intern_body_state(&builder, word_states, body[position]));
        }
        add_rule(&builder, RC_PHRASE, states.items, states.count, production->head);
    }
    return finish_table(&builder);
}
