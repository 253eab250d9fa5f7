/* Prints the parses of a sample's semantic types, as in the paper's figures, or their numbers. */
#include "cli/input.h"
#include "cli/typed.h"

/* The figures that are not drawn yet. Text is drawn a sentence at a time, and any other format as
 * one document. */
typedef struct figure_batch {
    memory_arena arena; /* of the arrays, and of the parses that they point into */
    ARRAY(rc_derivation) derivations;
    ARRAY(const char *) captions;
    ARRAY(rc_underline) underlines;
    ARRAY(const char *) equations;
    ARRAY(const char *) logical_forms;
} figure_batch;

static void append_figure(const invocation *cli, const rc_meanings *meanings, figure_batch *batch,
                          const rc_type_figure *figure) {
    memory_arena *const arena = &batch->arena;
    for (uint32_t index = 0; index < figure->underline_count; index++) {
        PUSH_IN(arena, batch->underlines, figure->underlines[index]);
        LAST(batch->underlines).derivation = batch->derivations.count;
    }
    PUSH_IN(arena, batch->derivations, figure->derivation);
    PUSH_IN(arena, batch->equations, figure->equations);
    const char *caption = figure->equations;
    if (meanings) {
        const char *const form = format_logical_form(cli, meanings, &figure->derivation, arena);
        PUSH_IN(arena, batch->logical_forms, form);
        caption = arena_format(arena, "%s%s%s", caption, *caption ? "\n" : "", form);
    }
    PUSH_IN(arena, batch->captions, *caption ? caption : nullptr);
}

static void emit_batch(invocation *cli, const figure_batch *batch, rc_format format) {
    const rc_derivation_options options = {batch->captions.items, batch->underlines.items,
                                           batch->underlines.count};
    emit_derivations(cli, batch->derivations.items, batch->derivations.count, &options, format);
}

exit_status show_type_parses(invocation *cli, bool variables, rc_format format) {
    const rc_sample *const sample = read_sample_operand(cli, 0);
    const rc_meanings *const meanings = read_meanings(cli);
    const bool counts = has_option(cli, OPTION_COUNT);
    const uint32_t max_figures = counts ? 0 : get_number_option(cli, OPTION_MAX, 1);
    rc_type_parser *parser = nullptr;
    check_status(rc_type_parser_new(cli->context, sample, meanings, &parser));
    figure_batch batch = {};
    const char *separator = "";
    exit_status status = EXIT_YES;
    for (size_t index = 0; index < sample->count; index++) {
        const rc_expression *const example = &sample->examples[index];
        rc_type_parses *parses = nullptr;
        check_status(rc_type_parse(parser, example, max_figures, variables, &parses));
        arena_adopt(&batch.arena, parses);
        for (uint32_t figure = 0; figure < parses->figure_count; figure++) {
            append_figure(cli, meanings, &batch, &parses->figures[figure]);
        }
        const parsed_line line = {cli,
                                  &batch.arena,
                                  .expression = example,
                                  .forest = parses->forest,
                                  .equations = variables ? batch.equations.items : nullptr,
                                  .logical_forms = batch.logical_forms.items};
        if (counts) {
            emit_derivation_count(&line, true);
        } else if (has_option(cli, OPTION_JSON) && format == RC_FORMAT_TXT) {
            emit_parse_json(&line, nullptr, batch.derivations.items, batch.derivations.count);
        } else if (!parses->figure_count) {
            explain_irreducible(&line);
        } else if (format == RC_FORMAT_TXT) {
            emit_string(cli, separator);
            emit_batch(cli, &batch, format);
            separator = "\n";
        }
        status = counts || parses->figure_count || example->negative ? status : EXIT_NO;
        if (counts || format == RC_FORMAT_TXT) {
            arena_clear(&batch.arena);
            batch = (figure_batch){};
        }
    }
    if (batch.derivations.count) {
        emit_batch(cli, &batch, format);
    }
    arena_clear(&batch.arena);
    return status;
}
