/* Categorial types as terms of the solver: see type_terms.h. */
#include "learn/core/type_terms.h"

#include "base/budget.h"

term *encode_types(memory_pool *pool, cdcl_solver *solver, const type_ops *ops,
                   const rc_grammar *grammar, leaf_encoder *encode_leaf, const void *data) {
    term *const terms = ALLOCATE(pool, term, grammar->type_count);
    for (rc_type type = 0; type < grammar->type_count; type++) {
        const rc_type_node node = grammar->types[type];
        terms[type] =
            rc_type_is_functor(node)
                ? ops->create_functor(solver, node.kind, terms[node.result], terms[node.argument])
                : encode_leaf(solver, type, node, data);
    }
    return terms;
}

static rc_type find_decoded(const type_decoder *decoder, term type) {
    return map_get(&decoder->types, solver_get_value(decoder->solver, type), 0);
}

rc_type decode_type(type_decoder *decoder, term root) {
    memory_pool *const pool = decoder->types.pool;
    if (find_decoded(decoder, root) == RC_NONE) {
        PUSH(pool, decoder->stack, root);
    }
    while (decoder->stack.count) {
        budget_add_ticks(pool_get_context(pool), 32);
        const term value = solver_get_value(decoder->solver, LAST(decoder->stack));
        const type_shape shape = decoder->ops->get_shape(decoder->solver, value);
        const bool has_parts = shape.result != RC_NONE;
        const rc_type argument = has_parts ? find_decoded(decoder, shape.argument) : 0;
        const rc_type result = has_parts ? find_decoded(decoder, shape.result) : 0;
        if (argument == RC_NONE || result == RC_NONE) {
            PUSH(pool, decoder->stack, argument == RC_NONE ? shape.argument : shape.result);
            continue;
        }
        const rc_type type =
            shape.kind == RC_TYPE_ATOM ? lexicon_intern_atom(decoder->lexicon, shape.name)
            : shape.kind == RC_TYPE_VARIABLE
                ? lexicon_intern_variable(decoder->lexicon, value)
                : lexicon_intern_functor(decoder->lexicon, shape.kind, result, argument);
        *map_get_or_insert(&decoder->types, value, 0) = type;
        PUSH(pool, decoder->decoded, POP(decoder->stack));
    }
    return find_decoded(decoder, root);
}

void check_type_orders(memory_pool *pool, cdcl_solver *solver, const type_ops *ops,
                       const rc_grammar *grammar, const search_slot *slots, uint32_t max_order) {
    const uint32_t *const orders = compute_type_orders(pool, grammar);
    for (uint32_t entry = 0; entry < grammar->entry_count; entry++) {
        rc_type type = grammar->entries[entry].type;
        if (orders[type] <= max_order) {
            continue;
        }
        /* Names the functors on a path that enters max_order + 1 arguments. */
        solver_explain_literal(solver, slots[entry].used);
        term functor = slots[entry].type;
        for (uint32_t remaining = max_order + 1; remaining;) {
            const rc_type_node node = grammar->types[type];
            const type_shape shape = ops->get_shape(solver, functor);
            const bool enters_argument = orders[node.argument] + 1 >= remaining;
            ops->explain_functor(solver, functor);
            type = enters_argument ? node.argument : node.result;
            functor = enters_argument ? shape.argument : shape.result;
            remaining -= enters_argument;
        }
        solver_reject_model(solver);
    }
}

void explain_derivation(memory_pool *pool, cdcl_solver *solver, const type_ops *ops,
                        const derived_nodes *nodes,
                        term (*explain_word)(const void *data, derived_node leaf),
                        const void *data) {
    term *const stack = ALLOCATE(pool, term, nodes->count);
    uint32_t depth = 0;
    for (uint32_t index = nodes->count; index-- > 0;) {
        const derived_node node = nodes->items[index];
        if (node.type != RC_NONE) {
            stack[depth++] = explain_word(data, node);
            continue;
        }
        term *const parts = &stack[--depth - 1];
        const bool is_forward = node.symbol == RC_FORWARD;
        const type_shape functor = ops->get_shape(solver, parts[!is_forward]);
        ops->explain_functor(solver, parts[!is_forward]);
        solver_explain_equal(solver, functor.argument, parts[is_forward]);
        parts[0] = functor.result;
    }
    solver_explain_shape(solver, stack[0]);
    pool_release(pool, stack);
}
