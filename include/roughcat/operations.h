/* Operations, conversions, properties and decisions on languages of any form. */
#ifndef ROUGHCAT_OPERATIONS_H
#define ROUGHCAT_OPERATIONS_H

#include "roughcat/language.h"

RC_BEGIN_DECLS

typedef enum rc_operation {
    RC_MEET, /* of one operand or more, like the next */
    RC_JOIN,
    RC_DIFF,       /* of two */
    RC_COMPLEMENT, /* of one, like the rest */
    RC_MINIMIZE,
    RC_REDUCE,
} rc_operation;

typedef struct rc_calculation {
    rc_operation operation;
    rc_language *const *operands;
    size_t count;
    /* At RC_LEVEL_P the operands are projected first. At RC_LEVEL_STRING a meet with a sample, a
     * sample minus any language, and a join of samples give a sample. Any other join, and a
     * reduction, have the correct strings but arbitrary structures. The rest fail there,
     * since their results need not be context-free, or cannot be computed.
     *
     * A sample with lines that are coarser than the level stands for their completions in a meet, a
     * complement and the second operand of a difference. As the first, and in a join of samples, it
     * gives a sample. The other cases fail. */
    rc_level level;
    bool as_automaton; /* even if the result could be a grammar */
} rc_calculation;

/* The result is a categorial grammar if the operands are and it has one, and else an automaton as
 * in algebra.h. It has the calculation's level and the alphabets of all operands. */
RC_API rc_status rc_language_calculate(rc_context *context, const rc_calculation *calculation,
                                       rc_language **result);

/* ---- Conversion between the forms of a language. */

typedef enum rc_form {
    RC_FORM_UNCHANGED,
    RC_FORM_AUTOMATON,
    /* A context-free grammar gives one with the same p-language if possible, and else with the same
     * strings, or RC_TOO_LARGE past RC_ENTRY_LIMIT. Any other language gives an automaton if it has
     * no grammar within that limit. */
    RC_FORM_CATEGORIAL,
    /* A nonterminal for each state of the automaton, and a production for each rule. */
    RC_FORM_CONTEXT_FREE,
} rc_form;

/* The three flags apply in this order, before `form`. They turn the language into an automaton,
 * except that `trim` alone leaves a categorial grammar one. */
typedef struct rc_conversion {
    rc_form form;
    rc_level level;   /* the result has the coarser of this and the language's own level */
    bool trim;        /* removes the states or entries that no member uses */
    bool reduce;      /* merges states and prunes rules by simulation, in polynomial time */
    bool determinize; /* can be exponential, and is limited by RC_RULE_LIMIT */
} rc_conversion;

typedef struct rc_converted {
    rc_language *language;      /* has the operand's alphabet; the operand must outlive it */
    rc_equivalence equivalence; /* for RC_FORM_CATEGORIAL of a context-free grammar */
} rc_converted;

RC_API rc_status rc_language_convert(rc_context *context, rc_language *language,
                                     rc_conversion conversion, rc_converted *converted);

/* ---- Properties of a language. */

/* Bits that select members of rc_description. A context-sensitive grammar has only the first. */
typedef enum rc_property {
    RC_PROPERTY_EMPTY_STRING = 1 << 0,
    RC_PROPERTY_LEXICON = 1 << 1,         /* of a categorial grammar */
    RC_PROPERTY_USELESS_ENTRIES = 1 << 2, /* of a categorial grammar */
    RC_PROPERTY_USELESS_STATES = 1 << 3,  /* of a language given as an automaton */
    RC_PROPERTY_EXTENT = 1 << 4,
    RC_PROPERTY_DEGREE = 1 << 5,         /* this and the rest: not at RC_LEVEL_STRING */
    RC_PROPERTY_FUNCTOR_DEGREE = 1 << 6, /* of f-structures */
    RC_PROPERTY_CATEGORIAL = 1 << 7,
    RC_PROPERTY_INDEX = 1 << 8, /* determinizes, so it can fail with RC_TOO_LARGE */
} rc_property;

typedef struct rc_description {
    unsigned properties;   /* those that were requested and are defined; other members are zero */
    bool structural;       /* always set: the trees consist of words and brackets alone */
    bool has_empty_string; /* only a context-free grammar can have it; it has no structure */
    struct {
        uint32_t word_count;
        uint32_t valence; /* the least k for which the grammar is k-valued */
        uint32_t order;   /* o(G) of Buszkowski §5 */
    } lexicon;
    rc_grammar *useless_entries; /* those that no sentence uses */
    uint32_t useless_state_count;
    uint32_t useless_rule_count;
    rc_extent extent; /* ignores the empty string */
    rc_degree degree;
    rc_degree functor_degree;
    bool categorial; /* it is the f-language or the p-language of some categorial grammar */
    /* The index of the syntactic congruence (Buszkowski §2): the number of states of the minimal
     * automaton, plus one if some tree over the alphabet is a subtree of no member. */
    uint32_t index;
} rc_description;

/* Computes `properties`, a union of rc_property bits, for the language at `level`. */
RC_API rc_status rc_language_describe(rc_context *context, rc_language *language, rc_level level,
                                      unsigned properties, rc_description *description);

/* ---- Inclusion, equality and emptiness of languages, in any form and at any level. */

typedef struct rc_question {
    rc_claim claim;
    /* No finer than rc_language_get_finest_level. A line of a sample that is coarser is included in
     * a language that has one of its completions, and it includes all of them. */
    rc_level level;
    rc_witness_choice choice;
    uint32_t max_words; /* for strings: the maximum length of a witness; 0 for the default */
    bool certify;       /* also build a certificate */
} rc_question;

typedef struct rc_decision {
    rc_answer answer;        /* unknown only for strings */
    uint32_t searched_words; /* if it is unknown: there is no witness of up to this many words */
    /* If `certify` was set; it then owns the witness. An inclusion of strings that does not follow
     * from the structures has none. */
    rc_certificate *certificate;
} rc_decision;

/* For emptiness `second` is NULL. */
RC_API rc_status rc_language_decide(rc_context *context, rc_language *first, rc_language *second,
                                    const rc_question *question, rc_decision *decision);

/* Sets `valid` to whether the certificate proves its answer about the languages, at its own level,
 * and if it does not, `reason` to the cause. */
RC_API rc_status rc_language_check_certificate(rc_context *context,
                                               const rc_certificate *certificate,
                                               rc_language *first, rc_language *second, bool *valid,
                                               const char **reason);

/* Sets included[i * count + j] to whether language j includes language i, at the question's level
 * and with its max_words. If the budget ends, the undecided pairs are RC_UNKNOWN. Fails with
 * RC_BAD_ARGUMENT if coarser lines of a sample make inclusion intransitive. `order` may be NULL. */
RC_API rc_status rc_languages_compare(rc_context *context, rc_language *const *languages,
                                      uint32_t count, const rc_question *question,
                                      rc_verdict *included, rc_order **order);

RC_END_DECLS

#endif
