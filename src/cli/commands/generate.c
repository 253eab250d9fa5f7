/* The generate command. Members are printed as they are produced, so memory does not grow with
 * their number. */
#include "cli/enumeration.h"
#include "cli/output.h"

#include <inttypes.h>

static uint64_t get_member_limit(const invocation *cli) {
    const uint32_t sample_size = get_number_option(cli, OPTION_RANDOM, RC_NONE);
    const uint32_t max_count = get_number_option(cli, OPTION_MAX, RC_NONE);
    const uint32_t limit = sample_size < max_count ? sample_size : max_count;
    return limit == RC_NONE ? UINT64_MAX : limit;
}

static exit_status run_generate(invocation *cli) {
    uint32_t max_words = 0;
    rc_enumeration *const enumeration = open_enumeration(cli, &max_words);
    const bool is_random = has_option(cli, OPTION_RANDOM);
    uint64_t seed = get_option(cli, OPTION_SEED)->number;
    for (uint64_t emitted_count = 0; emitted_count < get_member_limit(cli); emitted_count++) {
        const rc_expression *member = nullptr;
        if (!is_random && rc_enumeration_is_length_done(enumeration)) {
            flush_output(cli);
        }
        const rc_status status = is_random ? rc_enumeration_sample(enumeration, &seed, &member)
                                           : rc_enumeration_next(enumeration, &member);
        if (status == RC_TOO_LARGE) {
            print_note("Stopped after %" PRIu64 " members: %s.", emitted_count,
                       rc_context_error(cli->context)->message);
            discard_output(cli);
            return EXIT_UNKNOWN;
        }
        check_status(status);
        if (!member && is_random) {
            print_note("There is nothing to draw: no member has %u words or fewer.", max_words);
            return EXIT_NO;
        }
        if (!member) {
            break;
        }
        emit_member(cli, member);
    }
    return EXIT_YES;
}

const command generate_command = {
    .name = "generate",
    .operands = "A",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Every member, shortest first, or a uniform random sample",
    .example = "english.cg --max-words 8 --random 100 --seed 1",
    .options = OPTION_LIST(OPTION_MAX_WORDS, OPTION_LEVEL, OPTION_RANDOM, OPTION_MAX, OPTION_SEED),
    .restrictions = RESTRICTIONS({OPTION_LIST(OPTION_SEED), .without = OPTION_RANDOM}),
    .formats = EXPRESSION_FORMATS,
    .run = run_generate,
};
