/* Laws of the algebra, on seeded random automata and grammars. */
#include "automata/automata.h"
#include "support/random.h"

typedef rc_status unary_operation(rc_context *, const rc_automaton *, rc_automaton **);
typedef rc_status binary_operation(rc_context *, const rc_automaton *, const rc_automaton *,
                                   rc_automaton **);

static rc_automaton *apply_unary(unary_operation *operation, const rc_automaton *operand) {
    rc_automaton *result = nullptr;
    assert_ok(operation(context, operand, &result));
    return result;
}

static rc_automaton *apply_binary(binary_operation *operation, const rc_automaton *first,
                                  const rc_automaton *second) {
    rc_automaton *result = nullptr;
    assert_ok(operation(context, first, second, &result));
    return result;
}

static bool is_included(const rc_automaton *first, const rc_automaton *second) {
    const rc_answer answer = automaton_decide_inclusion(context, first, second, RC_SHORT_WITNESS);
    return answer.verdict == RC_YES;
}

static bool are_equal(const rc_automaton *first, const rc_automaton *second) {
    return is_included(first, second) && is_included(second, first);
}

static bool is_trim(const rc_automaton *automaton) {
    const rc_automaton *const trimmed = automaton_trim(context, automaton);
    return trimmed->state_count == automaton->state_count &&
           trimmed->rule_count == automaton->rule_count;
}

static rc_automaton *create_random_operand(uint64_t *seed) {
    return random_automaton(seed, 4, 24, 1 + random_below(seed, 3));
}

TEST(meet_and_join_form_a_distributive_lattice) {
    uint64_t seed = 1;
    for (uint32_t round = get_round_count(300); round-- > 0;) {
        const rc_automaton *const a = create_random_operand(&seed);
        const rc_automaton *const b = create_random_operand(&seed);
        const rc_automaton *const c = create_random_operand(&seed);
        const rc_automaton *const meet = apply_binary(rc_automaton_meet, a, b);
        const rc_automaton *const join = apply_binary(rc_automaton_join, a, b);
        assert_true(is_trim(meet) && is_trim(join));
        assert_true(is_included(meet, a) && is_included(meet, b));
        assert_true(is_included(a, join) && is_included(b, join));
        assert_true(are_equal(apply_binary(rc_automaton_meet, a, join), a));
        assert_true(are_equal(apply_binary(rc_automaton_meet, join, c),
                              apply_binary(rc_automaton_join, apply_binary(rc_automaton_meet, a, c),
                                           apply_binary(rc_automaton_meet, b, c))));
    }
}

/* Here states have enough rules for the meet to look its pairs up and not try them all. */
TEST(the_meet_of_large_deterministic_automata_is_their_common_part) {
    uint64_t seed = 7;
    for (uint32_t round = get_round_count(10); round-- > 0;) {
        const rc_automaton *const a =
            apply_unary(rc_automaton_minimize, random_automaton(&seed, 6, 40, 2));
        const rc_automaton *const b =
            apply_unary(rc_automaton_minimize, random_automaton(&seed, 2, 12, 2));
        assert_true(are_equal(apply_binary(rc_automaton_meet, a, a), a));
        assert_true(
            are_equal(apply_binary(rc_automaton_meet, b, a),
                      apply_binary(rc_automaton_diff, a, apply_binary(rc_automaton_diff, a, b))));
    }
}

TEST(a_difference_is_the_part_that_the_meet_leaves) {
    uint64_t seed = 5;
    for (uint32_t round = get_round_count(300); round-- > 0;) {
        const rc_automaton *const a = create_random_operand(&seed);
        const rc_automaton *const b = create_random_operand(&seed);
        const rc_automaton *const difference = apply_binary(rc_automaton_diff, a, b);
        assert_true(is_trim(difference));
        assert_int_equal(difference->state_count == 0, is_included(a, b));
        assert_int_equal(apply_binary(rc_automaton_meet, difference, b)->state_count, 0);
        assert_true(are_equal(
            apply_binary(rc_automaton_join, difference, apply_binary(rc_automaton_meet, a, b)), a));
    }
}

/* The automaton over the alphabet of both. */
static rc_automaton *extend_alphabet(const rc_automaton *automaton, const rc_automaton *other) {
    return apply_binary(rc_automaton_join, automaton,
                        apply_binary(rc_automaton_diff, other, other));
}

TEST(complement_obeys_the_laws_of_de_morgan) {
    uint64_t seed = 6;
    for (uint32_t round = get_round_count(150); round-- > 0;) {
        const rc_automaton *const first = random_automaton(&seed, 3, 14, 1 + round % 3);
        const rc_automaton *const second = random_automaton(&seed, 3, 14, 1 + round % 3);
        const rc_automaton *const a = extend_alphabet(first, second);
        const rc_automaton *const b = extend_alphabet(second, first);
        const rc_automaton *const not_a = apply_unary(rc_automaton_complement, a);
        const rc_automaton *const not_b = apply_unary(rc_automaton_complement, b);
        assert_true(are_equal(apply_unary(rc_automaton_complement, not_a), a));
        assert_true(
            are_equal(apply_unary(rc_automaton_complement, apply_binary(rc_automaton_meet, a, b)),
                      apply_binary(rc_automaton_join, not_a, not_b)));
        assert_true(
            are_equal(apply_unary(rc_automaton_complement, apply_binary(rc_automaton_join, a, b)),
                      apply_binary(rc_automaton_meet, not_a, not_b)));
    }
}

TEST(reduction_keeps_the_language_and_merges_copies) {
    uint64_t seed = 2;
    for (uint32_t round = get_round_count(500); round-- > 0;) {
        const rc_automaton *const automaton = create_random_operand(&seed);
        const rc_automaton *const reduced = automaton_reduce(context, automaton);
        assert_true(are_equal(reduced, automaton) && is_trim(reduced));
        const rc_automaton *const twice =
            automaton_reduce(context, apply_binary(rc_automaton_join, automaton, automaton));
        assert_int_equal(twice->state_count, reduced->state_count);
        assert_int_equal(twice->rule_count, reduced->rule_count);
    }
}

TEST(equal_languages_have_one_minimal_automaton) {
    uint64_t seed = 3;
    for (uint32_t round = get_round_count(300); round-- > 0;) {
        const rc_automaton *const a = create_random_operand(&seed);
        const rc_automaton *const b = create_random_operand(&seed);
        const rc_automaton *const minimal = apply_unary(rc_automaton_minimize, a);
        assert_true(are_equal(minimal, a) && is_trim(minimal));
        const rc_automaton *const equivalent = automaton_determinize(
            context, apply_binary(rc_automaton_meet, apply_binary(rc_automaton_join, b, a), a));
        const rc_automaton *const over_both_alphabets =
            apply_binary(rc_automaton_join, a, apply_binary(rc_automaton_diff, b, b));
        assert_string_equal(format_timbuk(apply_unary(rc_automaton_minimize, equivalent)),
                            format_timbuk(apply_unary(rc_automaton_minimize, over_both_alphabets)));
    }
}

static rc_automaton *round_trip_through_grammar(const rc_automaton *automaton) {
    rc_grammar *grammar = nullptr;
    assert_ok(rc_automaton_to_grammar(context, automaton, &grammar));
    return compile_grammar(parse_grammar(format_grammar(grammar)));
}

TEST(the_languages_of_grammars_survive_a_round_trip_through_automata) {
    uint64_t seed = 4;
    for (uint32_t round = get_round_count(300); round-- > 0;) {
        const rc_automaton *const first = compile_grammar(random_grammar(&seed, 3, 4));
        const rc_automaton *const second = compile_grammar(random_grammar(&seed, 3, 4));
        const rc_automaton *const languages[] = {first, apply_unary(rc_automaton_minimize, first),
                                                 apply_binary(rc_automaton_meet, first, second),
                                                 apply_binary(rc_automaton_join, first, second)};
        for (size_t index = 0; index < sizeof languages / sizeof(rc_automaton *); index++) {
            assert_true(are_equal(round_trip_through_grammar(languages[index]), languages[index]));
            const rc_automaton *const phrases = automaton_project(context, languages[index]);
            assert_true(are_equal(automaton_project(context, round_trip_through_grammar(phrases)),
                                  phrases));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(meet_and_join_form_a_distributive_lattice),
        LIST_TEST(the_meet_of_large_deterministic_automata_is_their_common_part),
        LIST_TEST(a_difference_is_the_part_that_the_meet_leaves),
        LIST_TEST(complement_obeys_the_laws_of_de_morgan),
        LIST_TEST(reduction_keeps_the_language_and_merges_copies),
        LIST_TEST(equal_languages_have_one_minimal_automaton),
        LIST_TEST(the_languages_of_grammars_survive_a_round_trip_through_automata),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
