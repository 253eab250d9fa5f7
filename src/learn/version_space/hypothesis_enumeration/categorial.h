/* The space of the categorial grammars of a class. */
#ifndef LEARN_VERSION_SPACE_HYPOTHESIS_ENUMERATION_CATEGORIAL_H
#define LEARN_VERSION_SPACE_HYPOTHESIS_ENUMERATION_CATEGORIAL_H

#include "learn/core/space.h"

typedef struct categorial_space {
    rc_space space;
    rc_class grammars;
    const rc_grammar *hint;    /* a hypothesis, or NULL */
    const rc_grammar *pattern; /* if not NULL, what `find` gives also holds an instance of it */
} categorial_space;

/* The class of a categorial space; NULL for a space of another family. */
const rc_class *space_get_class(const rc_space *space);

/* A new search, which starts from the hint. */
struct categorial_search *search_of_space(memory_pool *pool, const categorial_space *space);

/* The space's `list` method. */
void list_categorial(rc_context *context, const rc_space *space, listing *members);

#endif
