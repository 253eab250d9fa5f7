/* Semantic types and meanings through the command line. */
#include "support/shell.h"

#define EXAMPLE_6 "\"$ROOT/docs/examples/montague.typed\""
#define EXAMPLE_1 "\"$ROOT/docs/examples/montague.cg\""
#define MEANINGS "--meanings \"$ROOT/docs/examples/montague.meanings\""

TEST(a_word_with_two_types_is_two_items) {
    write_test_file("s.typed", "p:t and:<t,<t,t>> q:t\n(a:e (and:<e,<e,e>> b:e)) run:<e,t>\n");
    const shell_result result = run_shell("roughcat learn s.typed");
    assert_contains(result.out, "and : (S\\S)/S, (T\\T)/T\n");
    assert_mentions(result.err, "k = 1");
}

TEST(one_type_may_need_two_categories) {
    write_test_file("s.typed", "John:e runs:<e,t>\nruns:<e,t> John:e\n");
    const shell_result rigid = expect_run(1, "", "roughcat learn s.typed -k 1 --trace");
    assert_mentions(rigid.err, "s.typed:2: runs:<e x1 t> John:e", "'runs'");
    assert_contains(run_shell("roughcat learn s.typed -k 1 --trace --json").out,
                    "\"candidates\": []");
    const shell_result least_k =
        run_shell("roughcat learn s.typed --trace | roughcat member - s.typed");
    assert_int_equal(least_k.status, 0);
    assert_contains(least_k.err, "  x1 = \\\n  x1' = /\n");
    assert_mentions(least_k.err, "k = 2");
    expect_run(0, "1\n", "roughcat learn s.typed -k 1 --bound runs=2 --all --count");
}

TEST(unknown_types_are_learned) {
    write_test_file("s.typed",
                    "John:e runs:<e,t>\nJohn sees Mary:e\n(the dog:n) runs\n*sees Mary runs\n");
    const shell_result result = run_shell("roughcat learn s.typed -k 1 --max-order 1");
    assert_contains(result.out, "the : T/n\ndog : n\n");
    write_test_file("q.typed", "the:<n,e> dog runs\nthe:<n,t> dog\nthe:<e,e> John runs\n");
    expect_run(0, "possible\nimpossible\nimpossible\n",
               "roughcat classify s.typed q.typed -k 1 | cut -f 1");
}

TEST(basic_types_named_like_categories_stay_apart) {
    write_test_file("s.typed", "a:S b:<S,<T,t>> c:T\n");
    expect_run(0, "a : S'\nb : S'\\(S/T')\nc : T'\n", "roughcat learn s.typed");
}

TEST(negative_examples_remove_candidates) {
    write_test_file("s.typed", "J:e runs:<e,t>\nman:<e,t> the:<<e,t>,e> runs:<e,t>\n");
    expect_run(0, "2\n", "roughcat learn s.typed --all --count");
    expect_run(0, "1\n", "echo '*man J' | cat s.typed - | roughcat learn - --from typed --count");
    const shell_result result =
        expect_run(1, "", "echo '*J runs' | cat s.typed - | roughcat learn - --from typed");
    assert_mentions(result.err, "<stdin>:1:", "<stdin>:3: *J runs");
    assert_contains(
        run_shell("echo '*J runs' | cat s.typed - | roughcat learn - --from typed --json").out,
        "\"words\": []");
}

TEST(every_irreducible_sentence_is_named) {
    write_test_file("s.typed", "the:<n,e> dog:n cat:n\nJohn:e runs:<e,t>\nJohn:e\n*runs:<e,t>\n");
    const shell_result result = expect_run(1, "", "roughcat learn s.typed");
    assert_contains(result.err, "s.typed:1: ");
    assert_contains(result.err, "\n  the dog : e\n  cat : n\n");
    assert_contains(result.err, "s.typed:3: John:e\n");
    assert_mentions(result.err, "2");
    assert_contains(run_shell("roughcat learn s.typed --json").out, "\"line\": 3");
    assert_int_equal(run_shell("roughcat parse s.typed").status, 1);
    expect_run(0, "0\n1\n0\n0\n", "roughcat parse s.typed --count | cut -f 1");
}

TEST(the_approximations_take_typed_samples) {
    expect_run(0, "yes\n", "roughcat lower " EXAMPLE_6 " --level f | roughcat equal - " EXAMPLE_1);
    assert_contains(run_shell("roughcat boundary " EXAMPLE_6 " --max-words 2").out, "1/3");
}

TEST(a_word_with_two_meanings_takes_the_one_that_fits) {
    write_test_file("m", "John : john\nMary : mary\neats : \\x.eat(x)\neats : \\y x.eat(x,y)\n");
    write_test_file("s.txt", "John eats\nJohn eats Mary\n");
    expect_run(0, "John : T\neats : T\\S, (T\\S)/T\nMary : T\n",
               "roughcat learn s.txt --meanings m | tee g.cg");
    assert_contains(run_shell("roughcat parse g.cg Mary eats John --meanings m --json").out,
                    "\"logical_forms\": [\"eat(mary,john)\"]");
    assert_contains(run_shell("roughcat parse s.txt --meanings m").out, "\neat(john)\n");
}

TEST(missing_meanings_are_named) {
    write_test_file("s.txt", "John runs\nJohn sleeps\n");
    const shell_result result = run_shell("roughcat learn s.txt " MEANINGS " | tee g.cg");
    assert_contains(result.out, "sleeps : T\\S");
    assert_mentions(result.err, "montague.meanings", "sleeps");
    assert_contains(expect_run(2, "", "roughcat parse g.cg John sleeps " MEANINGS).err, "sleeps");
}

TEST(the_figures_are_drawn) {
    const shell_result figure = run_shell("roughcat draw " EXAMPLE_6 " --to svg");
    assert_contains(figure.out, "underline");
    assert_contains(figure.out, "x10 = \\");
    assert_contains(run_shell("roughcat parse " EXAMPLE_6 " --to svg").out,
                    "&lt;&lt;e,t&gt;,t&gt;");
}

TEST(a_trace_is_json_too) {
    assert_contains(run_shell("roughcat learn " EXAMPLE_6 " --trace --json").out,
                    "\"equations\": [\"x1 = x5\", \"x2 = /\", \"x3 = x6\", \"x4 = /\"]");
}

TEST(missing_or_unread_types_are_reported) {
    assert_contains(run_shell("roughcat learn - < " EXAMPLE_6).err, "--from typed");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_SHELL_TEST(a_word_with_two_types_is_two_items),
        LIST_SHELL_TEST(one_type_may_need_two_categories),
        LIST_SHELL_TEST(unknown_types_are_learned),
        LIST_SHELL_TEST(basic_types_named_like_categories_stay_apart),
        LIST_SHELL_TEST(negative_examples_remove_candidates),
        LIST_SHELL_TEST(every_irreducible_sentence_is_named),
        LIST_SHELL_TEST(the_approximations_take_typed_samples),
        LIST_SHELL_TEST(a_word_with_two_meanings_takes_the_one_that_fits),
        LIST_SHELL_TEST(missing_meanings_are_named),
        LIST_SHELL_TEST(the_figures_are_drawn),
        LIST_SHELL_TEST(a_trace_is_json_too),
        LIST_SHELL_TEST(missing_or_unread_types_are_reported),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
