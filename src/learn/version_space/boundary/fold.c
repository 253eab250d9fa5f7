/* A memoised post-order traversal with an explicit stack. */
#include "learn/version_space/boundary/fold.h"

#include "base/array.h"
#include "base/budget.h"

static uint32_t get_memoized_value(fold traversal, id_pair node) {
    return map_get(traversal.memo, node.first, node.second);
}

uint32_t run_fold(fold traversal, id_pair root) {
    memory_pool *const pool = traversal.memo->pool;
    ARRAY(id_pair) ancestors = {};
    id_pair node = root;
    uint32_t value = get_memoized_value(traversal, root);
    while (value == RC_NONE) {
        budget_add_ticks(pool_get_context(pool), 8);
        id_pair parts[2] = {{}};
        const bool has_parts = traversal.split(traversal.data, node, parts);
        const uint32_t values[] = {has_parts ? get_memoized_value(traversal, parts[0]) : 0,
                                   has_parts ? get_memoized_value(traversal, parts[1]) : 0};
        if (values[0] == RC_NONE || values[1] == RC_NONE) {
            PUSH(pool, ancestors, node);
            node = parts[values[0] != RC_NONE];
            continue;
        }
        const uint32_t joined = traversal.join(traversal.data, node, has_parts ? values : nullptr);
        *map_get_or_insert(traversal.memo, node.first, node.second) = joined;
        if (ancestors.count) {
            node = POP(ancestors);
        } else {
            value = joined;
        }
    }
    pool_release(pool, ancestors.items);
    return value;
}
