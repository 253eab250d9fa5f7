/* The state of the theory of equality atoms (equality.c). */
#ifndef SOLVER_EQUALITY_H
#define SOLVER_EQUALITY_H

#include "solver/terms.h"

/* A pair has its label and parts. An equality atom has the label RC_NONE and its two sides. A label
 * test has its label, the tested term, and RC_NONE. */
typedef term_shape signature;

/* Why the theory assigned an atom: `premise` is true, and both pairs of terms are merged. */
typedef struct implication {
    literal premise;
    term_pair first;
    term_pair second;
} implication;

/* A pair or an atom. Parents whose signatures are equal on the class roots are congruent. */
typedef struct parent_node {
    signature operands;
    uint32_t subject; /* the pair's term, or the atom's literal */
    uint32_t next;    /* congruent atoms form a ring */
    bool is_pair;
    bool redundant; /* a congruent parent represents it, or its sides are merged */
    implication reason;
} parent_node;

typedef struct signature_entry {
    signature key;
    uint32_t parent;
    uint32_t next; /* in the bucket */
} signature_entry;

/* Either the parent was appended to the list of `root`, or it became redundant. */
typedef struct rehash_record {
    uint32_t parent;
    term root;
    uint32_t representative; /* whose ring it joined, or RC_NONE */
} rehash_record;

typedef struct equality_theory {
    bool enabled;
    ARRAY(parent_node) parents;
    ARRAY(id_array) parents_of; /* by class root */
    ARRAY(signature_entry) signatures;
    id_array buckets;
    ARRAY(rehash_record) undo_log;
    uint32_t next_merge; /* the first merge whose parents are not rehashed */
} equality_theory;

#endif
