/* Categorial grammars as terms of the solver and back, for every encoding of a categorial class. */
#ifndef LEARN_CATEGORIAL_SEARCH_MODEL_H
#define LEARN_CATEGORIAL_SEARCH_MODEL_H

#include "base/groups.h"
#include "learn/core/type_terms.h"

/* An atom is a constant whose label is its name, and S is RC_SENTENCE. A functor type is a pair of
 * its result and its argument, labelled with its rc_type_kind. */
extern const type_ops CATEGORIAL_TYPE_OPS;

/* A term for each type of the grammar, in a new block of `pool`. Its variables become constants if
 * `is_ground`, and otherwise new variables; so does an atom S that is not the principal type. */
term *encode_categorial_types(memory_pool *pool, cdcl_solver *solver, const rc_grammar *grammar,
                              bool is_ground);

/* A model's grammar, or the part of it for some words. An object. */
typedef struct decoded_model {
    rc_grammar *grammar;
    ARRAY(search_slot) slots; /* for each entry */
    deriver *parser;          /* created on first use */
} decoded_model;

/* Reads entries whose keys are words and whose values are terms; those of one word are adjacent.
 * `known_types` are the ground terms of `known`, which may be null. `pool` is scratch memory. */
decoded_model *read_entries(memory_pool *pool, cdcl_solver *solver, const rc_grammar *known,
                            const term *known_types, const key_value_array *entries);

deriver *get_model_parser(decoded_model *model);

/* For a check: rejects the model if it has an entry whose order exceeds `max_order`. */
void reject_high_orders(const decoded_model *model, cdcl_solver *solver, uint32_t max_order);

/* For a check: rejects the model if it generates the expression. `guard` is true in the model. */
void reject_derivation(decoded_model *model, cdcl_solver *solver, const rc_expression *expression,
                       literal guard);

#endif
