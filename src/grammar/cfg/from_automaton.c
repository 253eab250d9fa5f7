/* Converts tree automata and categorial grammars to context-free grammars, with a production for
 * each rule. */
#include "base/buffer.h"
#include "base/call.h"
#include "grammar/cfg/builder.h"
#include "grammar/cfg/cfg.h"
#include "grammar/grammar.h"
#include "grammar/type_write.h"

/* A nonterminal is named after its type, cut short after this many atoms. */
constexpr int MAX_NAME_ATOMS = 40;

static void add_rules(cfg_builder *builder, const rc_automaton *automaton) {
    for (uint32_t index = 0; index < automaton->rule_count; index++) {
        const rc_rule *const rule = &automaton->rules[index];
        cfg_add_production(builder, rule->target);
        if (rule->arity == 0) {
            cfg_extend(builder, true, rule->symbol);
        }
        for (uint32_t position = 0; position < rule->arity; position++) {
            cfg_extend(builder, false, rc_rule_get_children(automaton, rule)[position]);
        }
    }
}

/* The one final state, or else a new nonterminal with a unit rule for each. */
static rc_nonterminal add_start_symbol(rc_context *context, cfg_builder *builder,
                                       const rc_automaton *automaton) {
    id_array finals = {};
    for (rc_state state = 0; state < automaton->state_count; state++) {
        if (automaton->final[state]) {
            PUSH(get_scratch(context), finals, state);
        }
    }
    if (finals.count == 1) {
        return finals.items[0];
    }
    const rc_nonterminal start = add_distinct_name(&builder->names, "S");
    for (uint32_t index = 0; index < finals.count; index++) {
        cfg_add_production(builder, start);
        cfg_extend(builder, false, finals.items[index]);
    }
    return start;
}

rc_cfg *cfg_of_automaton(rc_context *context, const rc_automaton *automaton) {
    SCOPE(context);
    cfg_builder builder = cfg_start(context);
    buffer numbered = {.pool = get_scratch(context)};
    for (rc_state state = 0; state < automaton->state_count; state++) {
        numbered.length = 0;
        put_format(&numbered, "q%u", state);
        add_distinct_name(&builder.names, automaton->names ? automaton->names[state]
                                                           : buffer_get_string(&numbered));
    }
    add_rules(&builder, automaton);
    const rc_nonterminal start = add_start_symbol(context, &builder, automaton);
    return keep_result(context, cfg_finish(&builder, start));
}

rc_cfg *cfg_of_grammar(rc_context *context, const rc_grammar *categorial) {
    SCOPE(context);
    cfg_builder builder = cfg_start(context);
    rc_type_writer *const writer = type_writer_new(context, categorial);
    for (rc_type type = 0; type < categorial->type_count; type++) {
        add_distinct_name(&builder.names, type_write(writer, type, MAX_NAME_ATOMS));
    }
    add_rules(&builder, grammar_to_automaton(context, categorial));
    return keep_result(context, cfg_finish(&builder, RC_PRINCIPAL_TYPE));
}
