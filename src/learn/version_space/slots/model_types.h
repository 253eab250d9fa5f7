/* The types that the trees of each state of an automaton have in one model. */
#ifndef LEARN_VERSION_SPACE_SLOTS_MODEL_TYPES_H
#define LEARN_VERSION_SPACE_SLOTS_MODEL_TYPES_H

#include "learn/version_space/slots/slot_encoding.h"
#include "roughcat/algebra.h"

typedef struct model_types model_types;

/* Copies the encoding's current model, and backtracks its solver to level 0. A new object that
 * points to both arguments. */
model_types *model_types_new(slot_encoding *encoding, const rc_automaton *automaton);

/* Whether some tree of the state has no type that equals one of the terms. If so, `types` gets the
 * types of one. */
bool find_avoiding_types(const model_types *model, rc_state state, term_range avoided,
                         term_range *types);

/* Given the types of the two parts of a bracket that has a type in `results`: sets `instance` to
 * terms for the parts' types in such an application. The functor's term is made from the result and
 * the argument, so the application is valid in every model. */
void choose_application(model_types *model, const rc_rule *rule, const term_range types[2],
                        term_range results, term instance[2]);

#endif
