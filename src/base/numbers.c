/* Arrays of GMP integers with a cleanup handler, and a trial allocation that guards them. */
#include "base/numbers.h"

#include "base/call.h"

typedef struct number_list {
    mpz_t *items;
    size_t count;
} number_list;

static void clear_numbers(void *resource) {
    const number_list *const list = resource;
    for (size_t index = 0; index < list->count; index++) {
        mpz_clear(list->items[index]);
    }
}

mpz_t *numbers_new(memory_pool *pool, size_t count) {
    number_list *const list = ALLOCATE(pool, number_list, 1);
    list->items = ALLOCATE(pool, mpz_t, count);
    pool_defer(pool, clear_numbers, list);
    for (; list->count < count; list->count++) {
        mpz_init(list->items[list->count]);
    }
    return list->items;
}

void numbers_check_memory(rc_context *context, double bytes) {
    const double max_bytes = (double)(SIZE_MAX / 2);
    memory_pool *const pool = get_scratch(context);
    pool_release(pool,
                 pool_resize(pool, nullptr, (size_t)(bytes < max_bytes ? bytes : max_bytes), 1));
}
