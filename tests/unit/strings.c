/* Questions about strings that the structures do not decide. */
#include "roughcat/strings.h"

#include "support/reading.h"

static rc_answer decide_emptiness(const char *rules) {
    rc_answer answer;
    assert_ok(rc_strings_decide_emptiness(context, load_language(TEXT_IN(CFG, rules)), &answer));
    return answer;
}

TEST(emptiness_is_refuted_by_a_shortest_string) {
    assert_int_equal(decide_emptiness("S -> S 'a' | A\nA -> 'b' A\n").verdict, RC_YES);
    const rc_answer words = decide_emptiness("S -> 'a' 'b' 'c' | A A\nA -> B\nB -> 'd' | S\n");
    assert_int_equal(words.verdict, RC_NO);
    assert_string_equal(format_expression(words.witness), "d d");
    const rc_answer empty_string = decide_emptiness("S -> A A\nA -> | 'a'\n");
    assert_int_equal(empty_string.verdict, RC_NO);
    assert_int_equal(empty_string.witness->length, 0);
}

/* The smallest tree that the second lacks is f(a), whose yield it has. */
TEST(a_single_word_is_found_behind_a_tree_that_is_no_witness) {
    rc_language *const first = load_language(TEXT_IN(
        TIMBUK, "Ops\nFinal States r\nTransitions\na -> p\nf(p) -> r\nb -> q\nf(q) -> p\n"));
    rc_language *const second = load_language(TEXT_IN(CG, "a : S\n"));
    rc_string_answer result;
    assert_ok(rc_strings_decide_inclusion(context, first, second, 0, &result));
    assert_int_equal(result.answer.verdict, RC_NO);
    assert_string_equal(format_expression(result.answer.witness), "b");
    assert_ok(rc_strings_decide_inclusion(context, second, first, 0, &result));
    assert_int_equal(result.answer.verdict, RC_YES);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(emptiness_is_refuted_by_a_shortest_string),
        LIST_TEST(a_single_word_is_found_behind_a_tree_that_is_no_witness),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
