/* What a class of categorial grammars allows. */
#ifndef LEARN_CORE_CLASS_H
#define LEARN_CORE_CLASS_H

#include "base/memory.h"
#include "roughcat/learn.h"

/* For each symbol of the context: its maximum number of types. For a known word that is its number
 * of entries in the known lexicon. */
uint32_t *class_get_type_limits(memory_pool *pool, const rc_class *grammars);

bool class_allows_order(rc_context *context, const rc_class *grammars, const rc_grammar *grammar);

/* Whether the grammar satisfies the limits on types and on order. */
bool class_allows(rc_context *context, const rc_class *grammars, const rc_grammar *grammar);

#endif
