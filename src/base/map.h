/* A hash table from pairs of ids to ids, with linear probing. */
#ifndef BASE_MAP_H
#define BASE_MAP_H

#include "base/hash.h"
#include "base/memory.h"

typedef struct map_slot {
    uint32_t first; /* RC_NONE in a free slot */
    uint32_t second;
    uint32_t value;
} map_slot;

/* Ready once `pool` is set and the rest is zero. */
typedef struct pair_map {
    memory_pool *pool;
    map_slot *slots;
    size_t mask;
    size_t count;
} pair_map;

void map_grow(pair_map *map);

static inline map_slot *map_probe(const pair_map *map, uint32_t first, uint32_t second) {
    size_t index = (size_t)(hash_step(0, (uint64_t)first << 32 | second) >> 32) & map->mask;
    while (map->slots[index].first != RC_NONE &&
           (map->slots[index].first != first || map->slots[index].second != second)) {
        index = (index + 1) & map->mask;
    }
    return &map->slots[index];
}

/* The value, or RC_NONE. */
static inline uint32_t map_get(const pair_map *map, uint32_t first, uint32_t second) {
    return map->slots ? map_probe(map, first, second)->value : RC_NONE;
}

/* The address of the value, valid until the next insertion. A new key has the value RC_NONE.
 * `first` is not RC_NONE. */
static inline uint32_t *map_get_or_insert(pair_map *map, uint32_t first, uint32_t second) {
    if (map->count >= map->mask / 2) {
        map_grow(map);
    }
    map_slot *const slot = map_probe(map, first, second);
    map->count += slot->first == RC_NONE;
    slot->first = first;
    slot->second = second;
    return &slot->value;
}

/* Empties the map, and keeps its capacity. */
static inline void map_clear(pair_map *map) {
    if (map->count) {
        memset(map->slots, 0xFF, (map->mask + 1) * sizeof *map->slots);
    }
    map->count = 0;
}

#endif
