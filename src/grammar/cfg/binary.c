/* Converts a parse table to an automaton in Chomsky normal form, and names its helper states. */
#include "grammar/cfg/binary.h"

#include "base/buffer.h"
#include "base/call.h"
#include "grammar/cfg/builder.h"

/* The limit on each part's name, so that the names along a long rule stay short. */
constexpr int MAX_NAME_BYTES = 60;

static void put_part_name(buffer *out, const interner *names, rc_state part) {
    const char *const name = get_name(names, part);
    put_string(out, strlen(name) <= MAX_NAME_BYTES ? name : "etc");
}

static void name_states(automaton_builder *builder, const parse_table *table,
                        const char *const *names, const rc_symbol *word_of_state) {
    rc_context *const context = get_context(table);
    interner distinct = {.pool = get_scratch(context)};
    buffer name = {.pool = get_scratch(context)};
    for (rc_state state = 0; state < table->state_count; state++) {
        name.length = 0;
        if (is_category(table, state)) {
            put_string(&name, names[state]);
        } else if (word_of_state[state] != RC_NONE) {
            put_format(&name, "word_%s", rc_symbol_get_name(context, word_of_state[state]));
        } else {
            const parse_step step =
                table->steps[table->by_target.values[table->by_target.start[state]]];
            put_part_name(&name, &distinct, step.left);
            put_char(&name, '_');
            put_part_name(&name, &distinct, step.right);
        }
        add_distinct_name(&distinct, buffer_get_string(&name));
        builder_name_state(builder, state, get_name(&distinct, state));
    }
}

automaton_builder *start_lexical_builder(rc_context *context, const parse_table *table,
                                         const char *const *names) {
    automaton_builder *const builder = builder_new(context);
    builder_declare(builder, RC_PHRASE);
    for (rc_state state = 0; state < table->state_count; state++) {
        builder_add_state(builder, state, is_category(table, state) && table->final[state]);
    }
    rc_symbol *const word_of_state = pool_allocate_none(get_scratch(context), table->state_count);
    for (rc_symbol word = 0; word < table->symbol_count; word++) {
        for (uint32_t index = table->by_word.start[word]; index < table->by_word.start[word + 1];
             index++) {
            word_of_state[table->by_word.values[index]] = word;
            builder_add_rule(builder, word, nullptr, table->by_word.values[index]);
        }
    }
    if (names) {
        name_states(builder, table, names, word_of_state);
    }
    return builder;
}

rc_automaton *build_binary_automaton(rc_context *context, const parse_table *table,
                                     const char *const *names) {
    automaton_builder *const builder = start_lexical_builder(context, table, names);
    const groups units = table->by_only_part;
    for (rc_state state = 0; state < table->state_count; state++) {
        for (uint32_t index = table->by_left.start[state]; index < table->by_left.start[state + 1];
             index++) {
            const parse_step step = table->steps[table->by_left.values[index]];
            const rc_state children[] = {step.left, step.right};
            builder_add_rule(builder, RC_PHRASE, children, step.target);
        }
        for (uint32_t index = units.start[state]; index < units.start[state + 1]; index++) {
            builder_add_epsilon(builder, state, table->steps[units.values[index]].target);
        }
    }
    return builder_finish(builder);
}
