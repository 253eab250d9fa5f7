/* NLTK's CCG lexicons. The verdicts are those of its parser under application rules. */
#include "support/reading.h"

#define LEX(text) TEXT_IN(LEX, ":- S, NP, N\n" text)

TEST(families_arrows_and_comments_are_read) {
    rc_language *const language =
        load_language(LEX("V :: S\\NP # c\nT::V/NP\n\nI=>NP\nsee --> T\nV :: N\nsee => V\n"));
    assert_string_equal(format_language(language, RC_FORMAT_CG), "I : NP\nsee : (NP\\S)/NP, N\n");
}

TEST(the_first_primitive_is_the_start) {
    assert_true(has_member(load_language(TEXT_IN(LEX, ":- N\n:- S\na => N\n")), "a"));
}

TEST(an_argument_may_have_more_features_than_are_asked_for) {
    rc_language *const language =
        load_language(LEX("he => NP[nom,sg]\nit => NP\nruns => S\\NP[sg]\nran => S\\NP\n"
                          "so => S[x]\n"));
    assert_true(has_member(language, "he runs"));
    assert_true(has_member(language, "he ran"));
    assert_false(has_member(language, "it runs"));
    assert_false(has_member(language, "so"));
}

TEST(a_functor_does_not_match_one_that_requires_more_features) {
    rc_language *const language =
        load_language(LEX("he => NP[sg]\nruns => S\\NP[sg]\nran => S\\NP\nwho => S/(S\\NP[sg])\n"));
    assert_true(has_member(language, "who runs"));
    assert_true(has_member(language, "he ran"));
    assert_false(has_member(language, "who ran"));
}

TEST(inside_an_argument_restrictions_count_and_directions_do_not) {
    rc_language *const language =
        load_language(LEX("w => S/(S/NP)\na => S\\NP\nb => S/.NP\nI => NP\n"));
    assert_true(has_member(language, "w a"));
    assert_false(has_member(language, "a I"));
    assert_false(has_member(language, "w b"));
    assert_true(has_member(language, "b I"));
}

TEST(var_stands_for_one_category_throughout) {
    const rc_input input = LEX("I => NP\ncats => N\ngo => S\\NP\nand => var\\.,var/.,var\n");
    rc_language *const language = load_language(input);
    assert_true(has_member(language, "I and I go and go"));
    assert_true(has_member(language, "I and I and and I go"));
    assert_false(has_member(language, "I and cats go"));
    assert_mentions(read_notices(input), "var", "5");
}

TEST(semantics_is_ignored_with_a_notice) {
    const rc_input input = LEX("go => S {\\x.(p(x) -> q)} # c\n");
    assert_true(has_member(load_language(input), "go"));
    assert_mentions(read_notices(input), "semantics", "2");
}

TEST(an_invalid_entry_is_refused_at_its_location) {
    assert_mentions(read_error(LEX("a => var/NP")), "2:6:", "var");
    assert_refused_at(LEX("D :: NP/N\na => D[sg]"), 3, 7);
    assert_refused_at(LEX("a => VP"), 2, 6);
    assert_refused_at(LEX("a : NP"), 2, 1);
    assert_refused_at(LEX("a => (S/NP"), 2, 11);
    assert_refused_at(LEX("a => S {x"), 2, 8);
    assert_refused_at(LEX("C# => S"), 2, 2);
    assert_mentions(read_error(TEXT_IN(LEX, "\n")), "0:0:", ":-");
}

static const char *convert_to_lex(const char *grammar) {
    return format_language(load_language(TEXT_IN(CG, grammar)), RC_FORMAT_LEX);
}

TEST(names_are_written_in_letters_and_kept_apart) {
    assert_string_equal(convert_to_lex("a : x1, xb, var\nb : N[sg]\\S\n"),
                        ":- S, xb, xbD, varE, Nsg\na => xb\na => xbD\na => varE\nb => S\\Nsg\n");
}

TEST(backslashes_are_marked_where_nltk_would_confuse_them) {
    assert_contains(convert_to_lex("w : S/(S/T)\na : T\\S\nb : T\n"), "a => S\\.T\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(families_arrows_and_comments_are_read),
        LIST_TEST(the_first_primitive_is_the_start),
        LIST_TEST(an_argument_may_have_more_features_than_are_asked_for),
        LIST_TEST(a_functor_does_not_match_one_that_requires_more_features),
        LIST_TEST(inside_an_argument_restrictions_count_and_directions_do_not),
        LIST_TEST(var_stands_for_one_category_throughout),
        LIST_TEST(semantics_is_ignored_with_a_notice),
        LIST_TEST(an_invalid_entry_is_refused_at_its_location),
        LIST_TEST(names_are_written_in_letters_and_kept_apart),
        LIST_TEST(backslashes_are_marked_where_nltk_would_confuse_them),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
