/* Emits languages and verdicts in the requested format. */
#ifndef CLI_RESULTS_H
#define CLI_RESULTS_H

#include "cli/command.h"
#include "roughcat/operations.h"

/* Whether `format` is rendered by draw_language: a picture, or LaTeX trees of a sample. */
bool is_drawn(const rc_language *language, rc_format format);

rc_converted convert_language(const invocation *cli, rc_language *language,
                              rc_conversion conversion);

/* The language of `automaton`, which must outlive it, in `form`. */
rc_language *convert_automaton(const invocation *cli, const rc_automaton *automaton, rc_form form);

/* With RC_FORMAT_UNKNOWN: a grammar as .cg, and an automaton as Timbuk. */
rc_text *format_language(const invocation *cli, rc_language *language, rc_format format);

/* Prints a note for each feature of `language` that its automaton loses. */
void print_automaton_losses(const invocation *cli, rc_language *language);

void emit_language(invocation *cli, rc_language *language);
void emit_grammar(invocation *cli, const rc_grammar *grammar);

const char *get_verdict_name(rc_verdict verdict);

/* The verdict on line 1 and any witness on line 2. Returns the matching exit status. */
exit_status emit_answer(invocation *cli, const rc_answer *answer);

#endif
