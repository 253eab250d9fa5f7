/* A binary min-heap. */
#include "base/heap.h"

static bool has_higher_priority(heap_item first, heap_item second) {
    return first.cost != second.cost ? first.cost < second.cost : first.id < second.id;
}

void heap_push(memory_pool *pool, heap *queue, uint64_t cost, uint32_t id) {
    const heap_item item = {cost, id};
    size_t index = queue->count;
    PUSH(pool, *queue, item);
    for (; index > 0 && has_higher_priority(item, queue->items[(index - 1) / 2]);
         index = (index - 1) / 2) {
        queue->items[index] = queue->items[(index - 1) / 2];
    }
    queue->items[index] = item;
}

heap_item heap_pop(heap *queue) {
    const heap_item minimum = queue->items[0];
    const heap_item item = POP(*queue);
    size_t index = 0;
    for (size_t child = 1; child < queue->count; child = 2 * index + 1) {
        if (child + 1 < queue->count &&
            has_higher_priority(queue->items[child + 1], queue->items[child])) {
            child++;
        }
        if (!has_higher_priority(queue->items[child], item)) {
            break;
        }
        queue->items[index] = queue->items[child];
        index = child;
    }
    queue->items[index] = item;
    return minimum;
}
