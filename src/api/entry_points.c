/* The entry points for expressions, languages, automata, parsing and drawing. */
#include "api/entry_point.h"
#include "api/languages.h"
#include "automata/automata.h"
#include "automata/enumeration/enumeration.h"
#include "base/expression.h"
#include "base/symbols.h"
#include "formats/certificate.h"
#include "formats/cg.h"
#include "formats/format.h"
#include "grammar/cfg/cfg.h"
#include "grammar/csg/csg.h"
#include "grammar/grammar.h"
#include "grammar/language.h"
#include "language/operations.h"
#include "parse/parser.h"
#include "viz/draw.h"

static rc_enumeration *enumerate_language(rc_context *context, rc_language *language,
                                          rc_level level, uint32_t max_words) {
    SCOPE(context);
    const rc_csg *const csg = rc_language_get_csg(language);
    const rc_automaton *const automaton =
        csg ? csg_to_bounded_automaton(context, csg, level, max_words)
            : language_get_automaton(language, level);
    return keep_result(context, enumeration_new(context, automaton, level, max_words));
}

static rc_text *write_one_type(rc_context *context, const rc_grammar *grammar, rc_type type,
                               uint32_t max_atoms) {
    SCOPE(context);
    buffer *const text = buffer_new(context);
    put_string(text, type_write(type_writer_new(context, grammar), type, max_atoms));
    return keep_result(context, buffer_finish(text));
}

static void order_languages(rc_context *context, rc_language *const *languages, uint32_t count,
                            const rc_question *question, rc_verdict *included, rc_order **order) {
    languages_compare(context, languages, count, question, included);
    if (order) {
        *order = order_new(context, included, count);
    }
}

/* context.h */
FUNCTION(rc_expression_project, expression_project, rc_expression *, rc_context *,
         const rc_expression *, rc_level)
FUNCTION(rc_symbol_intern, symbol_intern_string, rc_symbol, rc_context *, const char *, uint32_t)

/* algebra.h */
FUNCTION(rc_automaton_meet, automaton_meet, rc_automaton *, rc_context *, const rc_automaton *,
         const rc_automaton *)
FUNCTION(rc_automaton_join, automaton_join, rc_automaton *, rc_context *, const rc_automaton *,
         const rc_automaton *)
FUNCTION(rc_automaton_diff, automaton_diff, rc_automaton *, rc_context *, const rc_automaton *,
         const rc_automaton *)
FUNCTION(rc_automaton_complement, automaton_complement, rc_automaton *, rc_context *,
         const rc_automaton *)
FUNCTION(rc_automaton_minimize, automaton_minimize, rc_automaton *, rc_context *,
         const rc_automaton *)
FUNCTION(rc_certificate_write, certificate_write, rc_text *, rc_context *, const rc_certificate *)
FUNCTION(rc_certificate_read, certificate_read, rc_certificate *, rc_context *, const rc_input *)

/* categorial.h */
FUNCTION(rc_automaton_compute_degree, automaton_compute_degree, rc_degree, rc_context *,
         const rc_automaton *, rc_degree_kind)
FUNCTION(rc_automaton_to_grammar, automaton_to_grammar, rc_grammar *, rc_context *,
         const rc_automaton *)
FUNCTION(rc_grammar_new, grammar_new, rc_grammar *, rc_context *, const rc_grammar *)

/* census.h */
FUNCTION(rc_enumeration_new, enumerate_language, rc_enumeration *, rc_context *, rc_language *,
         rc_level, uint32_t)
FUNCTION(rc_enumeration_next, enumeration_next, const rc_expression *, rc_enumeration *)
FUNCTION(rc_enumeration_sample, enumeration_sample, const rc_expression *, rc_enumeration *,
         uint64_t *)

/* cfg.h */
FUNCTION(rc_cfg_new, cfg_new, rc_cfg *, rc_context *, const rc_cfg *)

/* language.h */
FUNCTION(rc_language_read, language_read, rc_language *, rc_context *, const rc_input *)
FUNCTION(rc_language_of_grammar, language_of_grammar, rc_language *, rc_context *,
         const rc_grammar *)
FUNCTION(rc_language_of_cfg, language_of_cfg, rc_language *, rc_context *, const rc_cfg *)
FUNCTION(rc_language_of_automaton, language_of_automaton, rc_language *, rc_context *,
         const rc_automaton *)
FUNCTION(rc_language_get_automaton, language_get_automaton, const rc_automaton *, rc_language *,
         rc_level)
FUNCTION(rc_reader_open, reader_open, rc_reader *, rc_context *, const rc_input *)
FUNCTION(rc_reader_next, reader_next, const rc_expression *, rc_reader *)
FUNCTION(rc_sample_read, sample_read, rc_sample *, rc_context *, const rc_input *)
FUNCTION(rc_expression_write, expression_write, rc_text *, rc_context *, const rc_expression *)
FUNCTION(rc_expression_write_as, expression_write_as, rc_text *, rc_context *,
         const rc_expression *, rc_format)
FUNCTION(rc_contents_read, contents_read, rc_contents, rc_context *, const rc_input *, rc_read_mode)
FUNCTION(rc_grammar_read, grammar_read, rc_grammar *, rc_context *, const rc_input *)
FUNCTION(rc_grammar_write, write_cg, rc_text *, rc_context *, const rc_grammar *)
FUNCTION(rc_type_write, write_one_type, rc_text *, rc_context *, const rc_grammar *, rc_type,
         uint32_t)
FUNCTION(rc_language_write, language_write, rc_text *, rc_context *, rc_language *, rc_format)

/* operations.h */
FUNCTION(rc_language_convert, language_convert, rc_converted, rc_context *, rc_language *,
         rc_conversion)
FUNCTION(rc_language_describe, language_describe, rc_description, rc_context *, rc_language *,
         rc_level, unsigned)
PROCEDURE(rc_languages_compare, order_languages, rc_context *, rc_language *const *, uint32_t,
          const rc_question *, rc_verdict *, rc_order **)
FUNCTION(rc_language_calculate, language_calculate, rc_language *, rc_context *,
         const rc_calculation *)

/* strings.h */
FUNCTION(rc_strings_decide_inclusion, strings_decide_inclusion, rc_string_answer, rc_context *,
         rc_language *, rc_language *, uint32_t)
FUNCTION(rc_strings_decide_equality, strings_decide_equality, rc_string_answer, rc_context *,
         rc_language *, rc_language *, uint32_t)
FUNCTION(rc_strings_decide_emptiness, strings_decide_emptiness, rc_answer, rc_context *,
         rc_language *)

/* parse.h */
FUNCTION(rc_parser_new, parser_new, rc_parser *, rc_context *, rc_language *, rc_level)
FUNCTION(rc_parser_accepts, parser_accepts, bool, rc_parser *, const rc_expression *)
FUNCTION(rc_parser_has_word, parser_has_word, bool, rc_parser *, rc_symbol)
FUNCTION(rc_parse, parser_parse, rc_forest *, rc_parser *, const rc_expression *)
FUNCTION(rc_forest_count, forest_count, rc_text *, rc_forest *)
FUNCTION(rc_forest_next, forest_next, rc_derivation *, rc_forest *)
FUNCTION(rc_forest_find_fragments, forest_find_fragments, rc_fragments *, rc_forest *)

/* draw.h */
FUNCTION(rc_draw_derivations, render_derivations, rc_text *, rc_context *, const rc_derivation *,
         size_t, const rc_derivation_options *, rc_format)
FUNCTION(rc_draw_automaton, render_automaton, rc_text *, rc_context *, const rc_automaton *,
         const rc_automaton_options *, rc_format)
FUNCTION(rc_draw_hasse, render_hasse, rc_text *, rc_context *, const rc_hasse *, rc_format)
FUNCTION(rc_draw_plot, render_plot_picture, rc_text *, rc_context *, const rc_plot *, rc_format)

/* Entry points with another shape. */

rc_status rc_enumeration_count(rc_enumeration *enumeration, uint32_t words, mpz_t count) {
    return TRY(get_context(enumeration), enumeration_count(enumeration, words, count));
}

rc_status rc_language_decide(rc_context *context, rc_language *first, rc_language *second,
                             const rc_question *question, rc_decision *decision) {
    *decision = (rc_decision){.answer.verdict = RC_UNKNOWN};
    return TRY(context, *decision = language_decide(context, first, second, question));
}

rc_status rc_language_check_certificate(rc_context *context, const rc_certificate *certificate,
                                        rc_language *first, rc_language *second, bool *valid,
                                        const char **reason) {
    const rc_status status =
        TRY(context, *reason = language_check_certificate(context, certificate, first, second));
    *valid = status == RC_OK && !*reason;
    return status;
}
