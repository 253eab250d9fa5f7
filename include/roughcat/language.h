/* Languages, each given as a grammar, a tree automaton or a sample, and the readers and writers of
 * all file formats. */
#ifndef ROUGHCAT_LANGUAGE_H
#define ROUGHCAT_LANGUAGE_H

#include "roughcat/cfg.h"

RC_BEGIN_DECLS

typedef struct rc_language rc_language;

/* A grammar of any family, a tree automaton, or the positive examples of a sample. */
RC_API rc_status rc_language_read(rc_context *context, const rc_input *input,
                                  rc_language **language);

/* These point to their operand, which must outlive the language. */
RC_API rc_status rc_language_of_grammar(rc_context *context, const rc_grammar *grammar,
                                        rc_language **language);
RC_API rc_status rc_language_of_cfg(rc_context *context, const rc_cfg *grammar,
                                    rc_language **language);
RC_API rc_status rc_language_of_automaton(rc_context *context, const rc_automaton *automaton,
                                          rc_language **language);

/* The form in which the language was given; NULL if it has another form. */
RC_API const rc_grammar *rc_language_get_grammar(const rc_language *language);
RC_API const rc_cfg *rc_language_get_cfg(const rc_language *language);
RC_API const rc_csg *rc_language_get_csg(const rc_language *language);
RC_API const rc_sample *rc_language_get_sample(const rc_language *language);

/* The finest level at which it is one set of structures or strings. A file or a result can state a
 * coarser one than its grammar has. An automaton is at RC_LEVEL_P if it uses `pa`, of any arity. */
RC_API rc_level rc_language_get_level(const rc_language *language);

/* The finest level for a question, an operation or a parser. It is finer than rc_language_get_level
 * only for a sample whose lines differ in level or are partly bracketed. Each line then stands for
 * its completions: the structures that agree with all that it shows. */
RC_API rc_level rc_language_get_finest_level(const rc_language *language);

/* Its automaton at a level no finer than its own; the language owns it. At RC_LEVEL_STRING the
 * yields of the automaton's trees are the strings, except the empty one. A context-sensitive
 * grammar has none, and fails with RC_UNSUPPORTED. */
RC_API rc_status rc_language_get_automaton(rc_language *language, rc_level level,
                                           const rc_automaton **automaton);

/* ---- Reading and writing expressions, samples, grammars and automata. All written text is read
 * back with the same meaning. */

/* Reads expressions one at a time, in memory proportional to the longest line and the lexicon. */
typedef struct rc_reader rc_reader;

RC_API rc_status rc_reader_open(rc_context *context, const rc_input *input, rc_reader **reader);

/* The reader owns the expression, which is valid until the next call. It is NULL at the end. */
RC_API rc_status rc_reader_next(rc_reader *reader, const rc_expression **expression);

/* The number of sentences of a treebank that the reader has skipped so far. */
RC_API size_t rc_reader_get_skipped_count(const rc_reader *reader);

/* Reads all expressions of the input. */
RC_API rc_status rc_sample_read(rc_context *context, const rc_input *input, rc_sample **sample);

/* One line of the sample notation, with the star of a negative example and no line end. */
RC_API rc_status rc_expression_write(rc_context *context, const rc_expression *expression,
                                     rc_text **text);

/* As a line of a sample, a .typed file or plain text. Plain text keeps only the words, and rejects
 * a negative example and a word with white space in it. */
RC_API rc_status rc_expression_write_as(rc_context *context, const rc_expression *expression,
                                        rc_format format, rc_text **text);

/* How to read a file of expressions. Any other file is read as its language. */
typedef enum rc_read_mode {
    RC_READ_LANGUAGE, /* that of its positive examples */
    RC_READ_LEXICON,  /* the categories of its words if it has any, as AUTO does; else as above */
    RC_READ_STREAM,   /* as a reader */
} rc_read_mode;

/* One of the two is set. */
typedef struct rc_contents {
    rc_reader *reader;
    rc_language *language;
} rc_contents;

/* Reads an input, such as a pipe, that may hold either expressions or a language. */
RC_API rc_status rc_contents_read(rc_context *context, const rc_input *input, rc_read_mode mode,
                                  rc_contents *contents);

/* A .lex file, the leaves of an AUTO file, or in any other case a .cg file. */
RC_API rc_status rc_grammar_read(rc_context *context, const rc_input *input, rc_grammar **grammar);

/* Types share their parts, so one can be exponentially longer than its grammar. Writing a type of
 * this many more atoms than the grammar has types fails with RC_TOO_LARGE. */
#define RC_TYPE_LENGTH_LIMIT 1000000

/* In the .cg format. */
RC_API rc_status rc_grammar_write(rc_context *context, const rc_grammar *grammar, rc_text **text);

/* One type of `grammar`, as rc_grammar_write spells it. Unless `max_atoms` is 0, a type with more
 * atoms than that is truncated with an ellipsis. */
RC_API rc_status rc_type_write(rc_context *context, const rc_grammar *grammar, rc_type type,
                               uint32_t max_atoms, rc_text **text);

/* The format that a language is written in by default. */
RC_API rc_format rc_language_get_format(const rc_language *language);

/* In any format of text that can hold the language; RC_FORMAT_UNKNOWN selects the default. */
RC_API rc_status rc_language_write(rc_context *context, rc_language *language, rc_format format,
                                   rc_text **text);

RC_END_DECLS

#endif
