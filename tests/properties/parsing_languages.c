/* Conversions of context-free grammars, and decisions on strings, against all short strings. */
#include "grammar/cfg/cfg.h"
#include "reference/naive_parsing.h"
#include "roughcat/parse.h"
#include "roughcat/strings.h"
#include "support/random.h"

static rc_language *create_language(const rc_cfg *grammar) {
    rc_language *language = nullptr;
    assert_ok(rc_language_of_cfg(context, grammar, &language));
    return language;
}

/* Bit n stands for the string numbered n. */
static uint64_t list_naive_strings(const rc_cfg *grammar) {
    uint64_t members = 0;
    for (uint32_t number = 1; number < NAIVE_STRINGS; number++) {
        members |= (uint64_t)(naive_cfg_count(grammar, decode_string(number)) > 0) << number;
    }
    return members;
}

static bool has_string(rc_language *language, const rc_expression *string) {
    rc_parser *parser = nullptr;
    bool accepted = false;
    assert_ok(rc_parser_new(context, language, RC_LEVEL_STRING, &parser));
    assert_ok(rc_parser_accepts(parser, string, &accepted));
    rc_free(parser);
    return accepted;
}

static rc_language *round_trip_through_cfg(rc_language *language) {
    rc_text *text = nullptr;
    assert_ok(rc_language_write(context, language, RC_FORMAT_CFG, &text));
    return parse_language(text->bytes);
}

TEST(conversion_keeps_the_strings_and_reports_whether_it_keeps_the_structures) {
    uint64_t seed = 3;
    uint32_t kinds[RC_WEAK_UNBOUNDED + 1] = {};
    for (uint32_t round = 0; round < get_round_count(100); round++) {
        const rc_cfg *const grammar = random_cfg(&seed, round % 2);
        rc_grammar *categorial = nullptr;
        rc_equivalence equivalence;
        categorial = cfg_to_categorial(context, grammar, &equivalence);
        rc_language *converted = nullptr;
        assert_ok(rc_language_of_grammar(context, categorial, &converted));
        const uint64_t members = list_naive_strings(grammar);
        for (uint32_t number = 2; number < NAIVE_STRINGS; number++) {
            assert_int_equal(has_string(converted, decode_string(number)), members >> number & 1);
        }
        assert_int_equal(have_same_p_language(create_language(grammar), converted),
                         equivalence == RC_SAME_STRUCTURES);
        kinds[equivalence]++;
    }
    assert_true(kinds[RC_SAME_STRUCTURES] && kinds[RC_WEAK_LONG_RULES] && kinds[RC_WEAK_UNBOUNDED]);
}

TEST(writing_as_cfg_keeps_the_structures) {
    uint64_t seed = 4;
    for (uint32_t round = 0; round < get_round_count(200); round++) {
        rc_language *language = create_language(random_cfg(&seed, true));
        assert_true(have_same_p_language(language, round_trip_through_cfg(language)));
        assert_ok(rc_language_of_grammar(context, random_grammar(&seed, 3, 3), &language));
        assert_true(have_same_p_language(language, round_trip_through_cfg(language)));
    }
}

/* `witnesses` has the short strings that refute the claim. */
static void check_answer(rc_string_answer result, uint64_t witnesses, rc_language *const *pair) {
    const rc_answer answer = result.answer;
    if (witnesses) {
        const uint32_t first = (uint32_t)__builtin_ctzll(witnesses);
        assert_int_equal(answer.verdict, RC_NO);
        assert_int_equal(rc_expression_count_words(answer.witness),
                         rc_expression_count_words(decode_string(first)));
    } else if (answer.verdict != RC_YES) {
        assert_true(result.searched_words >= NAIVE_WORDS);
    }
    if (answer.verdict == RC_NO) {
        assert_true(has_string(pair[answer.witness_in_second], answer.witness));
        assert_false(has_string(pair[!answer.witness_in_second], answer.witness));
    }
}

TEST(decisions_on_strings_agree_with_enumeration) {
    uint64_t seed = 5;
    rc_language *languages[40];
    uint64_t members[40];
    uint32_t verdicts[RC_NO + 1] = {};
    for (uint32_t round = 0; round < get_round_count(40); round++) {
        const uint32_t newest = round % 40;
        const rc_cfg *const grammar = random_cfg(&seed, round % 2);
        languages[newest] = create_language(grammar);
        members[newest] = list_naive_strings(grammar);
        for (uint32_t other = 0; other < newest; other++) {
            rc_language *const pair[] = {languages[newest], languages[other]};
            rc_string_answer result;
            assert_ok(rc_strings_decide_equality(context, pair[0], pair[1], NAIVE_WORDS, &result));
            check_answer(result, members[newest] ^ members[other], pair);
            assert_ok(rc_strings_decide_inclusion(context, pair[0], pair[1], NAIVE_WORDS, &result));
            check_answer(result, members[newest] & ~members[other], pair);
            verdicts[result.answer.verdict]++;
        }
    }
    assert_true(verdicts[RC_YES] && verdicts[RC_NO] && verdicts[RC_UNKNOWN]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(conversion_keeps_the_strings_and_reports_whether_it_keeps_the_structures),
        LIST_TEST(writing_as_cfg_keeps_the_structures),
        LIST_TEST(decisions_on_strings_agree_with_enumeration),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
