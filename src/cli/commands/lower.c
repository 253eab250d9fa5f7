/* `lower`: LA on standard output, or nothing if the budget ends. --inner and --outer receive the
 * proved bounds in either case. */
#include "cli/class.h"
#include "cli/conflicts.h"
#include "cli/destination.h"
#include "cli/input.h"
#include "cli/limits.h"
#include "cli/results.h"
#include "cli/typed.h"

#include <stdlib.h>

static rc_level read_level(const invocation *cli, const rc_sample *sample) {
    /* Typed sentences are strings, but their types determine structures. */
    const rc_level sample_level = is_typed_mode(cli) ? RC_LEVEL_F : rc_sample_get_level(sample);
    const rc_level default_level =
        sample_level == RC_LEVEL_F && is_rule_mode(cli) ? RC_LEVEL_P : sample_level;
    const rc_level level = (rc_level)get_number_option(cli, OPTION_LEVEL, default_level);
    if (level == RC_LEVEL_STRING) {
        exit_with_error(
            "LA of strings need not be context-free, so it may have no grammar to print; "
            "`classify` decides whether a string is in it, `boundary` counts it by length, and "
            "--level p gives the p-structures that all hypotheses share");
    }
    return level;
}

static void parse_shard(const char *text, rc_lower_options *options) {
    const char *const slash = text + strspn(text, "0123456789");
    const bool is_valid = *slash == '/' && !slash[1 + strspn(slash + 1, "0123456789")];
    const unsigned long long number = is_valid ? strtoull(text, nullptr, 10) : 0;
    const unsigned long long count = is_valid ? strtoull(slash + 1, nullptr, 10) : 0;
    if (!number || number > count || count > INT32_MAX) {
        exit_with_error("--shard takes I/N with I from 1 to N, such as 2/8, not '%s'", text);
    }
    options->shard = (uint32_t)number - 1;
    options->shards = (uint32_t)count;
}

/* The file of --inner or --outer, or nullptr. */
static destination *open_bound_file(const invocation *cli, option_id option) {
    const rc_format format = rc_format_of_path(get_option(cli, option)->text);
    if (format && !(FORMAT_BIT(format) & LANGUAGE_FORMATS)) {
        exit_with_error("--%s writes %s, not %s", OPTION_SPECS[option].name,
                        list_formats(LANGUAGE_FORMATS), rc_format_get_name(format));
    }
    return has_option(cli, option) ? destination_open(get_option(cli, option)->text) : nullptr;
}

static rc_language *build_result(const invocation *cli, const rc_automaton *automaton,
                                 rc_format format) {
    if (is_rule_mode(cli) && (!format || format == RC_FORMAT_CFG)) {
        return convert_automaton(cli, automaton, RC_FORM_CONTEXT_FREE);
    }
    return convert_automaton(cli, automaton,
                             FORMAT_BIT(format) & AUTOMATON_FORMATS ? RC_FORM_UNCHANGED
                                                                    : RC_FORM_CATEGORIAL);
}

/* A bound without a grammar is written as Timbuk, which is recognised under any file name. */
static void write_bound(const invocation *cli, destination *file, option_id option,
                        const rc_automaton *bound) {
    if (!file) {
        return;
    }
    const char *const path = get_option(cli, option)->text;
    rc_format format = rc_format_of_path(path);
    rc_language *const language = build_result(cli, bound, format);
    if ((format == RC_FORMAT_CG || format == RC_FORMAT_LEX) && !rc_language_get_grammar(language)) {
        print_note(
            "%s holds a Timbuk automaton, since this bound has no categorial grammar of a usable "
            "size",
            path);
        format = RC_FORMAT_TIMBUK;
    }
    const rc_text *const text = format_language(cli, language, format);
    destination_write(file, text->bytes, text->length);
    destination_commit(file);
}

static void print_summary(const invocation *cli, rc_lower *lower, uint32_t max_words) {
    const rc_lower_summary summary = rc_lower_summarize(lower);
    const char *shortest = "";
    if (summary.shortest) { /* the result is complete, so a failure here only omits the example */
        (void)TRY(shortest = format_string("; the shortest new one is %s",
                                           abbreviate_expression(cli, summary.shortest)));
    }
    const char *const scope =
        max_words ? format_string(" of at most %u word%s", max_words, max_words == 1 ? "" : "s")
                  : "";
    if (summary.infinite) {
        print_note("LA adds infinitely many structures to the sample%s", shortest);
    } else if (summary.count && strcmp(summary.count, "0") == 0) {
        print_note("LA adds no structure%s to the sample", scope);
    } else if (summary.count) {
        print_note("LA adds %s structure%s%s to the sample%s", summary.count,
                   strcmp(summary.count, "1") == 0 ? "" : "s", scope, shortest);
    } else if (*shortest) {
        print_note("LA adds finitely many structures%s to the sample%s", scope, shortest);
    }
}

static exit_status run_lower(invocation *cli) {
    rc_lower_options options = {.max_words = get_number_option(cli, OPTION_MAX_WORDS, 0),
                                .seed = get_option(cli, OPTION_SEED)->number};
    if (has_option(cli, OPTION_SHARD)) {
        parse_shard(get_option(cli, OPTION_SHARD)->text, &options);
    }
    if (is_context_sensitive(cli)) {
        exit_with_error(
            "`lower` needs tree automata, and context-sensitive grammars have none; "
            "`classify` decides whether an expression is in LA, and `boundary` counts it");
    }
    rc_class grammars;
    const rc_sample *const sample = read_sample_and_class(cli, &grammars);
    options.level = read_level(cli, sample);
    /* Opened before the search, so that an invalid path fails at once. */
    destination *const inner_file = open_bound_file(cli, OPTION_INNER);
    destination *const outer_file = open_bound_file(cli, OPTION_OUTER);
    rc_lower *lower = nullptr;
    check_status(rc_compute_lower_approximation(cli->context, sample, &grammars, options, &lower));
    if (lower->learned && !report_learned(cli, sample, &grammars, lower->learned)) {
        return EXIT_NO;
    }
    if (lower->stopped) {
        print_note("roughcat: %s before LA was known; %s", rc_context_error(cli->context)->message,
                   inner_file || outer_file
                       ? "writing the bounds that are proved"
                       : "--inner FILE and --outer FILE keep the bounds that are proved");
    }
    if (inner_file || outer_file) {
        extend_limits(cli);
        rc_proved_bounds bounds = {};
        check_status(rc_lower_get_bounds(lower, &bounds));
        write_bound(cli, inner_file, OPTION_INNER, bounds.inner);
        write_bound(cli, outer_file, OPTION_OUTER, bounds.outer);
    }
    if (lower->stopped) {
        return EXIT_UNKNOWN;
    }
    emit_language(cli, build_result(cli, lower->automaton, get_output_format(cli)));
    if (!options.shards) {
        print_summary(cli, lower, options.max_words);
    }
    return EXIT_YES;
}

const command lower_command = {
    .name = "lower",
    .operands = "SAMPLE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "The lower approximation LA: what every hypothesis generates",
    .example = "kazimierz.sample -k 1 --bound teaches=2",
    .options = OPTION_LIST(CLASS_OPTIONS, OPTION_FAMILY, OPTION_RULES, OPTION_LEVEL,
                           OPTION_MAX_WORDS, OPTION_INNER, OPTION_OUTER, OPTION_SHARD, OPTION_SEED),
    .restrictions = RESTRICTIONS(RULES_SEED_RESTRICTION),
    .formats = LANGUAGE_FORMATS,
    .run = run_lower,
};
