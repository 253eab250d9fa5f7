/* Huet's unification on a union-find without path compression. The smaller class is renamed, so
 * finding a root is one load, and a merge is undone by splitting the ring again. Each merge adds an
 * edge to the proof forest that explain.c reads. */
#include "solver/terms.h"

#include "base/budget.h"

#include <assert.h>

term terms_add(term_graph *terms, term_shape shape) {
    const term added = terms->nodes.count;
    const term head = shape.label == RC_NONE ? RC_NONE : added;
    PUSH(terms->pool, terms->proofs, (proof_node){.parent = RC_NONE});
    PUSH(terms->pool, terms->nodes,
         (term_node){.shape = shape, .root = added, .next = added, .size = 1, .head = head});
    return added;
}

static void rename_class(term_node *nodes, term member, term root) {
    term cursor = member;
    do {
        nodes[cursor].root = root;
        cursor = nodes[cursor].next;
    } while (cursor != member);
}

/* Joins two rings. A second call with the same arguments undoes that. */
static void splice_rings(term_node *nodes, term first, term second) {
    const term next = nodes[first].next;
    nodes[first].next = nodes[second].next;
    nodes[second].next = next;
}

/* Makes `child` the root of its proof tree, and attaches it to `parent`. */
static void add_proof_edge(proof_node *proofs, term child, term parent, cause origin) {
    while (child != RC_NONE) {
        const term old_parent = proofs[child].parent;
        const cause old_origin = proofs[child].reason;
        proofs[child].parent = parent;
        proofs[child].reason = origin;
        parent = child;
        child = old_parent;
        origin = old_origin;
    }
}

/* The class of edge.first joins that of edge.second. */
static void join_classes(term_graph *terms, term_pair edge, cause origin) {
    term_node *const nodes = terms->nodes.items;
    const term absorbed = nodes[edge.first].root;
    const term root = nodes[edge.second].root;
    PUSH(terms->pool, terms->merges, (merge){edge, absorbed, root, nodes[root].head});
    add_proof_edge(terms->proofs.items, edge.first, edge.second,
                   terms->permanent ? (cause){TRUE_LITERAL, RC_NONE} : origin);
    rename_class(nodes, absorbed, root);
    splice_rings(nodes, absorbed, root);
    nodes[root].size += nodes[absorbed].size;
    if (nodes[root].head == RC_NONE) {
        nodes[root].head = nodes[absorbed].head;
    }
}

static bool merge_heads(term_graph *terms, term first, term second) {
    const term_shape one = terms->nodes.items[first].shape;
    const term_shape other = terms->nodes.items[second].shape;
    if (one.label != other.label || (one.left == RC_NONE) != (other.left == RC_NONE)) {
        explanation_start(terms);
        explain_merged(terms, first, second);
        return false;
    }
    if (one.left != RC_NONE) {
        const cause origin = {first, second};
        PUSH(terms->pool, terms->pending, (pending_merge){{one.right, other.right}, origin});
        PUSH(terms->pool, terms->pending, (pending_merge){{one.left, other.left}, origin});
    }
    return true;
}

static bool merge_classes(term_graph *terms, pending_merge next) {
    const term_node *const first = &terms->nodes.items[terms_get_root(terms, next.terms.first)];
    const term_node *const second = &terms->nodes.items[terms_get_root(terms, next.terms.second)];
    if (first == second) {
        return true;
    }
    const term_pair heads = {first->head, second->head};
    const term_pair swapped = {next.terms.second, next.terms.first};
    join_classes(terms, first->size <= second->size ? next.terms : swapped, next.reason);
    if (heads.first != RC_NONE && heads.second != RC_NONE) {
        return merge_heads(terms, heads.first, heads.second);
    }
    const term head = heads.first == RC_NONE ? heads.second : heads.first;
    if (head != RC_NONE && terms->nodes.items[head].shape.left != RC_NONE) {
        PUSH(terms->pool, terms->bound, head);
    }
    return true;
}

static bool unify_terms(term_graph *terms, pending_merge equation) {
    terms->values_current = false;
    terms->pending.count = 0;
    bool unifies = merge_classes(terms, equation);
    for (uint32_t index = 0; unifies && index < terms->pending.count; index++) {
        unifies = merge_classes(terms, terms->pending.items[index]);
    }
    return unifies;
}

bool terms_equate(term_graph *terms, literal guard, term first, term second) {
    return unify_terms(terms, (pending_merge){{first, second}, {guard, RC_NONE}});
}

bool terms_merge_congruent(term_graph *terms, term first, term second) {
    return unify_terms(terms, (pending_merge){{first, second}, {RC_NONE, CONGRUENCE}});
}

/* The stack holds a path of terms, each a part of the head of the one before, and `closing` is in
 * the class of one of them. */
static void explain_cycle(term_graph *terms, term closing) {
    explanation_start(terms);
    const term root = terms_get_root(terms, closing);
    while (terms_get_root(terms, LAST(terms->stack)) != root) {
        const term step = POP(terms->stack);
        explain_merged(terms, step, terms_get_head(terms, step));
    }
    explain_merged(terms, closing, terms_get_head(terms, closing));
}

/* Whether the class is a pair that the current search has not finished. */
static bool is_unfinished(const term_graph *terms, term member) {
    const term_node *const root = &terms->nodes.items[terms_get_root(terms, member)];
    return root->head != RC_NONE && root->visited <= terms->visit &&
           terms->nodes.items[root->head].shape.left != RC_NONE;
}

/* Depth-first search. A root's mark is `visit` while it is on the path, and `visit` + 1 once it is
 * finished. */
static bool is_finite_below(term_graph *terms, term start) {
    term_node *const nodes = terms->nodes.items;
    terms->stack.count = 0;
    if (is_unfinished(terms, start)) {
        PUSH(terms->pool, terms->stack, start);
    }
    while (terms->stack.count) {
        term_node *const root = &nodes[terms_get_root(terms, LAST(terms->stack))];
        const term_shape shape = nodes[root->head].shape;
        root->visited = terms->visit;
        const term part = is_unfinished(terms, shape.left) ? shape.left : shape.right;
        if (!is_unfinished(terms, part)) {
            root->visited++;
            terms->stack.count--;
        } else if (nodes[terms_get_root(terms, part)].visited == terms->visit) {
            explain_cycle(terms, part);
            return false;
        } else {
            PUSH(terms->pool, terms->stack, part);
            budget_add_ticks(pool_get_context(terms->pool), 2);
        }
    }
    return true;
}

static void start_visit(term_graph *terms) {
    if (terms->visit > UINT32_MAX - 4) {
        terms->visit = 0;
        for (term member = 0; member < terms->nodes.count; member++) {
            terms->nodes.items[member].visited = 0;
        }
    }
    terms->visit += 2;
}

/* A tree can only become infinite through a variable that was bound to a pair. */
bool terms_is_finite(term_graph *terms) {
    if (terms->bound.count) {
        start_visit(terms);
    }
    while (terms->bound.count) {
        if (!is_finite_below(terms, POP(terms->bound))) {
            return false;
        }
    }
    return true;
}

void terms_undo(term_graph *terms, uint32_t mark) {
    term_node *const nodes = terms->nodes.items;
    proof_node *const proofs = terms->proofs.items;
    terms->values_current = false;
    terms->bound.count = 0;
    while (terms->merges.count > mark) {
        const merge undone = POP(terms->merges);
        const term root = nodes[undone.absorbed].root;
        splice_rings(nodes, undone.absorbed, root);
        rename_class(nodes, undone.absorbed, undone.absorbed);
        nodes[root].size -= nodes[undone.absorbed].size;
        nodes[root].head = undone.old_head;
        /* Later merges may have reversed the edge. */
        const bool is_reversed = proofs[undone.edge.first].parent != undone.edge.second;
        assert(!is_reversed || proofs[undone.edge.second].parent == undone.edge.first);
        proofs[is_reversed ? undone.edge.second : undone.edge.first].parent = RC_NONE;
    }
}
