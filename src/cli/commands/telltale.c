/* `telltale`: a finite sample whose LA is the language of the operand. */
#include "cli/class.h"
#include "cli/enumeration.h"
#include "cli/output.h"
#include "cli/target.h"

static exit_status run_telltale(invocation *cli) {
    rc_class grammars;
    const rc_target *const target = read_target_operand(cli, &grammars);
    if (!target) {
        return EXIT_NO;
    }
    rc_sample *telltale = nullptr;
    check_status(
        rc_find_telltale(cli->context, target, get_option(cli, OPTION_SEED)->number, &telltale));

    for (size_t index = 0; index < telltale->count; index++) {
        if (loses_brackets(&telltale->examples[index], get_output_format(cli))) {
            exit_with_error(
                "the txt format has no brackets, and without them the sample is no telltale; use "
                "--to sample");
        }
    }
    size_t word_count = 0;
    for (size_t index = 0; index < telltale->count; index++) {
        emit_member(cli, &telltale->examples[index]);
        word_count += rc_expression_count_words(&telltale->examples[index]);
    }
    print_note("LA of this sample equals the language; examples: %zu, words: %zu", telltale->count,
               word_count);
    return EXIT_YES;
}

const command telltale_command = {
    .name = "telltale",
    .operands = "A",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "A small sample whose LA is A's language",
    .example = "montague.cg -k 1",
    .options = OPTION_LIST(OPTION_K, OPTION_BOUND, OPTION_BOUNDS, OPTION_MAX_ORDER, OPTION_KNOWN,
                           OPTION_LEVEL, OPTION_SEED),
    .formats = EXPRESSION_FORMATS,
    .run = run_telltale,
};
