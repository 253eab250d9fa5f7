/* Dense bit sets, as plain arrays of 64-bit words. */
#ifndef BASE_BITS_H
#define BASE_BITS_H

#include <stddef.h>
#include <stdint.h>

static inline size_t count_bit_words(size_t bits) {
    return (bits + 63) / 64;
}

static inline bool bit_test(const uint64_t *words, size_t bit) {
    return (words[bit / 64] >> (bit % 64)) & 1U;
}

static inline void bit_set(uint64_t *words, size_t bit) {
    words[bit / 64] |= UINT64_C(1) << (bit % 64);
}

static inline void bit_clear(uint64_t *words, size_t bit) {
    words[bit / 64] &= ~(UINT64_C(1) << (bit % 64));
}

/* The word is not zero. */
static inline uint32_t find_lowest_bit(uint64_t word) {
    return (uint32_t)__builtin_ctzll(word);
}

static inline uint32_t count_bits(uint64_t word) {
    return (uint32_t)__builtin_popcountll(word);
}

#endif
