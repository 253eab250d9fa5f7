/* Hash-conses families and computes their counts by length: a sum adds the counts of its parts, and
 * a product convolves them. */
#include "automata/enumeration/family.h"

#include "base/budget.h"
#include "base/call.h"
#include "base/numbers.h"
#include "base/tuning.h"

families *families_new(rc_context *context) {
    families *const table = NEW_OBJECT(context, families);
    table->pool = table->descriptions.pool = get_pool(table);
    table->spare = numbers_new(table->pool, 2);
    return table;
}

family_id describe_family(families *table, family_kind kind, const uint32_t *parts,
                          uint32_t count) {
    if (kind == FAMILY_SUM && count == 1) {
        return parts[0];
    }
    budget_add_ticks(pool_get_context(table->pool), 16 + count);
    table->key.count = 0;
    PUSH(table->pool, table->key, kind);
    for (uint32_t index = 0; index < count; index++) {
        PUSH(table->pool, table->key, parts[index]);
    }
    const uint32_t id =
        intern_bytes(&table->descriptions, table->key.items, table->key.count * sizeof(uint32_t));
    if (id == table->described.count) {
        const uint32_t *const stored = table->descriptions.keys.items[id].bytes;
        PUSH(table->pool, table->described, table->all.count);
        PUSH(table->pool, table->all, (family){kind, count, .parts = stored + 1});
    }
    return table->described.items[id];
}

family_id declare_sum(families *table) {
    PUSH(table->pool, table->all, (family){.kind = FAMILY_SUM});
    return table->all.count - 1;
}

void define_sum(families *table, family_id sum, id_array parts) {
    table->all.items[sum].parts =
        pool_copy(table->pool, parts.items, parts.count, sizeof(uint32_t));
    table->all.items[sum].part_count = parts.count;
}

length_range get_split_range(const families *table, const family *product, uint32_t length) {
    const family *const left = &table->all.items[product->parts[0]];
    const family *const right = &table->all.items[product->parts[1]];
    if (length < right->shortest) {
        return (length_range){0, 0};
    }
    const uint32_t left_end = left->shortest + left->counts.count;
    const uint32_t end = length - right->shortest + 1;
    const uint32_t first = end > right->counts.count ? end - right->counts.count : 0;
    return (length_range){first > left->shortest ? first : left->shortest,
                          end < left_end ? end : left_end};
}

static void add_products(const families *table, const family *product, uint32_t length,
                         mpz_ptr total) {
    const family *const left = &table->all.items[product->parts[0]];
    const family *const right = &table->all.items[product->parts[1]];
    const length_range splits = get_split_range(table, product, length);
    for (uint32_t split = splits.first; split < splits.end; split++) {
        mpz_srcptr first = &left->counts.items[split - left->shortest];
        mpz_srcptr second = &right->counts.items[length - split - right->shortest];
        mpz_addmul(total, first, second);
        budget_add_ticks(pool_get_context(table->pool), 2 + mpz_size(first) * mpz_size(second) / 4);
    }
}

static void add_parts(const families *table, const family *sum, uint32_t length, mpz_ptr total) {
    budget_add_ticks(pool_get_context(table->pool), 1 + sum->part_count);
    for (uint32_t index = 0; index < sum->part_count; index++) {
        mpz_srcptr count = get_count(&table->all.items[sum->parts[index]], length);
        if (count) {
            mpz_add(total, total, count);
        }
    }
}

/* Copies the limbs to the pool, which the memory budget covers, and returns a read-only view. */
static __mpz_struct store_number(families *table, mpz_srcptr number) {
    const size_t size = mpz_size(number);
    if (size >= table->limbs_left) {
        table->limbs_left = COUNT_CHUNK_LIMBS + 8 * size;
        table->limbs = ALLOCATE(table->pool, mp_limb_t, table->limbs_left);
    }
    memcpy(table->limbs, mpz_limbs_read(number), size * sizeof(mp_limb_t));
    mpz_t copy;
    mpz_roinit_n(copy, table->limbs, (mp_size_t)size);
    table->limbs += size;
    table->limbs_left -= size;
    return *copy;
}

void count_family(families *table, family_id id, uint32_t length) {
    family *const members = &table->all.items[id];
    mpz_ptr total = table->spare[0];
    mpz_set_ui(total, members->kind == FAMILY_UNIT);
    if (members->kind == FAMILY_WORDS && length == 1) {
        mpz_set_ui(total, members->part_count);
    } else if (members->kind == FAMILY_SUM) {
        add_parts(table, members, length, total);
    } else if (members->kind == FAMILY_PRODUCT) {
        add_products(table, members, length, total);
    }
    if (mpz_sgn(total) == 0) {
        return;
    }
    if (members->counts.count == 0) {
        members->shortest = length;
    }
    EXTEND_TO(table->pool, members->counts, length - members->shortest,
              store_number(table, table->spare[1]));
    LAST(members->counts) = store_number(table, total);
}
