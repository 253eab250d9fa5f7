/* The modes of `learn`. */
#ifndef CLI_LEARN_MODES_H
#define CLI_LEARN_MODES_H

#include "cli/command.h"

/* The choices of --method. Those from METHOD_FIRST_ENUMERATING on are in the order of
 * rc_learning_method. */
enum {
    METHOD_SEARCH,
    METHOD_OPTIMAL,
    METHOD_FIRST_ENUMERATING,
};

/* One member of OUT(D). */
exit_status learn_one(invocation *cli);

/* --general-form. */
exit_status learn_general_form(invocation *cli);

/* --method optimal. */
exit_status learn_optimal(invocation *cli);

/* --all, --minimal and --count. */
exit_status learn_many(invocation *cli);

/* --online. */
exit_status learn_online(invocation *cli);

#endif
