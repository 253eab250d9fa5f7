/* Categorial types as terms of the solver: conversion in both directions, and the explanations with
 * which a check rejects a model. A violation of a negative example or of the limit on the order
 * holds under every substitution, so the equations that cause it are a conflict. */
#ifndef LEARN_CORE_TYPE_TERMS_H
#define LEARN_CORE_TYPE_TERMS_H

#include "grammar/lexicon.h"
#include "learn/core/deriver.h"
#include "solver/solver.h"

/* The root of a type in a model. */
typedef struct type_shape {
    rc_type_kind kind;
    rc_symbol name; /* of an atom */
    /* Both are RC_NONE if the term has no parts. A term with parts need not be a functor. */
    term result;
    term argument;
} type_shape;

/* How an encoder represents types. */
typedef struct type_ops {
    term (*create_functor)(cdcl_solver *solver, rc_type_kind kind, term result, term argument);
    type_shape (*get_shape)(const cdcl_solver *solver, term type);
    /* Names, for solver_reject_model, the facts that make the type a functor. */
    void (*explain_functor)(cdcl_solver *solver, term type);
} type_ops;

/* A slot for one type of a word. A model's entries are the slots whose `used` holds. */
typedef struct search_slot {
    term type;
    literal used;
} search_slot;

/* Gives the term for an atom or a variable of a grammar. */
typedef term leaf_encoder(cdcl_solver *solver, rc_type type, rc_type_node node, const void *data);

/* A term for each type of the grammar, in a new block of `pool`. */
term *encode_types(memory_pool *pool, cdcl_solver *solver, const type_ops *ops,
                   const rc_grammar *grammar, leaf_encoder *encode_leaf, const void *data);

/* Valid for one model. Ready once its first three fields and the pool of `types` are set. */
typedef struct type_decoder {
    cdcl_solver *solver;
    const type_ops *ops;
    lexicon *lexicon;
    pair_map types;   /* from a solver_get_value and 0; the caller may add to it */
    id_array decoded; /* terms, each after its parts */
    id_array stack;
} type_decoder;

/* The term's type under the model's unifier, which is added to the lexicon. */
rc_type decode_type(type_decoder *decoder, term root);

/* Rejects the model once for each entry whose order exceeds `max_order`. Entry i is in slots[i]. */
void check_type_orders(memory_pool *pool, cdcl_solver *solver, const type_ops *ops,
                       const rc_grammar *grammar, const search_slot *slots, uint32_t max_order);

/* Names the equations by which each functor takes its argument, and the root is S. `explain_word`
 * gives the type of a leaf, and names the facts that the leaf needs. */
void explain_derivation(memory_pool *pool, cdcl_solver *solver, const type_ops *ops,
                        const derived_nodes *nodes,
                        term (*explain_word)(const void *data, derived_node leaf),
                        const void *data);

#endif
