/* The questions of a space's searcher (core/space.h), answered by the slot encoding. */
#ifndef LEARN_VERSION_SPACE_SLOTS_SLOT_SEARCH_H
#define LEARN_VERSION_SPACE_SLOTS_SLOT_SEARCH_H

#include "learn/version_space/slots/slot_encoding.h"

/* Whether `encoding`, which may be null, can take all the extra examples as assumptions. */
bool can_assume_examples(const slot_encoding *encoding, const rc_sample *extra);

/* Looks for a hypothesis that also fits `extra`. `encoding` is null, or one of the space that is
 * used if it can be. After ANSWER_YES, `hypothesis` is a new object. */
solver_answer solve_with_slots(rc_context *context, const categorial_space *space,
                               slot_encoding *encoding, const rc_sample *extra,
                               uint64_t conflict_limit, rc_grammar **hypothesis);

/* As space_methods.extract_core. */
void extract_slot_core(const categorial_space *space, const rc_sample *extra, memory_pool *pool,
                       id_array *examples);

#endif
