/* Rule learning as guarded equations. Each node that an example may have gives a rule, as a term,
 * and if the node is present its rule equals one of at most k slots. So a model is a general form
 * and a partition of its rules, and its unifier gives a member of OUT(D).
 *
 *     rule:     PAIR(core, PAIR(left context, right context)), or the core alone if none can be had
 *     core:     PAIR(head, word) or PAIR(head, PAIR(first, second))
 *     context:  NIL, or from the head outwards WORD_THEN(word, rest) or NONTERMINAL_THEN(it, rest)
 *
 * A word is the constant of its code, and so is S. The labels keep a variable from ever being bound
 * to anything but S or another variable. */
#ifndef LEARN_PHRASE_STRUCTURE_ENCODING_H
#define LEARN_PHRASE_STRUCTURE_ENCODING_H

#include "learn/phrase_structure/problem.h"
#include "parse/spans.h"

enum {
    PAIR,
    WORD_THEN,
    NONTERMINAL_THEN,
    NIL = 2 * RC_PHRASE, /* a constant, and the code of no word */
};

/* A span of the example that is being encoded. */
typedef struct constituent {
    literal present;
    term nonterminal;
    term body;
    literal splits; /* a choice */
    term contexts;
    literal reserved; /* its rule is in the latest reserved slot of its key; or FALSE_LITERAL */
    literal spare;    /* the first of the `spare_count` options that put its rule in a spare slot */
    uint32_t spare_count;
} constituent;

/* An object. */
typedef struct rule_encoding {
    const rule_problem *problem;
    cdcl_solver *solver;
    id_array slots;
    /* Reserved slots hold a rule from the start: one that was given, or the first of a word. */
    pair_map reserved; /* from a word's code, or START_CODE for binary rules, to the latest slot */
    id_array next_reserved; /* for a reserved slot: the previous one with the same key */
    uint32_t max_spare_slots;
    id_array spare;         /* terms */
    id_array is_spare_used; /* for each spare slot: a literal, true if some node uses it */
    id_array choices;
    span_chart chart;
    ARRAY(constituent) nodes;
    id_array stack;
} rule_encoding;

/* Its models are instances of the `given` rules, which may be NULL, with more rules up to the
 * bound, which is at least the problem's `min_rules`. */
rule_encoding *rule_encoding_new(rc_context *context, const rule_problem *problem,
                                 const rule_set *given);

/* From now on its models generate the example. */
void encode_derivations(rule_encoding *encoding, example positive);

/* Adds a choice to the solver, and appends it to `choices`. */
literal add_rule_choice(rule_encoding *encoding, literal guard, uint32_t count);

/* Sets the contexts of all `nodes`. */
void encode_contexts(rule_encoding *encoding);

/* The model's grammar. Each rule's `tag` is its slot. */
rule_set decode_rules(const rule_encoding *encoding, memory_pool *pool);

/* A solver check that no negative example is generated. `data` is the encoding. */
void check_rule_negatives(cdcl_solver *solver, void *data);

/* ---- links.c: negative examples as clauses, for an encoding without given rules ---- */

typedef struct link_encoder link_encoder;

/* It is freed with the encoding, which has no example yet. NULL if the problem has contexts, no
 * negative example, or more than RULES_MAX_CLOSURE rules. */
link_encoder *link_encoder_new(rule_encoding *encoding);

/* Call it after each encode_derivations. */
void link_derivations(link_encoder *links);

/* From now on no model generates the expression. */
void forbid_derivations(link_encoder *links, const rc_expression *expression);

/* ---- phases.c ---- */

/* Ready once `parser` and the pool of `bodies` are set. The parser's grammar generates every
 * positive example, and no two of its rules have the same body. */
typedef struct skeleton_parser {
    rc_parser *parser;
    interner bodies; /* of binary rules, as two labels; the id is the spare slot */
} skeleton_parser;

/* Call it after encode_derivations for the same expression. */
void set_skeleton_phases(skeleton_parser *skeleton, rule_encoding *encoding,
                         const rc_expression *expression);

#endif
