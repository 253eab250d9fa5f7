/* Tests a categorial grammar against a class's limits on the number of types and on the order. */
#include "learn/core/class.h"

#include "base/call.h"
#include "grammar/grammar.h"

uint32_t *class_get_type_limits(memory_pool *pool, const rc_class *grammars) {
    const uint32_t symbol_count = rc_count_symbols(pool_get_context(pool));
    uint32_t *const limits = ALLOCATE(pool, uint32_t, symbol_count);
    for (rc_symbol word = 0; word < symbol_count; word++) {
        limits[word] = grammars->k;
    }
    for (size_t index = 0; index < grammars->bound_count; index++) {
        limits[grammars->bounds[index].word] = grammars->bounds[index].types;
    }
    const rc_grammar *const known = grammars->known;
    for (uint32_t index = 0; known && index < known->entry_count; index++) {
        const rc_symbol word = known->entries[index].word;
        limits[word] = index && known->entries[index - 1].word == word ? limits[word] + 1 : 1;
    }
    return limits;
}

bool class_allows_order(rc_context *context, const rc_class *grammars, const rc_grammar *grammar) {
    return !grammars->limits_order ||
           grammar_compute_order(context, grammar) <= grammars->max_order;
}

bool class_allows(rc_context *context, const rc_class *grammars, const rc_grammar *grammar) {
    uint32_t *const remaining = class_get_type_limits(get_scratch(context), grammars);
    bool is_within_limits = true;
    for (uint32_t index = 0; is_within_limits && index < grammar->entry_count; index++) {
        is_within_limits = remaining[grammar->entries[index].word]-- > 0;
    }
    pool_release(get_scratch(context), remaining);
    return is_within_limits && class_allows_order(context, grammars, grammar);
}
