/* Hashing for the tables, and the seeded generator of random numbers. */
#ifndef BASE_HASH_H
#define BASE_HASH_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Every bit of the value reaches the high half of the result. */
static inline uint64_t hash_step(uint64_t state, uint64_t value) {
    const uint64_t mixed = (state ^ value) * 0x9E3779B97F4A7C15U;
    return (mixed ^ (mixed >> 32)) * 0xD6E8FEB86659FD93U;
}

/* Up to eight bytes as one number, which is distinct for distinct keys of the same length. */
static inline uint64_t load_short_key(const unsigned char *bytes, size_t length) {
    if (length >= 4) {
        uint32_t head;
        uint32_t tail;
        memcpy(&head, bytes, 4);
        memcpy(&tail, bytes + length - 4, 4);
        return (uint64_t)head << 32 | tail;
    }
    return length ? (uint64_t)bytes[0] << 16 | (uint64_t)bytes[length / 2] << 8 | bytes[length - 1]
                  : 0;
}

static inline uint32_t hash_bytes(const void *key, size_t length) {
    const unsigned char *bytes = key;
    uint64_t state = (uint64_t)length << 56;
    for (; length > 8; bytes += 8, length -= 8) {
        state = hash_step(state, load_short_key(bytes, 8));
    }
    return (uint32_t)(hash_step(state, load_short_key(bytes, length)) >> 32);
}

/* `*state` is initially the seed, which may be any value. */
static inline uint64_t random_next(uint64_t *state) {
    *state += 0x9E3779B97F4A7C15U;
    const uint64_t mixed = hash_step(*state >> 29, *state);
    return mixed ^ (mixed >> 32);
}

static inline uint32_t random_below(uint64_t *state, uint32_t bound) {
    return (uint32_t)((random_next(state) >> 32) * bound >> 32);
}

#endif
