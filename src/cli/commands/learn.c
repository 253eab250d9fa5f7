/* `learn`: selects the mode, and declares the options that do not apply to each mode. */
#include "cli/class.h"
#include "cli/destination.h"
#include "cli/learn_modes.h"
#include "cli/typed.h"

static bool lists_hypotheses(const invocation *cli) {
    return has_option(cli, OPTION_ALL) || has_option(cli, OPTION_MINIMAL) ||
           has_option(cli, OPTION_COUNT);
}

static bool uses_enumeration(const invocation *cli) {
    return get_number_option(cli, OPTION_METHOD, METHOD_SEARCH) >= METHOD_FIRST_ENUMERATING;
}

static bool is_optimal_mode(const invocation *cli) {
    return get_number_option(cli, OPTION_METHOD, METHOD_SEARCH) == METHOD_OPTIMAL;
}

static bool is_not_optimal(const invocation *cli) {
    return !is_optimal_mode(cli);
}

static bool has_fixed_bound(const invocation *cli) {
    return has_option(cli, OPTION_K) || has_option(cli, OPTION_RULES);
}

static bool shows_one_result(const invocation *cli) {
    return !has_option(cli, OPTION_ALL) && !has_option(cli, OPTION_ONLINE) &&
           !(has_option(cli, OPTION_TRACE) && is_typed_mode(cli));
}

static bool has_unusable_directory(const invocation *cli) {
    return names_directory(get_option(cli, OPTION_OUTPUT)->text) &&
           (has_option(cli, OPTION_COUNT) || !lists_hypotheses(cli));
}

#define LISTING_OPTIONS OPTION_ALL, OPTION_MINIMAL, OPTION_COUNT

static exit_status run_learn(invocation *cli) {
    const bool counts = has_option(cli, OPTION_COUNT);
    require_output_format(cli, counts ? TEXT_FORMATS : LANGUAGE_FORMATS,
                          counts ? "--count" : "learn");
    if (has_option(cli, OPTION_ONLINE)) {
        return learn_online(cli);
    }
    if (is_optimal_mode(cli)) {
        return learn_optimal(cli);
    }
    if (has_option(cli, OPTION_GENERAL_FORM)) {
        return learn_general_form(cli);
    }
    return lists_hypotheses(cli) ? learn_many(cli) : learn_one(cli);
}

const command learn_command = {
    .name = "learn",
    .operands = "SAMPLE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "A grammar that generates the positive examples and no negative one",
    .example = "kazimierz.sample -k 1 --bound teaches=2",
    .options =
        OPTION_LIST(CLASS_OPTIONS, RULE_OPTIONS, OPTION_EFFORT, OPTION_GENERAL_FORM, OPTION_MINIMAL,
                    OPTION_LEVEL, OPTION_ALL, OPTION_COUNT, OPTION_MAX, OPTION_TRACE, OPTION_METHOD,
                    OPTION_MIN_EVIDENCE, OPTION_ONLINE, OPTION_SEED),
    // clang-format off
    .restrictions = RESTRICTIONS(
        {OPTION_LIST(LISTING_OPTIONS, OPTION_GENERAL_FORM, OPTION_TRACE, OPTION_METHOD, OPTION_SEED),
         .with = OPTION_ONLINE},
        {OPTION_LIST(LISTING_OPTIONS, OPTION_GENERAL_FORM, OPTION_TRACE, OPTION_EFFORT, OPTION_SEED),
         .holds = uses_enumeration, "with a --method that enumerates grammars"},
        {OPTION_LIST(CLASS_OPTIONS, LISTING_OPTIONS, OPTION_GENERAL_FORM, OPTION_TRACE,
                     OPTION_EFFORT, OPTION_SEED),
         .holds = is_optimal_mode, "with --method optimal"},
        {OPTION_LIST(CLASS_OPTIONS, LISTING_OPTIONS, OPTION_RULES, OPTION_TRACE, OPTION_METHOD,
                     OPTION_EFFORT, OPTION_SEED),
         .with = OPTION_GENERAL_FORM},
        RULES_SEED_RESTRICTION,
        {OPTION_LIST(OPTION_MIN_EVIDENCE), .holds = is_not_optimal, "without --method optimal"},
        {OPTION_LIST(OPTION_EFFORT), .without = OPTION_ONLINE, .holds = has_fixed_bound,
         "with -k or --rules: it limits the search for their least value"},
        {OPTION_LIST(OPTION_EFFORT), .holds = lists_hypotheses, "with --all, --minimal or --count"},
        {OPTION_LIST(OPTION_LEVEL), .without = OPTION_MINIMAL},
        {OPTION_LIST(OPTION_MAX), .with = OPTION_COUNT},
        {OPTION_LIST(OPTION_MAX), .holds = shows_one_result,
         "without --all, --online or the --trace of typed sentences"},
        {OPTION_LIST(OPTION_OUTPUT), .holds = has_unusable_directory,
         "as a directory, which is for the grammars of --all or --minimal"}),
    // clang-format on
    .formats = LANGUAGE_FORMATS | TEXT_FORMATS,
    .writes_directory = true,
    .run = run_learn,
};
