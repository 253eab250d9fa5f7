/* Pools: all memory forms one tree under its context.
 *
 * A pool owns blocks, other pools and cleanup handlers. Freeing it frees them all, so a failure
 * leaks nothing (call.h). An object is a pool with a payload, so rc_free serves every type.
 * Allocation never returns NULL: it raises an error. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include "roughcat/context.h"

typedef struct memory_pool memory_pool;

/* A zeroed object that lives until the current scope closes, unless it is kept or adopted. */
[[nodiscard, gnu::returns_nonnull]] void *object_new(rc_context *context, size_t size);
#define NEW_OBJECT(context, type) ((type *)object_new(context, sizeof(type)))

[[nodiscard, gnu::returns_nonnull]] memory_pool *get_pool(const void *object);

/* A child of the scratch pool, which can be freed before the current scope closes. */
[[nodiscard, gnu::returns_nonnull]] memory_pool *pool_new(rc_context *context);
void pool_free(memory_pool *pool);

rc_context *pool_get_context(const memory_pool *pool);

static inline rc_context *get_context(const void *object) {
    return pool_get_context(get_pool(object));
}

/* Transfers the ownership of `object` to `pool`. */
void pool_adopt(memory_pool *pool, const void *object);

/* Runs `cleanup` when `pool` is freed, before its blocks are, in reverse order of registration.
 * Register it before acquiring the resource: registering can fail. */
void pool_defer(memory_pool *pool, void (*cleanup)(void *resource), void *resource);

/* An array of `count` zeroed items. */
[[nodiscard, gnu::returns_nonnull]] void *pool_allocate(memory_pool *pool, size_t count,
                                                        size_t size);
#define ALLOCATE(pool, type, count) ((type *)pool_allocate(pool, count, sizeof(type)))

/* As realloc: `items` may be NULL, and new items are not zeroed. On failure `items` is intact. */
[[nodiscard, gnu::returns_nonnull]] void *pool_resize(memory_pool *pool, void *items, size_t count,
                                                      size_t size);

[[nodiscard, gnu::returns_nonnull]] void *pool_copy(memory_pool *pool, const void *items,
                                                    size_t count, size_t size);
char *pool_copy_string(memory_pool *pool, const char *string);

/* `count` ids, each RC_NONE. */
[[nodiscard, gnu::returns_nonnull]] uint32_t *pool_allocate_none(memory_pool *pool, size_t count);

/* Frees one block early. NULL is ignored. */
void pool_release(memory_pool *pool, void *items);

/* For the context and its scopes: a pool with no parent, or NULL. */
memory_pool *pool_new_root(rc_context *context);
memory_pool *pool_new_child(memory_pool *parent);

/* Moves all pools under `from`, which another thread's context has finished with, to `pool`. */
void pool_take_children(memory_pool *pool, memory_pool *from);

/* Lets a job (parallel.h) use a pool of its caller's, and all under it, until the job ends. */
void pool_lend(memory_pool *lent, rc_context *worker);

#endif
