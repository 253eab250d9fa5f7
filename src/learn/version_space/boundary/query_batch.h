/* Expressions that are classified together, on all threads. */
#ifndef LEARN_VERSION_SPACE_BOUNDARY_QUERY_BATCH_H
#define LEARN_VERSION_SPACE_BOUNDARY_QUERY_BATCH_H

#include "base/array.h"
#include "learn/core/space.h"

typedef struct batched_query {
    uint32_t first_node;
    uint32_t length;
    uint32_t key;
    bool bare;
    rc_region region; /* set by query_batch_run */
} batched_query;

/* Ready once `pool` and `space` are set and the rest is zero. */
typedef struct query_batch {
    memory_pool *pool;
    const rc_space *space;
    hypothesis_tester hypothesis; /* any one; needed only with one of the two flags */
    bool keys_in_upper;           /* every expression with a key is known to be in UA */
    bool upper_only;              /* RC_POSSIBLE may be reported for a member of LA */
    ARRAY(rc_node) nodes;
    ARRAY(batched_query) queries;
    id_array regions; /* by key, kept from run to run */
} query_batch;

/* Adds the expression whose nodes were appended to `nodes` since the last call. Expressions with
 * the same key are known to be in the same region; RC_NONE is no key. */
void query_batch_add(query_batch *batch, uint32_t key, bool bare);

void query_batch_run(query_batch *batch);

/* Valid until the batch changes. */
rc_expression query_batch_get_expression(const query_batch *batch, uint32_t index);

void query_batch_clear(query_batch *batch);

#endif
