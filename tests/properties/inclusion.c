/* Decisions on seeded random automata, against the definitions. */
#include "automata/automata.h"
#include "reference/naive_automata.h"
#include "support/random.h"

#include <string.h>

static bool check_acceptance(const rc_automaton *automaton, const rc_expression *tree) {
    tree_acceptor *const acceptor = acceptor_new(context, automaton);
    const bool accepted = acceptor_accepts(acceptor, tree);
    assert_int_equal(accepted, naive_accepts(automaton, tree));
    rc_free(acceptor);
    return accepted;
}

/* Returns whether the inclusion holds. */
static bool check_inclusion(const rc_automaton *first, const rc_automaton *second) {
    const uint32_t min_words = naive_smallest_difference(first, second);
    for (rc_witness_choice choice = RC_SHORT_WITNESS; choice <= RC_SMALLEST_WITNESS; choice++) {
        const rc_answer answer = automaton_decide_inclusion(context, first, second, choice);
        assert_int_equal(answer.verdict, min_words ? RC_NO : RC_YES);
        if (min_words) {
            assert_true(check_acceptance(first, answer.witness) &&
                        !check_acceptance(second, answer.witness));
            assert_true(choice == RC_SHORT_WITNESS ||
                        rc_expression_count_words(answer.witness) == min_words);
        }
    }
    return !min_words;
}

static void check_shape(uint64_t seed, uint32_t count, uint32_t states, uint32_t arity) {
    uint32_t inclusion_count = 0;
    for (uint32_t round = 0; round < count; round++) {
        const rc_automaton *const first = random_automaton(&seed, states, 2 * states + 2, arity);
        inclusion_count +=
            check_inclusion(first, random_automaton(&seed, states, 10 * states, arity));
    }
    assert_in_range(inclusion_count, count / 10, count - count / 10);
}

TEST(inclusion_of_unary_automata) {
    check_shape(1, get_round_count(1000), 9, 1);
}

TEST(inclusion_of_binary_automata) {
    check_shape(2, get_round_count(1000), 4, 2);
}

TEST(inclusion_of_wide_automata) {
    check_shape(3, get_round_count(500), 2, 4);
}

TEST(equality_has_the_smaller_witness_of_both_directions) {
    uint64_t seed = 4;
    for (uint32_t round = 0; round < get_round_count(500); round++) {
        const rc_automaton *const sides[] = {compile_grammar(random_grammar(&seed, 2, 3)),
                                             compile_grammar(random_grammar(&seed, 2, 3))};
        const uint32_t forwards = naive_smallest_difference(sides[0], sides[1]);
        const uint32_t backwards = naive_smallest_difference(sides[1], sides[0]);
        const uint32_t min_words =
            !forwards || (backwards && backwards < forwards) ? backwards : forwards;
        const rc_answer answer =
            automaton_decide_equality(context, sides[0], sides[1], RC_SMALLEST_WITNESS);
        assert_int_equal(answer.verdict, min_words ? RC_NO : RC_YES);
        if (min_words) {
            assert_int_equal(rc_expression_count_words(answer.witness), min_words);
            assert_true(check_acceptance(sides[answer.witness_in_second], answer.witness));
            assert_false(check_acceptance(sides[!answer.witness_in_second], answer.witness));
        }
    }
}

TEST(an_automaton_is_empty_exactly_when_trimming_leaves_nothing) {
    uint64_t seed = 5;
    for (uint32_t round = 0; round < get_round_count(500); round++) {
        const rc_automaton *const automaton = random_automaton(&seed, 8, 12, 3);
        rc_automaton *trimmed = automaton_trim(context, automaton);
        rc_answer answer = automaton_decide_emptiness(context, automaton);
        assert_int_equal(answer.verdict, trimmed->state_count ? RC_NO : RC_YES);
        assert_true(answer.verdict == RC_YES || check_acceptance(trimmed, answer.witness));
        answer = automaton_decide_equality(context, automaton, trimmed, RC_SHORT_WITNESS);
        assert_int_equal(answer.verdict, RC_YES);
    }
}

static bool have_same_left_side(const rc_automaton *automaton, const rc_rule *first_rule,
                                const rc_rule *second_rule) {
    return first_rule->symbol == second_rule->symbol &&
           memcmp(rc_rule_get_children(automaton, first_rule),
                  rc_rule_get_children(automaton, second_rule),
                  first_rule->arity * sizeof(rc_state)) == 0;
}

TEST(determinising_keeps_the_language) {
    uint64_t seed = 6;
    for (uint32_t round = 0; round < get_round_count(400); round++) {
        const uint32_t arity = 1 + round % 4;
        const rc_automaton *const automaton = random_automaton(&seed, 6 - arity, 16, arity);
        rc_automaton *result = automaton_determinize(context, automaton);
        assert_int_equal(naive_smallest_difference(automaton, result), 0);
        assert_int_equal(naive_smallest_difference(result, automaton), 0);
        for (uint32_t first_rule = 0; first_rule < result->rule_count; first_rule++) {
            for (uint32_t second_rule = 0; second_rule < first_rule; second_rule++) {
                assert_false(have_same_left_side(result, &result->rules[first_rule],
                                                 &result->rules[second_rule]));
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(inclusion_of_unary_automata),
        LIST_TEST(inclusion_of_binary_automata),
        LIST_TEST(inclusion_of_wide_automata),
        LIST_TEST(equality_has_the_smaller_witness_of_both_directions),
        LIST_TEST(an_automaton_is_empty_exactly_when_trimming_leaves_nothing),
        LIST_TEST(determinising_keeps_the_language),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
