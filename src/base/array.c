/* Geometric growth of dynamic arrays. */
#include "base/array.h"

#include "base/call.h"

void *array_grow(memory_pool *pool, void *items, uint32_t *capacity, size_t needed, size_t size) {
    const size_t max_count = RC_NONE - 1;
    if (needed > max_count) {
        raise_error(pool_get_context(pool), RC_TOO_LARGE, "a table has more than %zu entries",
                    max_count);
    }
    const size_t doubled = *capacity ? (size_t)*capacity * 2 : 16;
    const size_t clamped = doubled < max_count ? doubled : max_count;
    const size_t new_capacity = clamped < needed ? needed : clamped;
    items = pool_resize(pool, items, new_capacity, size);
    *capacity = (uint32_t)new_capacity;
    return items;
}
