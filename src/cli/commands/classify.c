/* `classify`: computes all verdicts first, and then the evidence of --why. If the budget ends
 * during the second step, the remaining verdicts are printed without evidence. */
#include "cli/class.h"
#include "cli/conflicts.h"
#include "cli/input.h"
#include "cli/limits.h"
#include "cli/results.h"

static const char *const REGION_NAMES[] = {
    [RC_REGION_UNKNOWN] = "unknown",
    [RC_CERTAIN] = "certain",
    [RC_POSSIBLE] = "possible",
    [RC_IMPOSSIBLE] = "impossible",
};

typedef struct classification {
    invocation *cli;
    const rc_sample *queries;
    rc_region *regions;
    bool has_conflict;
    size_t emitted_count;
} classification;

static void emit_hypothesis(invocation *cli, const char *title, const rc_text *text) {
    emit_format(cli, "  %s:\n", title);
    for (const char *line = text->bytes; *line;) {
        const size_t length = strcspn(line, "\n");
        emit_format(cli, "    %.*s\n", (int)length, line);
        line += length + (line[length] == '\n');
    }
}

static void emit_forcing_lines(invocation *cli, rc_region region, const rc_sample *lines) {
    const bool is_certain = region == RC_CERTAIN;
    if (!lines->count) {
        emit_format(cli, "  %s hypothesis generates it\n", is_certain ? "every" : "no");
        return;
    }
    emit_format(cli, "  %s by:\n", is_certain ? "forced" : "ruled out");
    for (size_t index = 0; index < lines->count; index++) {
        emit_format(cli, "    %s\n", format_example(cli, &lines->examples[index]));
    }
}

/* `evidence` may be nullptr. */
static void emit_verdict(void *user, size_t index, rc_region region, const rc_evidence *evidence) {
    classification *const state = user;
    invocation *const cli = state->cli;
    const rc_expression *const query = &state->queries->examples[index];
    const bool has_hypotheses = evidence && region == RC_POSSIBLE;
    const rc_text *const generating =
        has_hypotheses ? format_language(cli, evidence->generating, RC_FORMAT_UNKNOWN) : nullptr;
    const rc_text *const missing =
        has_hypotheses ? format_language(cli, evidence->missing, RC_FORMAT_UNKNOWN) : nullptr;
    if (has_option(cli, OPTION_JSON)) {
        json_t *const line =
            json_pack("{s:s, s:o, s:I}", "verdict", REGION_NAMES[region], "expression",
                      expression_to_json(cli, query), "line", (json_int_t)query->line);
        if (evidence) {
            json_object_update_new(line,
                                   json_pack("{s:s?, s:s?, s:o}", "generated_by",
                                             generating ? generating->bytes : nullptr, "missed_by",
                                             missing ? missing->bytes : nullptr, "examples",
                                             examples_to_json(cli, &evidence->lines)));
        }
        emit_json(cli, line);
    } else {
        emit_format(cli, "%s\t", REGION_NAMES[region]);
        emit_expression(cli, query);
    }
    state->emitted_count++;
    if (has_hypotheses && !has_option(cli, OPTION_JSON)) {
        emit_hypothesis(cli, "a hypothesis that generates it", generating);
        emit_hypothesis(cli, "one that does not", missing);
    } else if (evidence && !has_option(cli, OPTION_JSON)) {
        emit_forcing_lines(cli, region, &evidence->lines);
    }
    rc_free(generating);
    rc_free(missing);
}

/* All the steps during which the budget may end. */
static void compute_verdicts(classification *state) {
    rc_context *const context = state->cli->context;
    const rc_space *const space = open_version_space(state->cli).space;
    state->has_conflict = !space;
    if (space) {
        check_status(rc_classify(context, space, state->queries, state->regions));
    }
    if (space && has_option(state->cli, OPTION_WHY)) {
        check_status(rc_explain(context, space, state->queries, emit_verdict, state));
    }
}

static exit_status run_classify(invocation *cli) {
    const rc_sample *const queries = read_sample_operand(cli, 1);
    classification state = {cli, queries, .regions = ALLOCATE(rc_region, queries->count)};
    const rc_status status = TRY(compute_verdicts(&state));
    if (rc_budget_ended(status)) {
        print_note("roughcat: %s", rc_context_error(cli->context)->message);
    } else {
        check_status(status);
    }
    if (state.has_conflict && status == RC_OK) {
        return EXIT_NO;
    }
    extend_limits(cli);
    for (size_t index = state.emitted_count; index < queries->count; index++) {
        emit_verdict(&state, index, state.regions[index], nullptr);
    }
    return status == RC_OK ? EXIT_YES : EXIT_UNKNOWN;
}

const command classify_command = {
    .name = "classify",
    .operands = "SAMPLE QUERIES",
    .min_operands = 2,
    .max_operands = 2,
    .summary = "Whether expressions are certain, possible or impossible, given a sample",
    .example = "kazimierz.sample kazimierz.queries -k 1 --bound teaches=2 --why",
    .options = OPTION_LIST(CLASS_OPTIONS, RULE_OPTIONS, OPTION_WHY, OPTION_SEED),
    .restrictions = RESTRICTIONS(RULES_SEED_RESTRICTION,
                                 {OPTION_LIST(OPTION_WHY), .without = OPTION_JSON,
                                  .holds = writes_tsv, "in tsv, which has no rows for evidence"}),
    .formats = TEXT_FORMATS,
    .run = run_classify,
};
