/* Candidate merges of a lexicon, and their evidence scores. */
#ifndef LEARN_OPTIMAL_EVIDENCE_H
#define LEARN_OPTIMAL_EVIDENCE_H

#include "learn/optimal/entry_counts.h"

/* Which pairs of a word's types are tried. */
typedef enum pair_selection {
    SAME_SHAPES,   /* a type and the most frequent ones with the same slashes */
    ALL_SHAPES,    /* a type and the most frequent ones */
    BOUNDED_PAIRS, /* all pairs, up to a total that is linear in the number of tokens */
    ALL_PAIRS,
} pair_selection;

/* A binding that a merge requires. */
typedef struct equation {
    term variable; /* of two, the one that fewer entries have */
    term value;
    uint32_t next; /* in the linked list of the variable's equations */
    float support;
    float evidence; /* from 0 to about 1; 0 if an established variable has too little support */
} equation;

/* Two types of one word that unify. */
typedef struct proposal {
    term_pair types;
    float evidence; /* that of its weakest equation */
    uint32_t first_equation;
    uint32_t equation_count;
} proposal;

typedef struct proposals {
    ARRAY(proposal) best; /* for each entry that has one; the strongest first */
    ARRAY(equation) equations;
    id_array equation_ids; /* the equations of the proposals */
} proposals;

/* In the tally's pool. Refused merges are left out. */
proposals propose_merges(entry_counts *table, pair_selection scope);

#endif
