/* Samples through pipes, empty samples, and --from against an extension. */
#include "support/shell.h"

TEST(a_string_with_a_comma_in_a_pipe_is_no_grammar) {
    expect_run(0, "Yes , please\n", "echo 'Yes , please' | roughcat convert -");
    expect_run(0, "10:30 is late\n", "echo '10:30 is late' | roughcat convert -");
    expect_run(0, "Yes : S\nplease : S\n", "echo 'Yes , please : S' | roughcat convert -");
}

TEST(from_overrides_the_check_of_the_content) {
    write_test_file("x.txt", "*(a b)2\n");
    assert_contains(expect_run(2, "", "roughcat convert x.txt").err, "--from sample");
    expect_run(0, "*(a b)2\n", "roughcat convert x.txt --from sample");
    expect_run(0, "\"*(a\" \"b)2\"\n", "roughcat convert x.txt --from txt");
}

TEST(only_an_empty_result_is_the_empty_language) {
    write_test_file("a.sample", "a b\n");
    write_test_file("comments.sample", "#1 fan\n");
    write_test_file("header.csv", "sentence,label\n");
    expect_run(0, "", "roughcat diff a.sample a.sample -o none.sample");
    expect_run(0, "yes\n", "roughcat include none.sample a.sample");
    expect_run(2, "", "roughcat include comments.sample a.sample");
    expect_run(2, "", "roughcat include header.csv a.sample");
}

TEST(a_spreadsheet_gives_the_grammar_of_its_sample) {
    write_test_file("x.csv", "sentence;grammatical\r\n(John walks)2;yes\r\n(walks John)2;no\r\n");
    expect_run(0, "John : x\nwalks : x\\S\n", "roughcat learn -k 1 x.csv");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_SHELL_TEST(a_string_with_a_comma_in_a_pipe_is_no_grammar),
        LIST_SHELL_TEST(from_overrides_the_check_of_the_content),
        LIST_SHELL_TEST(only_an_empty_result_is_the_empty_language),
        LIST_SHELL_TEST(a_spreadsheet_gives_the_grammar_of_its_sample),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
