/* Values: hash-consing of the trees under the current unifier, on demand. Unification merges only
 * what the equations force, so two classes can stand for the same tree. */
#include "base/budget.h"
#include "solver/terms.h"

static void clear_values(term_graph *terms) {
    terms->value_of_parts.pool = terms->pool;
    map_clear(&terms->value_of_parts);
    if (++terms->epoch == UINT32_MAX) {
        terms->values.count = 0;
        terms->epoch = 1;
    }
    terms->values_current = true;
}

/* RC_NONE for a pair that has none yet. There is one term for each constant. */
static term find_value(const term_graph *terms, term member) {
    const term root = terms_get_root(terms, member);
    if (terms_get_shape(terms, root).left == RC_NONE) {
        return root;
    }
    const value_node *const known = &terms->values.items[root];
    return known->epoch == terms->epoch ? known->value : RC_NONE;
}

static void assign_value(term_graph *terms, term root, uint32_t label, term left, term right) {
    value_node *const values = terms->values.items;
    uint32_t *link = map_get_or_insert(&terms->value_of_parts, left, right);
    while (*link != RC_NONE && terms_get_shape(terms, *link).label != label) {
        link = &values[*link].same_parts;
    }
    if (*link == RC_NONE) {
        *link = root;
    }
    values[root] = (value_node){.epoch = terms->epoch, .value = *link, .same_parts = RC_NONE};
}

term terms_get_value(term_graph *terms, term member) {
    if (!terms->values_current) {
        clear_values(terms);
    }
    EXTEND_TO(terms->pool, terms->values, terms->nodes.count, (value_node){});
    terms->stack.count = 0;
    if (find_value(terms, member) == RC_NONE) {
        PUSH(terms->pool, terms->stack, member);
    }
    while (terms->stack.count) {
        const term_shape shape = terms_get_shape(terms, LAST(terms->stack));
        const term left = find_value(terms, shape.left);
        const term right = find_value(terms, shape.right);
        if (left == RC_NONE || right == RC_NONE) {
            PUSH(terms->pool, terms->stack, left == RC_NONE ? shape.left : shape.right);
        } else {
            assign_value(terms, terms_get_root(terms, POP(terms->stack)), shape.label, left, right);
        }
        budget_add_ticks(pool_get_context(terms->pool), 4);
    }
    return find_value(terms, member);
}
