/* The types that GF(D) gives to the words of one f-structure. */
#ifndef LEARN_CORE_GENERAL_FORM_H
#define LEARN_CORE_GENERAL_FORM_H

#include "grammar/unifier.h"
#include "roughcat/rigid.h"

bool is_f_structure(const rc_expression *expression);

/* Fails, naming the line and `operation`, if the example is not an f-structure. */
void require_f_structure(rc_context *context, const rc_expression *example, const char *operation);

/* Appends the words from left to right, each with its type. The array is in the unifier's pool. */
void append_general_form(unifier *types, const rc_expression *structure, typed_words *tokens);

/* Documented at the corresponding rc_ functions in include/roughcat. */
rc_grammar *build_general_form(rc_context *context, const rc_sample *sample);

#endif
