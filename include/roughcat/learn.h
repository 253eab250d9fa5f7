/* Learning a grammar from positive and negative examples (Buszkowski §3 to §5).
 *
 * A hypothesis is a grammar of a class that generates every positive example of a sample and no
 * negative one. Examples are f-structures, p-structures, strings or partial bracketings, mixed
 * freely. Terms such as f(a,b) are refused with RC_BAD_ARGUMENT.
 *
 * rc_learn finds one hypothesis, and space.h answers questions about all of them. */
#ifndef ROUGHCAT_LEARN_H
#define ROUGHCAT_LEARN_H

#include "roughcat/language.h"
#include "roughcat/semantics.h"

RC_BEGIN_DECLS

/* ---- Classes of grammars ---- */

/* As a limit: none. */
#define RC_UNBOUNDED RC_NONE

/* The maximum number of types of one word. */
typedef struct rc_bound {
    rc_symbol word;
    uint32_t types;
} rc_bound;

typedef struct rc_bounds {
    const rc_bound *bounds; /* in the order of their lines */
    size_t count;
} rc_bounds;

/* Reads lines of `WORD N`. */
RC_API rc_status rc_bounds_read(rc_context *context, const rc_input *input, rc_bounds **bounds);

/* Context-free or context-sensitive grammars with a bounded number of rules (the end of §5). A rule
 * is A -> B C or A -> 'w'. A context-sensitive rule also has a left and a right context of words
 * and nonterminals. The indices and semantic types of examples are ignored. */
typedef struct rc_rule_class {
    uint32_t rules; /* the maximum number; 0 selects the least number with a hypothesis */
    bool sensitive;
    uint32_t max_context; /* if `sensitive`: the symbols on each side, or RC_UNBOUNDED */
} rc_rule_class;

/* A class of grammars, by default of categorial ones. The lexicon is open: `k` also holds for words
 * that occur in no example. */
typedef struct rc_class {
    uint32_t k; /* the maximum number of types of a word; 0 selects the least with a hypothesis */
    const rc_bound
        *bounds; /* each replaces `k` for its word; of two for one word, the later holds */
    size_t bound_count;
    bool limits_order; /* whether `max_order` applies */
    uint32_t max_order;
    /* NULL, or words that have exactly these types, whatever their bounds. Its atoms are
     * constants. */
    const rc_grammar *known;
    const rc_meanings *meanings; /* NULL, or the source of the words' semantic types (typed.h) */
    /* If not NULL, the class is this one, and the members above are ignored. Functions that need a
     * categorial class then fail with RC_UNSUPPORTED. */
    const rc_rule_class *rule_class;
} rc_class;

/* ---- One hypothesis ---- */

/* Why some f-structures have no rigid grammar. */
typedef struct rc_rigid_conflict {
    rc_sample lines; /* the f-structures; a minimal set, unless there are thousands */
    /* Two entries of one word that do not unify: its type so far, and the type that the last of the
     * `lines` requires. */
    const rc_grammar *types;
    bool circular; /* only the occurs check fails */
} rc_rigid_conflict;

/* Examples that no grammar of the class fits. The set is minimal, unless a search for a smaller one
 * exceeded its limit. */
typedef struct rc_conflict {
    const size_t *examples; /* indices into the sample, ascending */
    size_t example_count;
    /* Words whose bounds or known types suffice to cause the conflict. There are none if the
     * examples contradict each other or `max_order`. */
    const rc_bound *words;
    size_t word_count;
    rc_sample lines;                /* the examples themselves; they point into the sample */
    const rc_rigid_conflict *rigid; /* not NULL if `k` is 1 and unification explains the conflict */
} rc_conflict;

/* The methods other than the search are the learners by enumeration of §3. They test the categorial
 * grammars over the words of the positive examples, those with fewer atoms first, in exponential
 * time. They fail with RC_UNSUPPORTED for known words and semantic types. */
typedef enum rc_learning_method {
    RC_SEARCH,           /* conflict-driven search */
    RC_KAPUR_INCLUSION,  /* the first hypothesis whose language is minimal; not for strings */
    RC_KAPUR_MEMBERSHIP, /* the same, comparing only the short members */
    RC_GOLD,             /* the first hypothesis */
} rc_learning_method;

/* Zero gives the defaults. */
typedef struct rc_learn_options {
    /* If the class leaves its bound open: the limit for each bound that is tried, in thousands of
     * conflicts. With RC_UNBOUNDED, or an enumerating `method`, the least bound is always proved.
     */
    uint32_t effort;
    uint64_t seed;
    rc_learning_method method;
} rc_learn_options;

/* The hypotheses of one sample in one class (space.h). */
typedef struct rc_space rc_space;

/* Read-only. It owns what it points to. */
typedef struct rc_learned {
    const rc_grammar *grammar;   /* the hypothesis, if there is one and the class is categorial */
    const rc_conflict *conflict; /* NULL if there is a hypothesis */
    /* The hypothesis is in the class with the bound `k`, which for a rule class is a number of
     * rules. No bound below `min_k` has a hypothesis, so `k` is the least if the two are equal. If
     * the class gives a bound, both are that bound. */
    uint32_t k;
    uint32_t min_k;
    rc_status stopped;       /* RC_OK, or how the budget ended after the hypothesis was found */
    rc_language *hypothesis; /* a member of OUT(D), of any class; NULL if there is none */
    /* The space for the bound `k`, as from rc_space_new. NULL if there is no hypothesis or the
     * budget has ended. */
    const rc_space *space;
} rc_learned;

/* Finds one hypothesis, without merges that the sample gives no reason for, and checks it against
 * the sample and the class. `options` may be NULL. */
RC_API rc_status rc_learn(rc_context *context, const rc_sample *sample, const rc_class *grammars,
                          const rc_learn_options *options, rc_learned **learned);

/* ---- The steps of learning a categorial grammar ---- */

typedef struct rc_candidate {
    const char *const *equations; /* such as "x3 = x6 = \" or "z = x\S"; or lexical entries */
    uint32_t equation_count;
    const rc_grammar *grammar; /* NULL in an intermediate step of unification */
} rc_candidate;

typedef struct rc_trace_step {
    const rc_expression *example; /* NULL if the step concerns the whole sample */
    const char *sentence;         /* the heading of the step */
    const rc_candidate *candidates;
    uint32_t candidate_count; /* 0 in a last step that fails */
    bool has_more;            /* there are candidates beyond these */
} rc_trace_step;

/* `step` is valid until the visitor returns. */
typedef void rc_trace_visitor(void *user, const rc_trace_step *step);

/* `hypothesis` is a member of OUT(D) in the class, or NULL if there is none. The class's `k` is not
 * 0. Without semantic types, the steps are those of §4, with one candidate each: the types of each
 * example, GF(D), each unification, and the result.
 *
 * With semantic types (typed.h), there is a step for each example. Its heading has a variable for
 * each comma, as in "runs:<e x6 t>", and it lists up to `max_candidates` members of OUT for the
 * examples so far. */
RC_API rc_status rc_trace_learning(rc_context *context, const rc_sample *sample,
                                   const rc_class *grammars, const rc_grammar *hypothesis,
                                   uint32_t max_candidates, rc_trace_visitor *visit, void *user);

/* ---- A grammar for any corpus, by optimal unification (Buszkowski and Penn) ---- */

/* The default `min_evidence`: it excludes only merges whose evidence score is 0. */
#define RC_DEFAULT_MIN_EVIDENCE 1

typedef struct rc_optimal {
    /* It generates every positive example and no negative one. Words and their types are ordered by
     * descending frequency. NULL if there is no such grammar. */
    rc_grammar *grammar;
    /* If `grammar` is NULL: a positive example whose readings are all excluded, and a negative
     * example that excludes one of them. */
    const rc_expression *positive;
    const rc_expression *negative;
} rc_optimal;

/* Merges types of a word while two of them unify with an evidence score of at least `min_evidence`
 * per cent. With 0, two types of a word in the result unify only if merging them would generate a
 * negative example. docs/algorithms.md describes the score. */
RC_API rc_status rc_optimal_grammar(rc_context *context, const rc_sample *sample,
                                    uint32_t min_evidence, rc_optimal *result);

/* ---- The online learner (phi1), (phi2) of §4, for categorial classes ---- */

/* It keeps its hypothesis while that fits the examples, and otherwise takes RG or psi of all
 * examples so far. It points to what its class points to. */
typedef struct rc_online rc_online;

/* If the class's `k` is 0, the learner uses the least k that has a hypothesis. `effort` limits each
 * search for psi, in millions of steps; past the limit, any hypothesis is taken. With 0 there is a
 * limit only for strings, whose minimality is undecidable. */
RC_API rc_status rc_online_new(rc_context *context, const rc_class *grammars, uint32_t effort,
                               rc_online **learner);

typedef struct rc_online_update {
    bool changed;     /* the previous hypothesis did not fit the example */
    bool minimal;     /* the language of the hypothesis is proved minimal */
    uint32_t k;       /* of the class */
    uint32_t entries; /* the size of the hypothesis */
    /* NULL unless no hypothesis is left. Its indices are into `examples`. The learner owns both. */
    const rc_conflict *conflict;
    const rc_sample *examples;
} rc_online_update;

/* Adds an example of any kind, which need not outlive the call. After a failure or a conflict, the
 * learner accepts no more examples. */
RC_API rc_status rc_online_add(rc_online *learner, const rc_expression *example,
                               rc_online_update *update);

/* The current hypothesis, valid until the next example. If the budget ended in rc_online_add, it is
 * the hypothesis from before that call, or NULL if there was none. */
RC_API rc_status rc_online_get_grammar(rc_online *learner, const rc_grammar **grammar);

/* ---- Target languages and their telltales (§3), for categorial classes ---- */

/* A language to be learned. Read-only. It points to its language and to what its class points to.
 */
typedef struct rc_target {
    rc_language *language;
    rc_level level;
    rc_class grammars;         /* with a `k` that is not 0, and without meanings */
    const rc_grammar *grammar; /* of the class, with that language; NULL if there is none */
    /* If there is none: members and, as negative examples, non-members, and a conflict among them.
     */
    const rc_sample *evidence;
    const rc_conflict *conflict;
    const char *obstacle; /* instead of those two: why no categorial grammar has the language */
} rc_target;

/* Decides whether the language, at RC_LEVEL_F or RC_LEVEL_P, has a grammar in the class. A `k` of 0
 * selects the least such k, up to that of the language's own grammar. */
RC_API rc_status rc_target_new(rc_context *context, rc_language *language, rc_level level,
                               const rc_class *grammars, rc_target **target);

/* A sample D_L of condition (D), for a target that has a grammar: its LA has been computed and is
 * the target's language. Examples that a short search derives from the others are omitted. */
RC_API rc_status rc_find_telltale(rc_context *context, const rc_target *target, uint64_t seed,
                                  rc_sample **telltale);

/* ---- Convergence to a target on random texts ---- */

/* The form in which a learner receives each sentence. */
typedef enum rc_input_kind {
    RC_INPUT_F,
    RC_INPUT_P,
    RC_INPUT_TYPES, /* the words with their semantic types */
    RC_INPUT_STRING,
} rc_input_kind;

typedef struct rc_convergence_options {
    rc_input_kind kind;
    uint64_t seed;      /* of the probes and the texts, which are the same for every `kind` */
    uint32_t text;      /* the index of the text among those of `seed` */
    uint32_t examples;  /* the maximum length of the text */
    uint32_t max_words; /* of an example; 0 for enough to use every entry, and two more */
    uint32_t effort;    /* the limit for one example, in millions of steps; 0 for a default */
    /* The source of semantic types. With NULL, S is t and each other atom is a basic type. */
    const rc_meanings *meanings;
} rc_convergence_options;

/* The state after one example. */
typedef struct rc_convergence_step {
    rc_expression example;
    bool changed;        /* the learner changed its hypothesis */
    uint32_t generated;  /* the number of probes that the hypothesis generates */
    uint32_t certain;    /* the number of probes in LA */
    uint32_t impossible; /* the number of negative probes outside UA */
} rc_convergence_step;

typedef enum rc_convergence_end {
    RC_CONVERGED,       /* LA is the target's language; for types and strings, LA has every probe */
    RC_TEXT_ENDED,      /* before convergence */
    RC_EFFORT_EXCEEDED, /* the next example exceeded `effort` */
} rc_convergence_end;

typedef struct rc_convergence {
    uint32_t probes;          /* the number of sampled members of the target */
    uint32_t negative_probes; /* the number of non-members: probes with one word replaced */
    uint32_t max_words;
    const rc_convergence_step *steps;
    uint32_t step_count;
    rc_convergence_end end;
} rc_convergence;

/* Runs the online learner on one text. The target is at RC_LEVEL_F and has a grammar. */
RC_API rc_status rc_measure_convergence(rc_context *context, const rc_target *target,
                                        const rc_convergence_options *options,
                                        rc_convergence **convergence);

RC_END_DECLS

#endif
