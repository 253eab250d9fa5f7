/* Tests whether a partial grammar can still be extended to a hypothesis. */
#ifndef LEARN_VERSION_SPACE_HYPOTHESIS_ENUMERATION_FEASIBILITY_H
#define LEARN_VERSION_SPACE_HYPOTHESIS_ENUMERATION_FEASIBILITY_H

#include "learn/version_space/hypothesis_enumeration/categorial.h"

/* Ready once `space` and `pool` are set and the rest is zero. */
typedef struct feasibility_checker {
    const categorial_space *space;
    memory_pool *pool;
    struct categorial_search *encoder;
    uint32_t queried_entry_count; /* since `encoder` was built */
} feasibility_checker;

/* True only if no hypothesis holds an instance of the grammar in which its entries stay distinct.
 * The effort is limited. */
bool is_infeasible(feasibility_checker *checker, const rc_grammar *partial);

#endif
