/* Inputs of extreme shapes, budgets, and writes that fail. */
#include "support/shell.h"

#include <errno.h>
#include <unistd.h>

static void write_infinite_language(void) {
    write_test_file("g.cg", "a, b, c : S/S, S\\S\nd : S\n");
}

TEST(nesting_does_not_use_the_stack) {
    write_infinite_language();
    expect_run(0, "",
               "awk 'BEGIN { for (i = 0; i < 50000; i++) printf \"(a \"; printf \"d\"; "
               "for (i = 0; i < 50000; i++) printf \")1\"; print \"\" }' > deep.sample");
    expect_run(0, "a : S/S\nd : S\nyes\nyes\n",
               "ulimit -s 512; roughcat learn deep.sample && roughcat include deep.sample g.cg && "
               "roughcat member g.cg deep.sample | cut -f 1 && "
               "roughcat empty deep.sample | tail -n 1 | cmp - deep.sample");
}

TEST(a_very_long_string_is_refused_with_the_limit) {
    write_infinite_language();
    expect_run(0, "", "seq 20000 | sed 's/.*/a/' | tr '\\n' ' ' > long.txt");
    assert_mentions(expect_run(2, "", "roughcat member g.cg long.txt").err, "line 1", "20000",
                    "2000");
    assert_mentions(expect_run(2, "", "roughcat learn long.txt").err, "line 1", "20000", "2000");
}

TEST(types_that_double_with_every_line_still_give_an_automaton_and_verdicts) {
    expect_run(0, "", "for i in $(seq 80); do echo \"((w$((i + 1)) w$i)1 w$i)1\"; done > d.sample");
    assert_contains(expect_run(2, "", "roughcat learn d.sample").err, "--to timbuk");
    expect_run(0, "yes\n",
               "roughcat learn d.sample -o d.timbuk && roughcat include d.sample d.timbuk");
    expect_run(0, "certain\t((w81 w80)1 w80)1\nimpossible\t(w81 w80)1\n",
               "printf '((w81 w80)1 w80)1\\n(w81 w80)1\\n' | roughcat classify d.sample -");
}

TEST(the_timeout_ends_an_infinite_listing_and_a_blocked_read) {
    write_infinite_language();
    assert_mentions(
        expect_run(3, "", "roughcat generate g.cg --max-words 60 --timeout 0.1 > /dev/null").err,
        "0.1 s");
    expect_run(3, "unknown\n", "mkfifo pipe; roughcat empty - --timeout 0.1 0<> pipe");
#ifdef __linux__
    expect_run(3, "unknown\n", "roughcat empty pipe --timeout 0.1");
#endif
}

TEST(a_signal_ends_the_work_with_unknown) {
    /* Opening the pipe to write waits until roughcat has opened it, and so has its handlers. */
    expect_run(3, "unknown\n",
               "mkfifo pipe; roughcat empty pipe & exec 3> pipe; kill -INT $!; wait $!");
}

TEST(a_closed_pipe_ends_the_process_silently) {
    write_infinite_language();
    const shell_result result =
        run_shell("{ roughcat generate g.cg --max-words 60; echo $? >&2; } | head -n 1");
    assert_string_equal(result.out, "d\n");
    assert_string_equal(result.err, "141\n");
}

TEST(the_timeout_ends_a_blocked_write) {
    write_infinite_language();
    expect_run(3, "", "mkfifo pipe; roughcat generate g.cg --max-words 60 --timeout 0.1 1<> pipe");
    expect_run(3, "", "roughcat generate g.cg --max-words 60 --timeout 0.1 1<> pipe 2>&1");
    expect_run(3, "", "roughcat empty g.cg --timeout 0.1 --proof pipe");
}

TEST(the_first_members_of_an_infinite_language_are_listed) {
    write_test_file("g.cg", "a : S/S\nb : S\n");
    expect_run(0, "b\n(a b)1\n(a (a b)1)1\n", "roughcat generate g.cg --max 3");
    expect_run(0, "b\na b\n", "roughcat generate g.cg --max 2 --level string");
    expect_run(2, "", "roughcat generate g.cg --max 3 --random 3");
}

TEST(an_online_learner_prints_its_last_hypothesis_when_the_budget_ends) {
    /* Line 301 has no rigid grammar, and the search that follows needs more memory. */
    expect_run(0, "",
               "for i in $(seq 300); do echo \"((f$i a$i)1 g$((i %% 7)))2\"; done > s.sample; "
               "roughcat learn s.sample -o rigid.cg; echo '(a1 a1)1' >> s.sample");
    expect_run(3, "", "roughcat learn --online s.sample --max-memory 600K -o last.cg");
    expect_run(0, "yes\n", "roughcat equal rigid.cg last.cg");
}

TEST(a_full_disk_is_an_error_and_the_old_file_survives) {
    write_infinite_language();
    write_test_file("out.sample", "old\n");
    assert_mentions(
        expect_run(2, "", "ulimit -f 2; roughcat generate g.cg --max-words 5 -o out.sample").err,
        "out.sample", strerror(EFBIG));
    expect_run(0, "g.cg\nout.sample\nold\n", "ls; cat out.sample");
    if (access("/dev/full", W_OK) == 0) {
        assert_contains(expect_run(2, "", "roughcat convert g.cg > /dev/full").err,
                        strerror(ENOSPC));
    }
}

TEST(a_signal_that_comes_twice_at_once_counts_once) {
    write_infinite_language();
    /* The pipe is full, so roughcat cannot end between the two signals. */
    expect_run(
        3, "",
        "mkfifo pipe; roughcat generate g.cg --max-words 60 > pipe & exec 3< pipe; read -r line "
        "<&3; "
        "sleep 0.2; kill -TERM $!; sleep 0.01; kill -TERM $!; cat <&3 > /dev/null; wait $!");
}

TEST(a_later_signal_ends_the_process_and_leaves_no_temporary_file) {
    write_test_file("s.sample", "(a b)1\n");
    /* It cannot open the pipe of --outer, which has no reader. */
    expect_run(0, "143\npipe\ns.sample\n",
               "mkfifo pipe; roughcat lower s.sample --inner in.cg --outer pipe & "
               "until ls in.cg.* > /dev/null 2>&1; do sleep 0.01; done; "
               "kill -TERM $!; sleep 0.6; kill -TERM $!; wait $!; echo $?; ls");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_SHELL_TEST(nesting_does_not_use_the_stack),
        LIST_SHELL_TEST(a_very_long_string_is_refused_with_the_limit),
        LIST_SHELL_TEST(types_that_double_with_every_line_still_give_an_automaton_and_verdicts),
        LIST_SHELL_TEST(the_timeout_ends_an_infinite_listing_and_a_blocked_read),
        LIST_SHELL_TEST(a_signal_ends_the_work_with_unknown),
        LIST_SHELL_TEST(a_closed_pipe_ends_the_process_silently),
        LIST_SHELL_TEST(the_timeout_ends_a_blocked_write),
        LIST_SHELL_TEST(the_first_members_of_an_infinite_language_are_listed),
        LIST_SHELL_TEST(an_online_learner_prints_its_last_hypothesis_when_the_budget_ends),
        LIST_SHELL_TEST(a_full_disk_is_an_error_and_the_old_file_survives),
        LIST_SHELL_TEST(a_signal_that_comes_twice_at_once_counts_once),
        LIST_SHELL_TEST(a_later_signal_ends_the_process_and_leaves_no_temporary_file),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
