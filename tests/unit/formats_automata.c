/* Timbuk and VTF files as they really occur. */
#include "support/reading.h"

#define TIMBUK(text) TEXT_IN(TIMBUK, text)
#define VTF(text) TEXT_IN(VTF, text)
#define HEAD "Ops\nAutomaton A\nStates\nFinal States r\nTransitions\n"

static void assert_equals_clean_file(rc_input input) {
    rc_language *const clean =
        load_language(TIMBUK("Ops a:0 f:2\nAutomaton A\nStates q r\nFinal States r\nTransitions\n"
                             "a -> q\nf(q,q) -> r\n"));
    assert_true(has_member(clean, "f(a,a)"));
    assert_true(have_same_trees(load_language(input), clean));
}

TEST(the_lists_of_symbols_and_states_may_be_empty_or_wrong) {
    assert_equals_clean_file(TIMBUK(HEAD "a -> q\nf(q,q) -> r\n"));
    assert_equals_clean_file(TIMBUK("Ops f:1 b:0\nAutomaton A\nStates x\nFinal States r\n"
                                    "Transitions\na -> q\nf(q,q) -> r\n"));
}

TEST(states_may_have_arities_and_constants_brackets) {
    assert_equals_clean_file(TIMBUK("Ops\nAutomaton A\nStates q:0 r:0\nFinal States r:0\n"
                                    "Transitions\na() -> q\nf( q , q )->r"));
}

TEST(lists_and_rules_may_go_on_over_lines_with_comments) {
    assert_equals_clean_file(
        TIMBUK("% c\nOps a:0\n f:2 % c\nAutomaton A\nStates\nq\nr\n"
               "Final States\n r\nTransitions\na -> q % c\nf(q,\n\nq) -> r\n"));
}

TEST(one_name_may_have_two_arities) {
    rc_language *const language = load_language(TIMBUK(HEAD "f -> q\nf(q) -> p\nf(p,q) -> r\n"));
    assert_true(has_member(language, "f(f(f),f)"));
    assert_false(has_member(language, "f(f,f)"));
}

TEST(there_may_be_no_final_states_or_no_rules) {
    rc_language *const no_rules = load_language(TIMBUK(HEAD));
    rc_language *const no_finals =
        load_language(TIMBUK("Ops\nAutomaton A\nStates\nFinal States\nTransitions\na -> q\n"));
    assert_false(has_member(no_finals, "a"));
    assert_true(have_same_trees(no_rules, no_finals));
}

TEST(an_epsilon_rule_is_not_a_constant) {
    assert_equals_clean_file(TIMBUK(HEAD "a -> q\nq -> q\nf(q,q) -> r\n"));
    assert_equals_clean_file(TIMBUK("Ops a:0\nAutomaton A\nStates\nFinal States r\nTransitions\n"
                                    "a -> q\nf(q,q) -> r\nr -> r\n"));
    assert_equals_clean_file(TIMBUK(HEAD "a -> a\nf(a,a) -> r\n"));
    assert_equals_clean_file(TIMBUK(HEAD "p -> q\ns -> r\na -> p\nf(q,q) -> s\n"));
    assert_true(has_member(load_language(TIMBUK("Ops q:0\nAutomaton A\nStates q r\nFinal States r\n"
                                                "Transitions\nq -> r\n")),
                           "q"));
}

TEST(faulty_timbuk_is_refused_at_its_location) {
    assert_mentions(read_error(TIMBUK("hello")), "1:1:", "Ops");
    assert_refused_at(TIMBUK("Ops a:x\n"), 1, 7);
    assert_refused_at(TIMBUK("Ops\nStates\nf(q) -> q"), 3, 2);
    assert_mentions(read_error(TIMBUK("Ops\nAutomaton A\n")), "2:1:", "Transitions");
    assert_refused_at(TIMBUK(HEAD "f(q q) -> r"), 6, 5);
    assert_mentions(read_error(TIMBUK(HEAD "f(q) r")), "6:6:", "->");
    assert_refused_at(TIMBUK(HEAD "a ->"), 6, 5);
    assert_refused_at(TIMBUK(HEAD "f(q,\n\n"), 6, 5);
}

TEST(vtf_rules_have_the_parent_first) {
    assert_equals_clean_file(VTF("# c\n@NTA # c\n%Name n\n%Root r\n%States q:0 r:0\n"
                                 "%Alphabet f:2 a:0\n%Transitions\nr f ( q \"q\" )\nq a ()\n"));
    assert_equals_clean_file(VTF("@NTA\n%Root\n%Root r\ns f (q q)\nr () s\nq a # c\n"));
    assert_true(has_member(load_language(VTF("@NTA\n%Root r\nr g q\nq a\n")), "g(a)"));
}

TEST(faulty_vtf_is_refused_at_its_location) {
    assert_mentions(read_error(VTF("@NFA\n")), "1:1:", "@NTA");
    assert_contains(read_error(VTF("@NTA\nq a\n")), "%Root");
    assert_refused_at(VTF("@NTA\nq\n"), 2, 2);
    assert_refused_at(VTF("@NTA\nq f (p\n"), 2, 7);
    assert_refused_at(VTF("@NTA\nq f p r\n"), 2, 7);
    assert_refused_at(VTF("@NTA\n%Root q\n@NTA\n"), 3, 1);
}

#define DECLARED(finals) "Ops\nAutomaton A\nStates q r\nFinal States " finals "\nTransitions\n"

TEST(a_mistyped_state_is_refused_at_its_location) {
    assert_refused_at(TIMBUK(DECLARED("rr") "a -> r\n"), 4, 14);
    assert_refused_at(TIMBUK(DECLARED("q rr") "a -> q\n"), 4, 16);
    assert_refused_at(TIMBUK(DECLARED("r") "a -> q\nf(q,q) -> r;\n"), 7, 11);
    assert_refused_at(TIMBUK(HEAD "a -> q\nf(q,qq) -> r\n"), 7, 5);
    assert_refused_at(TIMBUK(HEAD "a -> R\n"), 4, 14);
    assert_contains(read_error(TIMBUK("Ops\nStates q\nFinal states q\nTransitions\na -> q")),
                    "Final States");
    assert_contains(read_error(TIMBUK("")), "Ops");
    assert_contains(read_error(VTF("")), "@NTA");
    assert_refused_at(VTF("@NTA\n%Root r,\nr a\n"), 2, 7);
    assert_refused_at(VTF("@NTA\n%Root r\nq a\nr f (q,q)\n"), 4, 6);
}

TEST(an_empty_language_with_declared_states_opens_in_both_formats) {
    rc_language *const empty = load_language(TIMBUK(DECLARED("r") "a -> q\n"));
    assert_false(has_member(empty, "a"));
    assert_true(
        have_same_trees(load_language(TIMBUK(format_language(empty, RC_FORMAT_TIMBUK))), empty));
    assert_true(have_same_trees(load_language(VTF(format_language(empty, RC_FORMAT_VTF))), empty));
}

TEST(an_empty_result_of_vata_opens) {
    rc_language *const empty = load_language(
        TIMBUK("Ops \nAutomaton anonymous\nStates \nFinal States [r_1|r_2] \nTransitions\n"
               "a -> [q_1|q_2]\nf([p_1|q_2], [q_1|q_2]) -> [r_1|r_2]\n"));
    assert_true(have_same_trees(empty, load_language(TIMBUK(DECLARED("r")))));
}

TEST(timbuk_names_may_hold_percent_signs_and_symbols_commas) {
    assert_equals_clean_file(TIMBUK(HEAD "a -> q%1\nb -> q%2\nf(q%1,q%1) -> r %b -> r\n"));
    assert_equals_clean_file(TIMBUK(DECLARED("r% c") "a -> q% c\n%a -> r\nf(q,q) -> r%c\n"));
    rc_language *const language = load_language(TIMBUK(
        "Ops [0,1]:0, 5%:0 %:2\nFinal States r\nTransitions\n[0,1] -> p\n5% -> q\n%(p,q) -> r"));
    assert_contains(format_language(language, RC_FORMAT_VTF), "r \"%\" (p q)\n");
    assert_contains(format_language(language, RC_FORMAT_VTF), "p [0,1] ()\n");
    assert_contains(format_language(language, RC_FORMAT_VTF), "q \"5%\" ()\n");
    assert_refused_at(TIMBUK(HEAD "a -> r,b -> r"), 6, 7);
}

TEST(a_bare_name_is_a_constant_where_an_epsilon_rule_is_useless) {
    assert_true(has_member(load_language(TIMBUK(DECLARED("r") "q -> r\nb -> r\n")), "q"));
    assert_true(has_member(load_language(TIMBUK(DECLARED("r") "q -> r\nr -> q\n")), "q"));
    assert_contains(read_notices(TIMBUK(HEAD "a -> q\nq -> r\n")), "VATA");
    assert_string_equal(read_notices(TIMBUK(HEAD "a -> q\nq() -> r\n")), "");
}

TEST(the_sections_of_a_rewriting_specification_are_ignored) {
    assert_equals_clean_file(TIMBUK("Ops a:0 f:2 (* a\nAutomaton B *)\nVars x y\nTRS R\n"
                                    "f(x,y) -> f(y,x)\nSet I a\nAutomaton A\nStates q r Set\n"
                                    "Final States r\nTransitions\na -> q (* c *)\nf(q,q) -> r\n"
                                    "Patterns\nf(_,a)\nEquations E\nRules\nf(x,y) = x\n"));
    assert_true(has_member(load_language(TIMBUK(HEAD "Set -> q\nVars (q) -> r\n")), "Vars(Set)"));
    assert_refused_at(TIMBUK(HEAD "a -> r\nAutomaton B\n"), 7, 1);
}

TEST(a_colon_in_a_vtf_list_is_part_of_the_name_that_the_rules_use) {
    assert_true(has_member(load_language(VTF("@NTA\n%Root q:1\nq:1 a\n")), "a"));
    assert_equals_clean_file(VTF("@NTA\n%States q:1 q:2\n%Root q:2\nq:1 a\nq:2 f (q:1 q:1)\n"));
    assert_equals_clean_file(VTF("@NTA\n%Root r:0\n%States \"q\":0 r:0\nq a\nr f (q q)\n"));
}

TEST(vtf_has_comments_backslashes_and_continued_lines) {
    assert_equals_clean_file(VTF("@NTA#c\n%Root r#c\nq a#c \\\nr f (q q)#c\n"));
    assert_equals_clean_file(
        VTF("@NTA\n%Root \\\n r\n\"#\\\nq\" a\nr f \\\n(\"#q\" \\\n\"#q\")\n"));
    assert_equals_clean_file(VTF("@NTA\n%Root r\n\"s\\b\" a\nr f (s\\b \"s\\\\b\")\n"));
    assert_equals_clean_file(VTF("@NTA\n%States r q\\\n%Root r\nq\\ a ()\nr f (q\\ q\\)\n"));
    assert_mentions(read_error(VTF("@NTA\n%Root q\nq a \\\n")), "0:0:", "backslash");
}

TEST(special_names_survive_a_round_trip_through_vtf) {
    rc_language *const language = load_language(TIMBUK(
        "Ops\nFinal States r\\\nTransitions\na#\\n\\x09\" -> q\\x3A1\nf@(q\\x3A1) -> r\\\n"));
    assert_true(
        have_same_trees(load_language(VTF(format_language(language, RC_FORMAT_VTF))), language));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(the_lists_of_symbols_and_states_may_be_empty_or_wrong),
        LIST_TEST(states_may_have_arities_and_constants_brackets),
        LIST_TEST(lists_and_rules_may_go_on_over_lines_with_comments),
        LIST_TEST(one_name_may_have_two_arities),
        LIST_TEST(there_may_be_no_final_states_or_no_rules),
        LIST_TEST(an_epsilon_rule_is_not_a_constant),
        LIST_TEST(faulty_timbuk_is_refused_at_its_location),
        LIST_TEST(vtf_rules_have_the_parent_first),
        LIST_TEST(faulty_vtf_is_refused_at_its_location),
        LIST_TEST(a_mistyped_state_is_refused_at_its_location),
        LIST_TEST(an_empty_language_with_declared_states_opens_in_both_formats),
        LIST_TEST(an_empty_result_of_vata_opens),
        LIST_TEST(timbuk_names_may_hold_percent_signs_and_symbols_commas),
        LIST_TEST(a_bare_name_is_a_constant_where_an_epsilon_rule_is_useless),
        LIST_TEST(the_sections_of_a_rewriting_specification_are_ignored),
        LIST_TEST(a_colon_in_a_vtf_list_is_part_of_the_name_that_the_rules_use),
        LIST_TEST(vtf_has_comments_backslashes_and_continued_lines),
        LIST_TEST(special_names_survive_a_round_trip_through_vtf),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
