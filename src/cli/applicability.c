/* Evaluates the restrictions that the commands declare, and those common to all commands. */
#include "cli/applicability.h"

#include "cli/class.h"
#include "cli/help.h"
#include "cli/output.h"

#include <stdlib.h>

static bool is_categorial(const invocation *cli) {
    return !is_rule_mode(cli);
}

static bool lacks_contexts(const invocation *cli) {
    return !is_context_sensitive(cli);
}

/* In other commands, txt is a notation for the expressions inside the JSON. */
static bool writes_table(const invocation *cli) {
    return cli->command->formats & FORMAT_BIT(RC_FORMAT_TSV) &&
           FORMAT_BIT(get_output_format(cli)) & TEXT_FORMATS;
}

static const restriction *const COMMON_RESTRICTIONS = RESTRICTIONS(
    {OPTION_LIST(OPTION_MAX_CONTEXT), .holds = lacks_contexts, "without --family csg"},
    {OPTION_LIST(OPTION_RULES), .holds = is_categorial, "without --family cfg or --family csg"},
    {OPTION_LIST(CLASS_OPTIONS, OPTION_METHOD, OPTION_TRACE, OPTION_ONLINE), .holds = is_rule_mode,
     "with --family cfg or csg: it is for categorial grammars, and these take --rules N"},
    {OPTION_LIST(OPTION_TO), .with = OPTION_JSON, .holds = writes_table,
     "with --json, which replaces text and tsv"});

void refuse_option(const invocation *cli, option_id id, const char *cause) {
    if (cli->options[id].given) {
        exit_with_error("%s does not apply to %s %s", get_option_name(id), cli->command->name,
                        cause);
    }
}

void check_option_names(const invocation *cli) {
    const char *const name = cli->command->name;
    for (option_id id = END_OF_OPTIONS + 1; id < OPTION_LIMIT; id++) {
        if (has_option(cli, id) && !command_has_option(cli->command, id)) {
            exit_with_error("%s has no option %s; `roughcat %s --help` lists its options", name,
                            get_option_name(id), name);
        }
        if (cli->options[id].texts.count > 1 && OPTION_SPECS[id].kind <= VALUE_OUTPUT &&
            id != OPTION_BOUND && id != OPTION_BOUNDS) {
            exit_with_error("%s takes one %s, and is given %u times", get_option_name(id),
                            OPTION_SPECS[id].placeholder, cli->options[id].texts.count);
        }
    }
}

static void apply_restrictions(const invocation *cli, const restriction *entry) {
    for (; entry && entry->options; entry++) {
        if ((entry->with && !has_option(cli, entry->with)) || has_option(cli, entry->without) ||
            (entry->holds && !entry->holds(cli))) {
            continue;
        }
        const char *const cause =
            entry->cause
                ? entry->cause
                : format_string(entry->with ? "with %s" : "without %s",
                                get_option_name(entry->with ? entry->with : entry->without));
        for (const option_id *id = entry->options; *id; id++) {
            refuse_option(cli, *id, cause);
        }
    }
}

void check_restrictions(const invocation *cli) {
    apply_restrictions(cli, COMMON_RESTRICTIONS);
    apply_restrictions(cli, cli->command->restrictions);
}

void reset_option_audit(const invocation *cli) {
    for (option_id id = END_OF_OPTIONS + 1; id < OPTION_LIMIT; id++) {
        cli->options[id].is_read = false;
    }
}

void report_option_audit(const invocation *cli) {
    for (option_id id = END_OF_OPTIONS + 1; id < OPTION_LIMIT; id++) {
        if (cli->options[id].given && !cli->options[id].is_read &&
            getenv("ROUGHCAT_AUDIT_OPTIONS")) {
            print_note("unused option: %s", get_option_name(id));
        }
    }
}
