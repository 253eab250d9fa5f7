/* The conventions that all commands share. */
#include "support/shell.h"

#include <errno.h>

TEST(a_mistyped_command_or_option_gets_a_suggestion) {
    assert_mentions(expect_run(2, "", "roughcat convret a.cg").err, "convret", "convert");
    assert_mentions(expect_run(2, "", "roughcat convert --timout 1 a.cg").err, "--timout",
                    "--timeout");
}

TEST(a_bad_value_is_named) {
    assert_mentions(expect_run(2, "", "roughcat convert -j 0 a.cg").err, "--threads", "1", "0");
    assert_mentions(expect_run(2, "", "roughcat convert a.cg --to").err, "--to", "FORMAT");
    assert_mentions(expect_run(2, "", "roughcat convert -k 2 a.cg").err, "convert", "-k");
    assert_mentions(expect_run(2, "", "roughcat convert").err, "convert", "A");
}

TEST(an_input_error_shows_its_location) {
    write_test_file("g.cg", "a : S\n小海 : (S/x\n");
    const char *const message = expect_run(2, "", "roughcat convert g.cg").err;
    assert_ptr_equal(strstr(message, "g.cg:2:10: "), message);
    assert_string_equal(strchr(message, '\n'), "\n"
                                               "小海 : (S/x\n"
                                               "           ^\n");
}

TEST(options_go_anywhere_and_commands_pipe) {
    write_test_file("g.cg", "a, b : S/S\n");
    expect_run(0, "a : S/S\nb : S/S\n", "roughcat --to cg convert g.cg | roughcat convert -");
}

TEST(a_failure_leaves_the_output_file_as_it_was) {
    write_test_file("bad.cg", "a :\n");
    write_test_file("out.cg", "old");
    expect_run(2, "", "roughcat convert bad.cg -o out.cg");
    expect_run(0, "bad.cg\nout.cg\nold", "ls; cat out.cg");
}

TEST(a_failed_write_is_an_error) {
    write_test_file("g.cg", "a : S\n");
    assert_mentions(expect_run(2, "", "roughcat convert g.cg -o no/g.cg").err, "no/g.cg",
                    strerror(ENOENT));
    assert_contains(expect_run(2, "", "roughcat convert g.cg >&-").err, strerror(EBADF));
}

TEST(every_command_has_help_with_an_example_and_a_manual_page_section) {
    expect_run(
        0, "24\n",
        "roughcat help man > page; for name in $(roughcat --help | "
        "sed -n '/^Commands/,/^$/s/^  \\([a-z][a-z]*\\) .*/\\1/p'); do "
        "grep -q \"^.SS $name \" page && roughcat $name --help | grep \"^  roughcat $name .\"; "
        "done | grep -c .");
}

TEST(bash_completes_commands_options_and_values) {
    write_test_file("try",
                    "eval \"$(roughcat help bash)\"; COMP_WORDS=(\"$@\"); COMP_CWORD=$(($# - 1))\n"
                    "_roughcat; echo \"${COMPREPLY[*]}\"\n");
    expect_run(0, "compare complement\n", "bash try roughcat comp");
    expect_run(0, "--shard --seed\n",
               "bash try roughcat lower a.cg --s | xargs -n 1 | sort -r | xargs");
    expect_run(0, "f p string\n", "bash try roughcat include --level ''");
    const char *const zsh = run_shell("roughcat help zsh").out;
    assert_contains(zsh, ":value:(f p string)");
    assert_contains(zsh, "'*--level=[");
    assert_contains(zsh, "'*-j+[");
    assert_contains(zsh, ":WORD=N: '");
}

TEST(the_extension_of_the_output_is_never_ignored) {
    write_test_file("g.cg", "a : S\n");
    assert_mentions(expect_run(2, "", "roughcat empty g.cg -o e.png").err, "png", "tsv");
    assert_mentions(expect_run(2, "", "roughcat count g.cg -o e.svg").err, "svg", "tsv");
    assert_mentions(expect_run(2, "", "roughcat info g.cg -o e.pdf").err, "pdf", "tsv");
    assert_mentions(expect_run(2, "", "echo a | roughcat member g.cg - -o e.cg").err, "cg", "tsv");
    assert_mentions(expect_run(2, "", "roughcat parse g.cg a --count -o e.tex").err, "latex",
                    "tsv");
    assert_mentions(expect_run(2, "", "roughcat parse g.cg a -o e.JPG").err, ".JPG", ".png");
    expect_run(0, "g.cg\n", "ls");
    expect_run(0, "", "roughcat equal g.cg g.cg -o e.json");
    assert_contains(read_test_file("e.json"), "{\"verdict\": \"yes\"");
}

TEST(a_wrong_output_path_is_refused_before_input_is_read) {
    assert_mentions(expect_run(2, "", "roughcat learn absent.sample -o no/g.cg").err, "no/g.cg",
                    strerror(ENOENT));
    assert_mentions(expect_run(2, "", "roughcat empty absent.cg --proof no/p").err, "no/p",
                    strerror(ENOENT));
}

TEST(standard_input_is_one_file) {
    assert_contains(expect_run(2, "", "echo 'a : S' | roughcat parse - -f -").err,
                    "standard input");
    assert_contains(expect_run(2, "", "echo 'a : S' | roughcat parse - a --meanings -").err,
                    "standard input");
}

TEST(what_generate_lists_pipes_into_a_command_on_languages) {
    write_test_file("g.cg", "a : S\nb : S/S\n");
    expect_run(0, "yes\n", "roughcat generate g.cg --max-words 3 | roughcat include - g.cg");
    const shell_result strings = expect_run(1, "no\na b\n", "echo a b | roughcat include - g.cg");
    assert_mentions(strings.err, "<stdin>:", "--from");
    assert_contains(expect_run(2, "", "true | roughcat empty -").err, "<stdin>:1:1:");
}

TEST(a_word_that_opens_another_format_stays_a_word) {
    write_test_file("g.cg", "ID=1 : S\n");
    expect_run(1, "no\nID=1\n", "cat g.cg | roughcat empty - --proof p");
    expect_run(0, "yes\n", "roughcat check p g.cg");
    expect_run(0, "1\n", "roughcat parse g.cg ID=1 --count");
    expect_run(0, "@NTA : S\n", "echo '@NTA : S' | roughcat convert -");
}

TEST(a_name_that_would_break_a_row_is_refused) {
    write_test_file("a\tb.cg", "a : S\n");
    assert_mentions(expect_run(2, "", "roughcat compare a*.cg --to tsv").err, "tab", "--json");
}

TEST(optimal_unification_keeps_the_conventions_of_the_other_learners) {
    assert_mentions(expect_run(2, "", "echo '*a' | roughcat learn - --method optimal").err,
                    "<stdin>", "positive");
    assert_mentions(
        expect_run(2, "", "echo a | roughcat learn - --method optimal --min-evidence 101").err,
        "--min-evidence", "0", "100");
    const shell_result conflict =
        run_shell("printf 'a\\n*a\\n' | roughcat learn - --method optimal --json");
    assert_contains(conflict.out, "{\"hypothesis\": null, \"conflict\": [{\"line\": 1");
    assert_contains(conflict.err, "<stdin>:2: *a");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_SHELL_TEST(a_mistyped_command_or_option_gets_a_suggestion),
        LIST_SHELL_TEST(a_bad_value_is_named),
        LIST_SHELL_TEST(an_input_error_shows_its_location),
        LIST_SHELL_TEST(options_go_anywhere_and_commands_pipe),
        LIST_SHELL_TEST(a_failure_leaves_the_output_file_as_it_was),
        LIST_SHELL_TEST(a_failed_write_is_an_error),
        LIST_SHELL_TEST(the_extension_of_the_output_is_never_ignored),
        LIST_SHELL_TEST(every_command_has_help_with_an_example_and_a_manual_page_section),
        LIST_SHELL_TEST(bash_completes_commands_options_and_values),
        LIST_SHELL_TEST(a_wrong_output_path_is_refused_before_input_is_read),
        LIST_SHELL_TEST(standard_input_is_one_file),
        LIST_SHELL_TEST(what_generate_lists_pipes_into_a_command_on_languages),
        LIST_SHELL_TEST(a_word_that_opens_another_format_stays_a_word),
        LIST_SHELL_TEST(a_name_that_would_break_a_row_is_refused),
        LIST_SHELL_TEST(optimal_unification_keeps_the_conventions_of_the_other_learners),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
