/* Extracts the witness tree or the invariant from a finished antichain search. */
#include "automata/inclusion/antichain.h"
#include "base/call.h"
#include "base/symbols.h"

/* Emits the nodes in reverse postfix order, which needs only a stack, and then reverses them. */
static rc_expression *build_witness(const antichain *search) {
    rc_context *const context = pool_get_context(search->pool);
    rc_expression *const tree = NEW_OBJECT(context, rc_expression);
    ARRAY(rc_node) nodes = {};
    id_array stack = {};
    PUSH(search->pool, stack, search->refutation);
    while (stack.count) {
        if (nodes.count == RC_WITNESS_LIMIT) {
            rc_free(tree);
            return nullptr;
        }
        const pair *const next = &search->pairs.items[POP(stack)];
        if (next->state < search->first->unit) {
            PUSH(get_pool(tree), nodes,
                 (rc_node){next->symbol, symbol_get_arity(context, next->symbol)});
        }
        const uint32_t children[] = {next->left, next->right};
        for (size_t side = 0; side < LENGTH(children) && children[side] != UNIT_PAIR; side++) {
            PUSH(search->pool, stack, children[side]);
        }
    }
    for (uint32_t index = 0; index < nodes.count / 2; index++) {
        const rc_node swapped = nodes.items[index];
        nodes.items[index] = nodes.items[nodes.count - 1 - index];
        nodes.items[nodes.count - 1 - index] = swapped;
    }
    *tree = (rc_expression){.nodes = nodes.items, .length = nodes.count};
    return tree;
}

rc_answer antichain_get_answer(const antichain *search) {
    if (search->refutation == RC_NONE) {
        return (rc_answer){.verdict = RC_YES};
    }
    const bool is_too_large = search->pairs.items[search->refutation].cost >> 32 > RC_WITNESS_LIMIT;
    return (rc_answer){.verdict = RC_NO, .witness = is_too_large ? nullptr : build_witness(search)};
}

rc_invariant antichain_get_invariant(memory_pool *pool, const antichain *search) {
    uint32_t *const set_numbers = pool_allocate_none(search->pool, search->second->sets.count);
    id_array starts = {};
    id_array members = {};
    ARRAY(rc_invariant_pair) pairs = {};
    PUSH(pool, starts, 0);
    for (rc_state state = 0; state < search->first->unit; state++) {
        for (uint32_t index = 0; index < search->chains[state].count; index++) {
            const set_id set = search->chains[state].items[index].set;
            if (set_numbers[set] == RC_NONE) {
                set_numbers[set] = starts.count - 1;
                append_states(search->second, set, pool, &members);
                PUSH(pool, starts, members.count);
            }
            PUSH(pool, pairs, (rc_invariant_pair){state, set_numbers[set]});
        }
    }
    return (rc_invariant){starts.count - 1, starts.items, members.items, pairs.count, pairs.items};
}
