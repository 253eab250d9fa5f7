/* Inputs that are close to a typing error or to another format, but have only one reading. */
#include "support/shell.h"

TEST(a_penn_tree_with_short_labels_is_recognized_without_an_extension) {
    expect_run(0, "(a b)\n", "echo '(TOP (S (N a) (V b)))' | roughcat convert -");
    expect_run(0, "(a b)\n", "echo '(S (N a) (V b))' | roughcat convert -");
    expect_run(0, "(a b)\n", "echo '( (S (N a) (V b)))' | roughcat convert -");
    expect_run(0, "(the dog)\n", "echo '(NP (D the) (N dog))' | roughcat convert -");
    expect_run(0, "(A (B c))\n", "echo '(A (B c))' | roughcat convert -");
    write_test_file("x.sample", "(S (N a) (V b))\n");
    expect_run(0, "(S (N a) (V b))\n", "roughcat convert x.sample");
}

TEST(punctuated_words_that_the_first_release_wrote_bare_keep_their_meaning) {
    write_test_file("old.sample", "(Yes, he walks)\n((“New York”)1 sleeps)2\n");
    write_test_file("new.sample", "(\"Yes,\" he walks)\n((\"“New\" York”)1 sleeps)2\n");
    expect_run(0, "yes\n", "roughcat equal old.sample new.sample");
    write_test_file("list.sample", "(a, b, c)\n");
    assert_contains(expect_run(2, "", "roughcat convert list.sample").err, "list.sample:1:3:");
}

TEST(the_upper_case_relations_of_german_treebanks_give_arguments) {
    write_test_file("x.conll", "1\tKatzen\t_\t_\t_\t_\t2\tSB\t_\t_\n"
                               "2\tjagen\t_\t_\t_\t_\t0\tROOT\t_\t_\n"
                               "3\tRatten\t_\t_\t_\t_\t2\tOA\t_\t_\n");
    expect_run(0, "(Katzen (jagen Ratten)1)2\n", "roughcat convert x.conll");
}

TEST(a_bracket_is_a_terminal_of_a_context_free_grammar) {
    write_test_file("x.cfg", "S -> '(' S ')' | 'a'\n");
    expect_run(0, "a\n\"(\" a \")\"\n",
               "cat x.cfg | roughcat generate - --max-words 3 --level string");
}

TEST(a_quoted_cell_of_white_space_is_no_sentence) {
    write_test_file("x.csv", "sentence,judgement\n\" \",1\n");
    assert_contains(expect_run(2, "", "roughcat convert x.csv").err, "x.csv:2:2:");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_SHELL_TEST(a_quoted_cell_of_white_space_is_no_sentence),
        LIST_SHELL_TEST(a_penn_tree_with_short_labels_is_recognized_without_an_extension),
        LIST_SHELL_TEST(punctuated_words_that_the_first_release_wrote_bare_keep_their_meaning),
        LIST_SHELL_TEST(the_upper_case_relations_of_german_treebanks_give_arguments),
        LIST_SHELL_TEST(a_bracket_is_a_terminal_of_a_context_free_grammar),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
