/* The state of the rigid learner. */
#ifndef LEARN_RIGID_LEARNER_H
#define LEARN_RIGID_LEARNER_H

#include "learn/core/general_form.h"
#include "learn/rigid/archive.h"

/* RG(D) for a growing D. After one of its functions has failed, it can only be freed. */
typedef struct rigid_learner rigid_learner;

struct rigid_learner {
    unifier types;    /* its trail holds the merges that the occurs check has not seen */
    id_array type_of; /* for each symbol: its term, or RC_NONE */
    id_array words;   /* in the order of first use */
    id_array stack;
    archive kept; /* examples that changed the grammar; a stream adds negative and partial ones */
    bool failed;  /* there is no rigid grammar */
};

static inline bool is_rigid_input(const rc_expression *example) {
    return !example->negative && is_f_structure(example);
}

/* `structure` is a positive f-structure. Returns whether it changed the grammar. */
bool rigid_add_structure(rigid_learner *learner, const rc_expression *structure);

/* Runs the deferred occurs check. */
bool rigid_grammar_exists(rigid_learner *learner);

rigid_learner *rigid_new(rc_context *context);

/* As rigid_add_structure, but it fails if `structure` is not a positive f-structure. */
bool rigid_add_example(rigid_learner *learner, const rc_expression *structure);

/* RG(D) as a new object, or nullptr if there is none. */
rc_grammar *rigid_get_grammar(rigid_learner *learner);

/* A new object, or nullptr if RG(D) exists. */
rc_rigid_conflict *rigid_explain(rigid_learner *learner);

#endif
