/* Groups values by key with a stable counting sort. */
#include "base/groups.h"

void accumulate_starts(uint32_t *start, uint32_t key_count) {
    for (size_t key = 2; key <= key_count; key++) {
        start[key] += start[key - 1];
    }
}

groups group_by_key(memory_pool *pool, const key_value *items, uint32_t count, uint32_t key_count) {
    uint32_t *const start = ALLOCATE(pool, uint32_t, (size_t)key_count + 2);
    uint32_t *const values = pool_resize(pool, nullptr, count, sizeof *values);
    for (uint32_t index = 0; index < count; index++) {
        start[(size_t)items[index].key + 2]++;
    }
    accumulate_starts(start, key_count);
    for (uint32_t index = 0; index < count; index++) {
        values[start[items[index].key + 1]++] = items[index].value;
    }
    return (groups){start, values};
}
