/* The state of the local search, shared by its files. Costs are in nats. */
#ifndef LEARN_CATEGORIAL_LOCAL_SEARCH_STATE_H
#define LEARN_CATEGORIAL_LOCAL_SEARCH_STATE_H

#include "grammar/lexicon.h"
#include "learn/categorial/local_search/local_search.h"
#include "parse/spans.h"

#include <math.h>

typedef struct type_info {
    uint32_t atom_count; /* with repeats; it saturates */
    uint32_t order;
    rc_type target;     /* the atom that is left when all arguments are taken */
    uint32_t use_count; /* of an atom: the tokens that have it as their target */
} type_info;

typedef struct counted_entry {
    rc_type type;
    uint32_t count;
} counted_entry;

typedef struct word_state {
    ARRAY(counted_entry) entries;
    bool is_known;
    uint32_t violation_count; /* its entries beyond the bound, summed over all rounds */
    float penalty;            /* the cost of an entry beyond the bound */
} word_state;

/* A node of a derivation. */
typedef struct derivation_node {
    uint32_t word; /* an index into the corpus's words, or RC_NONE for a bracket */
    rc_type type;
    rc_symbol slash; /* of a bracket */
} derivation_node;

/* A derivation step. If `functor` or `argument` is RC_NONE, that part uses its `any_type` item. */
typedef struct chart_item {
    float cost;
    rc_type type;
    uint32_t split;
    rc_symbol slash;
    uint32_t functor;
    uint32_t argument;
} chart_item;

typedef struct chart_cell {
    uint32_t first_item;
    uint32_t end_item;
    chart_item any_type; /* derives any type, through a new entry for the span's head */
    uint32_t best;       /* the item that is cheapest as the argument of a new entry */
    float best_cost;
} chart_cell;

typedef struct pending_span {
    uint32_t span;
    uint32_t item;
    rc_type type;
} pending_span;

constexpr int NOISE_SAMPLES = 1024;

struct local_search_state {
    memory_pool *pool;
    const corpus *corpus;
    lexicon types;
    ARRAY(type_info) type_infos;
    rc_type *known_types;
    word_state *words;
    uint32_t word_count;
    uint32_t token_count;

    /* The corpus's positive examples, with indices into its words for their words. */
    ARRAY(rc_node) input_nodes;
    uint32_t *first_input_node;

    /* Their derivations, each in reversed postfix order. */
    derivation_node *nodes;
    uint32_t *first_node;
    uint32_t active_count; /* how many examples, from the first, are counted */

    uint64_t random;
    float noise[NOISE_SAMPLES];
    float temperature;
    uint64_t work;
    uint64_t sweep_work;
    uint32_t restart_count;
    bool has_tried_flat_types;
    uint32_t modifiers;    /* a bit for each slash: see choose_free_argument */
    uint64_t next_restart; /* the value of `work` at which to restart */

    span_chart spans;
    ARRAY(chart_cell) cells;
    ARRAY(chart_item) items;
    ARRAY(pending_span) pending;
};

/* ---- counts.c ---- */

rc_type intern_atom_type(local_search_state *state, uint32_t number);
rc_type intern_functor_type(local_search_state *state, rc_type_kind kind, rc_type result,
                            rc_type argument);

/* The local search's type for each type of the grammar, in a new block. Atoms that the known
 * lexicon lacks become S. */
rc_type *import_types(local_search_state *state, const rc_grammar *grammar);

/* Adds `delta`, which is 1 or -1, to the count of the entry of each of the example's tokens. */
void count_example(local_search_state *state, uint32_t example, int32_t delta);

/* Leaves no entries but the known ones. */
void clear_counts(local_search_state *state);

/* Recomputes the counts, after the tokens' types were overwritten. */
void recount_entries(local_search_state *state);

static inline uint32_t count_derivation_nodes(const local_search_state *state) {
    return state->first_node[state->corpus->positives.count];
}

static inline bool is_every_example_active(const local_search_state *state) {
    return state->active_count == state->corpus->positives.count;
}

/* How many of the word's entries are beyond its bound. */
static inline uint32_t count_word_excess(const local_search_state *state, uint32_t word) {
    const uint32_t count = state->words[word].entries.count;
    const uint32_t bound = state->corpus->words.items[word].bound;
    return count > bound ? count - bound : 0;
}

/* The word's entry of that type; the number of its entries if it has none. */
static inline uint32_t find_entry(const word_state *word, rc_type type) {
    uint32_t index = 0;
    while (index < word->entries.count && word->entries.items[index].type != type) {
        index++;
    }
    return index;
}

/* How many entries there are beyond the bounds. */
uint32_t count_excess_entries(const local_search_state *state);

/* The length of a description of the entries, and of the sample given them. */
double compute_description_length(const local_search_state *state);

/* The derivations with the shortest description so far. The caller releases `nodes`. */
typedef struct best_derivations {
    derivation_node *nodes;
    double length;
} best_derivations;

best_derivations best_derivations_new(const local_search_state *state);
bool keep_if_shorter(const local_search_state *state, best_derivations *best);
void restore_best(local_search_state *state, const best_derivations *best);

static inline double compute_n_log_n(double count) {
    return count > 1 ? count * log(count) : 0;
}

/* ---- rederive.c ---- */

/* Overwrites an uncounted example's derivation with the cheapest, after noise. False if there is
 * none. */
bool rederive_example(local_search_state *state, uint32_t example);

/* Likewise, with new entries alone: open brackets branch to the right, with the functor first. */
void derive_right_branching(local_search_state *state, uint32_t example);

/* ---- anneal.c ---- */

/* Derives every example again. */
void run_sweep(local_search_state *state, float temperature);

/* Raises the penalties of words that exceed their bounds, and derives examples again, for up to
 * `work`. Returns true once no word does. */
bool raise_penalties(local_search_state *state, uint64_t work, float temperature);

/* ---- coloring.c ---- */

/* An object: a color for each atom of each token's type, equal for atoms that cancel. */
typedef struct coloring coloring;

/* The colors will replace the current atoms. NULL if a type exceeds COLORING_MAX_ATOMS. */
coloring *coloring_new(local_search_state *state);

/* Merges the two colors whose merging shortens the description most; with `forced`, even if that
 * lengthens it. Returns false if it merged none. */
bool merge_colors(coloring *colors, bool forced);

uint32_t count_colors(const coloring *colors);

/* Restores the derivations from which the coloring was computed, with an atom for each color. */
void apply_coloring(const coloring *colors);

#endif
