/* Hash-consing: gives each distinct run of bytes (a name, a tuple, a set) a dense id, from 0. */
#ifndef BASE_INTERNER_H
#define BASE_INTERNER_H

#include "base/array.h"
#include "base/hash.h"

typedef struct interned_key {
    const void *bytes; /* never moves; aligned to 8 and followed by a NUL */
    size_t length;
} interned_key;

typedef struct interner_slot {
    uint32_t hash;
    uint32_t id;
} interner_slot;

/* Ready once `pool` is set and the rest is zero. */
typedef struct interner {
    memory_pool *pool;
    ARRAY(interned_key) keys;
    interner_slot *slots;
    size_t mask;
    char *spare; /* the unused end of the newest chunk of keys */
    size_t unused_length;
    size_t chunk_length;
} interner;

static inline bool interned_equals(interned_key stored, const void *key, size_t length) {
    if (stored.length != length) {
        return false;
    }
    return length <= 8 ? load_short_key(stored.bytes, length) == load_short_key(key, length)
                       : memcmp(stored.bytes, key, length) == 0;
}

static inline uint32_t interner_probe(const interner *table, const void *key, size_t length,
                                      uint32_t hash) {
    if (!table->slots) {
        return RC_NONE;
    }
    for (size_t index = hash & table->mask;; index = (index + 1) & table->mask) {
        const interner_slot slot = table->slots[index];
        if (slot.id == RC_NONE ||
            (slot.hash == hash && interned_equals(table->keys.items[slot.id], key, length))) {
            return slot.id;
        }
    }
}

uint32_t interner_insert(interner *table, const void *key, size_t length, uint32_t hash);

/* The key's id, or RC_NONE. */
static inline uint32_t interner_find(const interner *table, const void *key, size_t length) {
    return interner_probe(table, key, length, hash_bytes(key, length));
}

/* The key's id. It is new if it equals what keys.count was before. */
static inline uint32_t intern_bytes(interner *table, const void *key, size_t length) {
    const uint32_t hash = hash_bytes(key, length);
    const uint32_t id = interner_probe(table, key, length, hash);
    return id != RC_NONE ? id : interner_insert(table, key, length, hash);
}

#endif
