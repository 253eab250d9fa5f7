/* A typed sample and a class, as a problem for the solver.
 *
 * Each lexical item has a few slots, which are categories of its semantic type. A sentence chooses
 * one parse from the packed chart of its types, and a slot for each token. The parse guards the
 * equations of §4.1. Negative examples and the limit on the order are checks on the model. */
#ifndef LEARN_TYPED_ENCODER_H
#define LEARN_TYPED_ENCODER_H

#include "learn/core/driver.h"
#include "learn/core/space.h"
#include "learn/typed/categories.h"
#include "learn/typed/token_chart.h"
#include "learn/typed/vocabulary.h"
#include "solver/slots.h"

/* An object. */
typedef struct typed_space {
    rc_space space;
    vocabulary words;
    rc_class grammars;
    uint64_t seed;
    rc_symbol entity;      /* the type e */
    pair_map bounds;       /* from a word and 0 to an index into the class's bounds */
    pair_map known_counts; /* from a word and 0 to its number of known entries, if it has any */
} typed_space;

typed_space *typed_space_new(rc_context *context, const rc_sample *sample,
                             const rc_class *grammars);

typedef struct lexical_item {
    rc_symbol word;
    rc_symbol type; /* RC_NONE if it is unknown, or if the word is in the known lexicon */
    bool is_known;
    bool matches_untyped; /* a token of the word without a type can be this item */
    slot_set categories;
    id_array used; /* for each slot: a literal that is true exactly if some token so far has it */
} lexical_item;

static inline search_slot get_item_slot(const lexical_item *item, uint32_t position) {
    return (search_slot){item->categories.slots.items[position], item->used.items[position]};
}

/* A span of words with one semantic type, in some parse of its sentence. */
typedef struct constituent {
    term category;
    literal present;
    literal first_option; /* for get_option_literal: its reductions, or the slots of its token */
    uint32_t option_count;
    uint32_t first_reduction;
    uint32_t item; /* of a token; else RC_NONE */
} constituent;

/* One use of TF or TB. */
typedef struct reduction {
    rc_symbol slash;
    uint32_t functor;
    uint32_t argument;
} reduction;

typedef struct guarded_negative {
    const rc_expression *expression;
    literal guard;
} guarded_negative;

/* An object, for one thread. It points to its space. */
typedef struct typed_encoder {
    const typed_space *space;
    learning_driver driver; /* its examples are indices into the sample */
    ARRAY(lexical_item) items;
    pair_map item_ids;               /* from a word and a type */
    ARRAY(constituent) constituents; /* parents come before their children */
    ARRAY(reduction) reductions;
    ARRAY(guarded_negative) negatives;
    pair_map negative_words;

    /* The chart of types. */
    lexicon types;
    pair_map type_states; /* from 0 and a semantic type */
    parse_table *rules;
    token_chart *chart;

    /* Objects for the driver's current model; NULL before the first. */
    struct typed_grammar *model;
    struct typed_parser *parser;
    struct typed_phases *phases;
} typed_encoder;

/* No example is encoded yet. */
typed_encoder *typed_encoder_new(rc_context *context, const typed_space *space);

/* ---- items.c ---- */

/* The item of a token that has this type, which may be RC_NONE. It is created on first use. */
uint32_t intern_item(typed_encoder *encoder, rc_symbol word, rc_symbol type);

/* Whether its type is basic, and so has just one category. */
bool is_basic_item(const typed_encoder *encoder, const lexical_item *item);

/* Encodes the choice of a slot of `token->item` by a token that has this type. */
void choose_slot(typed_encoder *encoder, constituent *token, rc_symbol type);

/* ---- parses.c ---- */

/* The state of a semantic type, or of RC_NONE, in the chart of types. */
rc_state intern_type_state(typed_encoder *encoder, rc_symbol type);

/* The constituents for a whole sentence: one of type t, and perhaps one of unknown type. */
typedef struct sentence_roots {
    uint32_t first;
    uint32_t count;
} sentence_roots;

/* If the guard is true, the grammar generates the expression. */
sentence_roots encode_positive(typed_encoder *encoder, const rc_expression *expression,
                               literal guard);

/* ---- checks.c ---- */

/* If the guard is true, the grammar rejects the expression, which must stay valid while it is in
 * `negatives`. */
void encode_negative(typed_encoder *encoder, const rc_expression *expression, literal guard);

solver_check check_typed_negatives;
solver_check check_typed_order;

/* ---- solve.c ---- */

extern const encoder_ops TYPED_ENCODER_OPS;

/* Calls encode_positive or encode_negative, by the sign of the example. */
void encode_typed_example(typed_encoder *encoder, const rc_expression *example, literal guard);

/* An encoder whose driver encodes the positive examples of the sample on demand. */
typed_encoder *typed_encoder_open(rc_context *context, const typed_space *space);

/* Looks for a hypothesis that also fits the extra examples. After ANSWER_YES it is a new object. */
solver_answer typed_encoder_solve(typed_encoder *encoder, const rc_sample *extra,
                                  uint64_t conflict_limit, rc_grammar **hypothesis);

/* After ANSWER_NO for `extra`: the indices of examples that conflict, in ascending order, in
 * `pool`. The set is minimal, unless a conflict limit is reached. */
id_array typed_encoder_extract_core(const typed_encoder *encoder, const rc_sample *extra,
                                    memory_pool *pool);

/* ---- list.c ---- */

/* Receives a member of OUT, a new object, while the solver holds its model. Returning false ends
 * the listing. */
typedef bool member_consumer(typed_encoder *encoder, rc_grammar *member, void *data);

/* Lists OUT for the first `count` examples of the sample. */
void list_typed_grammars(rc_context *context, const typed_space *space, size_t count,
                         member_consumer *consume, void *data);

#endif
