/* A context-free grammar under construction, and names that stay distinct. */
#ifndef GRAMMAR_CFG_BUILDER_H
#define GRAMMAR_CFG_BUILDER_H

#include "base/groups.h"
#include "base/interner.h"
#include "roughcat/cfg.h"

#include <assert.h>

/* Adds `base_name`, with a numeric suffix if `names` has it already, and returns its id. */
uint32_t add_distinct_name(interner *names, const char *base_name);

static inline const char *get_name(const interner *names, uint32_t id) {
    assert(id < names->keys.count && names->keys.items);
    return names->keys.items[id].bytes;
}

typedef struct cfg_builder {
    rc_cfg *grammar;
    interner names; /* a name's id is its nonterminal */
    ARRAY(rc_production) productions;
    ARRAY(rc_cfg_symbol) bodies;
} cfg_builder;

cfg_builder cfg_start(rc_context *context);

/* Starts a production with an empty body, which cfg_extend adds to. */
void cfg_add_production(cfg_builder *builder, rc_nonterminal head);
void cfg_extend(cfg_builder *builder, bool terminal, uint32_t id);

/* The grammar, as a new object. */
rc_cfg *cfg_finish(cfg_builder *builder, rc_nonterminal start);

groups group_productions_by_head(memory_pool *pool, const rc_cfg *grammar);

#endif
