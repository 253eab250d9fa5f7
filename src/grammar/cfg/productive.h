/* Whether a context-free grammar derives any string. */
#ifndef GRAMMAR_CFG_PRODUCTIVE_H
#define GRAMMAR_CFG_PRODUCTIVE_H

#include "base/memory.h"
#include "roughcat/cfg.h"

typedef struct emptiness {
    bool is_empty; /* the start symbol derives no string */
    /* It would derive one if the nonterminals without a rule were words. */
    bool is_due_to_undefined;
    uint32_t undefined_count;
    rc_nonterminal first_undefined; /* or RC_NONE */
} emptiness;

emptiness analyze_emptiness(memory_pool *pool, const rc_cfg *grammar);

#endif
