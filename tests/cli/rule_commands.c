/* --family cfg, --family csg and .csg files on the command line. */
#include "support/shell.h"

static void expect_error(const char *command, const char *token) {
    assert_contains(expect_run(2, "", "roughcat %s", command).err, token);
}

TEST(a_csg_file_survives_a_round_trip_and_a_pipe) {
    write_test_file("g.csg",
                    "\xEF\xBB\xBF# agreement\r\nS->A B\r\n[ A ] B->'a' B | \"it's\" B\r\n'a' [B] "
                    "→ 'a' 'b'\r\n");
    const char *const tidy =
        "[S] -> A B\n[A] B -> 'a' B\n[A] B -> \"it's\" B\n'a' [B] -> 'a' 'b'\n";
    expect_run(0, tidy, "roughcat convert g.csg");
    expect_run(0, tidy, "roughcat convert g.csg | roughcat convert -");
    expect_run(0, "(a b)\n", "roughcat generate g.csg --max-words 5");
    expect_run(0, "1\t0\n2\t1\n", "roughcat count g.csg --max-words 2");
    expect_run(1, "yes\ta b\nno\tit's b\n", "printf \"a b\\nit's b\\n\" | roughcat member g.csg -");
    expect_run(0, "0\n", "roughcat parse g.csg \"it's b\" --count");
    expect_run(0, "", "roughcat parse g.csg a b -o tree.svg");
    assert_contains(read_test_file("tree.svg"), "<svg");
}

TEST(a_bad_rule_is_refused_at_its_location) {
    static const char *const FAULTS[][2] = {
        {"A B -> B A", "g.csg:1:5:"},    {"[A] [B] -> A B", "g.csg:1:5:"},
        {"B [A] -> C D", "g.csg:1:13:"}, {"B [A] -> B", "g.csg:1:11:"},
        {"[A B] -> C", "g.csg:1:4:"},    {"[A] 'b'", "g.csg:1:8:"},
    };
    for (size_t index = 0; index < sizeof FAULTS / sizeof *FAULTS; index++) {
        write_test_file("g.csg", FAULTS[index][0]);
        expect_error("convert g.csg", FAULTS[index][1]);
    }
}

TEST(commands_that_need_an_automaton_refuse_a_csg) {
    write_test_file("g.csg", "S -> A B\n[A] B -> 'a' B\nB -> 'b'\n");
    write_test_file("d.sample", "(a b)\n");
    static const char *const COMMANDS[] = {
        "empty g.csg",
        "include g.csg d.sample --level string",
        "minimize g.csg",
        "convert g.csg --to cfg",
        "lower d.sample --family csg",
        "learn d.sample --family csg --minimal",
    };
    for (size_t index = 0; index < sizeof COMMANDS / sizeof *COMMANDS; index++) {
        expect_error(COMMANDS[index], "context-sensitive");
    }
    expect_error("generate g.csg", "--max-words");
    expect_error("parse g.csg a b --count", "derivations");
}

TEST(options_of_another_family_are_refused) {
    write_test_file("d.sample", "(a b)\n");
    expect_error("learn d.sample --rules 3", "--rules");
    expect_error("learn d.sample --family cfg --max-context 1", "--family csg");
    expect_error("classify d.sample d.sample --family cfg -k 2", "--rules");
}

TEST(without_a_hypothesis_the_conflicting_lines_are_shown) {
    write_test_file("d.sample", "(a b)\n(a (a b))\n*(b b)\n*b\n");
    const shell_result bounded =
        expect_run(1, "", "roughcat learn d.sample --family cfg --rules 3");
    assert_contains(bounded.err, ":\n  d.sample:2: (a (a b))\n  d.sample:4: *b\n");
    assert_mentions(run_shell("roughcat learn d.sample --family cfg").err, "rules", "4");
    assert_contains(run_shell("roughcat learn d.sample --family csg --json").out,
                    "\"least_rules\": [3, 3]");
    write_test_file("d.sample", "a b\n(a (b (c (d (e (f g))))))\n*a b c d e f g\n");
    const shell_result unbounded = expect_run(1, "", "roughcat learn d.sample --family csg");
    assert_contains(unbounded.err, "d.sample:3: *a b c d e f g\n");
    assert_contains(bounded.err, "--rules");
    assert_null(strstr(unbounded.err, "--rules"));
}

TEST(long_context_free_spans_do_not_slow_a_rejection) {
    write_test_file("g.csg", "S -> L V\nL -> 'x' | 'l' L L 'r'\n'y' [V] -> 'y' 'v'\n");
    const shell_result result = run_shell("t=x; for n in 1 2 3 4 5 6; do t=\"l $t $t r\"; done; "
                                          "echo $t v | roughcat member g.csg - --timeout 20");
    assert_int_equal(result.status, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_SHELL_TEST(a_csg_file_survives_a_round_trip_and_a_pipe),
        LIST_SHELL_TEST(a_bad_rule_is_refused_at_its_location),
        LIST_SHELL_TEST(commands_that_need_an_automaton_refuse_a_csg),
        LIST_SHELL_TEST(options_of_another_family_are_refused),
        LIST_SHELL_TEST(without_a_hypothesis_the_conflicting_lines_are_shown),
        LIST_SHELL_TEST(long_context_free_spans_do_not_slow_a_rejection),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
