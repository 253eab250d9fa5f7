/* How many accepting runs one member has. */
#ifndef AUTOMATA_ENUMERATION_AMBIGUITY_H
#define AUTOMATA_ENUMERATION_AMBIGUITY_H

#include "automata/subsets/steps.h"

/* Counts the runs of a tree, or of a string if `member` is bare; then the automaton must have no
 * unary rules. The result saturates. Adds the work to `effort`. */
uint64_t count_runs(rc_context *context, const steps *form, const rc_expression *member,
                    uint64_t *effort);

#endif
