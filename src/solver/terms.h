/* Unification that can be undone, and that explains its equalities, clashes and cycles. */
#ifndef SOLVER_TERMS_H
#define SOLVER_TERMS_H

#include "base/map.h"
#include "solver/solver.h"

typedef struct term_pair {
    term first;
    term second;
} term_pair;

/* Why two terms are equal: as parts of the equal pairs `first` and `second`, or, if `second` is
 * RC_NONE, by an equation whose guard is `first`. */
typedef term_pair cause;

/* As `second` of a cause: the two terms are pairs whose parts are equal. */
constexpr term CONGRUENCE = RC_NONE - 1;

typedef struct term_node {
    term_shape shape;
    term root;     /* of its class */
    term next;     /* the class is a ring */
    uint32_t size; /* of the class, at a root */
    term head;     /* at a root: a member that is no variable, or RC_NONE */
    uint32_t visited;
} term_node;

/* The proof forest has one tree for each class, and an edge for each merge. */
typedef struct proof_node {
    term parent;
    cause reason;
    uint32_t on_path;
    uint32_t explained;
} proof_node;

typedef struct merge {
    term_pair edge;
    term absorbed; /* the root of the smaller class */
    term root;
    term old_head; /* of `root` */
} merge;

typedef struct pending_merge {
    term_pair terms;
    cause reason;
} pending_merge;

typedef struct value_node {
    uint32_t epoch;
    term value;
    term same_parts; /* another value with these parts, and another label */
} value_node;

/* Ready once `pool` is set and the rest is zero. */
typedef struct term_graph {
    memory_pool *pool;
    ARRAY(term_node) nodes;
    ARRAY(proof_node) proofs;
    ARRAY(merge) merges;
    bool permanent;              /* merges will not be undone, so they need no explanation */
    id_array explanation_guards; /* the guards that explanations have named; there may be repeats */

    ARRAY(pending_merge) pending;
    ARRAY(term_pair) unexplained;
    id_array bound; /* variables bound since the last occurs check */
    id_array stack;
    uint32_t visit;
    uint32_t path;
    uint32_t explanation;

    ARRAY(value_node) values;
    pair_map value_of_parts;
    uint32_t epoch;
    bool values_current;
} term_graph;

term terms_add(term_graph *terms, term_shape shape);

static inline term terms_get_root(const term_graph *terms, term member) {
    return terms->nodes.items[member].root;
}

static inline term terms_get_head(const term_graph *terms, term member) {
    return terms->nodes.items[terms_get_root(terms, member)].head;
}

static inline term_shape terms_get_shape(const term_graph *terms, term member) {
    const term head = terms_get_head(terms, member);
    return terms->nodes.items[head == RC_NONE ? member : head].shape;
}

/* False on a clash. `explanation_guards` then explains it, and the caller undoes the merges. */
bool terms_equate(term_graph *terms, literal guard, term first, term second);

/* As terms_equate, for two pairs of one label whose parts are merged. */
bool terms_merge_congruent(term_graph *terms, term first, term second);

/* The occurs check for all equations since the last one. It fails as terms_equate does. */
bool terms_is_finite(term_graph *terms);

/* Undoes the merges from index `mark` on. All trees must have been finite at that point. */
void terms_undo(term_graph *terms, uint32_t mark);

/* As solver_get_value. */
term terms_get_value(term_graph *terms, term member);

/* Empties `explanation_guards`. */
void explanation_start(term_graph *terms);

/* These add to `explanation_guards`. The first takes terms of one class, the second terms of one
 * value. */
void explain_merged(term_graph *terms, term first, term second);
void explain_equal(term_graph *terms, term first, term second);

#endif
