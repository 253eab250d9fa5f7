/* Local search over derivations: it keeps a derivation for every positive example, in types without
 * variables, and changes them until no word has more types than its bound.
 *
 * It prefers few entries with high counts. It is incomplete and ignores negative examples: its
 * result gives the exact search its phases. */
#ifndef LEARN_CATEGORIAL_LOCAL_SEARCH_LOCAL_SEARCH_H
#define LEARN_CATEGORIAL_LOCAL_SEARCH_LOCAL_SEARCH_H

#include "learn/core/corpus.h"
#include "learn/core/deriver.h"

typedef struct local_search_state local_search_state;

/* An object, which points to the corpus. NULL if the known lexicon or the limit on the order leaves
 * some example without a derivation. */
local_search_state *local_search_new(const corpus *corpus_data, uint64_t seed);

/* Imports the derivations of a hypothesis, with S for each of its variables. Returns false if that
 * exceeds a bound, which variables in the known lexicon can cause. */
bool local_search_adopt(local_search_state *state, deriver *hypothesis);

/* Searches for about `cell_limit` more chart cells. Returns true once all bounds are satisfied. */
bool local_search_improve(local_search_state *state, uint64_t cell_limit);

/* The `cell_limit` that suffices for most samples of this size. */
uint64_t local_search_estimate_work(const local_search_state *state);

/* A fallback, tried once after ANNEAL_FALLBACK_WORK: S for every argument, which gives strings at
 * most two types a word. Returns true if that satisfies the bounds; otherwise it is undone. */
bool local_search_try_flat_types(local_search_state *state);

/* Shortens the description of the sample, by fewer entries or more distinct atoms. The bounds are
 * satisfied before and after the call. */
void local_search_refine(local_search_state *state);

/* A new object. */
rc_grammar *local_search_build_grammar(const local_search_state *state);

/* The corpus's sample without duplicates, and with the current f-structure for each positive
 * example. A new object, which points to the negative examples. */
rc_sample *local_search_build_sample(const local_search_state *state);

/* A snapshot that other methods can read while the local search continues. */
typedef struct local_search_summary {
    const rc_grammar *grammar;
    id_array uses;          /* for each entry: how many tokens use it */
    id_array most_violated; /* indices of the corpus's words, by descending violation count */
} local_search_summary;

local_search_summary summarize_local_search(const local_search_state *state, memory_pool *pool);

#endif
