/* The sequence of all grammars of a class over some words, in which each word has a type.
 *
 * A grammar is a skeleton, its slashes alone, with a naming of its atoms. Grammars come by their
 * number of atoms, then by skeleton, then by naming. A skeleton's first naming makes every atom S,
 * so that grammar is an instance of all the later ones. The bound on the order is not applied. */
#ifndef LEARN_IDENTIFICATION_ENUMERATOR_H
#define LEARN_IDENTIFICATION_ENUMERATOR_H

#include "base/array.h"
#include "roughcat/learn.h"

typedef struct enumerator {
    memory_pool *pool;
    const rc_bound *words; /* each with the most types that it may have, at least one */
    uint32_t word_count;
    ARRAY(struct code_position) code;
    id_array names; /* of the atoms: 0 is S, and variables appear in ascending order */
} enumerator;

/* Moves to the first skeleton with this many atoms, which are at least as many as the words. */
void start_skeletons(enumerator *sequence, uint32_t atoms);

/* These return false after the last one. */
bool advance_skeleton(enumerator *sequence);
bool advance_naming(enumerator *sequence);

/* A new object. */
rc_grammar *build_enumerated_grammar(const enumerator *sequence);

#endif
