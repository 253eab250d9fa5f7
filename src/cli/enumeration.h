/* Shared by the commands that count or list members. */
#ifndef CLI_ENUMERATION_H
#define CLI_ENUMERATION_H

#include "cli/command.h"
#include "roughcat/census.h"

/* Of the first operand, at --level and up to --max-words, which a finite language need not have.
 * Sets `max_words` to the greatest length. */
rc_enumeration *open_enumeration(const invocation *cli, uint32_t *max_words);

/* One line, in the format of expressions that was asked for, or as JSON. */
void emit_member(invocation *cli, const rc_expression *member);

#endif
