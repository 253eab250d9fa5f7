/* The lexicon between two rounds of merges: distinct entries, each with its number of tokens. */
#ifndef LEARN_OPTIMAL_ENTRY_COUNTS_H
#define LEARN_OPTIMAL_ENTRY_COUNTS_H

#include "grammar/unifier.h"

typedef struct counted_type {
    rc_symbol word;
    term type;
    uint32_t tokens;
    uint32_t example; /* the representative token */
} counted_type;

typedef struct term_pair {
    term first;
    term second;
} term_pair;

typedef struct entry_counts {
    memory_pool *pool;
    /* At the start of a round, equal types are one term, and parts come before wholes. */
    unifier types;
    /* Grouped by word, and by descending frequency within a word. */
    ARRAY(counted_type) entries;
    /* Pairs of types whose merge generates a negative example. */
    ARRAY(term_pair) rejected_merges;
    /* Union-find parents: the root of a token is the `example` of its entry. */
    uint32_t *token_links;
    term *example_types; /* for each token that is an example */
} entry_counts;

/* Builds the lexicon of `tokens`, by descending word frequency. `token_links` and `example_types`
 * are allocated in the pool of `types`. */
entry_counts entry_counts_new(const unifier *types, const typed_words *tokens);

/* Starts a new round: applies the merges, and sums the entries that became equal. */
void entry_counts_rebuild(entry_counts *table);

/* The end index of the entries of the word whose first entry is `first`. */
uint32_t find_word_end(const entry_counts *table, uint32_t first);

/* Valid only at the start of a round. */
term get_token_type(entry_counts *table, uint32_t token);

rc_grammar *entry_counts_build_grammar(const entry_counts *table);

#endif
