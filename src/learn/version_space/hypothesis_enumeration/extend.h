/* The step from which OUT(D) is built: the ways to make a grammar generate one more example. */
#ifndef LEARN_VERSION_SPACE_HYPOTHESIS_ENUMERATION_EXTEND_H
#define LEARN_VERSION_SPACE_HYPOTHESIS_ENUMERATION_EXTEND_H

#include "learn/core/space.h"

typedef ARRAY(const rc_expression *) example_list;

/* An object. */
typedef struct extender extender;

/* `type_limits` is indexed by symbol, as from class_get_type_limits, and outlives the extender. */
extender *extender_new(rc_context *context, const uint32_t *type_limits);

/* Sets the grammar to extend, which is copied. */
void extender_load(extender *search, const rc_grammar *grammar);

/* Receives a new object. The same grammar may come more than once. */
typedef void extension_visitor(void *user, rc_grammar *extension);

/* For each f-structure of the example, and each way to unify its words' types with entries of the
 * grammar or to make them new entries, visits the result, unless that is the grammar itself or two
 * entries have become one. Returns whether the grammar generates the example unchanged. */
bool extend_by_example(extender *search, const rc_expression *example, extension_visitor *visit,
                       void *user);

/* Whether a short search finds such an extension that passes is_admissible. */
bool has_admissible_extension(extender *search, const rc_expression *example, const rc_space *space,
                              example_list negatives);

/* Whether the grammar is within the limit on the order of `space`, which is categorial, and
 * generates none of `negatives`. If it is not, no extension of it is. */
bool is_admissible(const rc_space *space, hypothesis_tester *grammar, example_list negatives);

/* False for NULL. */
bool has_variables(const rc_grammar *grammar);

#endif
