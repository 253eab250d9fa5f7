/* Semantic types, .typed files, lambda terms and logical forms. */
#include "formats/typed.h"
#include "support/typed.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *reformat_line(const char *line) {
    return format_expression(&parse_typed_sample(line)->examples[0]);
}

static void assert_error(rc_status status, uint64_t column) {
    assert_int_equal(status, RC_BAD_INPUT);
    assert_int_equal(rc_context_error(context)->line, 1);
    assert_int_equal(rc_context_error(context)->column, column);
}

static void assert_line_refused(const char *line, uint64_t column) {
    rc_sample *sample = nullptr;
    const rc_input input = {.text = line, .format = RC_FORMAT_TYPED};
    assert_error(rc_sample_read(context, &input, &sample), column);
}

/* Returns the error's message. */
static const char *assert_meaning_refused(const char *line, uint64_t column) {
    rc_meanings *meanings = nullptr;
    assert_error(rc_meanings_read(context, &(rc_input){.text = line}, &meanings), column);
    return rc_context_error(context)->message;
}

static const char *infer_type_name(const char *line) {
    return rc_symbol_get_name(context, parse_meanings(line)->meanings[0].semantic_type);
}

static const rc_logical_form *build_form(const char *meanings, const char *structure) {
    rc_logical_form *form = nullptr;
    assert_ok(rc_build_logical_form(context, parse_meanings(meanings), parse_expression(structure),
                                    &form));
    return form;
}

TEST(typed_words_are_read_and_written) {
    static const char *const CASES[][2] = {
        {"John:e runs:<e,t>", "John:e runs:<e,t>"},
        {"* runs:⟨ e , t ⟩\tJohn:e # no", "*runs:<e,t> John:e"},
        {"10:30:e 10:30 ::e : a:? ,:<t,t>", "\"10:30\":e \"10:30\" \":\":e \":\" a ,:<t,t>"},
        {"\"New York\":e \"re:do\" \"(\":<n,s_2>", "\"New York\":e \"re:do\" \"(\":<n,s_2>"},
        {"(he:e (sees:<e,<e,t>> him))2", "(he:e (sees:<e,<e,t>> him))2"},
        {"a:<e, t> a:<e, e> é:e", "a:<e,t> a:<e,e> é:e"},
    };
    for (size_t index = 0; index < sizeof CASES / sizeof *CASES; index++) {
        assert_string_equal(reformat_line(CASES[index][0]), CASES[index][1]);
        assert_string_equal(reformat_line(CASES[index][1]), CASES[index][1]);
    }
}

TEST(equal_types_are_equal_symbols) {
    rc_symbol type = semantic_type_read(context, " < e,t >");
    assert_int_equal(parse_typed_sample("a\nruns:<e,t>")->examples[1].semantic_types[0], type);
    assert_error(TRY(context, type = semantic_type_read(context, "e t")), 3);
    assert_true(rc_sample_is_typed(parse_typed_sample("a b\nc d:e")));
    assert_false(rc_sample_is_typed(parse_typed_sample("a b:?")));
}

TEST(bad_types_are_refused_at_their_column) {
    assert_line_refused("runs:<e,t", 10);
    assert_line_refused("runs:<et>", 9);
    assert_line_refused("runs:<e,t,t>", 10);
    assert_line_refused("runs:<e,>", 9);
    assert_line_refused("runs:<e,t>>", 11);
    assert_line_refused("John: e", 6);
    assert_line_refused("runs :<e,t>", 6);
    assert_line_refused("John:e, runs", 7);
}

TEST(terms_have_types) {
    static const char *const CASES[][2] = {
        {"w : λxλy.P′₂(x)(y)", "<e,<e,t>>"},
        {"w : \\x y.see(y,x)", "<e,<e,t>>"},
        {"w : \\P Q.all x.(P(x) -> Q(x))", "<<e,t>,<<e,t>,t>>"},
        {"w : {\\X y.X(\\x.chase(y,x))}", "<<<e,t>,t>,<e,t>>"},
        {"w : \\P.P(mother(john))", "<<e,t>,t>"},
        {"w : λp.¬p", "<t,t>"},
        {"w : \\x y.x & y", "<t,<t,t>>"},
        {"w : \\x y.(x != y)", "<e,<e,t>>"},
        {"w : λP_1.P_1", "<<e,t>,<e,t>>"},
        {"w : love'_2", "<e,<e,t>>"},
        {"w : rain_0", "t"},
        {"I : I", "e"},
        {"w : \\P.iota x.P(x)", "<<e,t>,e>"},
        {"w : \\x.mother(x) : <e,e>", "<e,e>"},
        {"w ↦ \\x.at(x,noon) : <i,t> # a time", "<i,t>"},
    };
    for (size_t index = 0; index < sizeof CASES / sizeof *CASES; index++) {
        assert_string_equal(infer_type_name(CASES[index][0]), CASES[index][1]);
    }
}

TEST(bad_terms_are_refused_at_their_column) {
    assert_mentions(assert_meaning_refused("w : λx.love(x,y)", 15), "y");
    assert_mentions(assert_meaning_refused("w : exists x.man(x) & run(x)", 27), "x");
    assert_mentions(assert_meaning_refused("w : λx.[x ∧ man'(x)]", 9), "e", "t");
    assert_meaning_refused("w : λP.P(P)", 10);
    assert_mentions(assert_meaning_refused("w : λx.x(john)", 8), "e", "<?,?>");
    assert_mentions(assert_meaning_refused("w : exists x.x", 14), "e", "t");
    assert_mentions(assert_meaning_refused("w : λx.man_1(x)(x)", 8), "man_1");
    assert_mentions(assert_meaning_refused("w : λP.(P(john) & P(john,mary))", 9), "<e,?>", "t");
    assert_mentions(assert_meaning_refused("w : λP.P", 6), "P", "P_1");
    assert_meaning_refused("w : \\p q.p -> q -> p", 17);
    assert_mentions(assert_meaning_refused("w : \\x.man(x) : e", 6), "<?,?>", "e");
    assert_mentions(assert_meaning_refused("w : \\x.[man(x))", 15), "]");
    assert_meaning_refused("w : \\x.man(x", 11);
    assert_meaning_refused("w : \\x.man x", 12);
    assert_meaning_refused("w : \\.a", 6);
    assert_meaning_refused("w :", 4);
    assert_meaning_refused("w john", 3);
}

TEST(reduction_captures_nothing) {
    const char *const meanings = "someone : \\P.exists x.P(x)\n"
                                 "everyone : \\R y.all x.R(x)(y)\n"
                                 "loves : \\x y.love(y,x)\n"
                                 "x : x";
    assert_string_equal(build_form(meanings, "(someone (loves everyone)2)1")->text,
                        "exists x.all x1.love(x,x1)");
    assert_string_equal(build_form(meanings, "(someone (loves x))")->text, "exists x1.love(x1,x)");
}

TEST(types_choose_the_meaning) {
    const char *const meanings = "and : \\p q.(q & p)\n"
                                 "and : \\P Q x.(Q(x) & P(x))\n"
                                 "John : john\nruns : \\x.run(x)\nsings : \\x.sing(x)";
    const rc_logical_form *const form = build_form(meanings, "(John (runs (and sings)1)2)2");
    assert_string_equal(form->text, "(run(john) & sing(john))");
    assert_true(form->well_typed);
    assert_false(build_form(meanings, "(runs sings)1")->well_typed);
}

TEST(a_written_term_reads_back) {
    const char *const text =
        "\\P.(-exists x.P(x) | (all x.-(x = john) <-> ((iota y.P(y)) = mary)))";
    char line[128];
    snprintf(line, sizeof line, "w : %s", text);
    assert_string_equal(build_form(line, "w")->text, text);
}

TEST(a_huge_reduction_ends) {
    const char *const meanings = "twice : \\P p.P(P(p)) : <<t,t>,<t,t>>\nnot : \\p.-p\np : rain_0";
    char structure[512] = "(";
    char *end = structure + 1;
    for (int index = 0; index < 40; index++) {
        end = stpcpy(end, "(twice ");
    }
    end = memset(stpcpy(end, "not"), ')', 40);
    stpcpy(end + 40, " p)");
    const rc_meanings *const known = parse_meanings(meanings);
    rc_logical_form *form = nullptr;
    rc_context_set_budget(context, &(rc_budget){.bytes = 4 << 20});
    assert_int_equal(rc_build_logical_form(context, known, parse_expression(structure), &form),
                     RC_OUT_OF_MEMORY);
}

TEST(depth_is_no_limit) {
    const size_t depth = 50000;
    char *const line = calloc(5 * depth + 16, 1);
    char *end = stpcpy(line, "w:");
    for (size_t index = 0; index < depth; index++) {
        end = stpcpy(end, "-(");
    }
    memset(stpcpy(end, "rain_0"), ')', depth);
    assert_int_equal(strlen(build_form(line, "w")->text), depth + strlen("rain_0"));
    end = line + strlen("w:");
    for (size_t index = 0; index < depth; index++) {
        end = stpcpy(end, "<e,");
    }
    memset(stpcpy(end, "t"), '>', depth);
    assert_string_equal(reformat_line(line), line);
    free(line);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(typed_words_are_read_and_written),
        LIST_TEST(equal_types_are_equal_symbols),
        LIST_TEST(bad_types_are_refused_at_their_column),
        LIST_TEST(terms_have_types),
        LIST_TEST(bad_terms_are_refused_at_their_column),
        LIST_TEST(reduction_captures_nothing),
        LIST_TEST(types_choose_the_meaning),
        LIST_TEST(a_written_term_reads_back),
        LIST_TEST(a_huge_reduction_ends),
        LIST_TEST(depth_is_no_limit),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
