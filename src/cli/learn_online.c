/* `learn --online`: feeds the examples to the online learner, and reports each new hypothesis. */
#include "cli/class.h"
#include "cli/conflicts.h"
#include "cli/input.h"
#include "cli/learn_modes.h"
#include "cli/limits.h"
#include "cli/results.h"
#include "cli/typed.h"

#include <unistd.h>

constexpr int DEFAULT_MAX_PRINTED_ENTRIES = 20;

typedef struct online_run {
    invocation *cli;
    rc_class grammars;
    rc_online *learner;
    rc_online_update update; /* for the latest example */
    size_t example_count;
    size_t change_count;
    bool has_positive;
    bool has_bounded_word;
} online_run;

static const rc_grammar *get_hypothesis(const online_run *run) {
    const rc_grammar *grammar = nullptr;
    check_status(rc_online_get_grammar(run->learner, &grammar));
    return grammar;
}

static void report_change(const online_run *run, const rc_expression *example,
                          uint32_t previous_k) {
    invocation *const cli = run->cli;
    const rc_online_update *const update = &run->update;
    const rc_text *const text =
        update->entries <= get_number_option(cli, OPTION_MAX, DEFAULT_MAX_PRINTED_ENTRIES)
            ? format_lexicon(cli, get_hypothesis(run))
            : nullptr;
    if (has_option(cli, OPTION_JSON)) {
        emit_json(cli,
                  json_pack("{s:I, s:I, s:o, s:I, s:I, s:b, s:s?}", "change",
                            (json_int_t)run->change_count, "line", (json_int_t)example->line,
                            "expression", expression_to_json(cli, example), "k",
                            (json_int_t)update->k, "entries", (json_int_t)update->entries,
                            "minimal", update->minimal, "grammar", text ? text->bytes : nullptr));
        flush_output(cli);
    } else {
        print_note("change %zu at %s", run->change_count, format_example(cli, example));
        if (update->k > previous_k) {
            print_note("  k rises to %u", update->k);
        }
        if (!update->minimal) {
            print_note("  its language is not proved minimal");
        }
        for (const char *line = text ? text->bytes : ""; *line; line += strcspn(line, "\n") + 1) {
            print_note("    %.*s", (int)strcspn(line, "\n"), line);
        }
    }
    rc_free(text);
}

/* Returns nullptr at the end. On a terminal, it reports an invalid line and reads the next. */
static const rc_expression *read_example(const invocation *cli, rc_reader *reader) {
    const rc_expression *example = nullptr;
    rc_status status = rc_reader_next(reader, &example);
    while (status == RC_BAD_INPUT && strcmp(cli->operands[0], "-") == 0 && isatty(STDIN_FILENO)) {
        print_error_note(rc_context_error(cli->context));
        status = rc_reader_next(reader, &example);
    }
    check_status(status);
    return example;
}

/* Reads to the end of the first operand, or to an example that causes a conflict. */
static void add_examples(online_run *run) {
    const rc_symbol symbol_limit = rc_count_symbols(run->cli->context);
    bool *const is_bounded = ALLOCATE(bool, symbol_limit);
    for (size_t index = 0; index < run->grammars.bound_count; index++) {
        is_bounded[run->grammars.bounds[index].word] = true;
    }
    rc_reader *const reader = open_operand(run->cli, 0);
    for (const rc_expression *example; (example = read_example(run->cli, reader));) {
        const uint32_t previous_k = run->update.k;
        check_status(rc_online_add(run->learner, example, &run->update));
        if (run->update.conflict) {
            return;
        }
        for (uint32_t index = 0; run->grammars.bound_count && index < example->length; index++) {
            const rc_symbol symbol = example->nodes[index].symbol;
            run->has_bounded_word |= symbol < symbol_limit && is_bounded[symbol];
        }
        run->example_count++;
        run->has_positive |= !example->negative;
        if (run->update.changed) {
            run->change_count++;
            report_change(run, example, previous_k);
        }
    }
}

exit_status learn_online(invocation *cli) {
    online_run run = {cli, read_unchecked_class(cli),
                      .update.k = get_number_option(cli, OPTION_K, 1)};
    check_status(rc_online_new(cli->context, &run.grammars,
                               get_number_option(cli, OPTION_EFFORT, 0), &run.learner));
    const rc_status status = TRY(add_examples(&run));
    if (run.update.conflict) {
        report_conflict(cli, run.update.examples, &run.grammars, run.update.conflict);
        return EXIT_NO;
    }
    check_status(rc_budget_ended(status) && run.has_positive ? RC_OK : status);
    require_positive_example(cli, run.has_positive);
    if (status != RC_OK) {
        print_error_note(rc_context_error(cli->context));
        extend_limits(cli);
    } else if (has_option(cli, OPTION_BOUNDS) && run.grammars.bound_count &&
               !run.has_bounded_word) {
        reject_unused_bounds(cli, get_option(cli, OPTION_BOUNDS)->text);
    }
    print_note("examples: %zu; changes of mind: %zu", run.example_count, run.change_count);
    emit_grammar(cli, run.example_count ? get_hypothesis(&run) : run.grammars.known);
    return status == RC_OK ? EXIT_YES : EXIT_UNKNOWN;
}
