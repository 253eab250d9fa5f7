/* Enumerates all bracketings and indices, and assigns types top-down (Buszkowski §2). */
#include "reference/naive_structures.h"

// NOLINTBEGIN(misc-no-recursion): the definitions are recursive, and the inputs are tiny

static const naive_structure *copy_structure(memory_pool *pool, naive_structure structure) {
    return pool_copy(pool, &structure, 1, sizeof structure);
}

static void add_pairs(memory_pool *pool, naive_structures *result, rc_symbol root_symbol,
                      naive_structures lefts, naive_structures rights) {
    for (uint32_t first = 0; first < lefts.count; first++) {
        for (uint32_t second = 0; second < rights.count; second++) {
            const naive_structure *const left = lefts.items[first];
            const naive_structure *const right = rights.items[second];
            if (root_symbol != RC_BACKWARD) {
                PUSH(pool, *result,
                     copy_structure(pool, (naive_structure){RC_FORWARD, left, right}));
            }
            if (root_symbol != RC_FORWARD) {
                PUSH(pool, *result,
                     copy_structure(pool, (naive_structure){RC_BACKWARD, right, left}));
            }
        }
    }
}

/* Every bracketing of a row of parts, with this index at the root, or any for RC_PHRASE. */
static naive_structures list_bracketings(memory_pool *pool, const naive_structures *parts,
                                         uint32_t count, rc_symbol root_symbol) {
    if (count == 1) {
        return *parts;
    }
    naive_structures result = {};
    for (uint32_t split = 1; split < count; split++) {
        add_pairs(pool, &result, root_symbol, list_bracketings(pool, parts, split, RC_PHRASE),
                  list_bracketings(pool, parts + split, count - split, RC_PHRASE));
    }
    return result;
}

naive_structures naive_list_structures(memory_pool *pool, const rc_expression *expression) {
    naive_structures *const stack = ALLOCATE(pool, naive_structures, expression->length);
    uint32_t height = 0;
    for (uint32_t index = 0; index < expression->length; index++) {
        const rc_node node = expression->nodes[index];
        naive_structures result = {};
        height -= node.parts;
        if (node.parts) {
            result = list_bracketings(pool, stack + height, node.parts, node.symbol);
        } else {
            PUSH(pool, result, copy_structure(pool, (naive_structure){.symbol = node.symbol}));
        }
        stack[height++] = result;
    }
    return stack[0];
}

/* The relation of Buszkowski §2 between a structure and a type. */
static bool assigns_type(const rc_grammar *grammar, const naive_structure *structure,
                         rc_type type) {
    if (!structure->functor) {
        for (uint32_t index = 0; index < grammar->entry_count; index++) {
            if (grammar->entries[index].word == structure->symbol &&
                grammar->entries[index].type == type) {
                return true;
            }
        }
        return false;
    }
    const rc_type_kind kind = structure->symbol == RC_FORWARD ? RC_TYPE_FORWARD : RC_TYPE_BACKWARD;
    for (rc_type functor = 0; functor < grammar->type_count; functor++) {
        const rc_type_node node = grammar->types[functor];
        if (node.kind == kind && node.result == type &&
            assigns_type(grammar, structure->functor, functor) &&
            assigns_type(grammar, structure->argument, node.argument)) {
            return true;
        }
    }
    return false;
}

// NOLINTEND(misc-no-recursion)

bool naive_generates_any(const rc_grammar *grammar, naive_structures structures) {
    for (uint32_t index = 0; index < structures.count; index++) {
        if (assigns_type(grammar, structures.items[index], RC_PRINCIPAL_TYPE)) {
            return true;
        }
    }
    return false;
}

bool naive_generates(const rc_grammar *grammar, const rc_expression *expression) {
    memory_pool *const pool = pool_new(context);
    const bool generated = naive_generates_any(grammar, naive_list_structures(pool, expression));
    pool_free(pool);
    return generated;
}
