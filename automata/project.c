/* Projects an automaton of f-structures to p-structures by erasing the functor indices. */
#include "automata/automata.h"
#include "automata/builder.h"
#include "base/call.h"

static rc_symbol erase_index(rc_symbol symbol) {
    return symbol == RC_FORWARD || symbol == RC_BACKWARD ? RC_PHRASE : symbol;
}

rc_automaton *automaton_project(rc_context *context, const rc_automaton *automaton) {
    SCOPE(context);
    automaton_builder *const builder = builder_new(context);
    for (uint32_t index = 0; index < automaton->symbol_count; index++) {
        builder_declare(builder, erase_index(automaton->alphabet[index]));
    }
    for (rc_state state = 0; state < automaton->state_count; state++) {
        builder_add_state(builder, state, automaton->final[state]);
        if (automaton->names) {
            builder_name_state(builder, state, automaton->names[state]);
        }
    }
    for (uint32_t index = 0; index < automaton->rule_count; index++) {
        const rc_rule *const rule = &automaton->rules[index];
        builder_add_rule(builder, erase_index(rule->symbol), rc_rule_get_children(automaton, rule),
                         rule->target);
    }
    return keep_result(context, builder_finish(builder));
}
