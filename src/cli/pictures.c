/* Draws a language, and emits a picture as bytes or inside JSON. */
#include "cli/pictures.h"

#include "cli/input.h"
#include "cli/limits.h"
#include "cli/output.h"
#include "roughcat/draw.h"

#include <unistd.h>

static bool writes_to_terminal(const invocation *cli) {
    const char *const path = get_option(cli, OPTION_OUTPUT)->text;
    return (!path || strcmp(path, "-") == 0) && isatty(STDOUT_FILENO);
}

void emit_picture(invocation *cli, const rc_text *picture, rc_format format) {
    const char *const name = rc_format_get_name(format);
    const bool is_binary = format == RC_FORMAT_PNG || format == RC_FORMAT_PDF;
    if (is_binary && has_option(cli, OPTION_JSON)) {
        exit_with_error("JSON cannot hold %s; drop --json, or use svg or dot", name);
    }
    if (is_binary && writes_to_terminal(cli)) {
        exit_with_error("a terminal cannot show %s; add -o FILE.%s", name, name);
    }
    if (has_option(cli, OPTION_JSON)) {
        emit_json(
            cli, json_pack("{s:s, s:s%}", "format", name, "text", picture->bytes, picture->length));
    } else {
        emit_bytes(cli, picture->bytes, picture->length);
    }
}

static rc_text *draw_sample(const invocation *cli, const rc_sample *sample, rc_format format) {
    const rc_level level = get_number_option(cli, OPTION_LEVEL, RC_LEVEL_F);
    rc_context *const context = cli->context;
    const uint32_t max_count = get_number_option(cli, OPTION_MAX, UINT32_MAX);
    const size_t count = sample->count < max_count ? sample->count : max_count;
    rc_derivation *const trees = ALLOCATE(rc_derivation, count);
    for (size_t index = 0; index < count; index++) {
        rc_expression *tree = nullptr;
        check_status(rc_expression_project(context, &sample->examples[index], level, &tree));
        trees[index].tree = *tree;
        trees[index].tree.semantic_types = sample->examples[index].semantic_types;
    }
    rc_text *text = nullptr;
    CHECK_DRAWING(format, rc_draw_derivations(context, trees, count, nullptr, format, &text));
    return text;
}

rc_text *draw_language(const invocation *cli, rc_language *language, rc_level level,
                       rc_format format) {
    if (rc_language_get_sample(language)) {
        return draw_sample(cli, rc_language_get_sample(language), format);
    }
    const rc_automaton *const automaton = get_automaton(language, level);
    const rc_automaton_options options = {
        .grammar = rc_language_get_grammar(language),
        .max_words = get_number_option(cli, OPTION_MAX, 0),
    };
    rc_text *text = nullptr;
    CHECK_DRAWING(format, rc_draw_automaton(cli->context, automaton, &options, format, &text));
    return text;
}
