/* Sorts and deduplicates ids and pairs, by qsort, and short arrays of pairs by insertion. */
#include "base/sort.h"

#include "base/tuning.h"

#include <stdlib.h>

int compare_id_items(const void *first, const void *second) {
    return compare_ids(*(const uint32_t *)first, *(const uint32_t *)second);
}

void sort_ids(uint32_t *items, uint32_t count) {
    if (count > 1) {
        qsort(items, count, sizeof *items, compare_id_items);
    }
}

void sort_distinct_ids(id_array *ids) {
    sort_ids(ids->items, ids->count);
    uint32_t kept_count = 0;
    for (uint32_t index = 0; index < ids->count; index++) {
        if (!kept_count || ids->items[index] != ids->items[kept_count - 1]) {
            ids->items[kept_count++] = ids->items[index];
        }
    }
    ids->count = kept_count;
}

static inline int compare_pairs(const void *first, const void *second) {
    const key_value *const left = first;
    const key_value *const right = second;
    return left->key != right->key ? compare_ids(left->key, right->key)
                                   : compare_ids(left->value, right->value);
}

uint32_t sort_distinct_pairs(key_value *items, uint32_t count) {
    if (count > MAX_INSERTION_SORT) {
        qsort(items, count, sizeof *items, compare_pairs);
    }
    uint32_t kept_count = 0;
    for (uint32_t index = 0; index < count; index++) {
        const key_value item = items[index];
        uint32_t position = kept_count;
        while (position && compare_pairs(&items[position - 1], &item) > 0) {
            position--;
        }
        if (position == 0 || compare_pairs(&items[position - 1], &item) < 0) {
            for (uint32_t shifted = kept_count++; shifted > position; shifted--) {
                items[shifted] = items[shifted - 1];
            }
            items[position] = item;
        }
    }
    return kept_count;
}
