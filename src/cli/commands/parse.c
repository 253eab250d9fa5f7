/* The parse command: the derivations, or their number, of one expression or of each line of a file.
 */
#include "cli/input.h"
#include "cli/parse_report.h"
#include "cli/pictures.h"
#include "cli/typed.h"

/* Derivations not yet drawn: those of one expression for text, and of all for other formats. */
typedef struct derivation_batch {
    memory_arena arena;
    ARRAY(rc_derivation) derivations;
    ARRAY(const char *) captions;
    ARRAY(const char *) logical_forms;
} derivation_batch;

typedef struct parse_job {
    invocation *cli;
    rc_parser *parser;
    const rc_meanings *meanings; /* or NULL */
    const char *path;            /* NULL if the expression is on the command line */
    rc_format format;
    derivation_batch pending;
    bool has_output;
    bool failed;
} parse_job;

static const char *format_caption(parse_job *job, const rc_expression *expression) {
    const rc_text *const text = format_expression(job->cli, expression);
    arena_adopt(&job->pending.arena, text);
    return text->bytes;
}

/* Appends the logical form of the last derivation to its caption. */
static void add_logical_form(parse_job *job) {
    derivation_batch *const pending = &job->pending;
    const char *const form =
        format_logical_form(job->cli, job->meanings, &LAST(pending->derivations), &pending->arena);
    PUSH_IN(&pending->arena, pending->logical_forms, form);
    const char *const caption = LAST(pending->captions);
    LAST(pending->captions) =
        caption ? arena_format(&pending->arena, "%s\n%s", caption, form) : form;
}

/* Adds up to --max derivations to the batch, and returns their number. */
static uint32_t collect_derivations(parse_job *job, const parsed_line *line) {
    derivation_batch *const pending = &job->pending;
    uint32_t count = 0;
    for (; count < get_number_option(job->cli, OPTION_MAX, 1); count++) {
        rc_derivation *derivation = nullptr;
        check_status(rc_forest_next(line->forest, &derivation));
        if (!derivation) {
            break;
        }
        arena_adopt(&pending->arena, derivation);
        PUSH_IN(&pending->arena, pending->derivations, *derivation);
        PUSH_IN(&pending->arena, pending->captions,
                job->path && count == 0 ? format_caption(job, line->expression) : nullptr);
        if (job->meanings) {
            add_logical_form(job);
        }
    }
    return count;
}

static void clear_batch(parse_job *job) {
    arena_clear(&job->pending.arena);
    job->pending = (derivation_batch){};
}

static void draw_batch(parse_job *job) {
    const derivation_batch *const pending = &job->pending;
    if (pending->derivations.count == 0) {
        return;
    }
    const rc_derivation_options options = {.captions = pending->captions.items};
    emit_string(job->cli, job->has_output ? "\n" : "");
    emit_derivations(job->cli, pending->derivations.items, pending->derivations.count, &options,
                     job->format);
    job->has_output = true;
    clear_batch(job);
}

static void report_derivations(parse_job *job, parsed_line *line) {
    const uint32_t count = collect_derivations(job, line);
    job->failed |= count == 0;
    if (has_option(job->cli, OPTION_JSON) && job->format == RC_FORMAT_TXT) {
        line->logical_forms = job->pending.logical_forms.items;
        emit_parse_json(line, nullptr, job->pending.derivations.items, count);
        clear_batch(job);
    } else if (count == 0) {
        explain_no_parse(line, job->path);
    } else if (job->format == RC_FORMAT_TXT) {
        draw_batch(job);
    }
}

static void parse_expression(parse_job *job, const rc_expression *expression) {
    memory_arena arena = {};
    parsed_line line = {job->cli, &arena, job->parser, .expression = expression};
    check_status(rc_parse(job->parser, expression, &line.forest));
    arena_adopt(&arena, line.forest);
    if (has_option(job->cli, OPTION_COUNT)) {
        emit_derivation_count(&line, job->path);
    } else {
        report_derivations(job, &line);
    }
    arena_clear(&arena);
}

static void parse_input(parse_job *job) {
    const rc_input input = get_expression_input(job->cli, 1);
    job->path = input.text ? nullptr : input.path;
    rc_reader *const reader = open_operand(job->cli, 1);
    const rc_expression *expression = read_next_expression(reader);
    if (!expression && input.text) {
        if (strchr(input.text, '#')) {
            exit_with_error(
                "the expression is only a comment; a word that starts with # goes in quotes");
        }
        parse_expression(job, &(rc_expression){});
    }
    for (; expression; expression = read_next_expression(reader)) {
        parse_expression(job, expression);
    }
    draw_batch(job);
}

static bool parses_types(const invocation *cli) {
    return cli->operand_count == 1 && !has_option(cli, OPTION_FILE) && is_typed_mode(cli);
}

static bool parses_expressions(const invocation *cli) {
    return !parses_types(cli);
}

static exit_status run_parse(invocation *cli) {
    parse_job job = {.cli = cli};
    job.format = get_output_format(cli) ? get_output_format(cli) : RC_FORMAT_TXT;
    const bool is_counting = has_option(cli, OPTION_COUNT);
    require_output_format(cli, is_counting ? TEXT_FORMATS : TREE_FORMATS,
                          is_counting ? "--count" : "parse");
    if (parses_types(cli)) {
        return show_type_parses(cli, has_option(cli, OPTION_TRACE), job.format);
    }
    if (has_option(cli, OPTION_FILE) == (cli->operand_count > 1)) {
        exit_with_error("parse takes either an expression or --file FILE");
    }
    job.meanings = read_meanings(cli);

    rc_language *const language = read_language_operand(cli, 0);
    const rc_level level = get_common_level(cli, &language, 1);
    check_status(rc_parser_new(cli->context, language, level, &job.parser));
    parse_input(&job);
    return job.failed ? EXIT_NO : EXIT_YES;
}

const command parse_command = {
    .name = "parse",
    .operands = "A EXPRESSION",
    .min_operands = 1,
    .max_operands = UNLIMITED_OPERANDS,
    .summary = "The derivations of a sentence, or their number",
    .example = "english.cg 'John teaches a logician' -o tree.svg",
    .options = OPTION_LIST(OPTION_LEVEL, OPTION_COUNT, OPTION_MAX, OPTION_FILE, OPTION_MEANINGS,
                           OPTION_TRACE),
    .restrictions = RESTRICTIONS(
        {OPTION_LIST(OPTION_MAX, OPTION_TRACE), .with = OPTION_COUNT},
        {OPTION_LIST(OPTION_LEVEL), .holds = parses_types, "on a typed sample"},
        {OPTION_LIST(OPTION_TRACE), .holds = parses_expressions,
         "with a language; it is for a typed sample alone, as in `parse s.typed --trace`"},
        {OPTION_LIST(OPTION_MEANINGS), .with = OPTION_COUNT, .holds = parses_expressions,
         "with --count, which prints no logical form"}),
    .formats = TREE_FORMATS | TEXT_FORMATS,
    .layout = OPERANDS_LANGUAGE_AND_TEXT,
    .run = run_parse,
};
