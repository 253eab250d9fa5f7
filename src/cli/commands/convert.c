/* The convert command. Expressions are converted as a stream; a language is read whole. */
#include "cli/input.h"
#include "cli/output.h"
#include "cli/results.h"

static bool changes_states(const invocation *cli) {
    return has_option(cli, OPTION_TRIM) || has_option(cli, OPTION_DETERMINIZE) ||
           has_option(cli, OPTION_REDUCE);
}

/* With --json, a line is an object. */
static void emit_line(invocation *cli, const rc_expression *expression) {
    rc_text *const text = write_expression(cli, expression);
    if (has_option(cli, OPTION_JSON)) {
        emit_json(cli, json_pack("{s:I, s:s%}", "line", (json_int_t)expression->line, "expression",
                                 text->bytes, text->length));
    } else {
        emit_bytes(cli, text->bytes, text->length);
        emit_bytes(cli, "\n", 1);
    }
    rc_free(text);
}

static void convert_expressions(invocation *cli, rc_reader *reader) {
    const rc_level level = get_number_option(cli, OPTION_LEVEL, RC_LEVEL_F);
    for (const rc_expression *expression; (expression = read_next_expression(reader));) {
        rc_expression *projection = nullptr;
        if (level != RC_LEVEL_F) {
            check_status(rc_expression_project(cli->context, expression, level, &projection));
        }
        emit_line(cli, projection ? projection : expression);
        rc_free(projection);
    }
}

static void emit_converted_language(invocation *cli, rc_language *language) {
    if (is_drawn(language, get_output_format(cli)) && rc_language_get_sample(language) &&
        !changes_states(cli)) {
        emit_language(cli, language);
        return;
    }
    const rc_level level = get_automaton_level(cli, language);
    /* A projection to p-structures is an automaton, unless the output format is one of grammars. */
    const bool keeps_form = level == rc_language_get_level(language) || level == RC_LEVEL_STRING ||
                            FORMAT_BIT(get_output_format(cli)) & GRAMMAR_FORMATS;
    const rc_conversion conversion = {
        .form = keeps_form ? RC_FORM_UNCHANGED : RC_FORM_AUTOMATON,
        .level = level,
        .trim = has_option(cli, OPTION_TRIM),
        .reduce = has_option(cli, OPTION_REDUCE),
        .determinize = has_option(cli, OPTION_DETERMINIZE),
    };
    rc_language *const result = convert_language(cli, language, conversion).language;
    if (!keeps_form || changes_states(cli)) {
        print_automaton_losses(cli, language);
    }
    emit_language(cli, result);
}

static rc_read_mode choose_read_mode(const invocation *cli, rc_format format) {
    if (format == RC_FORMAT_CG || format == RC_FORMAT_LEX) {
        return RC_READ_LEXICON;
    }
    const bool writes_expressions = !format || FORMAT_BIT(format) & EXPRESSION_FORMATS;
    return writes_expressions && !changes_states(cli) ? RC_READ_STREAM : RC_READ_LANGUAGE;
}

static bool requests_structures_of_text(const invocation *cli) {
    return get_operand_format(cli, 0) == RC_FORMAT_TXT &&
           get_number_option(cli, OPTION_LEVEL, RC_LEVEL_STRING) != RC_LEVEL_STRING;
}

static exit_status run_convert(invocation *cli) {
    const rc_input input = get_expression_input(cli, 0);
    const rc_format format = get_output_format(cli);
    rc_contents contents = {};
    check_status(rc_contents_read(cli->context, &input, choose_read_mode(cli, format), &contents));
    check_format_options(cli);
    if (contents.reader) {
        convert_expressions(cli, contents.reader);
    } else {
        emit_converted_language(cli, contents.language);
    }
    return EXIT_YES;
}

const command convert_command = {
    .name = "convert",
    .operands = "A",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "The same language or expressions in another format",
    .example = "english.cg --to timbuk",
    .options = OPTION_LIST(OPTION_LEVEL, OPTION_TRIM, OPTION_DETERMINIZE, OPTION_REDUCE),
    .restrictions = RESTRICTIONS({OPTION_LIST(OPTION_LEVEL), .holds = requests_structures_of_text,
                                  "as f or p on plain text, which has no structures"}),
    .formats = LANGUAGE_OR_SAMPLE_FORMATS,
    .run = run_convert,
};
