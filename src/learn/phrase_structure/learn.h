/* The learners of context-free and context-sensitive grammars. */
#ifndef LEARN_PHRASE_STRUCTURE_LEARN_H
#define LEARN_PHRASE_STRUCTURE_LEARN_H

#include "roughcat/space.h"

/* As rc_learned, with numbers of rules for `k` and `min_k`. */
typedef struct learned_rules {
    rc_language *hypothesis;
    rc_conflict conflict; /* if `hypothesis` is nullptr */
    uint32_t rules;
    uint32_t min_rules;
    rc_status stopped;
} learned_rules;

/* rc_build_general_form, rc_learn and rc_space_new for a rule class. */
rc_language *build_rule_general_form(rc_context *context, const rc_sample *sample,
                                     rc_rule_class grammars);
learned_rules *learn_rule_grammar(rc_context *context, const rc_sample *sample,
                                  rc_rule_class grammars, uint32_t effort);
rc_space *rule_space_new(rc_context *context, const rc_sample *sample, rc_rule_class grammars,
                         const rc_language *hint);

#endif
