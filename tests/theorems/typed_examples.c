/* The examples of Dudau-Sofronie, Tellier and Tommasi, and those that correct their claims. */
#include "automata/automata.h"
#include "base/buffer.h"
#include "learn/typed/typed.h"
#include "reference/algorithm_one.h"
#include "reference/naive_structures.h"
#include "support/typed.h"

static const char EXAMPLE_1[] = "John : T\n"
                                "man, woman : CN\n"
                                "runs, walks : T\\S\n"
                                "a : (S/(T\\S))/CN\n"
                                "fast : (T\\S)\\(T\\S)\n";

static const char EXAMPLE_3[] = "John:e man:<e,t> woman:<e,t> runs:<e,t> walks:<e,t> "
                                "a:<<e,t>,<<e,t>,t>> fast:<<e,t>,<e,t>>";

static const char EXAMPLE_4[] = "John : John'\n"
                                "man : λx.man'_1(x)\n"
                                "woman : λx.woman'_1(x)\n"
                                "runs : λx.run'_1(x)\n"
                                "walks : λx.walk'_1(x)\n"
                                "a : λP_1.λQ_1.∃x[P_1(x) ∧ Q_1(x)]\n"
                                "fast : λP_1.λx.[P_1(x)]\n";

static const char EXAMPLE_6[] = "a:<<e,t>,<<e,t>,t>> man:<e,t> runs:<e,t>\n"
                                "a:<<e,t>,<<e,t>,t>> woman:<e,t> walks:<e,t>\n"
                                "a:<<e,t>,<<e,t>,t>> woman:<e,t> walks:<e,t> fast:<<e,t>,<e,t>>\n"
                                "John:e walks:<e,t>\n";

static const rc_class RIGID = {.k = 1};

static const rc_grammar *learn_grammar(const rc_sample *sample, const rc_class *grammars) {
    rc_learned *learned = nullptr;
    assert_ok(rc_learn(context, sample, grammars, nullptr, &learned));
    return learned->grammar;
}

static void assert_f_language_of_example_1(const rc_grammar *grammar) {
    const rc_answer equal =
        automaton_decide_equality(context, compile_grammar(grammar),
                                  compile_grammar(parse_grammar(EXAMPLE_1)), RC_SHORT_WITNESS);
    assert_int_equal(equal.verdict, RC_YES);
}

static rc_region classify_typed_query(const char *sample, const char *query) {
    rc_region region = RC_REGION_UNKNOWN;
    assert_ok(rc_classify(context, create_space(parse_typed_sample(sample), RIGID),
                          parse_typed_sample(query), &region));
    return region;
}

static void put_repeated(buffer *out, const char *text, uint32_t times) {
    while (times--) {
        put_string(out, text);
    }
}

TEST(example_1_recognises_its_sentences) {
    const rc_grammar *const grammar = parse_grammar(EXAMPLE_1);
    assert_true(naive_generates(grammar, parse_expression("((a man)1 runs)1")));
    assert_true(naive_generates(grammar, parse_expression("(John (runs fast)2)2")));
    assert_false(naive_generates(grammar, parse_expression("John man")));
}

TEST(example_3_has_the_types_of_example_1) {
    const rc_sample *const sample = parse_typed_sample(EXAMPLE_6);
    const rc_class known = {.k = 1, .known = parse_grammar(EXAMPLE_1)};
    assert_f_language_of_example_1(learn_grammar(sample, &known));
    assert_null(learn_grammar(parse_typed_sample("John:<<e,t>,t> runs:<e,t>"), &known));
}

TEST(example_4_gives_the_types_of_example_3) {
    const rc_expression *const typed = parse_typed_sample(EXAMPLE_3)->examples;
    const rc_meanings *const meanings = parse_meanings(EXAMPLE_4);
    assert_int_equal(meanings->count, rc_expression_count_words(typed));
    for (uint32_t index = 0; index < meanings->count; index++) {
        assert_int_equal(meanings->meanings[index].word, typed->nodes[index].symbol);
        assert_int_equal(meanings->meanings[index].semantic_type, typed->semantic_types[index]);
    }
    const rc_sample *const plain =
        parse_sample("a man runs\na woman walks\na woman walks fast\nJohn walks");
    assert_f_language_of_example_1(learn_grammar(plain, &(rc_class){.meanings = meanings}));
    rc_logical_form *form = nullptr;
    assert_ok(
        rc_build_logical_form(context, meanings, parse_expression("((a man)1 runs)1"), &form));
    assert_string_equal(form->text, "exists x.(man'_1(x) & run'_1(x))");
}

TEST(example_5_has_the_one_parse_of_figure_1) {
    rc_type_parses *const parses = parse_example_types(parse_typed_sample(EXAMPLE_6), 0);
    const rc_type_figure *const figure = type_parses_next(parses, false);
    assert_string_equal(format_expression(&figure->derivation.tree), "((a man)1 runs)1");
    assert_string_equal(figure->derivation.labels[2], "<<e,t>,t>");
    assert_string_equal(figure->derivation.labels[4], "t");
    assert_null(type_parses_next(parses, false));
}

TEST(figure_2_underlines_the_variables_that_are_equated) {
    const rc_type_figure *const figure =
        type_parses_next(parse_example_types(parse_typed_sample(EXAMPLE_6), 0), true);
    assert_string_equal(figure->derivation.labels[0], "<<e x1 t> x2 <<e x3 t> x4 t>>");
    assert_string_equal(figure->equations, "x1 = x5, x2 = /, x3 = x6, x4 = /");
    buffer marked = {.pool = get_pool(figure)};
    for (uint32_t index = 0; index < figure->underline_count; index++) {
        const rc_underline line = figure->underlines[index];
        put_format(&marked, "%u:%.*s ", line.node, (int)line.length,
                   figure->derivation.labels[line.node] + line.start);
    }
    assert_string_equal(buffer_get_string(&marked), "0:x1 1:x5 2:x3 3:x6 ");
}

static void put_step(void *user, const rc_trace_step *step) {
    assert_int_equal(step->candidate_count, 1);
    for (uint32_t index = 0; index < step->candidates->equation_count; index++) {
        put_format(user, "%s; ", step->candidates->equations[index]);
    }
    put_char(user, '\n');
}

TEST(example_6_has_its_systems_and_ends_in_example_1) {
    const rc_sample *const sample = parse_typed_sample(EXAMPLE_6);
    buffer systems = {.pool = get_pool(sample)};
    assert_ok(rc_trace_learning(context, sample, &RIGID, nullptr, 2, put_step, &systems));
    assert_string_equal(buffer_get_string(&systems),
                        "x1 = x5; x2 = /; x3 = x6; x4 = /; \n"
                        "x1 = x5 = x7; x2 = /; x3 = x6 = x8; x4 = /; \n"
                        "x1 = x5 = x7; x2 = /; x3 = x6 = x8 = x9 = x11; x4 = /; x10 = \\; \n"
                        "x1 = x5 = x7; x2 = /; x3 = x6 = x8 = x9 = x11 = \\; x4 = /; x10 = \\; \n");
    const rc_grammar *const grammar = learn_grammar(sample, &RIGID);
    assert_contains(format_grammar(grammar), "fast : (T\\S)\\(T\\S)");
    assert_f_language_of_example_1(grammar);
    assert_int_equal(classify_typed_query(EXAMPLE_6, "John runs fast"), RC_CERTAIN);
}

static const rc_sample *create_example_7(uint32_t n) {
    buffer line = {.pool = pool_new(context)};
    put_repeated(&line, "a:e ", n);
    put_string(&line, "b:");
    put_repeated(&line, "<e,", 2 * n);
    put_char(&line, 't');
    put_repeated(&line, ">", 2 * n);
    put_repeated(&line, " a:e", n);
    return parse_typed_sample(buffer_get_string(&line));
}

TEST(example_7_has_a_central_binomial_of_grammars) {
    static const uint32_t BINOMIALS[] = {1, 2, 6, 20, 70, 252};
    for (uint32_t n = 0; n < LENGTH(BINOMIALS); n++) {
        assert_int_equal(collect_members(create_space(create_example_7(n), RIGID)).count,
                         BINOMIALS[n]);
        assert_int_equal(run_algorithm_one(create_example_7(n), 1)->texts.count, BINOMIALS[n]);
    }
    assert_string_equal(count_type_parses(create_example_7(30), 0), "118264581564861424");
    assert_non_null(learn_grammar(create_example_7(30), &RIGID));
}

TEST(one_grammar_can_have_exponentially_many_parses) {
    buffer line = {.pool = pool_new(context)};
    put_repeated(&line, "f:<t,t> ", 30);
    put_string(&line, "p:t");
    put_repeated(&line, " g:<t,t>", 30);
    const rc_sample *const sample = parse_typed_sample(buffer_get_string(&line));
    assert_string_equal(count_type_parses(sample, 0), "118264581564861424");
    assert_int_equal(collect_members(create_space(sample, RIGID)).count, 1);
    assert_string_equal(format_grammar(learn_grammar(sample, &RIGID)),
                        "f : S/S\np : S\ng : S\\S\n");
}

TEST(a_clash_of_directions_discards_the_parse) {
    assert_null(learn_grammar(parse_typed_sample("John:e runs:<e,t>\nruns:<e,t> John:e"), &RIGID));
}

TEST(not_every_rigid_grammar_is_identified) {
    assert_int_equal(classify_typed_query("he:e sees:<e,<e,t>> him:e", "him sees he"), RC_CERTAIN);
    assert_int_equal(classify_typed_query("not:<t,t> p:t", "p:t"), RC_CERTAIN);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(example_1_recognises_its_sentences),
        LIST_TEST(example_3_has_the_types_of_example_1),
        LIST_TEST(example_4_gives_the_types_of_example_3),
        LIST_TEST(example_5_has_the_one_parse_of_figure_1),
        LIST_TEST(figure_2_underlines_the_variables_that_are_equated),
        LIST_TEST(example_6_has_its_systems_and_ends_in_example_1),
        LIST_TEST(example_7_has_a_central_binomial_of_grammars),
        LIST_TEST(one_grammar_can_have_exponentially_many_parses),
        LIST_TEST(a_clash_of_directions_discards_the_parse),
        LIST_TEST(not_every_rigid_grammar_is_identified),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
