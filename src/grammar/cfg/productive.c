/* Marks the productive nonterminals in linear time: each production counts the nonterminals of its
 * body that are not marked yet. */
#include "grammar/cfg/productive.h"

#include "base/array.h"
#include "base/groups.h"

typedef struct productivity_marker {
    memory_pool *pool;
    const rc_cfg *grammar;
    groups uses; /* for each nonterminal, a production for each occurrence in a body */
    uint32_t *unmarked_count;
    bool *is_productive;
    id_array stack;
} productivity_marker;

static void mark_productive(productivity_marker *marker, rc_nonterminal first) {
    PUSH(marker->pool, marker->stack, first);
    while (marker->stack.count) {
        const rc_nonterminal next = POP(marker->stack);
        if (marker->is_productive[next]) {
            continue;
        }
        marker->is_productive[next] = true;
        for (uint32_t use = marker->uses.start[next]; use < marker->uses.start[next + 1]; use++) {
            const uint32_t production = marker->uses.values[use];
            if (--marker->unmarked_count[production] == 0) {
                PUSH(marker->pool, marker->stack, marker->grammar->productions[production].head);
            }
        }
    }
}

emptiness analyze_emptiness(memory_pool *pool, const rc_cfg *grammar) {
    productivity_marker marker = {
        pool, grammar, .unmarked_count = ALLOCATE(pool, uint32_t, grammar->production_count),
        .is_productive = ALLOCATE(pool, bool, grammar->nonterminal_count)};
    bool *const is_defined = ALLOCATE(pool, bool, grammar->nonterminal_count);
    ARRAY(key_value) uses = {};
    for (uint32_t index = 0; index < grammar->production_count; index++) {
        const rc_production *const production = &grammar->productions[index];
        const rc_cfg_symbol *const body = rc_production_get_body(grammar, production);
        is_defined[production->head] = true;
        for (uint32_t position = 0; position < production->length; position++) {
            if (!body[position].terminal) {
                PUSH(pool, uses, (key_value){body[position].id, index});
                marker.unmarked_count[index]++;
            }
        }
    }
    marker.uses = group_by_key(pool, uses.items, uses.count, grammar->nonterminal_count);
    for (uint32_t index = 0; index < grammar->production_count; index++) {
        if (!marker.unmarked_count[index]) {
            mark_productive(&marker, grammar->productions[index].head);
        }
    }
    emptiness result = {!marker.is_productive[grammar->start], .first_undefined = RC_NONE};
    for (rc_nonterminal nonterminal = grammar->nonterminal_count; nonterminal-- > 0;) {
        if (!is_defined[nonterminal]) {
            result.undefined_count++;
            result.first_undefined = nonterminal;
            mark_productive(&marker, nonterminal);
        }
    }
    result.is_due_to_undefined = result.is_empty && marker.is_productive[grammar->start];
    return result;
}
