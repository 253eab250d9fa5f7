/* A space of hypotheses: the grammars of one class that generate every positive example of one
 * sample and no negative one (Buszkowski §5).
 *
 * The lower approximation LA is what every hypothesis generates, and the upper approximation UA is
 * what some hypothesis generates. rc_learn returns a space together with a first hypothesis. */
#ifndef ROUGHCAT_SPACE_H
#define ROUGHCAT_SPACE_H

#include "roughcat/learn.h"

RC_BEGIN_DECLS

/* The space of a class whose bound is not 0, without a search. `hint` is NULL or a categorial
 * member of OUT(D). The space points to the sample, the hint, and what the class points to. */
RC_API rc_status rc_space_new(rc_context *context, const rc_sample *sample,
                              const rc_class *grammars, const rc_grammar *hint, rc_space **space);

/* ---- Listing hypotheses ---- */

/* `member` is valid until the visitor returns. Returning false ends the listing. */
typedef bool rc_member_visitor(void *user, rc_language *member);

typedef enum rc_minimal_choice {
    RC_ONE_MINIMAL, /* the function psi of §4 */
    RC_ALL_MINIMAL, /* one hypothesis for each minimal language */
} rc_minimal_choice;

typedef struct rc_list_options {
    rc_member_visitor *visit; /* NULL only counts */
    void *user;
    bool minimal; /* lists only the `choice` of hypotheses whose languages at `level` are minimal */
    rc_minimal_choice choice;
    rc_level level;
} rc_list_options;

typedef struct rc_list_result {
    uint64_t count; /* of the members so far, also after a failure */
    /* Inclusion of string languages is undecidable. If minimality depends on an inclusion that
     * stays unknown, this is false and nothing is listed. */
    bool decided;
} rc_list_result;

/* Lists OUT(D), each grammar once up to renaming, always in the same order. A member is checked
 * against the sample and the class before it is visited. */
RC_API rc_status rc_space_list(rc_context *context, const rc_space *space,
                               const rc_list_options *options, rc_list_result *result);

/* ---- Classifying expressions ---- */

typedef enum rc_region {
    RC_REGION_UNKNOWN,
    RC_CERTAIN,    /* in LA */
    RC_POSSIBLE,   /* in UA and not in LA */
    RC_IMPOSSIBLE, /* outside UA */
} rc_region;

/* Sets regions[i] for each query i, whose star is ignored. If the budget ends, the regions found so
 * far stay and the others are RC_REGION_UNKNOWN. An empty space fails with RC_NO_HYPOTHESIS. */
RC_API rc_status rc_classify(rc_context *context, const rc_space *space, const rc_sample *queries,
                             rc_region *regions);

/* Why an expression is in its region. */
typedef struct rc_evidence {
    rc_language *generating; /* a hypothesis that generates it, unless it is impossible */
    rc_language *missing;    /* one that does not, unless it is certain */
    rc_sample lines;         /* unless it is possible: examples that suffice to force the region */
} rc_evidence;

/* `evidence` is valid until the visitor returns. */
typedef void rc_evidence_visitor(void *user, size_t query, rc_region region,
                                 const rc_evidence *evidence);

/* Classifies the queries, and visits each in order with its evidence. The two hypotheses of a
 * possible query are checked against the sample and the class. */
RC_API rc_status rc_explain(rc_context *context, const rc_space *space, const rc_sample *queries,
                            rc_evidence_visitor *visit, void *user);

/* ---- LA as a tree automaton ---- */

typedef struct rc_lower_options {
    /* RC_LEVEL_F or RC_LEVEL_P. The strings that all hypotheses generate need not be a context-free
     * language, so RC_LEVEL_STRING is refused. */
    rc_level level;
    /* Only part `shard`, from 0, of `shards` parts of the work; 0 shards for all. The result of a
     * part contains LA, and the meet of the results of all parts is LA. */
    uint32_t shard;
    uint32_t shards;
    uint32_t max_words; /* if not 0, only the members with at most this many words */
    uint64_t seed;      /* of the search for the first hypothesis */
} rc_lower_options;

/* Read-only. It points to the sample and to what the class points to. */
typedef struct rc_lower {
    const rc_automaton *automaton; /* minimal; NULL if there is no hypothesis or the budget ended */
    /* The least bound with a first hypothesis, or the conflict; NULL if the budget ended before. */
    const rc_learned *learned;
    rc_status stopped; /* RC_OK, or how the budget ended */
} rc_lower;

/* If the class leaves its bound open, LA is that of the least bound with a hypothesis. */
RC_API rc_status rc_compute_lower_approximation(rc_context *context, const rc_sample *sample,
                                                const rc_class *grammars, rc_lower_options options,
                                                rc_lower **lower);

typedef struct rc_proved_bounds {
    const rc_automaton *inner; /* a subset of LA; with shards, the meet over all shards is */
    const rc_automaton *outer; /* a superset of LA */
} rc_proved_bounds;

/* What was proved before the budget ended; set a new budget first. `lower` owns the automata. If it
 * has a conflict, this fails with RC_NO_HYPOTHESIS. */
RC_API rc_status rc_lower_get_bounds(rc_lower *lower, rc_proved_bounds *bounds);

/* The members of LA that are not examples. */
typedef struct rc_lower_summary {
    bool infinite;
    const char *count;             /* in decimal; NULL if it is infinite or unknown */
    const rc_expression *shortest; /* NULL if there is none or it is unknown */
} rc_lower_summary;

/* For a `lower` that has an automaton, and then owns the summary. The work is limited to
 * milliseconds beyond a pass over the sample: what that or the budget does not allow stays unknown.
 */
RC_API rc_lower_summary rc_lower_summarize(rc_lower *lower);

/* ---- UA up to a length ---- */

/* The members of UA with at most `max_words` words, all of the sample, as a language that owns its
 * minimal automaton. `first` is any hypothesis of the space. */
RC_API rc_status rc_compute_upper_approximation(rc_context *context, const rc_space *space,
                                                rc_language *first, rc_level level,
                                                uint32_t max_words, rc_language **upper);

/* ---- The sizes of LA and UA by length, and the most informative queries ---- */

typedef struct rc_boundary_options {
    rc_level level;
    uint32_t max_words;
    uint32_t questions; /* the maximum number */
    uint64_t seed;      /* of the committee: the sampled hypotheses that rank the questions */
} rc_boundary_options;

/* An exact number as text, and the nearest double, which may be infinite. */
typedef struct rc_quantity {
    const char *text;
    double value;
} rc_quantity;

/* Numbers of expressions over the words of the sample. */
typedef struct rc_region_sizes {
    rc_quantity lower;      /* LA */
    rc_quantity upper;      /* UA */
    rc_quantity undecided;  /* UA without LA */
    rc_quantity impossible; /* the complement of UA */
    rc_quantity accuracy;   /* Pawlak's |LA|/|UA| in lowest terms; no text if UA is empty */
} rc_region_sizes;

typedef struct rc_undecided_query {
    rc_expression expression;
    uint32_t generating; /* how many of the committee generate it: some, but not all */
} rc_undecided_query;

typedef struct rc_boundary {
    uint32_t word_count;
    uint32_t length_count;
    const rc_region_sizes *lengths; /* lengths[n - 1] is for expressions of n words */
    rc_region_sizes total;
    /* The first splits the committee most evenly. Each later one best separates the hypotheses that
     * the earlier ones do not. */
    const rc_undecided_query *questions;
    uint32_t question_count;
    uint32_t committee_size;
    rc_status stopped; /* RC_OK, or how the budget ended; the `lengths` so far are exact */
} rc_boundary;

/* `first` is any hypothesis of the space. The result owns all that it points to. */
RC_API rc_status rc_measure_boundary(rc_context *context, const rc_space *space, rc_language *first,
                                     rc_boundary_options options, rc_boundary **boundary);

RC_END_DECLS

#endif
