/* Tree automata over any ranked alphabet, their Boolean operations, and the types that decisions
 * (operations.h) return. */
#ifndef ROUGHCAT_ALGEBRA_H
#define ROUGHCAT_ALGEBRA_H

#include "roughcat/context.h"

RC_BEGIN_DECLS

/* Dense, from 0 to state_count - 1. */
typedef uint32_t rc_state;

/* symbol(children) -> target */
typedef struct rc_rule {
    rc_symbol symbol;
    rc_state target;
    uint32_t arity;
    uint32_t first_child; /* an index into the automaton's children */
} rc_rule;

/* Read-only. It may be nondeterministic, and has no epsilon rules. The rules are in the order in
 * which they were added, and one may repeat. */
typedef struct rc_automaton {
    uint32_t state_count;
    uint32_t rule_count;
    const rc_rule *rules;
    const rc_state *children;
    const bool *final;
    const char *const *names; /* of the states, all distinct; NULL if they have none */
    uint32_t symbol_count;
    const rc_symbol *alphabet; /* the symbols declared or used, each once */
} rc_automaton;

static inline const rc_state *rc_rule_get_children(const rc_automaton *automaton,
                                                   const rc_rule *rule) {
    return automaton->children + rule->first_child;
}

/* ---- Operations on the languages of tree automata, over any ranked alphabet. Every result is
 * trim. */

/* Determinization fails with RC_TOO_LARGE at this many rules, or earlier if its subsets are large.
 */
#define RC_RULE_LIMIT 20000000

/* The trees that both accept. Deterministic if both are. The alphabet of this result, and of the
 * next two, is that of both operands. */
RC_API rc_status rc_automaton_meet(rc_context *context, const rc_automaton *first,
                                   const rc_automaton *second, rc_automaton **meet);

/* The trees that either accepts. */
RC_API rc_status rc_automaton_join(rc_context *context, const rc_automaton *first,
                                   const rc_automaton *second, rc_automaton **join);

/* The trees of `first` that `second` rejects. Like the next two operations, it determinizes. */
RC_API rc_status rc_automaton_diff(rc_context *context, const rc_automaton *first,
                                   const rc_automaton *second, rc_automaton **diff);

/* The trees over the automaton's alphabet that it does not accept. */
RC_API rc_status rc_automaton_complement(rc_context *context, const rc_automaton *automaton,
                                         rc_automaton **complement);

/* The minimal deterministic automaton, with no sink and the same alphabet. It is canonical: the
 * numbers of its states and the order of its rules and symbols depend on the language and the
 * alphabet's names alone. */
RC_API rc_status rc_automaton_minimize(rc_context *context, const rc_automaton *automaton,
                                       rc_automaton **minimal);

/* ---- The claims and the verdicts of decisions (operations.h). */

/* Unknown is zero, so that a result that was never set does not read as an answer. */
typedef enum rc_verdict {
    RC_UNKNOWN,
    RC_YES,
    RC_NO,
} rc_verdict;

/* A witness can be exponentially larger than its automata. Past this many nodes it is omitted. */
#define RC_WITNESS_LIMIT 10000000

typedef struct rc_answer {
    rc_verdict verdict;
    rc_expression *witness; /* after RC_NO, within RC_WITNESS_LIMIT; else NULL */
    bool witness_in_second; /* for equality: the second language has it and the first does not */
} rc_answer;

typedef enum rc_claim {
    RC_CLAIM_INCLUDE,
    RC_CLAIM_EQUAL,
    RC_CLAIM_EMPTY,
} rc_claim;

typedef enum rc_witness_choice {
    RC_SHORT_WITNESS,    /* the first that the search finds */
    RC_SMALLEST_WITNESS, /* one with the fewest words, which can take longer */
} rc_witness_choice;

/* ---- Certificates: evidence for a verdict that can be checked without trusting the search.
 * docs/decisions.md gives the text format and says why the check is sound. */

typedef struct rc_invariant_pair {
    rc_state state; /* of the included automaton */
    uint32_t set;   /* an index into the sets, which hold states of the including one */
} rc_invariant_pair;

/* States that every tree which reaches a state p also reaches all of the set of some pair of p. */
typedef struct rc_invariant {
    uint32_t set_count;
    const uint32_t *set_start; /* set s is members[set_start[s]] up to members[set_start[s + 1]] */
    const rc_state *members;
    uint32_t pair_count;
    const rc_invariant_pair *pairs;
} rc_invariant;

typedef struct rc_certificate {
    rc_claim claim;
    rc_level level;   /* at which the languages were compiled to automata */
    rc_answer answer; /* RC_NO is proved by its witness */
    /* RC_YES is proved by the first, and for equality the converse by the second. */
    rc_invariant invariants[2];
} rc_certificate;

RC_API rc_status rc_certificate_write(rc_context *context, const rc_certificate *certificate,
                                      rc_text **text);

/* Fails with RC_BAD_INPUT on malformed text. rc_language_check_certificate verifies the result. */
RC_API rc_status rc_certificate_read(rc_context *context, const rc_input *input,
                                     rc_certificate **certificate);

/* ---- The inclusion order of many languages (rc_languages_compare). */

/* `upper` includes `lower`, and no language lies between them. */
typedef struct rc_cover {
    uint32_t lower;
    uint32_t upper;
} rc_cover;

/* The Hasse diagram of the proved inclusions. */
typedef struct rc_order {
    const uint32_t *representative; /* for each language: the index of the first equal one */
    const rc_cover *covers;         /* between representatives */
    uint32_t cover_count;
} rc_order;

/* ---- Finiteness. The length of a member is its number of words, which are its leaves. If unary
 * symbols can nest without bound, each of them counts as a word too, so that every length has
 * finitely many members. */

typedef struct rc_extent {
    bool finite;
    bool unary_words; /* unary symbols count as words */
    uint64_t longest; /* the maximum length if `finite`, saturating; 0 for the empty language */
} rc_extent;

RC_END_DECLS

#endif
