/* An open-addressing hash table with linear probing, whose keys are copied into chunks. */
#include "base/interner.h"

#include "base/tuning.h"

static void insert_slot(interner_slot *slots, size_t mask, interner_slot slot) {
    size_t index = slot.hash & mask;
    while (slots[index].id != RC_NONE) {
        index = (index + 1) & mask;
    }
    slots[index] = slot;
}

static void grow_slots(interner *table) {
    const size_t old_count = table->slots ? table->mask + 1 : 0;
    const size_t count = old_count ? old_count * 2 : INTERNER_INITIAL_SLOTS;
    interner_slot *const slots = pool_resize(table->pool, nullptr, count, sizeof *slots);
    memset(slots, 0xFF, count * sizeof *slots);
    for (size_t index = 0; index < old_count; index++) {
        if (table->slots[index].id != RC_NONE) {
            insert_slot(slots, count - 1, table->slots[index]);
        }
    }
    pool_release(table->pool, table->slots);
    table->slots = slots;
    table->mask = count - 1;
}

static const void *store_key(interner *table, const void *key, size_t length) {
    const size_t padded = (length + 8) & ~(size_t)7;
    if (padded > table->unused_length) {
        const size_t doubled =
            table->chunk_length ? table->chunk_length * 2 : INTERNER_INITIAL_CHUNK;
        table->chunk_length = doubled < INTERNER_MAX_CHUNK ? doubled : INTERNER_MAX_CHUNK;
        const size_t chunk_size = padded > table->chunk_length ? padded : table->chunk_length;
        table->spare = pool_resize(table->pool, nullptr, chunk_size, 1);
        table->unused_length = chunk_size;
    }
    char *const stored = table->spare;
    if (length) {
        memcpy(stored, key, length);
    }
    stored[length] = '\0';
    table->spare += padded;
    table->unused_length -= padded;
    return stored;
}

uint32_t interner_insert(interner *table, const void *key, size_t length, uint32_t hash) {
    const uint32_t id = table->keys.count;
    if (!table->slots || id > table->mask / 2) {
        grow_slots(table);
    }
    const void *const stored = store_key(table, key, length);
    PUSH(table->pool, table->keys, (interned_key){stored, length});
    insert_slot(table->slots, table->mask, (interner_slot){hash, id});
    return id;
}
