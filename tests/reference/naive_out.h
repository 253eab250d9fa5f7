/* OUT(D) by plain backtracking over partitions, and the verdicts of Theorems 5.1 and 5.3 from it.
 * It is the reference for the search, with which it shares no code. It is practical up to about 12
 * words. */
#ifndef REFERENCE_NAIVE_OUT_H
#define REFERENCE_NAIVE_OUT_H

#include "reference/naive_structures.h"
#include "roughcat/space.h"

/* An object, which points to its sample. Every member holds all of the known lexicon. */
typedef struct naive_out {
    const rc_sample *sample;
    rc_class grammars;
    ARRAY(const rc_grammar *) members; /* each once, up to renaming */
    ARRAY(const char *) texts;         /* their naive_canonical_text */
} naive_out;

/* The class's k is not 0. */
naive_out *naive_compute_out(const rc_sample *sample, const rc_class *grammars);

/* Whether OUT(D) has a member. */
bool naive_has_hypothesis(const rc_sample *sample, const rc_class *grammars);

/* Whether OUT(D) has this member, up to renaming. */
bool naive_out_has(const naive_out *out, const rc_grammar *grammar);

/* OUT(D) is not empty. The query's star is ignored. */
rc_region naive_classify_query(const naive_out *out, const rc_expression *query);

/* Whether the grammar is in the class, and generates the positive examples and no negative one. */
bool naive_is_hypothesis(const rc_grammar *grammar, const rc_sample *sample,
                         const rc_class *grammars);

/* Equal for two grammars exactly when they differ only in their variables' names and in the order
 * of their entries. */
const char *naive_canonical_text(memory_pool *pool, const rc_grammar *grammar);

#endif
