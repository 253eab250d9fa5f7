/* A priority queue of ids: the least cost first, and among equal costs the least id. */
#ifndef BASE_HEAP_H
#define BASE_HEAP_H

#include "base/array.h"

typedef struct heap_item {
    uint64_t cost;
    uint32_t id;
} heap_item;

typedef ARRAY(heap_item) heap;

void heap_push(memory_pool *pool, heap *queue, uint64_t cost, uint32_t id);

/* The queue is not empty. */
heap_item heap_pop(heap *queue);

/* For costs and sizes that can be exponential. */
static inline uint64_t saturating_add(uint64_t first, uint64_t second) {
    return first + second < first ? UINT64_MAX : first + second;
}

#endif
