/* Samples, plain text and .cg files, in every form that they may have. */
#include "support/reading.h"

#include "base/buffer.h"

#define SAMPLE(text) TEXT_IN(SAMPLE, text)
#define CG(text) TEXT_IN(CG, text)

static const char *reformat_grammar(const char *text) {
    return format_grammar(parse_grammar(text));
}

TEST(every_kind_of_expression_is_read) {
    const char *const text = "(a (b c)1)2\n(a (b c))\na b c\n(a (b c d))2\n*(a b)1\na\nf(a,g(b))\n";
    assert_string_equal(read_lines(SAMPLE(text)), text);
    const rc_sample *const sample = parse_sample(text);
    const rc_level levels[] = {RC_LEVEL_F, RC_LEVEL_P, RC_LEVEL_STRING, RC_LEVEL_STRING,
                               RC_LEVEL_F};
    for (size_t index = 0; index < LENGTH(levels); index++) {
        assert_int_equal(rc_expression_get_level(&sample->examples[index]), levels[index]);
    }
    assert_true(sample->examples[4].negative);
}

TEST(an_index_has_three_spellings) {
    assert_string_equal(read_lines(SAMPLE("((a b)₁ (c d)_2)₂")), "((a b)1 (c d)2)2\n");
}

TEST(marks_line_ends_and_spaces_change_nothing) {
    assert_string_equal(read_lines(SAMPLE("\uFEFF# c\r\n\r\n\t(a\u00A0b)1 # c\r(c\u3000d)2")),
                        "(a b)1\n(c d)2\n");
    assert_string_equal(reformat_grammar("\uFEFF# c\r\n\r\na\t:\u00A0S \r\n"), "a : S\n");
}

TEST(words_are_compared_in_nfc_and_lowered_on_request) {
    assert_string_equal(read_lines(SAMPLE("Cafe\u0301 É")), "Caf\u00E9 É\n");
    assert_string_equal(read_lines(TEXT_IN(SAMPLE, "Cafe\u0301 É", .lowercase = true)), "café é\n");
    assert_string_equal(format_language(load_language(TEXT_IN(CG, "Al : S", .lowercase = true)), 0),
                        "al : S\n");
}

TEST(another_encoding_must_be_named) {
    assert_mentions(read_error(SAMPLE("a\nb caf\xE9\n")), "2:3:", "UTF-8");
    assert_contains(read_error(CG("a : S\ncaf\xE9 : S\n")), "encoding");
    assert_string_equal(read_lines(TEXT_IN(SAMPLE, "caf\xE9", .encoding = "latin1")), "café\n");
    const rc_format formats[] = {RC_FORMAT_SAMPLE, RC_FORMAT_TXT,  RC_FORMAT_CONLLU,
                                 RC_FORMAT_PTB,    RC_FORMAT_AUTO, RC_FORMAT_CG,
                                 RC_FORMAT_LEX,    RC_FORMAT_VTF,  RC_FORMAT_TIMBUK};
    for (size_t index = 0; index < LENGTH(formats); index++) {
        const rc_input wide = {.text = "\xFF\xFEx\0\n\0", .length = 6, .format = formats[index]};
        assert_mentions(read_error(wide), "1:1:", "UTF-8");
    }
}

TEST(a_malformed_expression_is_refused_at_its_location) {
    assert_refused_at(SAMPLE("a\n(a (b c)1"), 2, 1);
    assert_refused_at(SAMPLE("a b)"), 1, 4);
    assert_refused_at(SAMPLE("(a b)3"), 1, 6);
    assert_refused_at(SAMPLE("a (b)"), 1, 3);
    assert_refused_at(SAMPLE("a \"b"), 1, 3);
    assert_refused_at(SAMPLE("\033[32m# c"), 1, 1);
    assert_refused_at(SAMPLE("a *b"), 1, 3);
    assert_refused_at(SAMPLE("\"a\\q\""), 1, 3);
}

TEST(plain_text_has_no_special_characters) {
    assert_string_equal(read_lines(TEXT_IN(TXT, "* (a) #b \"\n\nc\n")),
                        "\"*\" \"(a)\" \"#b\" \"\\\"\"\nc\n");
}

TEST(a_structure_can_be_deeper_than_the_stack) {
    buffer *const deep = buffer_new(context);
    for (int part = 0; part < 400000; part++) {
        put_string(deep, part < 200000 ? "(a " : part == 200000 ? "b)1" : ")1");
    }
    put_char(deep, '\n');
    assert_true(strcmp(read_lines(SAMPLE(buffer_get_string(deep))), deep->bytes) == 0);
}

TEST(the_lines_of_a_word_add_up) {
    assert_string_equal(reformat_grammar("a, b ↦ T\nc : S\na : T\\S, T\n"),
                        "a : T, T\\S\nb : T\nc : S\n");
}

TEST(slashes_group_away_from_the_result) {
    assert_string_equal(reformat_grammar("f : a/b/c, a\\b\\c"), "%empty\nf : (a/b)/c, a\\(b\\c)\n");
    assert_refused_at(CG("f : a\\b/c"), 1, 8);
}

TEST(directives_name_the_start_and_the_convention) {
    assert_string_equal(reformat_grammar("%start s\n%slashes result-first\nf : s\\np[sg]/np"),
                        "%start s\nf : (np[sg]\\s)/np\n");
    assert_mentions(read_error(CG("f : a\\b\n%slashes result-first")), "2:10:", "%slashes");
    assert_mentions(read_error(CG("%strat s")), "1:1:", "%start");
}

TEST(a_malformed_entry_is_refused_at_its_location) {
    assert_refused_at(CG("move to : S"), 1, 6);
    assert_refused_at(CG("10:30 : S"), 1, 7);
    assert_refused_at(CG("a : S/"), 1, 7);
    assert_refused_at(CG("a : NP[sg"), 1, 7);
}

#define CCG "John : NP\nthe : NP/N\ndog : N\nsleeps : S\\NP\nsees : (S\\NP)/NP\n"
#define MORE_CCG "go : S/NP\nwell : (S\\NP)\\(S\\NP)\nthat : (N\\N)/(S\\NP)\n"

TEST(result_first_categories_are_refused_by_that_cause) {
    assert_mentions(read_error(CG(CCG)), "'sleeps'", "%slashes result-first");
    assert_true(has_member(load_language(CG("%slashes result-first\n" CCG)), "John sees the dog"));
    assert_false(
        has_member(load_language(CG("%empty\n%slashes argument-first\n" CCG)), "John sleeps"));
}

/* With an imperative there are sentences either way, and so S\NP fits into some by accident. */
TEST(a_larger_result_first_lexicon_is_caught_by_its_verbs) {
    assert_contains(read_error(CG(CCG MORE_CCG "rains : S\\NP[it]\nit : NP[it]\n")), "'rains'");
    assert_contains(read_error(CG(CCG MORE_CCG)), "'sleeps'");
    assert_string_equal(read_notices(CG("%slashes result-first\n" CCG MORE_CCG)), "");
}

TEST(a_grammar_without_evidence_of_result_first_slashes_is_accepted) {
    assert_string_equal(read_notices(CG("a : T\nb : T\\S\nc : S\\T\n")), "");
    assert_string_equal(read_notices(CG("a : S\nb : S\\S\n")), "");
    assert_string_equal(read_notices(CG("%empty\na : x\\y\n")), "");
}

TEST(what_looks_result_first_is_written_with_its_convention) {
    const char *const written = reformat_grammar("%slashes argument-first\n" CCG);
    assert_contains(written, "%slashes argument-first\n");
    assert_string_equal(reformat_grammar(written), written);
}

TEST(the_first_line_determines_the_format_of_a_pipe) {
    const char *const texts[] = {"# c\n%start S\na : S\n",
                                 "%start S\nS -> 'a'\n",
                                 ":- S\na => S\n",
                                 "@NTA\n%Root q\nq a\n",
                                 "(ROOT (NN a))\n",
                                 "ID=1\n(<L S x x a S>)\n",
                                 "1\ta\t_\t_\t_\t_\t0\troot\t_\t_\n",
                                 "Ops\nAutomaton A\nStates\nFinal States q\nTransitions\na -> q\n"};
    for (size_t index = 0; index < LENGTH(texts); index++) {
        assert_true(has_member(load_language((rc_input){.text = texts[index]}), "a"));
    }
    assert_refused_at((rc_input){.text = "hello there"}, 1, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(every_kind_of_expression_is_read),
        LIST_TEST(an_index_has_three_spellings),
        LIST_TEST(marks_line_ends_and_spaces_change_nothing),
        LIST_TEST(words_are_compared_in_nfc_and_lowered_on_request),
        LIST_TEST(another_encoding_must_be_named),
        LIST_TEST(a_malformed_expression_is_refused_at_its_location),
        LIST_TEST(plain_text_has_no_special_characters),
        LIST_TEST(a_structure_can_be_deeper_than_the_stack),
        LIST_TEST(the_lines_of_a_word_add_up),
        LIST_TEST(slashes_group_away_from_the_result),
        LIST_TEST(directives_name_the_start_and_the_convention),
        LIST_TEST(a_malformed_entry_is_refused_at_its_location),
        LIST_TEST(result_first_categories_are_refused_by_that_cause),
        LIST_TEST(a_larger_result_first_lexicon_is_caught_by_its_verbs),
        LIST_TEST(a_grammar_without_evidence_of_result_first_slashes_is_accepted),
        LIST_TEST(what_looks_result_first_is_written_with_its_convention),
        LIST_TEST(the_first_line_determines_the_format_of_a_pipe),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
