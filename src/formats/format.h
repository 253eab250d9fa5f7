/* The table of formats, with their readers, writers and recognizers. */
#ifndef FORMATS_FORMAT_H
#define FORMATS_FORMAT_H

#include "formats/directives.h"
#include "formats/reader.h"
#include "roughcat/learn.h"

/* Each reader returns a new object. A lexicon reader fills in `stated`, and fails if the language
 * is empty by a likely mistake; if `stated` is nullptr, the lexicon need not have sentences. */
typedef rc_language *language_reader(source *in);
typedef rc_automaton *automaton_reader(source *in);
typedef rc_grammar *lexicon_reader(source *in, directives *stated);

typedef rc_text *language_writer(rc_context *context, rc_language *language);
typedef rc_text *automaton_writer(rc_context *context, const rc_automaton *automaton);
typedef rc_text *lexicon_writer(rc_context *context, const rc_grammar *grammar);

typedef struct format_row {
    const char *name;
    const char *alias;
    bool is_picture;
    expression_parser *parse;
    expression_writer *write_expression;

    /* At most one reader and one writer are set. In a format that also has `parse`, read_grammar
     * gives the lexicon that annotates the expressions. */
    language_reader *read_language;
    automaton_reader *read_automaton;
    lexicon_reader *read_grammar;
    language_writer *write_language;
    automaton_writer *write_automaton;
    lexicon_writer *write_grammar;
} format_row;

/* Indexed by rc_format. */
extern const format_row FORMATS[];

language_reader read_cfg, read_csg;
automaton_reader read_timbuk, read_vtf;
lexicon_reader read_cg, read_lex, read_auto_lexicon;
language_writer write_cfg, write_csg;
automaton_writer write_timbuk, write_vtf;
lexicon_writer write_cg, write_lex;

/* `input->format`; else the extension's format, unless the file starts with Ops; else the format
 * that the first line shows. Fails if there is none, if the content contradicts the extension, or
 * if a sample holds only comments. The source is at its start afterwards. */
rc_format detect_language_format(source *in, const rc_input *input);

/* Likewise for expressions, where the default is the sample notation. */
rc_format detect_expression_format(source *in, const rc_input *input);

/* RC_FORMAT_CSV or RC_FORMAT_TSV if the current line is a table's header with a sentence column
 * and a judgement or identifier column; otherwise RC_FORMAT_UNKNOWN. */
rc_format detect_table_header(source *in);

/* Whether the label marks the root of a Penn tree and is no syntactic category. */
bool is_root_label(token label);

/* Whether the line starts with a nonterminal and an arrow. */
bool is_production_line(const char *cursor);

/* Whether the line has a nonterminal in square brackets, and then an arrow. */
bool is_context_rule_line(const char *cursor);

/* The length of the character at `cursor` if NLTK allows it inside a nonterminal, or else 0. NLTK
 * refuses combining marks; `allows_marks` accepts them. */
size_t measure_nonterminal_character(const char *cursor, bool allows_marks);

/* Documented at the corresponding rc_ functions in include/roughcat. */
rc_bounds *bounds_read(rc_context *context, const rc_input *input);
rc_language *language_read(rc_context *context, const rc_input *input);
rc_meanings *meanings_read(rc_context *context, const rc_input *input);
rc_text *expression_write_as(rc_context *context, const rc_expression *expression,
                             rc_format format);
rc_contents contents_read(rc_context *context, const rc_input *input, rc_read_mode mode);
rc_grammar *grammar_read(rc_context *context, const rc_input *input);
rc_text *language_write(rc_context *context, rc_language *language, rc_format format);

bool format_holds_expressions(rc_format format);
bool format_holds_automata(rc_format format);

#endif
