/* The grammar readers refuse what is likelier a mistake than the author's meaning. */
#include "base/buffer.h"
#include "support/reading.h"

static rc_status read_status(rc_input input) {
    rc_language *language = nullptr;
    return rc_language_read(context, &input, &language);
}

TEST(a_stray_character_in_an_atom_is_refused_at_the_atom) {
    assert_refused_at(TEXT_IN(CG, "a : x;\nb : x\\S;\n"), 1, 5);
    assert_refused_at(TEXT_IN(CG, "a : {NP}\n"), 1, 5);
    assert_refused_at(TEXT_IN(CG, "John : NP\nrains : S\nsleep : S|NP\nb : NP\\S\n"), 3, 9);
    assert_refused_at(TEXT_IN(CG, "a : x\nb : x\\S.\nc : S\n"), 2, 7);
    assert_refused_at(TEXT_IN(CG, "a : x\nb : x∖S\nc : S\n"), 2, 5);
}

TEST(an_unusual_atom_that_is_meant_is_read) {
    assert_true(has_member(load_language(TEXT_IN(CG, "a : p|q\nb : p|q\\S\n")), "a b"));
    assert_int_equal(read_status(TEXT_IN(CG, "a : S, ;, ., NP[case=nom]\n")), RC_OK);
    const char *const quoted = "a : S, \"p|q\"\n";
    assert_string_equal(format_language(load_language(TEXT_IN(CG, quoted)), RC_FORMAT_CG), quoted);
}

TEST(a_lexicon_that_is_empty_by_mistake_is_refused) {
    static const char *const LEXICONS[] = {
        "",          "# a comment\n",       "a : S[dcl]\n", "a : s\n", "%start T\na : S\n",
        "a : x/S\n", "a : NP\nb : np\\S\n",
    };
    for (size_t index = 0; index < LENGTH(LEXICONS); index++) {
        const rc_input input = TEXT_IN(CG, LEXICONS[index]);
        assert_refused_at(input, 0, 0);
        rc_grammar *known = nullptr;
        assert_ok(rc_grammar_read(context, &input, &known));
        assert_int_equal(read_status(TEXT_IN(CG, format_grammar(known))), RC_OK);
    }
    assert_contains(read_error(TEXT_IN(CG, "a : S[dcl]\n")), "S[dcl]");
    assert_refused_at(TEXT_IN(LEX, ":- S, NP\na => S[dcl]\n"), 0, 0);
    assert_int_equal(read_status(TEXT_IN(CG, "a : S, s\n")), RC_OK);
}

TEST(a_start_symbol_that_derives_nothing_is_named) {
    assert_contains(read_error(TEXT_IN(CFG, "%start Sentence\nS -> 'a'\n")), "Sentence");
    assert_contains(read_error(TEXT_IN(CFG, "Top -> NP 'runs'\nNP -> John\n")), "Top");
    assert_contains(read_error(TEXT_IN(CSG, "[Top] -> A 'a'\n")), "Top");
    assert_contains(read_notices(TEXT_IN(CFG, "Top -> Top 'a'\n")), "Top");
    assert_refused_at(TEXT_IN(CFG, ""), 0, 0);
}

TEST(an_empty_language_opens_in_every_format) {
    static const char *const GRAMMARS[] = {"%start S\n", "%empty\n", "%empty\na : x\n",
                                           "a : S/x\n"};
    for (size_t index = 0; index < LENGTH(GRAMMARS); index++) {
        rc_language *const empty = load_language(TEXT_IN(CG, GRAMMARS[index]));
        for (rc_format format = RC_FORMAT_CG; format <= RC_FORMAT_VTF; format++) {
            assert_false(
                has_member(load_language((rc_input){.text = format_language(empty, format)}), "a"));
        }
    }
    /* As release 0.1.0 wrote the first and the last. */
    assert_int_equal(read_status(TEXT_IN(CFG, "S -> S\n")), RC_OK);
    assert_int_equal(read_status(TEXT_IN(CFG, "S -> S/x x\nS/x -> 'a'\n")), RC_OK);
}

TEST(several_hypotheses_do_not_read_as_one_grammar) {
    assert_refused_at(TEXT_IN(CG, "# hypothesis 1\na : S\n# hypothesis 2\nb : S\n"), 3, 1);
    assert_refused_at(TEXT_IN(LEX, "# hypothesis 1\n:- S\n# hypothesis 2\n:- S\n"), 3, 1);
    assert_refused_at(TEXT_IN(CFG, "# hypothesis 1\nS -> 'a'\n\n# hypothesis 2\nS -> 'b'\n"), 4, 1);
    assert_refused_at(TEXT_IN(CSG, "# hypothesis 9\n[S] -> 'a'\n# hypothesis 10\n"), 3, 1);
    assert_int_equal(read_status(TEXT_IN(CG, "# hypothesis 1\na : S\n# hypothesis 2 is b\n")),
                     RC_OK);
}

TEST(a_list_of_hypotheses_without_markers_is_refused) {
    assert_refused_at(TEXT_IN(CG, "a : S/x\nb : x\n\nb : x\\S\na : x\n"), 0, 0);
    assert_refused_at(TEXT_IN(LEX, ":- S, x\na => S/x\nb => x\n\n:- S, x\nb => S\\x\na => x\n"), 0,
                      0);
    assert_refused_at(TEXT_IN(CFG, "S -> A 'b'\nA -> 'a'\n\nS -> 'a' A\nA -> 'b'\n"), 0, 0);
    assert_int_equal(read_status(TEXT_IN(CG, "a : S/x\nb : x\n\nb : x\\S\nc : x\n")), RC_OK);
    assert_int_equal(read_status(TEXT_IN(CG, "a : S/N\nb : N\n\nb : N\\S\na : N\n")), RC_OK);
    assert_int_equal(read_status(TEXT_IN(CFG, "S -> 'a' A 'b'\n\nA -> 'a' 'b'\n")), RC_OK);
}

TEST(a_faulty_directive_is_refused_at_its_value) {
    assert_refused_at(TEXT_IN(CG, "%level q\n"), 1, 8);
    assert_refused_at(TEXT_IN(CG, "%level p\n%level f\n"), 2, 8);
    assert_refused_at(TEXT_IN(CG, "%operators f\n"), 1, 13);
    assert_refused_at(TEXT_IN(CFG, "# roughcat: %levle p\nS -> 'a'\n"), 1, 13);
}

TEST(unusual_words_survive_every_grammar_format) {
    static const char *const WORDS[] = {"a\xC2\x85z", "a\u2028z", "\u2029",
                                        "a\x1Cz",     "\"(\"",    "\")\""};
    for (size_t index = 0; index < LENGTH(WORDS); index++) {
        buffer *const text = buffer_new(context);
        put_format(text, "%s : S\n", WORDS[index]);
        rc_language *const language = load_language(TEXT_IN(CG, buffer_get_string(text)));
        for (rc_format format = RC_FORMAT_CG; format <= RC_FORMAT_CSG; format++) {
            rc_language *const copy =
                load_language((rc_input){.text = format_language(language, format)});
            assert_true(has_member(copy, WORDS[index]));
        }
    }
    assert_string_equal(
        format_language(load_language(TEXT_IN(CG, "\"a\u2028z\" : S")), RC_FORMAT_LEX),
        ":- S\na\\xE2\\x80\\xA8z => S\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(a_stray_character_in_an_atom_is_refused_at_the_atom),
        LIST_TEST(an_unusual_atom_that_is_meant_is_read),
        LIST_TEST(a_lexicon_that_is_empty_by_mistake_is_refused),
        LIST_TEST(a_start_symbol_that_derives_nothing_is_named),
        LIST_TEST(an_empty_language_opens_in_every_format),
        LIST_TEST(several_hypotheses_do_not_read_as_one_grammar),
        LIST_TEST(a_list_of_hypotheses_without_markers_is_refused),
        LIST_TEST(a_faulty_directive_is_refused_at_its_value),
        LIST_TEST(unusual_words_survive_every_grammar_format),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
