/* The count command. Each count is printed as soon as it is known, and those beyond the budget as
 * `unknown`. */
#include "cli/enumeration.h"
#include "cli/limits.h"
#include "cli/output.h"

#include <stdlib.h>

/* Bounds the output that follows the end of the budget when --max-words is huge. */
constexpr int MAX_UNKNOWN_LINES = 1000;

/* The count is a string in JSON too, since it can have any number of digits. */
static void emit_count(invocation *cli, uint32_t words, const char *digits) {
    if (has_option(cli, OPTION_JSON)) {
        emit_json(cli, json_pack("{s:I, s:s?}", "words", (json_int_t)words, "count", digits));
    } else {
        emit_format(cli, "%u\t%s\n", words, digits ? digits : "unknown");
    }
}

static exit_status run_count(invocation *cli) {
    rc_context *const context = cli->context;
    uint32_t max_words = 0;
    rc_enumeration *const enumeration = open_enumeration(cli, &max_words);
    mpz_t count;
    mpz_init(count);
    uint32_t counted_length = 0;
    for (; counted_length < max_words; counted_length++) {
        const rc_status status = rc_enumeration_count(enumeration, counted_length + 1, count);
        if (rc_budget_ended(status) || status == RC_TOO_LARGE) {
            print_note("No count for %u words: %s.", counted_length + 1,
                       rc_context_error(context)->message);
            break;
        }
        check_status(status);
        char *const digits = mpz_get_str(nullptr, 10, count);
        emit_count(cli, counted_length + 1, digits);
        free(digits);
        flush_output(cli);
    }
    mpz_clear(count);
    extend_limits(cli);
    for (uint32_t length = counted_length;
         length < max_words && length - counted_length < MAX_UNKNOWN_LINES; length++) {
        emit_count(cli, length + 1, nullptr);
    }
    return counted_length == max_words ? EXIT_YES : EXIT_UNKNOWN;
}

const command count_command = {
    .name = "count",
    .operands = "A",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "How many distinct members there are of each length",
    .example = "english.cg --max-words 20",
    .options = OPTION_LIST(OPTION_MAX_WORDS, OPTION_LEVEL),
    .formats = TEXT_FORMATS,
    .run = run_count,
};
