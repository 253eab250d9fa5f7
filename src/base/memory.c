/* Hierarchical pools over malloc, with the memory budget's accounting. Blocks and child pools
 * are in intrusive doubly linked lists, so each is freed or moved in constant time. */
#include "base/memory.h"

#include "base/call.h"

#include <stdckdint.h>
#include <stdlib.h>
#include <string.h>

/* Blocks and pools sit in lists from which they can unlink themselves. */
typedef struct link {
    struct link *next;
    struct link **back;
} link;

typedef struct block {
    alignas(max_align_t) link siblings;
    size_t bytes;
} block;

typedef struct cleanup_handler {
    struct cleanup_handler *next;
    void (*cleanup)(void *resource);
    void *resource;
} cleanup_handler;

struct memory_pool {
    block header;
    rc_context *context;
    link *blocks;
    link *children;
    cleanup_handler *cleanups;
};

static void link_insert(link **list, link *item) {
    item->next = *list;
    item->back = list;
    if (item->next) {
        item->next->back = &item->next;
    }
    *list = item;
}

static void link_remove(link *item) {
    if (item->back) {
        *item->back = item->next;
    }
    if (item->next) {
        item->next->back = item->back;
    }
}

static void uncharge_bytes(rc_context *context, size_t bytes) {
    atomic_fetch_sub_explicit(&context->shared->bytes_in_use, bytes, memory_order_relaxed);
}

static void charge_bytes(rc_context *context, size_t bytes) {
    shared_state *const shared = context->shared;
    const size_t before =
        atomic_fetch_add_explicit(&shared->bytes_in_use, bytes, memory_order_relaxed);
    if (shared->budget.bytes && before + bytes > shared->budget.bytes) {
        uncharge_bytes(context, bytes);
        raise_error(context, RC_OUT_OF_MEMORY, "the memory budget of %.6g MB ran out",
                    (double)shared->budget.bytes / (1 << 20));
    }
}

[[noreturn]] static void fail_out_of_memory(rc_context *context, size_t charged) {
    uncharge_bytes(context, charged);
    raise_error(context, RC_OUT_OF_MEMORY, "out of memory");
}

static size_t compute_block_size(rc_context *context, size_t count, size_t size) {
    size_t bytes = 0;
    if (ckd_mul(&bytes, count, size) || bytes > SIZE_MAX / 4) {
        fail_out_of_memory(context, 0);
    }
    return bytes + sizeof(block);
}

static block *block_new(rc_context *context, link **list, size_t bytes) {
    charge_bytes(context, bytes);
    block *const header = calloc(1, bytes);
    if (!header) {
        fail_out_of_memory(context, bytes);
    }
    header->bytes = bytes;
    link_insert(list, &header->siblings);
    return header;
}

static void block_free(rc_context *context, block *header) {
    uncharge_bytes(context, header->bytes);
    free(header);
}

static memory_pool *pool_new_with_payload(memory_pool *parent, size_t size) {
    memory_pool *const pool =
        (memory_pool *)block_new(parent->context, &parent->children, sizeof(memory_pool) + size);
    pool->context = parent->context;
    return pool;
}

memory_pool *pool_new_root(rc_context *context) {
    memory_pool *const root = calloc(1, sizeof(memory_pool));
    if (root) {
        root->context = context;
    }
    return root;
}

memory_pool *pool_new_child(memory_pool *parent) {
    return pool_new_with_payload(parent, 0);
}

memory_pool *pool_new(rc_context *context) {
    return pool_new_child(get_scratch(context));
}

void *object_new(rc_context *context, size_t size) {
    return pool_new_with_payload(get_scratch(context), size) + 1;
}

memory_pool *get_pool(const void *object) {
    return (memory_pool *)object - 1;
}

rc_context *pool_get_context(const memory_pool *pool) {
    return pool->context;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as objects nest, not as the input
void pool_free(memory_pool *pool) {
    for (const cleanup_handler *handler = pool->cleanups; handler; handler = handler->next) {
        handler->cleanup(handler->resource);
    }
    for (link *next = pool->children; next;) {
        memory_pool *const child = (memory_pool *)next;
        next = next->next;
        pool_free(child);
    }
    for (link *next = pool->blocks; next;) {
        block *const header = (block *)next;
        next = next->next;
        block_free(pool->context, header);
    }
    link_remove(&pool->header.siblings);
    block_free(pool->context, &pool->header);
}

void rc_free(const void *object) {
    if (object) {
        pool_free(get_pool(object));
    }
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as objects nest, not as the input
static void move_to_context(memory_pool *pool, rc_context *context) {
    pool->context = context;
    for (link *child = pool->children; child; child = child->next) {
        move_to_context((memory_pool *)child, context);
    }
}

static void reparent_pool(memory_pool *pool, memory_pool *child) {
    link_remove(&child->header.siblings);
    link_insert(&pool->children, &child->header.siblings);
    if (child->context != pool->context) {
        move_to_context(child, pool->context);
    }
}

void pool_adopt(memory_pool *pool, const void *object) {
    reparent_pool(pool, get_pool(object));
}

void pool_take_children(memory_pool *pool, memory_pool *from) {
    while (from->children) {
        reparent_pool(pool, (memory_pool *)from->children);
    }
}

typedef struct pool_transfer {
    memory_pool *lent;
    rc_context *original_context;
} pool_transfer;

static void restore_pool_context(void *resource) {
    const pool_transfer *const record = resource;
    move_to_context(record->lent, record->original_context);
}

void pool_lend(memory_pool *lent, rc_context *worker) {
    pool_transfer *const record = ALLOCATE(get_scratch(worker), pool_transfer, 1);
    *record = (pool_transfer){lent, lent->context};
    pool_defer(get_scratch(worker), restore_pool_context, record);
    move_to_context(lent, worker);
}

void pool_defer(memory_pool *pool, void (*cleanup)(void *resource), void *resource) {
    cleanup_handler *const handler = ALLOCATE(pool, cleanup_handler, 1);
    *handler = (cleanup_handler){pool->cleanups, cleanup, resource};
    pool->cleanups = handler;
}

void *pool_allocate(memory_pool *pool, size_t count, size_t size) {
    return block_new(pool->context, &pool->blocks, compute_block_size(pool->context, count, size)) +
           1;
}

void *pool_resize(memory_pool *pool, void *items, size_t count, size_t size) {
    const size_t bytes = compute_block_size(pool->context, count, size);
    block *const old = items ? (block *)items - 1 : nullptr;
    const size_t old_bytes = old ? old->bytes : 0;
    const size_t growth = bytes > old_bytes ? bytes - old_bytes : 0;
    charge_bytes(pool->context, growth);
    if (old) {
        link_remove(&old->siblings);
    }
    block *const resized = realloc(old, bytes);
    if (!resized) {
        if (old) {
            link_insert(&pool->blocks, &old->siblings);
        }
        fail_out_of_memory(pool->context, growth);
    }
    resized->bytes = old_bytes + growth;
    link_insert(&pool->blocks, &resized->siblings);
    return resized + 1;
}

void *pool_copy(memory_pool *pool, const void *items, size_t count, size_t size) {
    void *const copy = pool_resize(pool, nullptr, count, size);
    if (count) {
        memcpy(copy, items, count * size);
    }
    return copy;
}

char *pool_copy_string(memory_pool *pool, const char *string) {
    return pool_copy(pool, string, strlen(string) + 1, 1);
}

uint32_t *pool_allocate_none(memory_pool *pool, size_t count) {
    uint32_t *const ids = pool_resize(pool, nullptr, count, sizeof *ids);
    memset(ids, 0xFF, count * sizeof *ids);
    return ids;
}

void pool_release(memory_pool *pool, void *items) {
    if (items) {
        block *const header = (block *)items - 1;
        link_remove(&header->siblings);
        block_free(pool->context, header);
    }
}
