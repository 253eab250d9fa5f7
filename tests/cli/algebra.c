/* meet, join, diff, complement, minimize, count, generate and info. */
#include "support/shell.h"

static void write_grammars(void) {
    write_test_file("one.cg",
                    "Joan : np\nworks : np\\S\nsings : np\\S\nhardly : (np\\S)\\(np\\S)\n");
    write_test_file("two.cg", "Joan, Ann : e\nworks : e\\S\nhardly : (e\\S)\\(e\\S)\nnever : x\n");
    write_test_file("raised.cg", "Joan : S/v\nworks : v\n");
}

/* The trees over f and g whose symbol at this depth is f. They take 2^depth sets to recognise. */
static void write_hard_automaton(int depth) {
    expect_run(
        0, "",
        "{ echo 'Ops Final States q%d Transitions x -> q0 f(q0) -> q0 g(q0) -> q0 f(q0) -> q1';"
        "for n in $(seq 2 %d); do echo \"f(q$((n-1))) -> q$n g(q$((n-1))) -> q$n\"; done; } "
        "> hard.timbuk",
        depth, depth);
}

TEST(grammars_give_a_grammar_with_their_names) {
    write_grammars();
    expect_run(0, "%words sings, Ann, never\nJoan : np\nworks : np\\S\nhardly : (np\\S)\\(np\\S)\n",
               "roughcat meet one.cg two.cg");
    expect_run(0, "(Ann works)2\n(Ann (works hardly)2)2\n",
               "roughcat diff two.cg one.cg -o d.cg && roughcat generate d.cg --max-words 3");
    expect_run(0, "1\t0\n2\t3\n", "roughcat join one.cg two.cg | roughcat count - --max-words 2");
    expect_run(0, "yes\n", "roughcat diff one.cg one.cg | roughcat empty -");
}

TEST(an_operand_that_absorbs_the_others_loses_only_its_useless_entries) {
    write_grammars();
    expect_run(0,
               "%level p\n%words never\nJoan : e\nAnn : e\nworks : e\\S\nhardly : (e\\S)\\(e\\S)\n",
               "roughcat join raised.cg two.cg --level p");
}

TEST(the_meet_of_p_languages_projects_first) {
    write_grammars();
    write_test_file("more.cg", "Joan, Tom : S/v\nworks : v\n");
    expect_run(0, "yes\n", "roughcat meet one.cg more.cg | roughcat empty -");
    expect_run(0, "", "roughcat meet one.cg more.cg --level p -o p.cg");
    expect_run(0, "(Joan works)\n", "roughcat generate p.cg");
    assert_contains(run_shell("roughcat meet one.cg more.cg --level p --to timbuk").out, "pa(");
}

TEST(automata_and_complements_give_timbuk) {
    write_grammars();
    expect_run(0, "Ops",
               "roughcat convert one.cg -o a.timbuk; roughcat meet a.timbuk two.cg | head -c 3");
    expect_run(0, "Ops", "roughcat complement one.cg | head -c 3");
    assert_mentions(expect_run(2, "", "roughcat complement one.cg --to cg").err, "functor degree",
                    "(Joan (((Joan Joan)1 Joan)1 Joan)1)1");
    write_test_file("f.sample", "(a a)1\n");
    expect_run(0, "a\n(a a)2\n",
               "roughcat complement f.sample | roughcat generate - --max-words 2");
}

TEST(equal_languages_minimize_to_equal_files) {
    write_grammars();
    write_test_file("same.cg", "%start T\nhardly : (a\\T)\\(a\\T), (b\\T)\\(b\\T), c\n"
                               "sings : b\\T\nworks : a\\T\nJoan : b, a\n");
    expect_run(0, "Joan : x\nhardly : (x\\S)\\(x\\S)\nsings : x\\S\nworks : x\\S\n",
               "roughcat minimize same.cg");
    expect_run(0, run_shell("roughcat minimize one.cg").out, "roughcat minimize same.cg");
    expect_run(0, run_shell("roughcat minimize one.cg --to timbuk").out,
               "roughcat convert same.cg --to timbuk | roughcat minimize -");
}

TEST(minimization_keeps_distinct_argument_types_distinct) {
    write_test_file("a.cg", "a : p/n\nb : p/v, n\nc : p/v, p\nd : p/v, v\ne : v/v\n"
                            "f : (S/v)/n, (S/p)/n\n");
    expect_run(0, "a : x/y\nb : y, x/z\nc : x, x/z\nd : z, x/z\ne : z/z\nf : (S/x)/y, (S/z)/y\n",
               "roughcat minimize a.cg");
}

TEST(a_wide_symbol_has_a_small_complement) {
    write_test_file("wide.timbuk", "Ops Final States r Transitions a -> p b -> q "
                                   "f(p,q,p,q,p,q,p,q,p,q,p) -> r\n");
    expect_run(0, "11\t2047\n",
               "roughcat complement wide.timbuk | roughcat count - --max-words 11 | tail -n 1");
}

TEST(a_chain_of_epsilon_rules_makes_few_rules) {
    expect_run(0, "1\t1000\n",
               "{ echo 'Ops Final States q1001 Transitions';"
               "for n in $(seq 1000); do echo \"w$n -> q$n q$n -> q$((n+1))\"; done; } | "
               "roughcat count - --max-memory 4M");
}

TEST(a_chain_of_rules_gives_short_types) {
    expect_run(0, "w300 : A300\n",
               "for n in $(seq 300); do echo \"A$n -> 'w$n' | 'and' A$((n+1))\"; done > chain.cfg;"
               "roughcat convert chain.cfg --to cg | grep w300");
}

TEST(an_automaton_too_large_to_determinize_is_reduced) {
    write_hard_automaton(40);
    expect_run(3, "", "roughcat complement hard.timbuk --max-memory 8M");
    expect_run(0, "yes\n", "roughcat minimize --reduce hard.timbuk | roughcat equal - hard.timbuk");
    const shell_result facts = run_shell("roughcat info hard.timbuk --max-memory 8M");
    assert_int_equal(facts.status, 3);
    assert_contains(facts.out, "finite\tno\n");
    assert_contains(facts.out, "index\tunknown\n");
}

TEST(strings_are_combined_only_where_the_result_exists) {
    write_grammars();
    assert_mentions(expect_run(2, "", "roughcat meet one.cg two.cg --level string").err,
                    "context-free", "level f");
    assert_mentions(expect_run(2, "", "roughcat minimize one.cg --level string").err, "undecidable",
                    "level f");
    write_test_file("s.sample", "Joan sings\nsings Joan\nJoan sings\n*Joan works\n");
    expect_run(0, "Joan sings\n", "roughcat meet one.cg s.sample");
    expect_run(0, "sings Joan\n", "roughcat diff s.sample one.cg");
    expect_run(0, "Joan sings\nsings Joan\n", "roughcat join s.sample s.sample");
    expect_run(2, "", "roughcat diff one.cg s.sample");
}

TEST(members_are_counted_once_at_each_level) {
    write_test_file("a.cg", "a : S, S/S, S\\S\n");
    expect_run(0, "1\t1\n2\t2\n3\t4\n", "roughcat count a.cg --max-words 3");
    expect_run(0, "1\t1\n2\t1\n3\t2\n", "roughcat count a.cg --max-words 3 --level p");
    expect_run(0, "1\t1\n2\t1\n3\t1\n", "roughcat count a.cg --max-words 3 --level string");
    expect_run(0, "{\"words\": 101, \"count\": \"1267650600228229401496703205376\"}\n",
               "roughcat count a.cg --max-words 101 --json | tail -n 1");
    assert_contains(expect_run(2, "", "roughcat count a.cg").err, "--max-words");
}

TEST(unary_symbols_count_as_words_only_if_they_form_a_cycle) {
    write_test_file("few.timbuk", "Ops Final States p q Transitions a -> p g(p) -> q\n");
    assert_string_equal(expect_run(0, "1\t2\n", "roughcat count few.timbuk").err, "");
    write_hard_automaton(1);
    assert_string_not_equal(
        expect_run(0, "1\t0\n2\t1\n3\t2\n", "roughcat count hard.timbuk --max-words 3").err, "");
}

TEST(random_sampling_depends_only_on_the_seed) {
    write_grammars();
    const char *const draw = "roughcat generate one.cg --max-words 30 --random 9 --seed";
    expect_run(0, "9\n", "%s 1 | tee a | roughcat member one.cg - | grep -c yes", draw);
    expect_run(0, "", "%s 1 | cmp -s - a", draw);
    expect_run(1, "", "%s 2 | cmp -s - a", draw);
    expect_run(1, "", "roughcat generate one.cg --max-words 1 --random 1");
}

TEST(info_reports_useless_entries) {
    write_grammars();
    expect_run(
        0,
        "kind\tcategorial grammar\nwords\t5\nentries\t5\ntypes\t5\nk\t1\norder\t2\n"
        "useless entries\t1\nuseless\tnever : x\nlevel\tf\nempty\tno\nfinite\tno\ndegree\t1\n"
        "functor degree\t2\ncategorial\tyes\nindex\t5\n",
        "roughcat info two.cg");
    assert_contains(run_shell("roughcat info two.cg --json").out, "\"useless\": [\"never : x\"]");
    write_test_file("all.cfg", "S -> S S | 'a'\n");
    assert_contains(run_shell("roughcat info all.cfg").out,
                    "degree\tunbounded\ndegree witness\t(((a a) (a a)) ((a a) (a a)))\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_SHELL_TEST(grammars_give_a_grammar_with_their_names),
        LIST_SHELL_TEST(an_operand_that_absorbs_the_others_loses_only_its_useless_entries),
        LIST_SHELL_TEST(the_meet_of_p_languages_projects_first),
        LIST_SHELL_TEST(automata_and_complements_give_timbuk),
        LIST_SHELL_TEST(equal_languages_minimize_to_equal_files),
        LIST_SHELL_TEST(minimization_keeps_distinct_argument_types_distinct),
        LIST_SHELL_TEST(a_wide_symbol_has_a_small_complement),
        LIST_SHELL_TEST(a_chain_of_epsilon_rules_makes_few_rules),
        LIST_SHELL_TEST(a_chain_of_rules_gives_short_types),
        LIST_SHELL_TEST(an_automaton_too_large_to_determinize_is_reduced),
        LIST_SHELL_TEST(strings_are_combined_only_where_the_result_exists),
        LIST_SHELL_TEST(members_are_counted_once_at_each_level),
        LIST_SHELL_TEST(unary_symbols_count_as_words_only_if_they_form_a_cycle),
        LIST_SHELL_TEST(random_sampling_depends_only_on_the_seed),
        LIST_SHELL_TEST(info_reports_useless_entries),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
