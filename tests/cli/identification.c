/* learn --online, the learners by enumeration, telltale and converge. */
#include "support/shell.h"

#define MONTAGUE "$ROOT/docs/examples/montague"

/* The writer sends the next line only once the report has come, so any delay would be a deadlock.
 */
TEST(a_change_of_mind_is_reported_before_the_next_example_is_read) {
    expect_run(0, "a : S/S\nb : S\n",
               "mkfifo reports; { echo '(a b)1'; read first <&3; echo \"$first\" > first; echo b; "
               "exec >&-; cat <&3 > rest; } 3< reports | "
               "roughcat learn --online - --timeout 20 2> reports");
    assert_mentions(read_test_file("first"), "<stdin>:1: (a b)1");
}

TEST(the_online_learner_keeps_earlier_examples_when_k_rises) {
    write_test_file("d.sample", "(a b)1\n(a (a b)1)1\n(a (a (a b)1)1)1\n*b\n");
    const char *const changes = expect_run(0, "", "roughcat learn --online d.sample -o g.cg").err;
    assert_mentions(changes, "d.sample:4: *b");
    assert_mentions(strstr(changes, "d.sample:4:"), "k", "2");
    expect_run(0, "yes\nyes\nyes\nno\n", "roughcat member g.cg d.sample | cut -f 1");
    assert_contains(expect_run(1, "", "roughcat learn --online d.sample -k 1").err,
                    "d.sample:4: *b");
}

TEST(a_later_example_can_make_rg_generate_a_negative_one) {
    expect_run(1, "", "printf '(a b)1\\n*b\\n(a c)1\\nc\\n' | roughcat learn --online - -k 1");
    expect_run(1, "",
               "printf '*a c\\n(a b)1\\n(d b)1\\n(d c)1\\n' | roughcat learn --online - -k 1");
}

TEST(the_online_learner_stops_at_a_conflict_or_a_bad_line) {
    assert_mentions(expect_run(1, "", "printf 'a\\n*a\\n(' | roughcat learn --online -").err,
                    "<stdin>:1: a", "<stdin>:2: *a");
    assert_contains(run_shell("printf 'a\\n*a\\n(' | roughcat learn --online - --json").out,
                    "\"words\": []");
    assert_contains(expect_run(2, "", "printf 'a\\n(a\\n' | roughcat learn --online -").err, ":2:");
    assert_mentions(expect_run(2, "", "roughcat learn --online -").err, "<stdin>", "positive");
}

TEST(an_exhausted_budget_prints_the_last_hypothesis) {
    expect_run(
        3, "a : S\n",
        "mkfifo text; exec 3<> text; echo a >&3; roughcat learn --online text --timeout 0.3");
}

TEST(changes_of_mind_are_json_lines) {
    expect_run(0,
               "{\"change\": 1, \"line\": 1, \"expression\": \"a\", \"k\": 1, \"entries\": 1, "
               "\"minimal\": true, \"grammar\": \"a : S\\n\"}\n"
               "{\"format\": \"cg\", \"text\": \"a : S\\n\"}\n",
               "printf 'a\\na\\n' | roughcat learn --online - --json");
}

TEST(enumeration_ends_when_there_is_no_hypothesis_and_refuses_what_it_cannot_do) {
    expect_run(1, "", "echo '(a a)1' | roughcat learn - --method gold -k 1");
    assert_mentions(expect_run(2, "", "echo 'a b' | roughcat learn - --method kapur-inclusion").err,
                    "undecidable", "kapur-membership");
    assert_mentions(expect_run(2, "", "roughcat learn " MONTAGUE ".typed --method gold").err,
                    "types");
    assert_contains(expect_run(2, "", "roughcat learn - --online --method gold").err, "--online");
}

TEST(a_telltale_pipes_into_lower) {
    expect_run(0, "yes\n",
               "roughcat telltale " MONTAGUE ".cg | roughcat lower - | roughcat equal - " MONTAGUE
               ".cg");
    write_test_file("empty.cg", "%empty\na : x\n");
    expect_run(0, "", "roughcat telltale empty.cg");
}

TEST(the_language_and_not_its_grammar_must_be_in_the_class) {
    write_test_file("g.cg", "a : S/x, S/y\nb : x\nc : y\n");
    expect_run(0, "(a b)1\n(a c)1\n", "roughcat telltale g.cg -k 1");
    expect_run(0, "(a b)1\n(a c)1\n", "roughcat convert g.cg --to timbuk | roughcat telltale -");
}

TEST(a_language_outside_the_class_has_no_telltale) {
    write_test_file("plus.cg", "a : S/x, x/x\nb : x\n");
    assert_contains(expect_run(1, "", "roughcat telltale plus.cg -k 1").err, "  *b\n");
    assert_mentions(expect_run(1, "", "roughcat converge plus.cg -k 1").err, "plus.cg", "k = 1",
                    "*b");
    write_test_file("all.cfg", "S -> S S | 'a'\n");
    assert_mentions(expect_run(1, "", "roughcat telltale all.cfg").err, "all.cfg",
                    "(((a a) (a a)) ((a a) (a a)))");
    assert_contains(expect_run(2, "", "roughcat telltale plus.cg --level string").err,
                    "undecidable");
}

/* (aa)+b is LA of one example for k = 2, and yet no 2-valued grammar has it. */
TEST(a_meet_of_languages_of_the_class_need_not_be_in_it) {
    expect_run(1, "",
               "echo '(a (a (a (a b)1)1)1)1' | roughcat lower - -k 2 | roughcat telltale - -k 2");
}

TEST(a_text_depends_on_the_seed_alone) {
    expect_run(0, "",
               "run() { roughcat converge " MONTAGUE
               ".cg --kinds p,types --texts 2 --to tsv $*; }; "
               "run -j 1 > one; run -j 3 | cmp one && ! run --seed 1 | cmp -s one");
}

TEST(the_last_step_of_a_text_agrees_with_classify) {
    write_test_file("g.cg", "a : S/x\nb, c : x\n");
    expect_run(
        0, "certain\ncertain\n",
        "roughcat converge g.cg --kinds string --texts 1 --to tsv | tail -n +2 | cut -f 11 > d;"
        "printf 'a b\\na c\\n' | roughcat classify d - -k 1 --from sample | cut -f 1");
}

TEST(a_short_text_and_a_hard_example_give_different_results) {
    assert_contains(
        run_shell("roughcat converge " MONTAGUE ".cg --kinds f --examples 2 --json").out,
        "\"end\": \"text ended\"");
    const shell_result hard =
        run_shell("roughcat converge $ROOT/docs/examples/english.cg --kinds string "
                  "--texts 1 --effort 1");
    assert_int_equal(hard.status, 3);
    assert_contains(hard.out, "?\n");
}

TEST(converge_draws_a_plot_and_names_bad_requests) {
    assert_contains(run_shell("roughcat converge " MONTAGUE ".cg --kinds f,p --to svg").out,
                    "p&#45;structures");
    assert_mentions(expect_run(2, "", "roughcat converge " MONTAGUE ".cg --kinds f,q").err,
                    "--kinds", "q");
    assert_mentions(expect_run(2, "", "roughcat converge " MONTAGUE ".cg -k 2 --max-words 1").err,
                    "1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_SHELL_TEST(a_change_of_mind_is_reported_before_the_next_example_is_read),
        LIST_SHELL_TEST(the_online_learner_keeps_earlier_examples_when_k_rises),
        LIST_SHELL_TEST(a_later_example_can_make_rg_generate_a_negative_one),
        LIST_SHELL_TEST(the_online_learner_stops_at_a_conflict_or_a_bad_line),
        LIST_SHELL_TEST(an_exhausted_budget_prints_the_last_hypothesis),
        LIST_SHELL_TEST(changes_of_mind_are_json_lines),
        LIST_SHELL_TEST(enumeration_ends_when_there_is_no_hypothesis_and_refuses_what_it_cannot_do),
        LIST_SHELL_TEST(a_telltale_pipes_into_lower),
        LIST_SHELL_TEST(the_language_and_not_its_grammar_must_be_in_the_class),
        LIST_SHELL_TEST(a_language_outside_the_class_has_no_telltale),
        LIST_SHELL_TEST(a_meet_of_languages_of_the_class_need_not_be_in_it),
        LIST_SHELL_TEST(a_text_depends_on_the_seed_alone),
        LIST_SHELL_TEST(the_last_step_of_a_text_agrees_with_classify),
        LIST_SHELL_TEST(a_short_text_and_a_hard_example_give_different_results),
        LIST_SHELL_TEST(converge_draws_a_plot_and_names_bad_requests),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
