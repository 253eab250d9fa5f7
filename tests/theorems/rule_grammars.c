/* The end of Buszkowski §5, and the context-free grammar of §2. */
#include "automata/automata.h"
#include "learn/version_space/version_space.h"
#include "reference/naive_parsing.h"
#include "roughcat/parse.h"
#include "support/learning.h"

static const char *format_rules(rc_language *language) {
    rc_text *text = nullptr;
    assert_ok(rc_language_write(context, language, RC_FORMAT_UNKNOWN, &text));
    return text->bytes;
}

static rc_language *learn_hypothesis(const rc_sample *sample, rc_rule_class grammars) {
    rc_learned *learned = nullptr;
    assert_ok(rc_learn(context, sample, &(rc_class){.rule_class = &grammars}, nullptr, &learned));
    return learned->hypothesis;
}

static rc_space *create_rule_space(const char *sample, rc_rule_class grammars) {
    rc_space *space = nullptr;
    assert_ok(rc_space_new(context, parse_sample(sample), &(rc_class){.rule_class = &grammars},
                           nullptr, &space));
    return space;
}

TEST(section_5_the_general_form_of_joan_works_hardly) {
    const rc_sample *const sample = parse_sample("(Joan (works hardly))");
    rc_language *form = nullptr;
    assert_ok(rc_build_general_form(context, sample, &(rc_rule_class){}, &form));
    assert_string_equal(format_rules(form),
                        "S -> A B\nA -> 'Joan'\nB -> C D\nC -> 'works'\nD -> 'hardly'\n");
    assert_ok(rc_build_general_form(context, sample, &(rc_rule_class){0, true, 1}, &form));
    assert_string_equal(format_rules(form), "[S] -> A B\n"
                                            "[A] B -> 'Joan' B\n"
                                            "'Joan' [B] -> 'Joan' C D\n"
                                            "'Joan' [C] D -> 'Joan' 'works' D\n"
                                            "'works' [D] -> 'works' 'hardly'\n");
}

TEST(section_2_the_grammar_of_kazimierz_is_learned_from_its_three_structures) {
    const rc_sample *const sample =
        parse_sample("(Kazimierz teaches)\n(Kazimierz (teaches excellently))\n"
                     "(Kazimierz ((teaches excellently) excellently))\n");
    assert_string_equal(format_rules(learn_hypothesis(sample, (rc_rule_class){.rules = 5})),
                        "S -> A B\nA -> 'Kazimierz'\nB -> 'teaches' | B C\nC -> 'excellently'\n");
}

TEST(section_5_a_variable_may_be_bound_to_s) {
    assert_int_equal(classify_query(create_rule_space("(a a)", (rc_rule_class){.rules = 2}), "a"),
                     RC_POSSIBLE);
}

TEST(section_5_la_of_p_structures_is_computable) {
    const char *const sample = "(a (a b))";
    const rc_rule_class three = {.rules = 3};
    rc_automaton *const lower = compute_lower_approximation(
        context, create_rule_space(sample, three), learn_hypothesis(parse_sample(sample), three),
        (rc_lower_options){.level = RC_LEVEL_P});
    const rc_automaton *expected = nullptr;
    assert_ok(rc_language_get_automaton(parse_language("S -> 'a' S | 'b'"), RC_LEVEL_P, &expected));
    const rc_answer same = automaton_decide_equality(context, lower, expected, RC_SHORT_WITNESS);
    assert_int_equal(same.verdict, RC_YES);
}

TEST(section_5_contexts_shrink_la) {
    assert_int_equal(
        classify_query(create_rule_space("(a (a b))", (rc_rule_class){.rules = 3}), "b"),
        RC_CERTAIN);
    assert_int_equal(
        classify_query(create_rule_space("(a (a b))", (rc_rule_class){3, true, 1}), "b"),
        RC_POSSIBLE);
}

TEST(a_context_sensitive_grammar_has_just_the_strings_an_bn_cn) {
    rc_language *language = nullptr;
    rc_parser *parser = nullptr;
    assert_ok(rc_language_read(context, &(rc_input){.path = "docs/examples/abc.csg"}, &language));
    assert_ok(rc_parser_new(context, language, RC_LEVEL_STRING, &parser));
    const rc_symbol letters[] = {intern_symbol("a", 0), intern_symbol("b", 0),
                                 intern_symbol("c", 0)};
    rc_node nodes[10];
    for (uint32_t length = 2, strings = 9; length < LENGTH(nodes); length++, strings *= 3) {
        for (uint32_t string = 0; string < strings; string++) {
            bool expected = length % 3 == 0;
            for (uint32_t position = 0, digits = string; position < length;
                 position++, digits /= 3) {
                nodes[position] = (rc_node){letters[digits % 3], 0};
                expected &= digits % 3 == 3 * position / length;
            }
            nodes[length] = (rc_node){RC_PHRASE, length};
            bool accepted = false;
            assert_ok(rc_parser_accepts(parser, &(rc_expression){nodes, length + 1, .bare = true},
                                        &accepted));
            assert_int_equal(accepted, expected);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(section_5_the_general_form_of_joan_works_hardly),
        LIST_TEST(section_2_the_grammar_of_kazimierz_is_learned_from_its_three_structures),
        LIST_TEST(section_5_a_variable_may_be_bound_to_s),
        LIST_TEST(section_5_la_of_p_structures_is_computable),
        LIST_TEST(section_5_contexts_shrink_la),
        LIST_TEST(a_context_sensitive_grammar_has_just_the_strings_an_bn_cn),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
