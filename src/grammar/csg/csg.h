/* Context-sensitive grammars: a context-free skeleton, with the widths of each rule's contexts. */
#ifndef GRAMMAR_CSG_CSG_H
#define GRAMMAR_CSG_CSG_H

#include "base/map.h"
#include "grammar/cfg/builder.h"
#include "roughcat/language.h"

/* A new object that owns the grammar. The bodies in `builder` are whole right sides, with their
 * contexts, and `widths` is in its pool. */
rc_language *csg_finish(cfg_builder *builder, rc_nonterminal start, const rc_widths *widths);

bool has_contexts(const rc_csg *grammar);

/* A word or a nonterminal as one number. */
static inline uint32_t encode_symbol(rc_cfg_symbol symbol) {
    return 2 * symbol.id + symbol.terminal;
}

static inline rc_cfg_symbol decode_symbol(uint32_t code) {
    return (rc_cfg_symbol){code % 2, code / 2};
}

/* Has the key (code, 0) for each symbol that some context has. */
pair_map collect_context_symbols(memory_pool *pool, const rc_csg *grammar);

/* The automaton of the members of up to `max_words` words, at RC_LEVEL_P or RC_LEVEL_STRING. Time
 * and memory can be exponential in `max_words`. */
rc_automaton *csg_to_bounded_automaton(rc_context *context, const rc_csg *grammar, rc_level level,
                                       uint32_t max_words);

#endif
