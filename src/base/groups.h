/* Groups items by a small key in linear time, keeping their order: adjacency lists, and indexes of
 * rules. */
#ifndef BASE_GROUPS_H
#define BASE_GROUPS_H

#include "base/array.h"

typedef struct key_value {
    uint32_t key;
    uint32_t value;
} key_value;

typedef ARRAY(key_value) key_value_array;

/* The values of a key are values[start[key]] up to values[start[key + 1]]. */
typedef struct groups {
    const uint32_t *start;
    const uint32_t *values;
} groups;

static inline uint32_t get_group_size(groups grouped, uint32_t key) {
    return grouped.start[key + 1] - grouped.start[key];
}

/* Every key is below `key_count`. */
groups group_by_key(memory_pool *pool, const key_value *items, uint32_t count, uint32_t key_count);

/* The prefix sums of a counting sort. Given each key's count in start[key + 2], it sets
 * start[key + 1] to the key's offset, which the caller increments for each item that it stores. */
void accumulate_starts(uint32_t *start, uint32_t key_count);

#endif
