/* Writes tree automata with all states and symbols declared: as VTF, and as Timbuk in the strict
 * form that VATA reads, with each list and each rule on one line. */
#include "base/budget.h"
#include "base/call.h"
#include "formats/timbuk.h"

typedef struct automaton_output {
    buffer *out;
    const rc_automaton *automaton;
    const char *const *state_names; /* nullptr for q0, q1, ... */
    void (*put_name)(buffer *out, const char *name);
} automaton_output;

static void put_state(const automaton_output *output, rc_state state) {
    if (output->state_names) {
        output->put_name(output->out, output->state_names[state]);
    } else {
        put_char(output->out, 'q');
        put_number(output->out, state);
    }
}

static void put_states(const automaton_output *output, const char *heading, bool only_final) {
    put_string(output->out, heading);
    for (rc_state state = 0; state < output->automaton->state_count; state++) {
        if (!only_final || output->automaton->final[state]) {
            put_char(output->out, ' ');
            put_state(output, state);
        }
    }
}

static void put_alphabet(const automaton_output *output, const char *heading) {
    const rc_context *const context = pool_get_context(output->out->pool);
    put_string(output->out, heading);
    for (uint32_t index = 0; index < output->automaton->symbol_count; index++) {
        const rc_symbol symbol = output->automaton->alphabet[index];
        put_char(output->out, ' ');
        output->put_name(output->out, rc_symbol_get_name(context, symbol));
        put_char(output->out, ':');
        put_number(output->out, rc_symbol_get_arity(context, symbol));
    }
}

static void put_children(const automaton_output *output, const rc_rule *rule, char separator) {
    put_char(output->out, '(');
    for (uint32_t index = 0; index < rule->arity; index++) {
        put_bytes(output->out, &separator, index > 0);
        put_state(output, rc_rule_get_children(output->automaton, rule)[index]);
    }
    put_char(output->out, ')');
}

static bool needs_escape(const char *name, const char *cursor) {
    return get_byte_class(cursor) & (TIMBUK_STOPS | CLASS_PERCENT) ||
           starts_with(cursor, MAPS_TO) || (*cursor == '>' && cursor > name && cursor[-1] == '-');
}

static void put_timbuk_name(buffer *out, const char *name) {
    put_escaped(out, name, needs_escape);
}

/* nullptr if a state is named like a heading, which would end its list. */
static const char *const *get_timbuk_names(const rc_automaton *automaton) {
    for (rc_state state = 0; automaton->names && state < automaton->state_count; state++) {
        for (const char *const *heading = TIMBUK_HEADINGS; *heading; heading++) {
            if (strcmp(automaton->names[state], *heading) == 0) {
                return nullptr;
            }
        }
    }
    return automaton->names;
}

/* Ops declares every constant, so none is read back as the state of the same name. */
rc_text *write_timbuk(rc_context *context, const rc_automaton *automaton) {
    SCOPE(context);
    buffer *const out = buffer_new(context);
    const automaton_output output = {out, automaton, get_timbuk_names(automaton), put_timbuk_name};
    put_alphabet(&output, "Ops");
    put_states(&output, "\n\nAutomaton A\nStates", false);
    put_states(&output, "\nFinal States", true);
    put_string(out, "\nTransitions\n");
    for (uint32_t index = 0; index < automaton->rule_count; index++) {
        const rc_rule *const rule = &automaton->rules[index];
        budget_add_ticks(context, 16);
        put_timbuk_name(out, rc_symbol_get_name(context, rule->symbol));
        if (rule->arity) {
            put_children(&output, rule, ',');
        }
        put_string(out, " -> ");
        put_state(&output, rule->target);
        put_char(out, '\n');
    }
    return keep_result(context, buffer_finish(out));
}

/* A bare name cannot hold # or @, and a backslash at its end could continue the line. */
static void put_vtf_name(buffer *out, const char *name) {
    put_word(out, name, CLASS_BRACKET | CLASS_COLON | CLASS_PERCENT,
             strpbrk(name, "#@") || name[strlen(name) - 1] == '\\' ? name : "");
}

rc_text *write_vtf(rc_context *context, const rc_automaton *automaton) {
    SCOPE(context);
    buffer *const out = buffer_new(context);
    const automaton_output output = {out, automaton, automaton->names, put_vtf_name};
    put_states(&output, "@NTA\n%States", false);
    put_states(&output, "\n%Root", true);
    put_alphabet(&output, "\n%Alphabet");
    put_char(out, '\n');
    for (uint32_t index = 0; index < automaton->rule_count; index++) {
        const rc_rule *const rule = &automaton->rules[index];
        budget_add_ticks(context, 16);
        put_state(&output, rule->target);
        put_char(out, ' ');
        put_vtf_name(out, rc_symbol_get_name(context, rule->symbol));
        put_char(out, ' ');
        put_children(&output, rule, ' ');
        put_char(out, '\n');
    }
    return keep_result(context, buffer_finish(out));
}
