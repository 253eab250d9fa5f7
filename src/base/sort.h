/* Sorting ids and pairs of ids, in place. The items may be NULL if there are none. */
#ifndef BASE_SORT_H
#define BASE_SORT_H

#include "base/groups.h"

static inline int compare_ids(uint32_t first, uint32_t second) {
    return (first > second) - (first < second);
}

/* For qsort and bsearch. */
int compare_id_items(const void *first, const void *second);

void sort_ids(uint32_t *items, uint32_t count);

/* The same, and repeats are dropped. */
void sort_distinct_ids(id_array *ids);

/* By key and then by value. Repeats are dropped, and it returns how many items are left. */
uint32_t sort_distinct_pairs(key_value *items, uint32_t count);

#endif
