/* The order of many automata agrees with inclusion pair by pair, on any number of threads. */
#include "automata/automata.h"
#include "reference/naive_automata.h"
#include "support/random.h"

constexpr int AUTOMATON_COUNT = 70; /* more than one word of bits */

static rc_verdict included[AUTOMATON_COUNT][AUTOMATON_COUNT];

static bool is_strictly_below(uint32_t lower, uint32_t upper) {
    return included[lower][upper] == RC_YES && included[upper][lower] == RC_NO;
}

static void compare_random_automata(uint64_t seed, unsigned threads) {
    const rc_automaton *automata[AUTOMATON_COUNT];
    for (uint32_t index = 0; index < AUTOMATON_COUNT; index++) {
        automata[index] = random_automaton(&seed, 3, 10, 1);
    }
    rc_context_set_budget(context, &(rc_budget){.threads = threads});
    automata_compare(context, automata, AUTOMATON_COUNT, &included[0][0]);
    for (uint32_t index = 0; index < AUTOMATON_COUNT * AUTOMATON_COUNT; index++) {
        const uint32_t words = naive_smallest_difference(automata[index / AUTOMATON_COUNT],
                                                         automata[index % AUTOMATON_COUNT]);
        assert_int_equal(included[index / AUTOMATON_COUNT][index % AUTOMATON_COUNT],
                         words ? RC_NO : RC_YES);
    }
}

TEST(the_matrix_is_right_on_any_number_of_threads) {
    for (uint32_t round = 0; round < get_round_count(4); round++) {
        compare_random_automata(round, 1 + round % 4);
    }
}

static bool is_listed(const rc_order *order, uint32_t lower, uint32_t upper) {
    for (uint32_t index = 0; index < order->cover_count; index++) {
        if (order->covers[index].lower == lower && order->covers[index].upper == upper) {
            return true;
        }
    }
    return false;
}

TEST(the_diagram_has_exactly_the_covers) {
    compare_random_automata(9, 2);
    rc_order *order = order_new(context, &included[0][0], AUTOMATON_COUNT);
    assert_true(order->cover_count > 10);
    for (uint32_t index = 0; index < AUTOMATON_COUNT * AUTOMATON_COUNT; index++) {
        const uint32_t lower = index / AUTOMATON_COUNT;
        const uint32_t upper = index % AUTOMATON_COUNT;
        assert_int_equal(order->representative[lower] == order->representative[upper],
                         included[lower][upper] == RC_YES && included[upper][lower] == RC_YES);
        bool covers = order->representative[lower] == lower &&
                      order->representative[upper] == upper && is_strictly_below(lower, upper);
        for (uint32_t middle = 0; middle < AUTOMATON_COUNT; middle++) {
            covers &= !is_strictly_below(lower, middle) || !is_strictly_below(middle, upper);
        }
        assert_int_equal(is_listed(order, lower, upper), covers);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(the_matrix_is_right_on_any_number_of_threads),
        LIST_TEST(the_diagram_has_exactly_the_covers),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
