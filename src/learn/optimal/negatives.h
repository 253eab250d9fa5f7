/* Reverts the merges that make a grammar generate a negative example. */
#ifndef LEARN_OPTIMAL_NEGATIVES_H
#define LEARN_OPTIMAL_NEGATIVES_H

#include "learn/optimal/entry_counts.h"

typedef ARRAY(term_pair) merge_list;

bool generates_negative(entry_counts *table, const rc_sample *negatives);

/* `merges` are all merges of this round, in order; before them no negative example was generated.
 * Moves merges to `table->refused` until none is generated again. */
void undo_violating_merges(entry_counts *table, const rc_sample *negatives, merge_list *merges);

#endif
