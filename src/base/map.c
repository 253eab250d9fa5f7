/* Doubles and rehashes a pair_map. */
#include "base/map.h"

void map_grow(pair_map *map) {
    const pair_map old = *map;
    const size_t old_count = old.slots ? old.mask + 1 : 0;
    const size_t count = old_count ? old_count * 2 : 32;
    map->slots = pool_resize(map->pool, nullptr, count, sizeof *map->slots);
    map->mask = count - 1;
    memset(map->slots, 0xFF, count * sizeof *map->slots);
    for (size_t index = 0; index < old_count; index++) {
        const map_slot slot = old.slots[index];
        if (slot.first != RC_NONE) {
            *map_probe(map, slot.first, slot.second) = slot;
        }
    }
    pool_release(map->pool, old.slots);
}
