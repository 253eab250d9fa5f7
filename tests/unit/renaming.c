/* variant_set: equality of tables up to a renaming of their variables. */
#include "learn/core/renaming.h"

#include "base/call.h"
#include "base/hash.h"
#include "support/testing.h"

constexpr int MAX_VERTICES = 12;

/* Adds a table whose rows are the cycles of a permutation, in a random order and under a random
 * renaming. Every variable then has the same colour, so only backtracking distinguishes two such
 * tables. */
static bool add_cycles(variant_set *seen, uint64_t *seed, uint32_t first_length) {
    uint32_t names[MAX_VERTICES] = {};
    for (uint32_t index = 0; index < MAX_VERTICES; index++) {
        const uint32_t other = random_below(seed, index + 1);
        names[index] = names[other];
        names[other] = index;
    }
    uint32_t cells[3 * MAX_VERTICES];
    for (uint32_t from = 0; from < MAX_VERTICES; from++) {
        const uint32_t to = from + 1 == first_length   ? 0
                            : from + 1 == MAX_VERTICES ? first_length
                                                       : from + 1;
        uint32_t *const row = cells + 3 * names[from];
        row[0] = FIRST_VARIABLE + names[from];
        row[1] = FIRST_VARIABLE + names[to];
        row[2] = END_OF_ROW;
    }
    return variant_set_add(seen, cells, LENGTH(cells));
}

TEST(tables_with_equal_colors_are_compared_exactly) {
    variant_set *const seen = variant_set_new(get_scratch(context));
    uint64_t seed = 1;
    for (uint32_t length = 1; length <= MAX_VERTICES; length++) {
        const bool is_new = 2 * length <= MAX_VERTICES || length == MAX_VERTICES;
        assert_int_equal(add_cycles(seen, &seed, length), is_new);
        assert_false(add_cycles(seen, &seed, length));
    }
}

TEST(constants_are_not_renamed) {
    variant_set *const seen = variant_set_new(get_scratch(context));
    assert_true(variant_set_add(seen, (const uint32_t[]){1, FIRST_VARIABLE, END_OF_ROW}, 3));
    assert_true(variant_set_add(seen, (const uint32_t[]){2, FIRST_VARIABLE, END_OF_ROW}, 3));
    assert_false(variant_set_add(seen, (const uint32_t[]){2, FIRST_VARIABLE + 4, END_OF_ROW}, 3));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(tables_with_equal_colors_are_compared_exactly),
        LIST_TEST(constants_are_not_renamed),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
