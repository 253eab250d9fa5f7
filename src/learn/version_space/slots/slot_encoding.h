/* The hypotheses of a categorial space as models of the solver, which chooses the grammar: a term
 * for each slot of each word.
 *
 * Every model is a hypothesis, and every hypothesis generates all that some model generates. So the
 * models answer exactly whether some hypothesis lacks an expression. */
#ifndef LEARN_VERSION_SPACE_SLOTS_SLOT_ENCODING_H
#define LEARN_VERSION_SPACE_SLOTS_SLOT_ENCODING_H

#include "learn/categorial/search/model.h"
#include "learn/core/corpus.h"
#include "learn/version_space/hypothesis_enumeration/categorial.h"
#include "learn/version_space/slots/phrase_circuit.h"

typedef struct slot_word {
    id_array slots;
    uint32_t lemma_count;   /* its entries in the space's pattern */
    bool has_private_slots; /* its bound allows a slot for each lemma and each token */
} slot_word;

/* An expression that no model generates if the guard is true. */
typedef struct exclusion {
    const rc_expression *expression;
    literal guard;
} exclusion;

/* An object, which one thread uses at a time. It borrows the data of its space. */
typedef struct slot_encoding {
    memory_pool *pool;
    cdcl_solver *solver;
    phrase_circuit *circuit;
    corpus corpus;
    slot_word *words; /* as in `corpus` */
    const term *known_types;
    const term *pattern_types;
    const term *hint_types;
    uint32_t term_count;         /* of the encoding itself */
    id_array example_guards;     /* for the positive examples of `corpus`, and then the negative */
    ARRAY(exclusion) exclusions; /* those without an exact circuit, which a check tests */
    ARRAY(term_range) token_types; /* of the expression that is being encoded */
} slot_encoding;

/* With `is_guarded` an example holds only if its guard is assumed. If the space has a hint, the
 * solver is left in a model near it. */
slot_encoding *slot_encoding_new(rc_context *context, const categorial_space *space,
                                 bool is_guarded);

/* The terms of the slots of `word`; empty if the encoding lacks the word. */
term_range get_slot_types(const slot_encoding *encoding, rc_symbol word);

/* Whether the models also decide if some hypothesis generates this expression: its words have all
 * the slots that their bounds allow, and share them among their tokens. */
bool can_encode_positive(const slot_encoding *encoding, const rc_expression *expression);

/* An assumption: the grammar generates the example, or does not if it is negative. */
literal encode_assumption(slot_encoding *encoding, const rc_expression *example);

/* The grammar of the current model, as a new object. */
decoded_model *read_slot_model(slot_encoding *encoding);

#endif
