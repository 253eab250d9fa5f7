/* No option is accepted and then ignored: one that would have no effect is rejected. */
#ifndef CLI_APPLICABILITY_H
#define CLI_APPLICABILITY_H

#include "cli/command.h"

/* Fails if an option is not the command's, or is repeated but takes one value. */
void check_option_names(const invocation *cli);

/* Fails if a restriction of the command, or one common to all commands, rejects an option. */
void check_restrictions(const invocation *cli);

/* For a cause that is known only when the operands are read. Fails if the option is given. */
void refuse_option(const invocation *cli, option_id id, const char *cause);

/* Forgets which options have been read, so that validation does not count as a use. */
void reset_option_audit(const invocation *cli);

/* For tests. If the environment has ROUGHCAT_AUDIT_OPTIONS, notes each option that was given and
 * has not been read since the reset. */
void report_option_audit(const invocation *cli);

#endif
