/* The commands lower and boundary. */
#include "support/shell.h"

#include <jansson.h>
#include <stdio.h>

#define KAZIMIERZ "$ROOT/docs/examples/kazimierz.sample -k 1 --bound teaches=2"
#define POWERS "$ROOT/docs/examples/powers.sample -k 2"

static const char *const MIXED = "c\n(a c)2\n(a (a c)1)2\n";

/* The fortieth word is `a`. The least deterministic automaton for that has 2^40 states. */
static void write_hard_problem(void) {
    write_test_file("hard.sample", "end\n");
    expect_run(0, "",
               "{ printf '%%s\\n' 'end : S, q0' 'a : q0/q0, q1/q0' 'b : q0/q0' 'a, b : S/q39'; "
               "for i in $(seq 38); do echo \"a, b : q$((i + 1))/q$i\"; done; } > hard.cg");
}

TEST(lower_prints_a_grammar) {
    write_test_file("paper.cg",
                    "Kazimierz : np\nteaches : np\\S, (np\\S)/np\na : np/n\nlogician : n\n");
    expect_run(0, "yes\n", "roughcat lower " KAZIMIERZ " | roughcat equal - paper.cg");
    expect_run(0, "yes\nyes\n",
               "roughcat lower " KAZIMIERZ " -o la.timbuk --inner in.cg --outer out.cg && "
               "roughcat equal in.cg la.timbuk && roughcat equal out.cg paper.cg");
}

TEST(the_level_is_the_samples_unless_it_is_given) {
    write_test_file("f.sample", MIXED);
    write_test_file("p.sample", "(a b)\n");
    write_test_file("query.sample", "(a (a (a c)))\n");
    expect_run(1, "no\t(a (a (a c)))\n",
               "roughcat lower -k 2 f.sample -o f.cg; roughcat member --level p f.cg query.sample");
    expect_run(0, "yes\t(a (a (a c)))\n",
               "roughcat lower -k 2 --level p f.sample -o p.cg; "
               "roughcat member p.cg query.sample");
    expect_run(0, "yes\n", "roughcat lower p.sample | roughcat equal - p.sample");
    expect_run(0, "yes\n",
               "roughcat lower --level f p.sample -o none.timbuk; roughcat empty none.timbuk");
}

TEST(lower_of_strings_suggests_classify_and_boundary) {
    write_test_file("s.sample", "m n\na m b n c\n");
    const shell_result result = expect_run(2, "", "roughcat lower s.sample");
    assert_mentions(result.err, "context-free", "classify", "boundary", "--level p");
}

TEST(without_a_hypothesis_there_is_no_result) {
    write_test_file("a.sample", "(a a)1\n");
    expect_run(1, "", "roughcat lower -k 1 a.sample --inner in.cg");
    expect_run(1, "", "test -e in.cg");
    expect_run(1, "", "roughcat boundary -k 1 a.sample --max-words 2");
}

TEST(gnu_parallel_runs_the_shards) {
    if (run_shell("parallel --version | grep GNU").status != 0) {
        skip();
    }
    expect_run(0, "yes\n",
               "HOME=. parallel --halt now,fail=1 -j 2 roughcat lower " POWERS
               " --shard {}/3 -o part{}.cg ::: 1 2 3 && roughcat lower " POWERS " -o whole.cg && "
               "roughcat meet part1.cg part2.cg part3.cg | roughcat equal - whole.cg");
}

TEST(shards_may_be_empty_or_of_p_structures) {
    write_test_file("f.sample", MIXED);
    expect_run(
        0, "yes\n",
        "for i in 1 2 3 4 5 6 7; do roughcat lower -k 2 --level p f.sample --shard $i/7 > part$i"
        " || exit; done; roughcat lower -k 2 --level p f.sample -o whole.timbuk && "
        "roughcat meet part? | roughcat equal - whole.timbuk");
    expect_run(0, "yes\n",
               "roughcat lower " KAZIMIERZ " -o whole.cg && "
               "roughcat lower " KAZIMIERZ " --shard 50/50 | roughcat equal - whole.cg");
    const char *const invalid_shards[] = {"0/2", "3/2",  "1",    "1/",
                                          "/2",  "1/2x", "-1/2", "1/99999999999"};
    for (size_t index = 0; index < sizeof invalid_shards / sizeof *invalid_shards; index++) {
        assert_mentions(
            expect_run(2, "", "roughcat lower " POWERS " --shard=%s", invalid_shards[index]).err,
            "--shard", "I/N", invalid_shards[index]);
    }
}

static void assert_bounds_were_written(shell_result result) {
    assert_mentions(result.err, "LA");
    expect_run(0, "yes\nyes\nyes\n",
               "roughcat include hard.sample in.cg && roughcat include in.cg hard.cg && "
               "roughcat include hard.cg out.cg && rm in.cg out.cg && test ! -e la.cg");
}

#define HARD "roughcat lower hard.sample -k 1 -o la.cg --inner in.cg --known hard.cg"

TEST(an_exhausted_budget_writes_bounds_and_no_result) {
    write_hard_problem();
    assert_bounds_were_written(expect_run(3, "", HARD " --outer out.cg --max-memory 4M"));
    const shell_result result =
        expect_run(3, "", "roughcat lower hard.sample --known hard.cg --timeout 0.1");
    assert_contains(result.err, "--inner");
}

/* The program opens the pipe after it has read its input, so the signal cannot come too early. */
TEST(an_interrupt_leaves_bounds_too) {
    write_hard_problem();
    assert_bounds_were_written(expect_run(3, "",
                                          "mkfifo pipe; " HARD " --timeout 60 --outer pipe & "
                                          "{ kill -INT $!; cat > out.cg; } < pipe; wait $!"));
}

TEST(a_wrong_path_for_a_bound_is_refused_before_the_work) {
    write_hard_problem();
    expect_run(2, "",
               "roughcat lower hard.sample --known hard.cg --timeout 60 --outer nowhere/out.cg");
}

TEST(boundary_gives_exact_sizes) {
    expect_run(0,
               "words\tLA\tUA\tundecided\timpossible\taccuracy\tdecimal\n"
               "1\t0\t2\t2\t2\t0\t0\n"
               "2\t1\t11\t10\t21\t1/11\t0.09091\n",
               "roughcat boundary " KAZIMIERZ " --max-words 2 --to tsv");
    json_t *const report = json_loads(
        run_shell("roughcat boundary " KAZIMIERZ " --max-words 5 --max 2 --json").out, 0, nullptr);
    const char *lower = nullptr;
    int complete = 0;
    assert_int_equal(
        json_unpack(report, "{s:b, s:{s:s}}", "complete", &complete, "total", "lower", &lower), 0);
    assert_true(complete);
    assert_string_equal(lower, "6");
    assert_int_equal(json_array_size(json_object_get(report, "questions")), 2);
    json_decref(report);
}

TEST(boundary_is_the_same_on_any_number_of_threads) {
    write_test_file("f.sample", MIXED);
    const shell_result one = run_shell("roughcat boundary -k 2 f.sample --max-words 4 -j 1");
    assert_contains(one.out, "  (a (a (a c)1)1)2\n");
    expect_run(0, one.out, "roughcat boundary -k 2 f.sample --max-words 4 -j 3");
}

TEST(boundary_reports_the_lengths_that_it_finished) {
    const shell_result result =
        run_shell("roughcat boundary " KAZIMIERZ " --max-words 40 -j 1 --max-memory 2M --to tsv");
    assert_int_equal(result.status, 3);
    assert_contains(result.out, "\n2\t1\t11\t");
    write_test_file("sizes.tsv", result.out);
    char last_length[16] = "";
    assert_int_equal(sscanf(run_shell("tail -n 1 sizes.tsv").out, "%15s", last_length), 1);
    assert_mentions(result.err, "2 MB", last_length);
}

TEST(boundary_draws_the_three_regions) {
    expect_run(0, "", "roughcat boundary " KAZIMIERZ " --max-words 3 -o regions.svg");
    assert_contains(read_test_file("regions.svg"), "certain (LA)");
    assert_contains(read_test_file("regions.svg"), "impossible");
    assert_contains(expect_run(2, "", "roughcat boundary " KAZIMIERZ).err, "--max-words");
    assert_contains(expect_run(2, "", "roughcat boundary " KAZIMIERZ " --max-words 2 -o x.cg").err,
                    "tsv");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_SHELL_TEST(lower_prints_a_grammar),
        LIST_SHELL_TEST(the_level_is_the_samples_unless_it_is_given),
        LIST_SHELL_TEST(lower_of_strings_suggests_classify_and_boundary),
        LIST_SHELL_TEST(without_a_hypothesis_there_is_no_result),
        LIST_SHELL_TEST(gnu_parallel_runs_the_shards),
        LIST_SHELL_TEST(shards_may_be_empty_or_of_p_structures),
        LIST_SHELL_TEST(an_exhausted_budget_writes_bounds_and_no_result),
        LIST_SHELL_TEST(an_interrupt_leaves_bounds_too),
        LIST_SHELL_TEST(a_wrong_path_for_a_bound_is_refused_before_the_work),
        LIST_SHELL_TEST(boundary_gives_exact_sizes),
        LIST_SHELL_TEST(boundary_is_the_same_on_any_number_of_threads),
        LIST_SHELL_TEST(boundary_reports_the_lengths_that_it_finished),
        LIST_SHELL_TEST(boundary_draws_the_three_regions),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
