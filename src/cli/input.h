/* Reads a command's operands according to the input options. */
#ifndef CLI_INPUT_H
#define CLI_INPUT_H

#include "cli/command.h"
#include "roughcat/operations.h"

/* Decides to which operands --from, --words and --core apply, and fails if one applies to none. */
void plan_inputs(invocation *cli);

/* Repeats that check when a reader has recognized the format of an operand. */
void check_format_options(const invocation *cli);

/* For a file that an option names: --encoding and --lowercase apply to it, and --from does not. */
rc_input get_file_input(const invocation *cli, const char *path);

/* For an operand. Operand 1 of `parse` is its expression, or the file of --file. */
rc_input get_expression_input(const invocation *cli, int operand);

/* As --from or the extension names it, or else as its reader has recognized it. */
rc_format get_operand_format(const invocation *cli, int operand);

rc_reader *open_operand(const invocation *cli, int operand);
const rc_expression *read_next_expression(rc_reader *reader); /* nullptr at the end */
rc_sample *read_sample_operand(const invocation *cli, int operand);
rc_language *read_language_operand(const invocation *cli, int operand);

/* Every operand, as a language. */
rc_language **read_language_operands(const invocation *cli);

/* What --level names, or else the finest level that the first `count` operands all have. */
rc_level get_common_level(const invocation *cli, rc_language *const *languages, int count);

/* The same for the first operand as one automaton, in which a sample has its coarsest line's level.
 */
rc_level get_automaton_level(const invocation *cli, const rc_language *language);

rc_description describe_language(const invocation *cli, rc_language *language, rc_level level,
                                 unsigned properties);
bool has_empty_string(const invocation *cli, rc_language *language);
const rc_automaton *get_automaton(rc_language *language, rc_level level);

/* The question that the options ask about the operands' `languages`. */
rc_question build_question(const invocation *cli, rc_claim claim, rc_language *const *languages);

#endif
