/* The commands that compute a language: meet, join, diff, complement and minimize. */
#include "cli/enumeration.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/results.h"

static exit_status run_operation(invocation *cli, rc_operation operation) {
    rc_language **const operands = read_language_operands(cli);
    const rc_format format = get_output_format(cli);
    const rc_calculation calculation = {
        .operation = operation,
        .operands = operands,
        .count = (size_t)cli->operand_count,
        .level = get_common_level(cli, operands, cli->operand_count),
        .as_automaton = FORMAT_BIT(format) & AUTOMATON_FORMATS,
    };
    rc_language *result = nullptr;
    check_status(rc_language_calculate(cli->context, &calculation, &result));
    const rc_sample *const sample = rc_language_get_sample(result);
    if (sample && (!format || FORMAT_BIT(format) & EXPRESSION_FORMATS)) {
        for (size_t index = 0; index < sample->count; index++) {
            emit_member(cli, &sample->examples[index]);
        }
        return EXIT_YES;
    }
    emit_language(cli, result);
    bool expects_grammar = !format;
    for (size_t index = 0; index < calculation.count; index++) {
        expects_grammar &= rc_language_get_grammar(operands[index]) != nullptr;
    }
    if (expects_grammar && !rc_language_get_grammar(result)) {
        print_note("The result is written as an automaton; --to cg says why not as a grammar.");
    }
    return EXIT_YES;
}

static exit_status run_meet(invocation *cli) {
    return run_operation(cli, RC_MEET);
}

const command meet_command = {
    .name = "meet",
    .operands = "A B ...",
    .min_operands = 1,
    .max_operands = UNLIMITED_OPERANDS,
    .summary = "The members that all the languages have",
    .example = "first.cg second.cg -o both.cg",
    .options = OPTION_LIST(OPTION_LEVEL),
    .formats = LANGUAGE_OR_SAMPLE_FORMATS,
    .run = run_meet,
};

static exit_status run_join(invocation *cli) {
    return run_operation(cli, RC_JOIN);
}

const command join_command = {
    .name = "join",
    .operands = "A B ...",
    .min_operands = 1,
    .max_operands = UNLIMITED_OPERANDS,
    .summary = "The members that any of the languages has",
    .example = "first.cg second.cg --level p",
    .options = OPTION_LIST(OPTION_LEVEL),
    .formats = LANGUAGE_OR_SAMPLE_FORMATS,
    .run = run_join,
};

static exit_status run_diff(invocation *cli) {
    return run_operation(cli, RC_DIFF);
}

const command diff_command = {
    .name = "diff",
    .operands = "A B",
    .min_operands = 2,
    .max_operands = 2,
    .summary = "The members of A that B lacks",
    .example = "new.cg old.cg -o gained.cg",
    .options = OPTION_LIST(OPTION_LEVEL),
    .formats = LANGUAGE_OR_SAMPLE_FORMATS,
    .run = run_diff,
};

static exit_status run_complement(invocation *cli) {
    return run_operation(cli, RC_COMPLEMENT);
}

const command complement_command = {
    .name = "complement",
    .operands = "A",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "The trees over A's alphabet that A lacks",
    .example = "english.cg -o rest.timbuk",
    .options = OPTION_LIST(OPTION_LEVEL),
    .formats = LANGUAGE_FORMATS,
    .run = run_complement,
};

static exit_status run_minimize(invocation *cli) {
    return run_operation(cli, has_option(cli, OPTION_REDUCE) ? RC_REDUCE : RC_MINIMIZE);
}

const command minimize_command = {
    .name = "minimize",
    .operands = "A",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "The canonical form: equal languages give equal files",
    .example = "english.cg --to timbuk",
    .options = OPTION_LIST(OPTION_LEVEL, OPTION_REDUCE),
    .formats = LANGUAGE_FORMATS,
    .run = run_minimize,
};
