/* Formats languages, with a note for whatever the format loses, and emits verdicts. */
#include "cli/results.h"

#include "cli/input.h"
#include "cli/output.h"
#include "cli/pictures.h"
#include "roughcat/semantics.h"

rc_converted convert_language(const invocation *cli, rc_language *language,
                              rc_conversion conversion) {
    rc_converted converted;
    check_status(rc_language_convert(cli->context, language, conversion, &converted));
    return converted;
}

rc_language *convert_automaton(const invocation *cli, const rc_automaton *automaton, rc_form form) {
    rc_language *language = nullptr;
    check_status(rc_language_of_automaton(cli->context, automaton, &language));
    return convert_language(cli, language, (rc_conversion){.form = form}).language;
}

void print_automaton_losses(const invocation *cli, rc_language *language) {
    if (has_empty_string(cli, language)) {
        print_note("The result lacks the empty string, which has no structure.");
    }
    const rc_sample *const sample = rc_language_get_sample(language);
    size_t negative_count = 0;
    size_t finer_count = 0;
    for (size_t index = 0; sample && index < sample->count; index++) {
        const rc_expression *const example = &sample->examples[index];
        negative_count += example->negative;
        finer_count += !example->negative &&
                       rc_expression_get_level(example) < rc_language_get_level(language);
    }
    if (sample && rc_sample_is_typed(sample)) {
        print_note("The result leaves out the semantic types.");
    }
    if (negative_count) {
        print_note(
            "The result is the language of the positive examples; negative ones left out: %zu.",
            negative_count);
    }
    if (sample && rc_language_get_level(language) == RC_LEVEL_STRING) {
        print_note("The result has the sample's strings; open brackets branch to the right in it.");
    } else if (finer_count) {
        print_note("The result has no indices, since some examples have none.");
    }
}

/* Also prints which equivalence holds with the context-free grammar `language`. */
static rc_language *convert_to_categorial(const invocation *cli, rc_language *language) {
    static const char *const NOTES[] = {
        [RC_SAME_STRUCTURES] = "The grammar has the same p-structures.",
        [RC_WEAK_LONG_RULES] = "The grammar is weakly equivalent: it has the same strings, but "
                               "phrases of more than two parts are split.",
        [RC_WEAK_UNBOUNDED] = "The grammar is weakly equivalent: it has the same strings, but "
                              "other structures, since their degree is unbounded.",
    };
    const rc_converted converted =
        convert_language(cli, language, (rc_conversion){.form = RC_FORM_CATEGORIAL});
    print_note("%s", NOTES[converted.equivalence]);
    if (has_empty_string(cli, language)) {
        print_note("It lacks the empty string, which no categorial grammar has.");
    }
    return converted.language;
}

bool is_drawn(const rc_language *language, rc_format format) {
    return rc_format_is_picture(format) ||
           (format == RC_FORMAT_LATEX && rc_language_get_sample(language));
}

rc_text *format_language(const invocation *cli, rc_language *language, rc_format format) {
    if (is_drawn(language, format)) {
        return draw_language(cli, language, rc_language_get_level(language), format);
    }
    format = format ? format : rc_language_get_format(language);
    if (rc_language_get_cfg(language) && (format == RC_FORMAT_CG || format == RC_FORMAT_LEX)) {
        language = convert_to_categorial(cli, language);
    }
    rc_text *text = nullptr;
    check_status(rc_language_write(cli->context, language, format, &text));
    if (rc_language_get_sample(language) || FORMAT_BIT(format) & AUTOMATON_FORMATS) {
        print_automaton_losses(cli, language);
    }
    if ((format == RC_FORMAT_CFG || format == RC_FORMAT_CSG) &&
        rc_language_get_level(language) == RC_LEVEL_F &&
        describe_language(cli, language, RC_LEVEL_F, 0).structural) {
        print_note("The %s format leaves out the functor indices.", rc_format_get_name(format));
    }
    return text;
}

void emit_language(invocation *cli, rc_language *language) {
    const rc_format format =
        get_output_format(cli) ? get_output_format(cli) : rc_language_get_format(language);
    rc_text *const text = format_language(cli, language, format);
    emit_picture(cli, text, format);
    rc_free(text);
}

void emit_grammar(invocation *cli, const rc_grammar *grammar) {
    rc_language *language = nullptr;
    check_status(rc_language_of_grammar(cli->context, grammar, &language));
    emit_language(cli, language);
    rc_free(language);
}

static const struct {
    const char *name;
    exit_status status;
} VERDICTS[] = {
    [RC_UNKNOWN] = {"unknown", EXIT_UNKNOWN},
    [RC_YES] = {"yes", EXIT_YES},
    [RC_NO] = {"no", EXIT_NO},
};

const char *get_verdict_name(rc_verdict verdict) {
    return VERDICTS[verdict].name;
}

exit_status emit_answer(invocation *cli, const rc_answer *answer) {
    const char *const name = get_verdict_name(answer->verdict);
    if (has_option(cli, OPTION_JSON)) {
        json_t *const witness = expression_to_json(cli, answer->witness);
        const char *const witness_operand =
            answer->witness ? cli->operands[answer->witness_in_second] : nullptr;
        emit_json(cli, json_pack("{s:s, s:o, s:s?}", "verdict", name, "witness", witness,
                                 "witness_in", witness_operand));
    } else {
        emit_format(cli, "%s\n", name);
        if (answer->witness) {
            emit_expression(cli, answer->witness);
        }
    }
    return VERDICTS[answer->verdict].status;
}
