/* Options and reports for samples whose words have semantic types. */
#ifndef CLI_TYPED_H
#define CLI_TYPED_H

#include "cli/parse_report.h"
#include "roughcat/typed.h"

/* Whether the first operand is a .typed file, or --meanings is given. */
bool is_typed_mode(const invocation *cli);

/* Fails in that mode, since `learner` would ignore the types. */
void reject_types(const invocation *cli, const char *learner);

/* The file of --meanings, or nullptr. */
const rc_meanings *read_meanings(const invocation *cli);

/* Names the words of the sample that `meanings` lacks, unless that is nullptr. */
void print_untyped_words(const invocation *cli, const rc_sample *sample,
                         const rc_meanings *meanings);

/* A new object: the grammar in the .cg format. */
const rc_text *format_lexicon(const invocation *cli, const rc_grammar *grammar);

/* Prints the steps that lead to `hypothesis`, or to a conflict if it is nullptr. */
void print_trace(invocation *cli, const rc_sample *sample, const rc_class *grammars,
                 const rc_grammar *hypothesis);

/* Reports the positive examples whose types do not reduce to t. False if there are none. */
bool report_irreducible(invocation *cli, const rc_sample *sample, const rc_meanings *meanings);

/* Cites a sentence of the first operand, and prints its largest fragments. */
void explain_irreducible(const parsed_line *line);

/* The logical form of a derivation, in the arena. */
const char *format_logical_form(const invocation *cli, const rc_meanings *meanings,
                                const rc_derivation *derivation, memory_arena *arena);

/* The parses of the types in the first operand, or their numbers. */
exit_status show_type_parses(invocation *cli, bool variables, rc_format format);

#endif
