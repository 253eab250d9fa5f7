/* Classifies a batch of expressions, with at most one search for each key. */
#include "learn/version_space/boundary/query_batch.h"

#include "learn/version_space/version_space.h"

void query_batch_add(query_batch *batch, uint32_t key, bool bare) {
    const uint32_t start =
        batch->queries.count ? LAST(batch->queries).first_node + LAST(batch->queries).length : 0;
    PUSH(batch->pool, batch->queries,
         (batched_query){start, batch->nodes.count - start, key, bare, RC_REGION_UNKNOWN});
    if (key != RC_NONE) {
        EXTEND_TO(batch->pool, batch->regions, key, RC_NONE);
    }
}

rc_expression query_batch_get_expression(const query_batch *batch, uint32_t index) {
    const batched_query query = batch->queries.items[index];
    return (rc_expression){batch->nodes.items + query.first_node, query.length, .bare = query.bare};
}

/* Whether RC_POSSIBLE follows from the batch's flags and one membership test. */
static bool is_known_possible(query_batch *batch, uint32_t key, const rc_expression *expression) {
    if (batch->keys_in_upper && key != RC_NONE) {
        return batch->upper_only ||
               !hypothesis_generates(batch->space, &batch->hypothesis, expression);
    }
    return batch->upper_only && hypothesis_generates(batch->space, &batch->hypothesis, expression);
}

void query_batch_run(query_batch *batch) {
    rc_context *const context = pool_get_context(batch->pool);
    memory_pool *const pool = pool_new(context);
    ARRAY(rc_expression) unresolved = {};
    for (uint32_t index = 0; index < batch->queries.count; index++) {
        batched_query *const query = &batch->queries.items[index];
        if (query->key != RC_NONE && batch->regions.items[query->key] != RC_NONE) {
            continue;
        }
        const rc_expression expression = query_batch_get_expression(batch, index);
        if (is_known_possible(batch, query->key, &expression)) {
            query->region = RC_POSSIBLE;
        } else {
            PUSH(pool, unresolved, expression);
        }
        if (query->key != RC_NONE) {
            batch->regions.items[query->key] = query->region;
        }
    }
    rc_region *next_region = ALLOCATE(pool, rc_region, unresolved.count);
    if (unresolved.count) {
        classify_queries(context, batch->space, &(rc_sample){unresolved.items, unresolved.count},
                         next_region);
    }
    for (uint32_t index = 0; index < batch->queries.count; index++) {
        batched_query *const query = &batch->queries.items[index];
        uint32_t *const cached =
            query->key == RC_NONE ? nullptr : &batch->regions.items[query->key];
        if (query->region == RC_REGION_UNKNOWN) {
            query->region =
                cached && *cached != RC_REGION_UNKNOWN ? (rc_region)*cached : *next_region++;
        }
        if (cached) {
            *cached = query->region;
        }
    }
    pool_free(pool);
}

void query_batch_clear(query_batch *batch) {
    batch->nodes.count = 0;
    batch->queries.count = 0;
}
