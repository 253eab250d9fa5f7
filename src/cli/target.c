/* Reads a target language, and reports whether and how tightly the class contains it. */
#include "cli/target.h"

#include "cli/class.h"
#include "cli/conflicts.h"
#include "cli/input.h"

constexpr int MIN_SLACK_WORDS = 4;
constexpr int MAX_PRINTED_BOUNDS = 12;

static void report_outside_class(invocation *cli, const rc_target *target) {
    const char *const name = get_sample_name(cli);
    json_t *lines = nullptr;
    if (target->obstacle) {
        print_note("%s is outside every class: %s", name, target->obstacle);
    } else {
        print_note(
            "%s is outside the class with k = %u. No grammar of the class agrees with it on:", name,
            target->grammars.k);
    }
    const rc_sample examples = target->conflict ? target->conflict->lines : (rc_sample){};
    for (size_t index = 0; index < examples.count; index++) {
        rc_text *text = nullptr;
        check_status(rc_expression_write(cli->context, &examples.examples[index], &text));
        print_note("  %s", text->bytes);
        if (has_option(cli, OPTION_JSON)) {
            lines = lines ? lines : json_array();
            json_array_append_new(lines, json_string(text->bytes));
        }
    }
    if (has_option(cli, OPTION_JSON)) {
        discard_output(cli);
        emit_json(cli, json_pack("{s:b, s:s?, s:o?}", "in_class", false, "obstacle",
                                 target->obstacle, "conflict", lines));
    }
}

/* LA is slow if many words have fewer than k types, so this prints bounds without such slack. */
static void print_tightest_class(const invocation *cli, const rc_target *target) {
    const rc_grammar *const grammar = target->grammar;
    text_buffer options = {};
    uint32_t slack_word_count = 0;
    uint32_t bound_count = 0;
    for (uint32_t index = 0, types = 1; index < grammar->entry_count; index++, types++) {
        const rc_symbol word = grammar->entries[index].word;
        if (index + 1 == grammar->entry_count || grammar->entries[index + 1].word != word) {
            slack_word_count += types < target->grammars.k;
            if (types > 1 && bound_count++ < MAX_PRINTED_BOUNDS) {
                append_format(&options, " --bound %s=%u", rc_symbol_get_name(cli->context, word),
                              types);
            }
            types = 0;
        }
    }
    if (slack_word_count >= MIN_SLACK_WORDS && !target->grammars.bound_count) {
        print_note(
            "%u words have room for more types, so this can take very long; the tightest class "
            "is -k 1%s%s",
            slack_word_count, get_text(&options), bound_count > MAX_PRINTED_BOUNDS ? " …" : "");
    }
}

const rc_target *read_target_operand(invocation *cli, rc_class *grammars) {
    rc_language *language = read_language_operand(cli, 0);
    *grammars = read_class(cli);
    const rc_level level = get_automaton_level(cli, language);
    rc_target *target = nullptr;
    check_status(rc_target_new(cli->context, language, level, grammars, &target));
    if (!target->grammar) {
        report_outside_class(cli, target);
        return nullptr;
    }
    if (!grammars->k) {
        print_note("k = %u is the least whose class has this language", target->grammars.k);
    }
    print_tightest_class(cli, target);
    return target;
}
