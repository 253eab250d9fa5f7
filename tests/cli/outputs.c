/* Output files: write errors are reported, and no input or earlier result is overwritten. */
#include "support/shell.h"

#include "base/array.h"

#include <errno.h>
#include <unistd.h>

static const char GRAMMAR[] = "a, c : x\nb, d : x\\S\n";

static void write_inputs(void) {
    write_test_file("g.cg", GRAMMAR);
    write_test_file("two.sample", "(a b)\n*(a a)\n*(b b)\n*(b a)\n");
    write_test_file("conflict.sample", "(a a)1\n");
    write_test_file("old.cg", "old\n");
}

TEST(a_failed_write_is_an_error_also_before_a_note) {
    static const char *const COMMANDS[] = {
        "complement g.cg",
        "convert two.sample --to timbuk",
        "telltale g.cg",
        "empty g.cg",
        "equal g.cg two.sample",
        "learn two.sample --online",
        "parse g.cg a --count",
        "member g.cg two.sample",
        "learn two.sample --all",
        "info g.cg",
        "--help",
    };
    if (access("/dev/full", W_OK) != 0) {
        skip();
    }
    write_inputs();
    for (size_t index = 0; index < LENGTH(COMMANDS); index++) {
        expect_run(2, "", "roughcat %s > /dev/full", COMMANDS[index]);
        expect_run(2, "", "roughcat %s -o /dev/full", COMMANDS[index]);
    }
}

TEST(an_output_that_is_an_input_or_another_output_is_refused) {
    static const char *const COMMANDS[] = {
        "include g.cg g.cg --proof g.cg",
        "minimize g.cg -o ./g.cg",
        "minimize g.cg -o symbolic.cg",
        "minimize hard.cg -o g.cg",
        "minimize - -o g.cg < g.cg",
        "minimize g.cg >> g.cg",
        "learn two.sample --known g.cg -o g.cg",
        "parse g.cg -f old.cg -o old.cg --to txt",
        "check old.cg g.cg -o old.cg --to txt",
        "empty g.cg --proof new -o ./new",
        "empty g.cg --proof new -o dangling",
        "empty g.cg --proof old.cg >> old.cg",
        "empty g.cg --proof -",
        "lower two.sample --inner new --outer new",
        "lower two.sample --inner new -o new",
    };
    write_inputs();
    expect_run(0, "", "ln -s g.cg symbolic.cg; ln g.cg hard.cg; ln -s new dangling");
    for (size_t index = 0; index < LENGTH(COMMANDS); index++) {
        assert_contains(expect_run(2, "", "roughcat %s", COMMANDS[index]).err, "same file");
    }
    assert_string_equal(read_test_file("g.cg"), GRAMMAR);
    expect_run(0, "old\n", "test ! -e new && cat old.cg");
    expect_run(0, "", "roughcat equal g.cg g.cg --proof /dev/null -o /dev/null");
    expect_run(0, "0\n", "roughcat parse g.cg new --count -o new; cat new");
}

TEST(the_target_is_untouched_when_there_is_no_result) {
    static const char *const COMMANDS[] = {
        "learn conflict.sample -k 1 --json",
        "learn conflict.sample -k 1 --json --all",
        "learn conflict.sample -k 1 --json --count",
        "learn two.sample --family cfg --rules 1 --json",
        "learn late.sample -k 1 --online --json",
        "learn late.sample --method optimal --json",
        "lower conflict.sample -k 1 --json",
        "classify conflict.sample two.sample -k 1 --json",
        "boundary conflict.sample -k 1 --max-words 2 --json",
        "telltale conflict.sample -k 1 --json",
        "generate g.cg --max-words 1 --random 1",
        "parse g.cg a",
    };
    write_inputs();
    write_test_file("late.sample", "a\n*a\n");
    write_test_file("old", "old\n");
    for (size_t index = 0; index < LENGTH(COMMANDS); index++) {
        expect_run(1, "old\n", "roughcat %s -o old > report; status=$?; cat old; exit $status",
                   COMMANDS[index]);
    }
    assert_contains(run_shell("roughcat learn conflict.sample -k 1 --json -o old.cg").out,
                    "\"conflict\"");
    assert_string_equal(read_test_file("old.cg"), "old\n");
    expect_run(0, "", "roughcat parse g.cg - --count -o old; cat old");
}

TEST(what_a_format_cannot_hold_is_named_or_refused) {
    write_inputs();
    assert_contains(expect_run(0, "", "roughcat generate g.cg --max 1 -o x.txt").err, "brackets");
    assert_string_equal(expect_run(0, "", "roughcat generate g.cg --level string -o x.txt").err,
                        "");
    assert_contains(expect_run(2, "", "roughcat telltale g.cg -o y.txt").err, "brackets");
    expect_run(1, "", "test -e y.txt");
    assert_contains(expect_run(0, "", "roughcat minimize g.cg -o x.cfg").err, "indices");
    assert_contains(expect_run(0, "", "echo a:t | roughcat convert - --from typed -o x.vtf").err,
                    "types");
}

TEST(several_grammars_never_read_back_as_one) {
    write_inputs();
    assert_contains(expect_run(2, "", "roughcat learn two.sample -k 1 --all -o old.cg").err,
                    "-o DIR/");
    assert_string_equal(read_test_file("old.cg"), "old\n");
    assert_contains(expect_run(2, "", "roughcat learn two.sample -k 1 --all --to vtf").err,
                    "-o DIR/");
    expect_run(0, "# hypothesis 1\n# hypothesis 2\n",
               "roughcat learn two.sample -k 1 --all | grep '#'");
    expect_run(
        0, "yes\n",
        "roughcat learn two.sample -k 1 --all --max 1 -o one.cg; roughcat include two.sample "
        "one.cg");
}

TEST(a_directory_with_an_earlier_result_is_refused) {
    write_inputs();
    expect_run(
        0, "",
        "mkdir out; touch out/notes.cg out/2024.txt; roughcat learn two.sample -k 1 --all -o out/");
    expect_run(2, "", "roughcat learn two.sample -k 1 --all --max 1 --to timbuk -o out");
    expect_run(0, "0001.cg\n0002.cg\n2024.txt\nnotes.cg\n", "ls out");
    expect_run(0, "{\"format\": \"cg\", \"path\": \"new/0001.cg\"}\n",
               "roughcat learn two.sample -k 1 --all --max 1 --json -o new/");
    assert_contains(expect_run(2, "", "roughcat learn absent --all -o no/such/").err, "no/such");
    assert_mentions(expect_run(2, "", "roughcat minimize absent -o out").err, "out",
                    strerror(EISDIR));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_SHELL_TEST(a_failed_write_is_an_error_also_before_a_note),
        LIST_SHELL_TEST(an_output_that_is_an_input_or_another_output_is_refused),
        LIST_SHELL_TEST(the_target_is_untouched_when_there_is_no_result),
        LIST_SHELL_TEST(what_a_format_cannot_hold_is_named_or_refused),
        LIST_SHELL_TEST(several_grammars_never_read_back_as_one),
        LIST_SHELL_TEST(a_directory_with_an_earlier_result_is_refused),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
