/* The approximations up to a length, and what the learning commands explain on standard error. */
#include "support/shell.h"

#define KAZIMIERZ "\"$ROOT/docs/examples/kazimierz.sample\" -k 1 --bound teaches=2"
#define POWERS "\"$ROOT/docs/examples/powers.sample\" -k 2"

TEST(lower_up_to_a_length_has_the_short_members_of_la) {
    const char *const expected =
        run_shell("roughcat lower " POWERS " | roughcat generate - --max-words 5").out;
    assert_int_equal(count_occurrences(expected, "\n"), 2);
    expect_run(0, expected,
               "roughcat lower " POWERS " --max-words 5 | roughcat generate - --max-words 20");
}

TEST(upper_has_the_sizes_that_boundary_reports) {
    static const char *const CLASSES[] = {
        KAZIMIERZ, KAZIMIERZ " --level p", POWERS " --level string",
        "s.sample --family cfg --rules 4", "s.sample --family csg --rules 3"};
    write_test_file("s.sample", "(a (a b))\n");
    for (size_t index = 0; index < LENGTH(CLASSES); index++) {
        const shell_result sizes = run_shell(
            "roughcat boundary %s --max-words 3 --to tsv | cut -f 1,3 | sed 1d; printf '4\\t0\\n'",
            CLASSES[index]);
        assert_int_equal(count_occurrences(sizes.out, "\n"), 4);
        expect_run(0, sizes.out, "roughcat upper %s --max-words 3 | roughcat count - --max-words 4",
                   CLASSES[index]);
    }
}

TEST(upper_needs_a_length_and_a_hypothesis) {
    write_test_file("s.sample", "(a a)1\n");
    assert_mentions(expect_run(2, "", "roughcat upper s.sample").err, "--max-words");
    assert_mentions(expect_run(1, "", "roughcat upper s.sample -k 1 --max-words 2").err,
                    "s.sample:1");
}

TEST(lower_reports_what_it_adds_to_the_sample) {
    assert_mentions(expect_run(0, "", "roughcat lower " KAZIMIERZ " -o la.cg").err, "3",
                    "(Kazimierz (teaches Kazimierz)1)2");
    assert_mentions(expect_run(0, "", "roughcat lower " POWERS " -o la.cg").err, "infinitely",
                    "(a (a b)1)1");
    assert_mentions(expect_run(0, "", "roughcat lower " POWERS " --max-words 5 -o la.cg").err, "1",
                    "5", "(a (a b)1)1");
    assert_string_equal(expect_run(0, "", "roughcat lower " POWERS " --shard 1/2 -o la.cg").err,
                        "");
}

TEST(a_trace_shows_the_unifications_of_an_untyped_sample) {
    write_test_file("s.sample", "(Joan works)2\n(Joan (works hardly)2)2\n");
    const shell_result result =
        expect_run(0, run_shell("roughcat learn s.sample").out, "roughcat learn s.sample --trace");
    assert_mentions(result.err, "s.sample:2", "hardly : z\\(y\\S)", "y = x", "z = x\\S");
    assert_contains(run_shell("roughcat learn s.sample --trace --json").out,
                    "\"equations\": [\"y = x\"]");
    write_test_file("s.sample", "(a b)1\n(b a)2\n");
    assert_mentions(expect_run(1, "", "roughcat learn s.sample -k 1 --trace").err, "unify",
                    "fails");
}

TEST(a_trace_covers_each_listed_hypothesis) {
    write_test_file("s.sample", "(a b)\n");
    const shell_result result = run_shell("roughcat learn s.sample -k 1 --all --trace");
    assert_int_equal(count_occurrences(result.err, "s.sample:1: (a b)1\n"), 1);
    assert_int_equal(count_occurrences(result.err, "s.sample:1: (a b)2\n"), 1);
}

/* The words w1 to wN have the type S/S, and `b` has S. */
static const char *learn_modifiers(int word_count, const char *extra_line) {
    return expect_run(0, "",
                      "(echo 'b\n%s'; seq -f '(w%%g b)1' %d) | roughcat learn - -k 1 -o out.cg",
                      extra_line, word_count)
        .err;
}

TEST(a_large_grammar_whose_arguments_are_all_s_names_the_corpus_learner) {
    assert_mentions(learn_modifiers(20, ""), "--method optimal");
    assert_mentions(learn_modifiers(20, "(Joan works)2"), "nearly", "--method optimal");
    assert_string_equal(learn_modifiers(2, ""), "");
    assert_string_equal(learn_modifiers(6, "(Joan works)2\n(Joan runs)2\n(Joan sleeps)2"), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_SHELL_TEST(lower_up_to_a_length_has_the_short_members_of_la),
        LIST_SHELL_TEST(upper_has_the_sizes_that_boundary_reports),
        LIST_SHELL_TEST(upper_needs_a_length_and_a_hypothesis),
        LIST_SHELL_TEST(lower_reports_what_it_adds_to_the_sample),
        LIST_SHELL_TEST(a_trace_shows_the_unifications_of_an_untyped_sample),
        LIST_SHELL_TEST(a_trace_covers_each_listed_hypothesis),
        LIST_SHELL_TEST(a_large_grammar_whose_arguments_are_all_s_names_the_corpus_learner),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
