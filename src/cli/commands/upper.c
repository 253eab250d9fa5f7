/* `upper`: the members of UA up to a length, as a language. */
#include "cli/class.h"
#include "cli/results.h"

static exit_status run_upper(invocation *cli) {
    if (!has_option(cli, OPTION_MAX_WORDS)) {
        exit_with_error("upper needs --max-words N, the greatest length");
    }
    const version_space hypotheses = open_version_space(cli);
    if (!hypotheses.space) {
        return EXIT_NO;
    }
    rc_language *upper = nullptr;
    check_status(
        rc_compute_upper_approximation(cli->context, hypotheses.space, hypotheses.first_hypothesis,
                                       get_number_option(cli, OPTION_LEVEL, hypotheses.level),
                                       get_number_option(cli, OPTION_MAX_WORDS, 0), &upper));
    emit_language(cli, upper);
    return EXIT_YES;
}

const command upper_command = {
    .name = "upper",
    .operands = "SAMPLE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "The upper approximation UA up to a length: what some hypothesis generates",
    .example = "kazimierz.sample -k 1 --bound teaches=2 --max-words 3",
    .options =
        OPTION_LIST(CLASS_OPTIONS, RULE_OPTIONS, OPTION_LEVEL, OPTION_MAX_WORDS, OPTION_SEED),
    .restrictions = RESTRICTIONS(RULES_SEED_RESTRICTION),
    .formats = LANGUAGE_FORMATS,
    .run = run_upper,
};
