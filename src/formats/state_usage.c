/* Rejects mistyped state names, since they make a language empty and so included in every other.
 * The files that roughcat writes declare every state, and always pass. */
#include "formats/state_usage.h"

#include "automata/automata.h"
#include "base/call.h"

void record_first_usage(usage_table *table, uint32_t name, usage_flag flag, const char *position) {
    const source *const in = table->in;
    EXTEND_TO(table->lines.pool, table->usages, name, (state_usage){});
    if (flag == USAGE_DECLARED) {
        return;
    }
    if (table->last_line_number != in->line_number) {
        table->last_line_number = in->line_number;
        table->last_line_offset = table->lines.length;
        put_bytes(&table->lines, in->line, (size_t)(in->end - in->line) + 1);
    }
    table->usages.items[name] =
        (state_usage){.line_number = in->line_number,
                      .line_offset = table->last_line_offset,
                      .name_offset = table->last_line_offset + (size_t)(position - in->line)};
}

void merge_usage(usage_table *table, uint32_t from_name, uint32_t to_name) {
    EXTEND_TO(table->lines.pool, table->usages, to_name, (state_usage){});
    state_usage *const from = &table->usages.items[from_name];
    state_usage *const to = &table->usages.items[to_name];
    *to = to->flags ? *to : *from;
    to->flags |= from->flags;
    from->flags = 0;
}

[[noreturn]] static void reject_state(const usage_table *table, const interner *names,
                                      uint32_t name, const char *cause) {
    const state_usage usage = table->usages.items[name];
    source *const in = table->in;
    in->line_number = usage.line_number;
    in->line = table->lines.bytes + usage.line_offset;
    in->end = memchr(in->line, '\n', table->lines.length - usage.line_offset);
    source_fail(in, table->lines.bytes + usage.name_offset,
                "the state '%s' is not declared, and %s; correct the name, or list it under States",
                (const char *)names->keys.items[name].bytes, cause);
}

static bool has_leaf_rule(const rc_automaton *automaton) {
    for (uint32_t index = 0; index < automaton->rule_count; index++) {
        if (!automaton->rules[index].arity) {
            return true;
        }
    }
    return false;
}

void check_state_usage(const usage_table *table, const interner *names,
                       const rc_automaton *automaton) {
    uint32_t suspect = RC_NONE;
    bool has_final_state = false;
    for (uint32_t name = 0; name < table->usages.count; name++) {
        const unsigned flags = get_usage(table, name);
        has_final_state |= (flags & USAGE_FINAL) != 0;
        if (flags == USAGE_FINAL && table->has_declarations) {
            reject_state(table, names, name, "is final but occurs in no rule");
        }
        if (suspect == RC_NONE && flags && !(flags & USAGE_DECLARED) &&
            (table->has_declarations || !(flags & USAGE_TARGET))) {
            suspect = name;
        }
    }
    /* VATA declares no states, and its automata without leaves are empty whatever the names are. */
    if (suspect != RC_NONE && has_final_state &&
        (table->has_declarations || has_leaf_rule(automaton)) &&
        automaton_decide_emptiness(table->in->context, automaton).verdict == RC_YES) {
        reject_state(table, names, suspect, "the language is empty");
    }
}
