/* The inner and the outer bound of LA, and the methods that refine them until they are equal. */
#ifndef LEARN_VERSION_SPACE_LOWER_BOUNDS_H
#define LEARN_VERSION_SPACE_LOWER_BOUNDS_H

#include "learn/version_space/hypothesis_enumeration/categorial.h"
#include "learn/version_space/version_space.h"

struct lower_bound_state {
    rc_context *context;
    const rc_space *space;
    rc_language *first;
    rc_lower_options options;
    rc_automaton *outer; /* the meet of some hypotheses */
    bool is_minimal;     /* of `outer` */
    bool exact;          /* refinement has finished, so `outer` is the inner bound too */
    /* What is proved, beyond the examples. */
    ARRAY(rc_expression) certain; /* single trees */
    const rc_grammar *lemmas;     /* or null */
    bool *is_proved_word;         /* by symbol, or null: trees of `outer` over such words alone */
    uint64_t first_conflict_limit;
};

void require_tree_level(rc_context *context, rc_level level);

/* The minimised meet of `outer` and `other`, as a new object; null if `other` includes `outer`. */
rc_automaton *narrow_bound(rc_context *context, const rc_automaton *outer,
                           const rc_automaton *other);

/* Adopts `outer`, a minimal automaton, as the outer bound. Does nothing if it is null.
 */
void replace_outer(lower_bound_state *lower_bounds, rc_automaton *outer);

void minimize_outer(lower_bound_state *lower_bounds);

/* ---- inner.c ---- */

/* Restricts `automaton` to trees of at most options.max_words words. Returns it or frees it. */
rc_automaton *limit_word_count(const lower_bound_state *lower_bounds, rc_automaton *automaton);

/* The examples at the level, and all that is proved. A new object. */
rc_automaton *build_inner_bound(const lower_bound_state *lower_bounds);

/* ---- miss_search.c ---- */

/* Makes the outer bound exact in a categorial space. */
void refine_by_miss_search(lower_bound_state *lower_bounds);

/* ---- listing.c ---- */

/* Classifies the smallest trees between the bounds, until `max_certain_count` consecutive ones are
 * certain. Returns whether the bounds are equal. */
bool classify_gaps(lower_bound_state *lower_bounds, uint64_t max_certain_count);

/* Makes the outer bound exact in a space of any family. */
void refine_by_listing(lower_bound_state *lower_bounds);

#endif
