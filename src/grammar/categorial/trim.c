/* Finds the useful entries of a grammar: those whose type is a useful state of its automaton. */
#include "automata/automata.h"
#include "base/call.h"
#include "grammar/grammar.h"

static rc_grammar *select_entries(rc_context *context, const rc_grammar *grammar, bool is_useful) {
    SCOPE(context);
    rc_automaton *const automaton = grammar_to_automaton(context, grammar);
    bool *const useful = ALLOCATE(get_scratch(context), bool, grammar->type_count);
    automaton_mark_useful_states(context, automaton, useful);
    rc_entry *const entries = ALLOCATE(get_scratch(context), rc_entry, grammar->entry_count);
    rc_grammar parts = {grammar->type_count, 0, grammar->types, entries};
    for (uint32_t index = 0; index < grammar->entry_count; index++) {
        if (useful[grammar->entries[index].type] == is_useful) {
            entries[parts.entry_count++] = grammar->entries[index];
        }
    }
    return keep_result(context, grammar_new(context, &parts));
}

rc_grammar *grammar_trim(rc_context *context, const rc_grammar *grammar) {
    return select_entries(context, grammar, true);
}

rc_grammar *grammar_find_useless(rc_context *context, const rc_grammar *grammar) {
    return select_entries(context, grammar, false);
}
