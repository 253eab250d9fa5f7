/* The table of formats. A new format is a file of its own and a row here. */
#include "formats/format.h"

#include <strings.h>

// clang-format off
const format_row FORMATS[] = {
    [RC_FORMAT_UNKNOWN] = {.name = "unknown"},
    [RC_FORMAT_SAMPLE] = {.name = "sample", .parse = parse_sample_line,
                          .write_expression = write_sample_line},
    [RC_FORMAT_TXT] = {.name = "txt", .alias = "text", .parse = parse_plain_sentence,
                       .write_expression = write_plain_sentence},
    [RC_FORMAT_TYPED] = {.name = "typed", .parse = parse_typed_line,
                         .write_expression = write_typed_line},
    [RC_FORMAT_CONLLU] = {.name = "conllu", .alias = "conll", .parse = parse_conllu_sentence},
    [RC_FORMAT_PTB] = {.name = "ptb", .alias = "mrg", .parse = parse_penn_tree},
    [RC_FORMAT_AUTO] = {.name = "auto", .parse = parse_auto_derivation,
                        .read_grammar = read_auto_lexicon},
    [RC_FORMAT_CG] = {.name = "cg", .read_grammar = read_cg, .write_grammar = write_cg},
    [RC_FORMAT_LEX] = {.name = "lex", .read_grammar = read_lex, .write_grammar = write_lex},
    [RC_FORMAT_CFG] = {.name = "cfg", .read_language = read_cfg, .write_language = write_cfg},
    [RC_FORMAT_CSG] = {.name = "csg", .read_language = read_csg, .write_language = write_csg},
    [RC_FORMAT_TIMBUK] = {.name = "timbuk", .alias = "tmb", .read_automaton = read_timbuk,
                          .write_automaton = write_timbuk},
    [RC_FORMAT_VTF] = {.name = "vtf", .read_automaton = read_vtf, .write_automaton = write_vtf},
    [RC_FORMAT_TSV] = {.name = "tsv", .parse = parse_tsv_row},
    [RC_FORMAT_CSV] = {.name = "csv", .parse = parse_csv_row},
    [RC_FORMAT_LATEX] = {.name = "latex", .alias = "tex"},
    [RC_FORMAT_DOT] = {.name = "dot", .alias = "gv", .is_picture = true},
    [RC_FORMAT_SVG] = {.name = "svg", .is_picture = true},
    [RC_FORMAT_PNG] = {.name = "png", .is_picture = true},
    [RC_FORMAT_PDF] = {.name = "pdf", .is_picture = true},
};
// clang-format on

rc_format rc_format_of_name(const char *name) {
    for (size_t format = 0; format < LENGTH(FORMATS); format++) {
        if (strcasecmp(name, FORMATS[format].name) == 0 ||
            (FORMATS[format].alias && strcasecmp(name, FORMATS[format].alias) == 0)) {
            return (rc_format)format;
        }
    }
    return RC_FORMAT_UNKNOWN;
}

rc_format rc_format_of_path(const char *path) {
    const char *const dot = path ? strrchr(path, '.') : nullptr;
    return dot ? rc_format_of_name(dot + 1) : RC_FORMAT_UNKNOWN;
}

const char *rc_format_get_name(rc_format format) {
    return FORMATS[format].name;
}

bool rc_format_is_picture(rc_format format) {
    return FORMATS[format].is_picture;
}

bool format_holds_expressions(rc_format format) {
    return FORMATS[format].parse != nullptr;
}

bool format_holds_automata(rc_format format) {
    return FORMATS[format].write_automaton != nullptr;
}
