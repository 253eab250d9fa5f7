/* The first operand as a language to be learned, in the class that the options name. */
#ifndef CLI_TARGET_H
#define CLI_TARGET_H

#include "cli/command.h"
#include "roughcat/learn.h"

/* Reads it at --level or at its own level, and sets `grammars` to the class of the options. Returns
 * nullptr after reporting why the language is not in the class. */
const rc_target *read_target_operand(invocation *cli, rc_class *grammars);

#endif
