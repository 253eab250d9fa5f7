/* The lengths of branches in the trees of an automaton, and the choice of functors. */
#ifndef GRAMMAR_CATEGORIAL_BRANCHES_H
#define GRAMMAR_CATEGORIAL_BRANCHES_H

#include "base/array.h"
#include "roughcat/algebra.h"

/* Which child a branch may go down to. */
typedef enum branch_rule {
    ANY_CHILD,
    FUNCTOR_CHILD, /* any child, where a bracket has no index */
    RARER_CHILD,   /* the same, but if possible the child that has fewer uses in the automaton */
} branch_rule;

typedef struct branches {
    /* The states whose trees all have a branch of bounded length, each after the children that its
     * branches go down to. */
    id_array bounded;
    uint32_t *length;   /* for each state: the least such bound, or RC_NONE */
    uint32_t *position; /* for each rule with children: where its branch goes, or RC_NONE */
} branches;

/* The automaton is trim. With RARER_CHILD the bounds need not be the least. */
branches measure_branches(memory_pool *pool, const rc_automaton *automaton, branch_rule choice);

/* The position of the functor among the children of `symbol`; RC_NONE if it has no index. */
static inline uint32_t get_functor_position(rc_symbol symbol) {
    if (symbol == RC_FORWARD) {
        return 0;
    }
    return symbol == RC_BACKWARD ? 1 : RC_NONE;
}

#endif
