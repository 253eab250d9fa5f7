/* Builds a context-sensitive grammar, and collects the symbols of its contexts. */
#include "grammar/csg/csg.h"

#include "base/call.h"
#include "grammar/language.h"

rc_language *csg_finish(cfg_builder *builder, rc_nonterminal start, const rc_widths *widths) {
    memory_pool *const pool = builder->names.pool;
    for (uint32_t index = 0; index < builder->productions.count; index++) {
        builder->productions.items[index].first += widths[index].left;
        builder->productions.items[index].length -= widths[index].left + widths[index].right;
    }
    rc_csg *const grammar = ALLOCATE(pool, rc_csg, 1);
    *grammar = (rc_csg){cfg_finish(builder, start), widths};
    rc_language *const language = language_of_csg(pool_get_context(pool), grammar);
    pool_adopt(get_pool(language), grammar->skeleton);
    return language;
}

bool has_contexts(const rc_csg *grammar) {
    for (uint32_t index = 0; index < grammar->skeleton->production_count; index++) {
        if (grammar->widths[index].left || grammar->widths[index].right) {
            return true;
        }
    }
    return false;
}

pair_map collect_context_symbols(memory_pool *pool, const rc_csg *grammar) {
    pair_map symbols = {.pool = pool};
    const rc_cfg *const skeleton = grammar->skeleton;
    for (uint32_t index = 0; index < skeleton->production_count; index++) {
        const rc_production rule = skeleton->productions[index];
        const rc_widths widths = grammar->widths[index];
        for (uint32_t position = 0; position < widths.left + widths.right; position++) {
            const uint32_t offset =
                rule.first - widths.left + position + (position < widths.left ? 0 : rule.length);
            *map_get_or_insert(&symbols, encode_symbol(skeleton->bodies[offset]), 0) = index;
        }
    }
    return symbols;
}
