/* Dynamic arrays in a pool. A zeroed one is empty. The macros evaluate `array` more than once. */
#ifndef BASE_ARRAY_H
#define BASE_ARRAY_H

#include "base/memory.h"

/* Counts are 32-bit like the ids that index them; growing past that fails with RC_TOO_LARGE. */
#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type */                              \
        uint32_t count;                                                                            \
        uint32_t capacity;                                                                         \
    }

typedef ARRAY(uint32_t) id_array;

[[nodiscard, gnu::returns_nonnull]] void *
array_grow(memory_pool *pool, void *items, uint32_t *capacity, size_t needed, size_t size);

/* Reserves capacity for `extra` more items. */
#define RESERVE(pool, array, extra)                                                                \
    ((array).items && (size_t)(array).count + (extra) <= (array).capacity                          \
         ? (void)0                                                                                 \
         : (void)((array).items =                                                                  \
                      array_grow(pool, (array).items, &(array).capacity,                           \
                                 (size_t)(array).count + (extra), sizeof *(array).items)))

/* The value is read after the array has grown, and before its count has. */
#define PUSH(pool, array, ...)                                                                     \
    (RESERVE(pool, array, 1), (array).items[(array).count] = (__VA_ARGS__), (void)(array).count++)

#define POP(array) ((array).items[--(array).count])
#define LAST(array) ((array).items[(array).count - 1])

/* Appends copies of `fill` until there is an item at `index`. */
#define EXTEND_TO(pool, array, index, fill)                                                        \
    do {                                                                                           \
        while ((array).count <= (index)) {                                                         \
            PUSH(pool, array, fill);                                                               \
        }                                                                                          \
    } while (0)

#define LENGTH(fixed_array) (sizeof(fixed_array) / sizeof *(fixed_array))

#endif
