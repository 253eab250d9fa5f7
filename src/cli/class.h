/* The class of grammars that the options name, and its first hypothesis for the first operand. */
#ifndef CLI_CLASS_H
#define CLI_CLASS_H

#include "cli/command.h"
#include "roughcat/space.h"

/* For a command's OPTION_LIST. */
#define CLASS_OPTIONS                                                                              \
    OPTION_K, OPTION_BOUND, OPTION_BOUNDS, OPTION_MAX_ORDER, OPTION_KNOWN, OPTION_MEANINGS
#define RULE_OPTIONS OPTION_FAMILY, OPTION_RULES, OPTION_MAX_CONTEXT

/* For a command's RESTRICTIONS. */
#define RULES_SEED_RESTRICTION                                                                     \
    {OPTION_LIST(OPTION_SEED), .holds = is_rule_mode,                                              \
     "with --family cfg or csg, whose search makes no random choice"}

/* Whether --family is cfg or csg. */
bool is_rule_mode(const invocation *cli);

/* Whether --family is csg. */
bool is_context_sensitive(const invocation *cli);

/* Call it after the operands are read: it fails if a file of --bounds has none of their words. */
rc_class read_class(const invocation *cli);

/* The same before the operands are read, without that check. */
rc_class read_unchecked_class(const invocation *cli);

[[noreturn]] void reject_unused_bounds(const invocation *cli, const char *path);

/* Fails if there is neither a positive example nor --known. */
void require_positive_example(const invocation *cli, bool has_positive);

/* Reads the first operand and the class. It fails if there is nothing to learn from, and reports
 * words that only one of the two has. */
const rc_sample *read_sample_and_class(const invocation *cli, rc_class *grammars);

/* Prints the trace of --trace, and then the conflict or the least bound, which it stores in the `k`
 * of `grammars`. Returns whether there is a hypothesis. `sample` may be nullptr without --trace and
 * semantic types. */
bool report_learned(invocation *cli, const rc_sample *sample, rc_class *grammars,
                    const rc_learned *learned);

/* Whether --trace prints the unification steps of each listed hypothesis, not only of the first. */
bool traces_each_member(const invocation *cli);

typedef struct version_space {
    const rc_space *space; /* nullptr if there is no hypothesis */
    rc_language *first_hypothesis;
    rc_level level; /* the finest that both the sample and the grammars have */
    const rc_sample *sample;
    rc_class grammars;
} version_space;

/* Reads the first operand and the class, proves the least bound, and reports it or the conflict. */
version_space open_version_space(invocation *cli);

#endif
