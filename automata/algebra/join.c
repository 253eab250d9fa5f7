/* The union of two languages, as the disjoint union of their automata. */
#include "automata/automata.h"
#include "automata/builder.h"
#include "base/array.h"
#include "base/call.h"

static void add_shifted_automaton(rc_context *context, automaton_builder *builder,
                                  const rc_automaton *automaton, rc_state shift) {
    builder_copy_alphabet(builder, automaton);
    for (rc_state state = 0; state < automaton->state_count; state++) {
        builder_add_state(builder, shift + state, automaton->final[state]);
    }
    id_array children = {};
    for (uint32_t index = 0; index < automaton->rule_count; index++) {
        const rc_rule *const rule = &automaton->rules[index];
        for (children.count = 0; children.count < rule->arity;) {
            PUSH(get_scratch(context), children,
                 shift + rc_rule_get_children(automaton, rule)[children.count]);
        }
        builder_add_rule(builder, rule->symbol, children.items, shift + rule->target);
    }
}

rc_automaton *automaton_join(rc_context *context, const rc_automaton *first,
                             const rc_automaton *second) {
    SCOPE(context);
    automaton_builder *const builder = builder_new(context);
    add_shifted_automaton(context, builder, first, 0);
    add_shifted_automaton(context, builder, second, first->state_count);
    return keep_result(context, automaton_trim(context, builder_finish(builder)));
}
