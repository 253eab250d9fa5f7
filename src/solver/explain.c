/* Explanations from the proof forest (Nieuwenhuis and Oliveras, "Proof-producing congruence
 * closure"). Two terms of a class are equal because of the edges on the path between them. An edge
 * is an equation's, or joins the parts of two equal pairs, which are then explained in turn. */
#include "base/budget.h"
#include "solver/terms.h"

#include <assert.h>

static void clear_marks(term_graph *terms) {
    for (term member = 0; member < terms->proofs.count; member++) {
        terms->proofs.items[member].on_path = 0;
        terms->proofs.items[member].explained = 0;
    }
    terms->path = 0;
    terms->explanation = 1;
}

void explanation_start(term_graph *terms) {
    terms->explanation_guards.count = 0;
    if (++terms->explanation == UINT32_MAX) {
        clear_marks(terms);
    }
}

/* Ascends from both terms alternately, so the time is linear in the length of the path. */
static term find_common_ancestor(term_graph *terms, term first, term second) {
    if (terms->path == UINT32_MAX) {
        clear_marks(terms);
    }
    proof_node *const proofs = terms->proofs.items;
    const uint32_t path = ++terms->path;
    while (proofs[first].on_path != path) {
        proofs[first].on_path = path;
        first = proofs[first].parent;
        if (second != RC_NONE) {
            const term other = second;
            second = first;
            first = other;
        }
        assert(first != RC_NONE);
    }
    return first;
}

static void explain_edges(term_graph *terms, term from, term ancestor) {
    for (; from != ancestor; from = terms->proofs.items[from].parent) {
        proof_node *const edge = &terms->proofs.items[from];
        if (edge->explained == terms->explanation) {
            continue;
        }
        edge->explained = terms->explanation;
        if (edge->reason.second == CONGRUENCE) {
            const term_shape first = terms->nodes.items[from].shape;
            const term_shape second = terms->nodes.items[edge->parent].shape;
            PUSH(terms->pool, terms->unexplained, (term_pair){first.left, second.left});
            PUSH(terms->pool, terms->unexplained, (term_pair){first.right, second.right});
        } else if (edge->reason.second != RC_NONE) {
            PUSH(terms->pool, terms->unexplained, edge->reason);
        } else if (edge->reason.first != TRUE_LITERAL) {
            PUSH(terms->pool, terms->explanation_guards, edge->reason.first);
        }
    }
}

void explain_merged(term_graph *terms, term first, term second) {
    assert(terms_get_root(terms, first) == terms_get_root(terms, second));
    if (first != second) {
        PUSH(terms->pool, terms->unexplained, (term_pair){first, second});
    }
    while (terms->unexplained.count) {
        const term_pair next = POP(terms->unexplained);
        const term ancestor = find_common_ancestor(terms, next.first, next.second);
        explain_edges(terms, next.first, ancestor);
        explain_edges(terms, next.second, ancestor);
    }
}

/* Terms in different classes are the same tree if their heads have the same parts. */
void explain_equal(term_graph *terms, term first, term second) {
    pair_map compared = {.pool = terms->pool};
    terms->stack.count = 0;
    PUSH(terms->pool, terms->stack, first);
    PUSH(terms->pool, terms->stack, second);
    while (terms->stack.count) {
        const term other = POP(terms->stack);
        const term one = POP(terms->stack);
        budget_add_ticks(pool_get_context(terms->pool), 10);
        if (terms_get_root(terms, one) == terms_get_root(terms, other)) {
            explain_merged(terms, one, other);
            continue;
        }
        const term_pair heads = {terms_get_head(terms, one), terms_get_head(terms, other)};
        explain_merged(terms, one, heads.first);
        explain_merged(terms, other, heads.second);
        uint32_t *const seen = map_get_or_insert(&compared, heads.first, heads.second);
        if (*seen == RC_NONE) {
            *seen = 0;
            PUSH(terms->pool, terms->stack, terms_get_shape(terms, one).left);
            PUSH(terms->pool, terms->stack, terms_get_shape(terms, other).left);
            PUSH(terms->pool, terms->stack, terms_get_shape(terms, one).right);
            PUSH(terms->pool, terms->stack, terms_get_shape(terms, other).right);
        }
    }
    pool_release(terms->pool, compared.slots);
}
