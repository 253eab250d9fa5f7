/* The draw command: a picture of an automaton, of a sample's trees, or of its type parses. */
#include "cli/input.h"
#include "cli/output.h"
#include "cli/pictures.h"
#include "cli/typed.h"

/* The default is DOT, unless the file of -o has an unknown extension. */
static rc_format get_picture_format(const invocation *cli) {
    if (get_output_format(cli)) {
        return get_output_format(cli);
    }
    const char *const path = get_option(cli, OPTION_OUTPUT)->text;
    const char *const extension = path ? strrchr(path, '.') : nullptr;
    if (extension && !strchr(extension, '/')) {
        exit_with_error("a picture can be .dot, .svg, .png or .pdf, but not %s", extension);
    }
    return RC_FORMAT_DOT;
}

static exit_status run_draw(invocation *cli) {
    const rc_format format = get_picture_format(cli);
    if (is_typed_mode(cli)) {
        return show_type_parses(cli, true, format);
    }
    rc_language *const language = read_language_operand(cli, 0);
    emit_picture(cli, draw_language(cli, language, get_common_level(cli, &language, 1), format),
                 format);
    return EXIT_YES;
}

const command draw_command = {
    .name = "draw",
    .operands = "A",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "A picture of a language's automaton, or of expressions as trees",
    .example = "english.cg -o english.svg",
    .options = OPTION_LIST(OPTION_LEVEL, OPTION_MAX, OPTION_MEANINGS),
    .restrictions =
        RESTRICTIONS({OPTION_LIST(OPTION_LEVEL), .holds = is_typed_mode,
                      "on typed sentences, which are drawn as the parses of their types"}),
    .formats = TREE_FORMATS,
    .run = run_draw,
};
