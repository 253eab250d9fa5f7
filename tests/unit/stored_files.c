/* The files of tests/stored, which release 0.1.0 wrote or read, keep their meaning. */
#include "roughcat/operations.h"
#include "support/reading.h"

#define STORED(name) ((rc_input){.path = "tests/stored/" name})

static void assert_f_language(rc_input input, const char *grammar) {
    rc_language *const actual = load_language(input);
    assert_int_equal(rc_language_get_level(actual), RC_LEVEL_F);
    assert_true(have_same_trees(actual, load_language(TEXT_IN(CG, grammar))));
}

TEST(lex_and_vtf_files_have_the_language_of_their_grammar) {
    const char *const grammar = "Joan, Kazimierz : x\nworks, teaches : x\\S\n"
                                "teaches : (x\\S)/x\nhardly : (x\\S)\\(x\\S)\n";
    assert_f_language(STORED("grammar.lex"), grammar);
    assert_f_language(STORED("grammar.vtf"), grammar);
}

TEST(escaped_words_and_another_start_type_are_read) {
    const char *const grammar = "\"move to\", 小海 : x\\S, (x\\S)/x\n\"C#\" : x\n";
    assert_f_language(STORED("directives.lex"), grammar);
    assert_f_language(STORED("directives.vtf"), grammar);
}

TEST(a_vtf_file_of_terms_has_the_language_of_its_timbuk_file) {
    rc_language *const terms = load_language(STORED("terms.vtf"));
    assert_true(have_same_trees(terms, load_language(STORED("terms.timbuk"))));
    assert_true(has_member(terms, "f(a,g(a),\"b c\")"));
    assert_false(has_member(terms, "f(g(a),a,a)"));
}

TEST(a_typed_file_keeps_its_types_brackets_and_stars) {
    assert_string_equal(read_lines(STORED("examples.typed")),
                        "John:e runs:<e,t>\n"
                        "(\"New York\":e (sees:<e,<e,t>> him))2\n"
                        "*runs:<e,t> John:e\n"
                        "\"10:30\":e passes\n");
}

TEST(csg_files_keep_their_contexts) {
    rc_language *const counting = load_language(STORED("abc.csg"));
    assert_true(has_member(counting, "a b c") && has_member(counting, "a a b b c c"));
    assert_false(has_member(counting, "a a b c b c") || has_member(counting, "a a b b c"));
    rc_language *const general_form = load_language(STORED("general-form.csg"));
    assert_true(has_member(general_form, "(a b)") && has_member(general_form, "(a (a b))"));
    assert_false(has_member(general_form, "((a a) b)") || has_member(general_form, "b"));
}

TEST(an_empty_language_is_empty_in_every_format) {
    const rc_input inputs[] = {STORED("empty.cg"), STORED("empty.lex"), STORED("empty.cfg"),
                               STORED("empty.timbuk"), STORED("empty.vtf")};
    for (size_t index = 0; index < LENGTH(inputs); index++) {
        rc_language *const language = load_language(inputs[index]);
        const rc_question question = {.claim = RC_CLAIM_EMPTY,
                                      .level = rc_language_get_level(language)};
        rc_decision decision;
        assert_ok(rc_language_decide(context, language, nullptr, &question, &decision));
        assert_int_equal(decision.answer.verdict, RC_YES);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(lex_and_vtf_files_have_the_language_of_their_grammar),
        LIST_TEST(escaped_words_and_another_start_type_are_read),
        LIST_TEST(a_vtf_file_of_terms_has_the_language_of_its_timbuk_file),
        LIST_TEST(a_typed_file_keeps_its_types_brackets_and_stars),
        LIST_TEST(csg_files_keep_their_contexts),
        LIST_TEST(an_empty_language_is_empty_in_every_format),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
