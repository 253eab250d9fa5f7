/* The state of the theory of well-founded support (support.c). */
#ifndef SOLVER_SUPPORT_H
#define SOLVER_SUPPORT_H

#include "solver/solver.h"

/* An inductively defined variable. Its operands are those of its choice. */
typedef struct fact_node {
    literal head;           /* the variable that is defined */
    literal source;         /* of a disjunction: the operand that supports it */
    uint32_t founded_epoch; /* the epoch in which it was last found to have support */
    uint32_t last_search;   /* the last search that reached it */
    uint32_t missing_count; /* in that search: how many more operands it needs */
    uint32_t first_waiter;
    uint32_t explored_count; /* in that search: of its operands */
    uint32_t cursor;         /* the operand that it explored last */
} fact_node;

/* A fact that waits for the support of one operand. */
typedef struct waiter {
    uint32_t fact;
    uint32_t next;
} waiter;

typedef struct support_theory {
    ARRAY(fact_node) facts;
    id_array true_facts; /* literals, in the order of the trail */
    uint32_t epoch;      /* advances when a fact with support becomes false */
    uint32_t search_id;
    uint32_t pruned_count; /* the facts before this one were tested without assumptions */
    ARRAY(waiter) waiters;
    id_array unexplored;
    id_array supported;
} support_theory;

#endif
