/* The state of a categorial search, shared by its files. */
#ifndef LEARN_CATEGORIAL_SEARCH_STATE_H
#define LEARN_CATEGORIAL_SEARCH_STATE_H

#include "learn/categorial/local_search/local_search.h"
#include "learn/categorial/search/model.h"
#include "learn/categorial/search/search.h"
#include "learn/core/corpus.h"
#include "learn/core/driver.h"
#include "parse/spans.h"
#include "solver/slots.h"

/* The literals of one span of an encoded expression. */
typedef struct span_literals {
    literal active;   /* the span is a constituent */
    literal choice;   /* of its split and direction, or of a word's slot */
    uint32_t options; /* if it is 1, `choice` equals `active` */
} span_literals;

/* An expression that the grammar must generate, or must not, if the guard is true. */
typedef struct constraint {
    rc_expression expression;
    literal guard;

} constraint;

typedef enum local_search_stage {
    LOCAL_SEARCH_UNSTARTED,
    LOCAL_SEARCH_OVER_BOUNDS,
    LOCAL_SEARCH_REFINED,
    LOCAL_SEARCH_IMPOSSIBLE,
} local_search_stage;

struct categorial_search {
    memory_pool *pool;
    search_options options;
    corpus corpus;
    learning_driver driver; /* its examples are the positive ones, as indices into the sample */
    term *known_types;
    ARRAY(slot_set) slots; /* for each word of the corpus */

    id_array first_spans; /* for each encoded example: an index into `literals` */
    ARRAY(span_literals) literals;
    uint64_t splits; /* the alternative splits of all encoded spans */
    span_chart spans;
    id_array span_types;

    ARRAY(constraint) constraints; /* the negative examples, then the conditions not dropped */

    deriver *phase_parser;
    uint32_t *entry_slots;      /* for each entry of the phase grammar; RC_NONE until first use */
    id_array phase_slot_counts; /* for each word: the slots assigned to those entries */

    local_search_state *local_search;
    uint32_t local_search_count; /* how many were created */
    local_search_stage stage;
    bool has_initial_phases;    /* from a model, or from search_start_from */
    uint64_t round_conflicts;   /* the conflict limit of the last portfolio round */
    categorial_search *refuted; /* a relaxation of the sample without a hypothesis, or NULL */

    decoded_model *model; /* after ANSWER_YES */
};

static inline const rc_expression *get_example(const categorial_search *encoder, uint32_t example) {
    return &encoder->corpus.sample->examples[example];
}

/* ---- search.c ---- */

/* As search_solve, by the solver alone. */
solver_answer search_solve_directly(categorial_search *encoder, const literal *conditions,
                                    uint32_t count, uint64_t conflict_limit);

/* ---- encode.c ---- */

/* The word's slots, which are created on first use. Creating another word's moves them. */
slot_set *get_word_slots(categorial_search *encoder, rc_symbol word);

/* Makes the grammar generate the expression if the guard is true. Appends to `literals`. */
void encode_expression(categorial_search *encoder, const rc_expression *expression, literal guard);

/* How many options each split of the span has: one if the index is given. */
static inline uint32_t count_directions(span parent) {
    return parent.symbol == RC_PHRASE ? 2 : 1;
}

/* ---- checks.c ---- */

/* `words` are indices into the corpus's; NULL for all. */
decoded_model *decode_search_model(categorial_search *encoder, const id_array *words);

void add_checks(categorial_search *encoder);

/* ---- phases.c ---- */

void set_phase_grammar(categorial_search *encoder, const rc_grammar *phase_grammar);

/* The preferred slot for the tokens that use this entry of the phase grammar. */
uint32_t get_preferred_slot(categorial_search *encoder, uint32_t entry);

/* Sets the phases of the example driver.encoded.items[encoded_index] to its derivation in the phase
 * grammar, if there is one. */
void set_example_phases(categorial_search *encoder, uint32_t encoded_index);

/* ---- portfolio.c ---- */

typedef struct portfolio_round {
    const literal *conditions;
    uint32_t count;
    uint64_t conflict_limit;
    bool is_threaded; /* only if the solver has no check of the caller's */
} portfolio_round;

/* Requires the stage LOCAL_SEARCH_OVER_BOUNDS. It may set `refuted`. If there is an answer, the
 * state of the local search depends on thread scheduling; otherwise it sets `*is_within_bounds`. */
solver_answer run_portfolio_round(categorial_search *encoder, portfolio_round round,
                                  bool *is_within_bounds);

/* ---- lns.c ---- */

/* A new search whose model is a hypothesis near the local search's grammar, or NULL. */
categorial_search *run_lns(rc_context *context, const corpus *indexed,
                           const local_search_summary *summary, uint64_t conflict_limit);

/* ---- relax.c ---- */

/* A new search for a relaxation of the sample that has no hypothesis, or NULL. */
categorial_search *refute_by_relaxing(rc_context *context, const corpus *indexed,
                                      const local_search_summary *summary, uint64_t conflict_limit);

#endif
