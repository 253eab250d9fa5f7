/* Test helpers that learn, list and classify. They fail the test on any error. */
#ifndef SUPPORT_LEARNING_H
#define SUPPORT_LEARNING_H

#include "base/array.h"
#include "learn/rigid/learner.h"
#include "roughcat/space.h"
#include "support/testing.h"

typedef ARRAY(const rc_grammar *) grammar_list;

rc_grammar *compute_general_form(const rc_sample *sample);

/* A learner that has received the examples, which are positive f-structures. */
rigid_learner *train_rigid_learner(const rc_sample *sample);

/* RG(D), or NULL. */
rc_grammar *learn_rigid_grammar(const rc_sample *sample);

rc_space *create_space(const rc_sample *sample, rc_class grammars);

/* The grammars live as long as the space does. */
grammar_list collect_members(const rc_space *space);
grammar_list collect_minimal_members(const rc_space *space, rc_level level,
                                     rc_minimal_choice choice);

rc_region classify_query(const rc_space *space, const char *query);

/* Of the f-languages or the p-languages. */
bool is_grammar_included(const rc_grammar *first, const rc_grammar *second, rc_level level);

/* The two differ at most in their variables' names and in the order of their entries. In the text,
 * the atoms other than S are variables. */
#define assert_variant(grammar, text) assert_variant_at(grammar, text, __FILE__, __LINE__)
void assert_variant_at(const rc_grammar *grammar, const char *text, const char *file, int line);

#endif
