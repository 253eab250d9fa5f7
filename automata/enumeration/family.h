/* Unambiguous combinatorial specifications: words, disjoint sums and products. A specification
 * gives a generating function, and each member is one sequence of choices. */
#ifndef AUTOMATA_ENUMERATION_FAMILY_H
#define AUTOMATA_ENUMERATION_FAMILY_H

#include "base/interner.h"

#include <gmp.h>

typedef uint32_t family_id;

typedef enum family_kind {
    FAMILY_UNIT,    /* only the empty member */
    FAMILY_WORDS,   /* each part is a word */
    FAMILY_SUM,     /* each part is a family */
    FAMILY_PRODUCT, /* parts 0 and 1 are families, and part 2 is a symbol or RC_NONE */
} family_kind;

typedef struct family {
    family_kind kind;
    uint32_t part_count;
    const uint32_t *parts;
    /* The counts so far, by length, from the first that is not zero to the last. */
    uint32_t shortest;
    ARRAY(__mpz_struct) counts;
} family;

typedef struct families {
    memory_pool *pool;
    ARRAY(family) all;
    interner descriptions;
    id_array described; /* the family of each description */
    id_array key;
    mpz_t *spare;     /* a running total, and zero */
    mp_limb_t *limbs; /* the unused end of the newest chunk of digits */
    size_t limbs_left;
} families;

/* An object. */
families *families_new(rc_context *context);

/* Equal descriptions give the same family, and a sum of one part is that part. */
family_id describe_family(families *table, family_kind kind, const uint32_t *parts, uint32_t count);

/* A sum that is defined later, so that it can be a part of its own parts. */
family_id declare_sum(families *table);
void define_sum(families *table, family_id sum, id_array parts);

/* Computes the count for `length`. Requires the counts for shorter lengths and of the parts. */
void count_family(families *table, family_id id, uint32_t length);

/* NULL for zero. */
static inline mpz_srcptr get_count(const family *members, uint32_t length) {
    const uint32_t offset = length - members->shortest;
    return length >= members->shortest && offset < members->counts.count &&
                   mpz_sgn(&members->counts.items[offset])
               ? &members->counts.items[offset]
               : nullptr;
}

/* The lengths from `first` up to `end`. */
typedef struct length_range {
    uint32_t first;
    uint32_t end;
} length_range;

/* Outside this range, no length of a product's left part leaves one for the right. */
length_range get_split_range(const families *table, const family *product, uint32_t length);

#endif
