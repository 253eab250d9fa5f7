/* The list of commands, and the help that is made from it and from the table of options. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "cli/command.h"

extern const command *const ALL_COMMANDS[];
extern const size_t COMMAND_COUNT;

/* Fails, with a suggestion, if there is none of that name. */
const command *find_command(const char *name);

bool command_has_option(const command *definition, option_id id);

/* Such as "-o, --output FILE". */
const char *format_option_synopsis(option_id id);

/* For the invocation's command, or for the program if it has none. */
void emit_help(invocation *cli);

/* These are generated from the same tables, for `make install`. */
void emit_manual_page(invocation *cli);
void emit_bash_completion(invocation *cli);
void emit_zsh_completion(invocation *cli);

#endif
