/* Writes a language or an expression in any format that can hold it. */
#include "base/call.h"
#include "formats/format.h"
#include "grammar/cfg/cfg.h"
#include "grammar/grammar.h"
#include "grammar/language.h"

rc_format rc_language_get_format(const rc_language *language) {
    if (language_get_productions(language)) {
        return rc_language_get_csg(language) ? RC_FORMAT_CSG : RC_FORMAT_CFG;
    }
    return rc_language_get_grammar(language) ? RC_FORMAT_CG : RC_FORMAT_TIMBUK;
}

static const rc_automaton *get_own_automaton(rc_language *language) {
    return language_get_automaton(language, rc_language_get_level(language));
}

/* Declares the string marker if only the strings of the language count. */
static const rc_automaton *get_marked_automaton(rc_context *context, rc_language *language) {
    const rc_automaton *const automaton = get_own_automaton(language);
    if (rc_language_get_level(language) != RC_LEVEL_STRING) {
        return automaton;
    }
    id_array symbols = {};
    append_alphabet(get_scratch(context), &symbols, automaton);
    PUSH(get_scratch(context), symbols, intern_string_marker(context));
    return replace_alphabet(context, automaton, symbols.items, symbols.count);
}

static rc_text *write_lexicon(rc_context *context, rc_language *language, rc_format format) {
    rc_grammar *converted = nullptr;
    rc_equivalence equivalence = RC_SAME_STRUCTURES;
    if (rc_language_get_cfg(language)) {
        converted = cfg_to_categorial(context, rc_language_get_cfg(language), &equivalence);
    } else if (!rc_language_get_grammar(language)) {
        converted = automaton_to_grammar(context, get_own_automaton(language));
    }
    const rc_grammar *const grammar = converted ? converted : rc_language_get_grammar(language);
    rc_text *const text = FORMATS[format].write_grammar(context, grammar);
    return prepend_directives(language, language_of_grammar(context, grammar),
                              equivalence == RC_SAME_STRUCTURES ? RC_LEVEL_F : RC_LEVEL_STRING,
                              format == RC_FORMAT_CG ? "" : COMMENT_DIRECTIVE_PREFIX, text);
}

rc_text *language_write(rc_context *context, rc_language *language, rc_format format) {
    SCOPE(context);
    format = format ? format : rc_language_get_format(language);
    const format_row *const row = &FORMATS[format];
    if (row->write_language) {
        return keep_result(context, row->write_language(context, language));
    }
    if (row->write_automaton) {
        return keep_result(context,
                           row->write_automaton(context, get_marked_automaton(context, language)));
    }
    if (!row->write_grammar) {
        raise_error(
            context, RC_NOT_EXPRESSIBLE, "a language cannot be written as %s; %s", row->name,
            row->parse ? "`generate` lists its members" : "try cg, lex, cfg, timbuk or vtf");
    }
    return keep_result(context, write_lexicon(context, language, format));
}

rc_text *expression_write_as(rc_context *context, const rc_expression *expression,
                             rc_format format) {
    if (format == RC_FORMAT_SAMPLE) { /* it has its own scope; a second one costs a pool per line */
        return write_sample_line(context, expression);
    }
    SCOPE(context);
    if (!FORMATS[format].write_expression) {
        raise_error(context, RC_NOT_EXPRESSIBLE,
                    "expressions cannot be written as %s; try sample, txt or typed",
                    FORMATS[format].name);
    }
    return keep_result(context, FORMATS[format].write_expression(context, expression));
}
