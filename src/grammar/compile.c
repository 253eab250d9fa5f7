/* A grammar as a tree automaton. Its states are the subtypes of the lexicon, a word goes to each of
 * its types, and each functor type gives one rule. So it is linear in the grammar, and
 * deterministic if the grammar is rigid. */

#include "automata/builder.h"
#include "base/call.h"
#include "grammar/grammar.h"

rc_automaton *grammar_to_automaton(rc_context *context, const rc_grammar *grammar) {
    SCOPE(context);
    automaton_builder *const builder = builder_new(context);
    builder_declare(builder, RC_FORWARD);
    builder_declare(builder, RC_BACKWARD);
    builder_add_state(builder, RC_PRINCIPAL_TYPE, true);
    for (uint32_t index = 0; index < grammar->entry_count; index++) {
        const rc_entry entry = grammar->entries[index];
        builder_add_rule(builder, entry.word, nullptr, entry.type);
    }
    for (rc_type type = 0; type < grammar->type_count; type++) {
        const rc_type_node node = grammar->types[type];
        if (node.kind == RC_TYPE_FORWARD) {
            builder_add_rule(builder, RC_FORWARD, (rc_state[]){type, node.argument}, node.result);
        } else if (node.kind == RC_TYPE_BACKWARD) {
            builder_add_rule(builder, RC_BACKWARD, (rc_state[]){node.argument, type}, node.result);
        }
    }
    return keep_result(context, builder_finish(builder));
}
