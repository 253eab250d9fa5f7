/* Reassigns the category of each argument, once the main categories are known. */
#ifndef LEARN_OPTIMAL_REVISION_H
#define LEARN_OPTIMAL_REVISION_H

#include "learn/optimal/entry_counts.h"

/* `tokens` have their types of GF(D) in `general`, and `merged` results from merging their types of
 * the same shape. Binds each variable of `general` to its category. */
void revise_categories(unifier *general, const typed_words *tokens, entry_counts *merged);

#endif
