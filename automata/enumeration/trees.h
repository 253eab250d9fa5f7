/* The trees of an automaton as families. */
#ifndef AUTOMATA_ENUMERATION_TREES_H
#define AUTOMATA_ENUMERATION_TREES_H

#include "automata/enumeration/family.h"
#include "automata/subsets/exploration.h"

typedef struct tree_families {
    families *table;
    family_id root;
    id_array order;   /* in which the counts of one length can be computed */
    uint32_t counted; /* the greatest length so far */
} tree_families;

/* Valid for the trees within `bounds`. The table is a new object. */
tree_families describe_trees(rc_context *context, const rc_automaton *automaton,
                             exploration_bounds bounds);

/* The runs of the automaton, so that a tree is there once for each of its accepting runs. */
tree_families describe_runs(rc_context *context, const steps *form, bool unary_words);

void count_trees(tree_families *trees, uint32_t length);

#endif
