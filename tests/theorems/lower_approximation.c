/* LA in Buszkowski §5, and the samples that defeat shortcuts to it. */
#include "automata/automata.h"
#include "grammar/language.h"
#include "learn/version_space/version_space.h"
#include "support/testing.h"

static const char *const KAZIMIERZ = "(Kazimierz teaches)2\n"
                                     "(Kazimierz (teaches (a logician)1)1)2\n"
                                     "((a logician)1 (teaches Kazimierz)1)2\n";

static rc_status try_lower(const char *examples, rc_class grammars, rc_level level,
                           rc_automaton **lower) {
    const rc_sample *const sample = parse_sample(examples);
    rc_learned *learned = nullptr;
    rc_space *space = nullptr;
    rc_language *first = nullptr;
    assert_ok(rc_learn(context, sample, &grammars, nullptr, &learned));
    assert_ok(rc_space_new(context, sample, &grammars, learned->grammar, &space));
    assert_ok(rc_language_of_grammar(context, learned->grammar, &first));
    return TRY(context, *lower = compute_lower_approximation(context, space, first,
                                                             (rc_lower_options){.level = level}));
}

static const rc_automaton *compute_lower(const char *examples, rc_class grammars, rc_level level) {
    rc_automaton *lower = nullptr;
    assert_ok(try_lower(examples, grammars, level, &lower));
    return lower;
}

static const rc_automaton *compile_sample(const char *examples) {
    const rc_automaton *automaton = nullptr;
    rc_language *const language = language_of_sample(context, parse_sample(examples));
    assert_ok(rc_language_get_automaton(language, rc_language_get_level(language), &automaton));
    return automaton;
}

static void assert_same_language(const rc_automaton *first, const rc_automaton *second) {
    const rc_answer answer = automaton_decide_equality(context, first, second, RC_SMALLEST_WITNESS);
    if (answer.verdict != RC_YES) {
        fail_msg("they differ in %s", format_expression(answer.witness));
    }
}

static bool has_tree(const rc_automaton *automaton, const char *tree) {
    const rc_answer answer =
        automaton_decide_inclusion(context, compile_sample(tree), automaton, RC_SHORT_WITNESS);
    return answer.verdict == RC_YES;
}

TEST(section_5_lower_approximation_has_six_structures) {
    const rc_bound teaches = {intern_symbol("teaches", 0), 2};
    assert_same_language(compute_lower(KAZIMIERZ, (rc_class){.k = 1, &teaches, 1}, RC_LEVEL_F),
                         compile_sample("(Kazimierz teaches)2\n"
                                        "((a logician)1 teaches)2\n"
                                        "(Kazimierz (teaches Kazimierz)1)2\n"
                                        "(Kazimierz (teaches (a logician)1)1)2\n"
                                        "((a logician)1 (teaches Kazimierz)1)2\n"
                                        "((a logician)1 (teaches (a logician)1)1)2\n"));
}

TEST(section_5_the_class_of_all_grammars_gives_d) {
    rc_class all = {.k = RC_UNBOUNDED};
    assert_same_language(compute_lower(KAZIMIERZ, all, RC_LEVEL_F), compile_sample(KAZIMIERZ));
    all.limits_order = true;
    all.max_order = 1;
    assert_same_language(compute_lower(KAZIMIERZ, all, RC_LEVEL_F), compile_sample(KAZIMIERZ));
    const char *const nested = "b\n(a b)1\n(a (a (a b)1)1)1\n";
    assert_same_language(compute_lower(nested, all, RC_LEVEL_F), compile_sample(nested));
}

TEST(proposition_4_1_a_rigid_class_gives_the_language_of_rg) {
    assert_same_language(
        compute_lower("(Joan works)2\n(Joan (works hardly)2)2\n", (rc_class){.k = 1}, RC_LEVEL_F),
        compile_grammar(parse_grammar("Joan : x\nworks : x\\S\nhardly : (x\\S)\\(x\\S)\n")));
}

/* The minimal languages are (aa)*b and a+b. Their meet needs a third type for `a`. */
TEST(lower_is_not_the_language_of_the_best_hypothesis) {
    assert_same_language(compute_lower("(a (a (a (a b)1)1)1)1\n", (rc_class){.k = 2}, RC_LEVEL_F),
                         compile_grammar(parse_grammar("b : B\na : odd/B, S/odd, odd/S\n")));
}

TEST(la_of_p_structures_projects_before_the_meet) {
    const char *const examples = "c\n(a c)2\n(a (a c)1)2\n";
    rc_automaton *const projected =
        automaton_project(context, compute_lower(examples, (rc_class){.k = 2}, RC_LEVEL_F));
    assert_false(has_tree(projected, "(a (a (a c)))"));
    assert_true(has_tree(compute_lower(examples, (rc_class){.k = 2}, RC_LEVEL_P), "(a (a (a c)))"));
}

TEST(lower_of_strings_is_refused) {
    rc_automaton *lower = nullptr;
    assert_int_equal(try_lower("m n\n", (rc_class){.k = 1}, RC_LEVEL_STRING, &lower),
                     RC_UNSUPPORTED);
    assert_contains(rc_context_error(context)->message, "context-free");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(section_5_lower_approximation_has_six_structures),
        LIST_TEST(section_5_the_class_of_all_grammars_gives_d),
        LIST_TEST(proposition_4_1_a_rigid_class_gives_the_language_of_rg),
        LIST_TEST(lower_is_not_the_language_of_the_best_hypothesis),
        LIST_TEST(la_of_p_structures_projects_before_the_meet),
        LIST_TEST(lower_of_strings_is_refused),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
