/* OUT(D) for context-free and context-sensitive grammars, from its definition: every bracketing,
 * order of steps and width of contexts, and every partition of the rules. Words are single small
 * letters, and there are at most nine in all. */
#ifndef REFERENCE_NAIVE_RULES_H
#define REFERENCE_NAIVE_RULES_H

#include "base/interner.h"
#include "roughcat/space.h"
#include "support/testing.h"

/* Its members, as texts that are equal just for grammars that differ in their variables' names. */
interner naive_rule_out(const rc_sample *sample, rc_rule_class grammars);

/* That text, for a grammar of the class. */
const char *naive_rule_text(const rc_language *language);

/* OUT(D) is not empty. */
rc_region naive_classify_rule_query(const rc_sample *sample, rc_rule_class grammars,
                                    rc_expression query);

#endif
