/* Lemmas: entries with variables that every hypothesis holds under one substitution. */
#ifndef LEARN_VERSION_SPACE_SLOTS_LEMMAS_H
#define LEARN_VERSION_SPACE_SLOTS_LEMMAS_H

#include "learn/version_space/hypothesis_enumeration/categorial.h"

/* A space with the same hypotheses, as a new object that borrows the data of `space`. Its pattern
 * has those entries of the space's hint that are proved to be lemmas within LEMMA_CONFLICT_LIMIT,
 * and its sample the examples that do not follow from them. */
categorial_space *reduce_by_lemmas(rc_context *context, const categorial_space *space);

#endif
