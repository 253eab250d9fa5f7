/* Buszkowski §2 on context-free grammars. */
#include "grammar/cfg/cfg.h"
#include "reference/naive_parsing.h"
#include "roughcat/parse.h"
#include "roughcat/strings.h"

static const char CATEGORIAL[] = "Kazimierz : PN\n"
                                 "teaches : PN\\S\n"
                                 "excellently : (PN\\S)\\(PN\\S)\n";

static const char CONTEXT_FREE[] = "S -> A B\n"
                                   "B -> B C\n"
                                   "A -> 'Kazimierz'\n"
                                   "B -> 'teaches'\n"
                                   "C -> 'excellently'\n";

static rc_forest *parse_to_forest(rc_language *language, const char *expression) {
    rc_parser *parser = nullptr;
    rc_forest *forest = nullptr;
    assert_ok(rc_parser_new(context, language, RC_LEVEL_F, &parser));
    assert_ok(rc_parse(parser, parse_expression(expression), &forest));
    return forest;
}

static rc_derivation *get_next_derivation(rc_forest *forest) {
    rc_derivation *derivation = nullptr;
    assert_ok(rc_forest_next(forest, &derivation));
    return derivation;
}

static rc_language *convert_to_categorial(rc_language *language, rc_equivalence expected) {
    rc_grammar *grammar = nullptr;
    rc_equivalence equivalence;
    grammar = cfg_to_categorial(context, rc_language_get_cfg(language), &equivalence);
    assert_int_equal(equivalence, expected);
    assert_ok(rc_language_of_grammar(context, grammar, &language));
    return language;
}

TEST(section_2_strings_and_p_structures_underlie_the_f_structures) {
    rc_language *const language = parse_language(CATEGORIAL);
    const char *const structure = "(Kazimierz (teaches excellently)2)2";
    const char *const forms[] = {structure, "(Kazimierz (teaches excellently))",
                                 "Kazimierz teaches excellently"};
    for (size_t index = 0; index < 3; index++) {
        assert_string_equal(
            format_expression(&get_next_derivation(parse_to_forest(language, forms[index]))->tree),
            structure);
    }
    assert_null(get_next_derivation(parse_to_forest(language, "(Kazimierz teaches)1")));
    assert_null(
        get_next_derivation(parse_to_forest(language, "((Kazimierz teaches) excellently)")));
}

TEST(section_2_a_cf_derivation_determines_a_labeled_phrase_structure) {
    rc_forest *const forest =
        parse_to_forest(parse_language(CONTEXT_FREE), "Kazimierz teaches excellently");
    const rc_derivation *const derivation = get_next_derivation(forest);
    assert_string_equal(format_expression(&derivation->tree), "(Kazimierz (teaches excellently))");
    const char *const labels[] = {"A", "B", "C", "B", "S"};
    for (size_t index = 0; index < 5; index++) {
        assert_string_equal(derivation->labels[index], labels[index]);
    }
    assert_null(get_next_derivation(forest));
}

TEST(section_2_the_cf_grammar_replaces_the_categorial_one) {
    rc_language *const categorial = parse_language(CATEGORIAL);
    rc_language *const context_free = parse_language(CONTEXT_FREE);
    assert_true(have_same_p_language(categorial, context_free));
    assert_true(
        have_same_p_language(categorial, convert_to_categorial(context_free, RC_SAME_STRUCTURES)));
    rc_string_answer result;
    assert_ok(rc_strings_decide_equality(context, categorial, context_free, 0, &result));
    assert_int_equal(result.answer.verdict, RC_YES);
}

TEST(section_2_unbounded_degree_leaves_only_weak_equivalence) {
    rc_language *const all_trees = parse_language("S -> S S | 'v' | 'w'");
    rc_language *const categorial = convert_to_categorial(all_trees, RC_WEAK_UNBOUNDED);
    assert_false(have_same_p_language(all_trees, categorial));
    rc_string_answer result;
    assert_ok(rc_strings_decide_equality(context, all_trees, categorial, 12, &result));
    assert_int_equal(result.answer.verdict, RC_UNKNOWN);
    assert_int_equal(result.searched_words, 12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(section_2_strings_and_p_structures_underlie_the_f_structures),
        LIST_TEST(section_2_a_cf_derivation_determines_a_labeled_phrase_structure),
        LIST_TEST(section_2_the_cf_grammar_replaces_the_categorial_one),
        LIST_TEST(section_2_unbounded_degree_leaves_only_weak_equivalence),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
