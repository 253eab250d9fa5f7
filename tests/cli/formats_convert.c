/* convert, and the treebank options of every command. */
#include "support/shell.h"

#define EXAMPLES "$ROOT/docs/examples/"

TEST(expressions_keep_their_stars_at_every_level) {
    write_test_file("d.sample", "(a (b c)1)2\n*(a b)1\n");
    expect_run(0, "(a (b c)1)2\n*(a b)1\n", "roughcat convert - < d.sample");
    expect_run(0, "(a (b c))\n*(a b)\n", "roughcat convert d.sample --level p");
    expect_run(0, "a b c\n*a b\n", "roughcat convert d.sample --level string -o d.out; cat d.out");
    expect_run(
        0, "{\"line\": 1, \"expression\": \"a b c\"}\n{\"line\": 2, \"expression\": \"*a b\"}\n",
        "roughcat convert d.sample --level string --json");
}

TEST(no_expressions_make_an_empty_file) {
    expect_run(0, "",
               "echo old > b.sample; : > a.txt; roughcat convert a.txt -o b.sample; cat b.sample");
}

TEST(what_a_format_cannot_hold_is_refused_or_named) {
    write_test_file("d.sample", "(a b)1\n*(b a)1\n");
    assert_mentions(expect_run(2, "", "roughcat convert d.sample -o d.txt").err, "line 2",
                    "negative", "--to sample");
    assert_mentions(expect_run(0, "a : S/x\nb : x\n", "roughcat convert d.sample --to cg").err,
                    "negative", "1");
    assert_mentions(expect_run(0, "a b\n", "head -1 d.sample | roughcat convert - --to txt").err,
                    "txt", "brackets");
    assert_mentions(
        expect_run(0, "a\n", "echo a:e | roughcat convert - --from typed --to sample").err,
        "sample", "types");
    assert_mentions(expect_run(2, "", "roughcat convert d.sample --to conllu").err, "conllu",
                    "timbuk");
    assert_mentions(expect_run(2, "", "echo a : S | roughcat convert - --to sample").err,
                    "generate");
}

TEST(a_language_goes_through_every_format) {
    expect_run(0, "yes\n",
               "roughcat convert " EXAMPLES "english.cg --to lex | roughcat convert - --to vtf | "
               "roughcat convert - --determinize | roughcat convert - --to cg | "
               "roughcat equal - " EXAMPLES "english.cg");
}

TEST(a_grammar_is_trimmed_or_projected) {
    write_test_file("g.cg", "a : T, U\nb : T\\S\n");
    expect_run(0, "a : T\nb : T\\S\n", "roughcat convert g.cg --trim");
    expect_run(0, "1\n", "roughcat convert g.cg --level p | grep -c '^pa('");
    expect_run(0, "1\n", "roughcat convert g.cg --determinize | grep -c '^a ->'");
    expect_run(0, "a b\n", "roughcat convert g.cg --level string | roughcat generate -");
}

TEST(the_leaves_of_derivations_are_written_as_a_lexicon) {
    assert_contains(run_shell("roughcat convert " EXAMPLES "cats.auto --to cg").out,
                    "chase : (NP\\S[dcl])/NP, (NP\\S)/NP\n");
}

TEST(every_command_reports_skipped_sentences) {
    const char *const commands[] = {"convert", "learn --method optimal", "empty", "member g.cg",
                                    "learn --general-form"};
    write_test_file("g.cg", "a : S\n");
    for (size_t index = 0; index < sizeof commands / sizeof *commands; index++) {
        assert_mentions(
            run_shell("roughcat %s - < " EXAMPLES "flights.conllu", commands[index]).err,
            "<stdin>:", "1 of 4", "crossing", "line 27");
    }
}

TEST(the_words_and_the_core_relations_are_options) {
    expect_run(0, "((PRON VERB)1 PUNCT)2\n",
               "roughcat convert " EXAMPLES "flights-dev.conllu --words upos --core obj | tail -1");
}

TEST(the_optimal_learner_shows_a_contradiction) {
    write_test_file("d.sample", "(a b)1\n*a b\n");
    assert_contains(expect_run(1, "", "roughcat learn d.sample --method optimal").err,
                    "d.sample:1: (a b)1\n  d.sample:2: *a b\n");
    assert_contains(expect_run(2, "", "roughcat learn d.sample --min-evidence 5").err, "--method");
    assert_contains(expect_run(2, "", "roughcat learn d.sample --method optimal -k 2").err, "-k");
}

TEST(another_notation_is_refused_at_its_location) {
    assert_contains(expect_run(2, "", "echo '(a b)²' | roughcat convert -").err, "<stdin>:1:6:");
    assert_contains(expect_run(2, "", "echo '(a b)^1' | roughcat convert -").err, "<stdin>:1:6:");
    expect_run(0, "(a b) ²\n", "echo '(a b) ²' | roughcat convert -");
    assert_contains(expect_run(2, "", "echo 'a : [S/S]/S' | roughcat convert -").err,
                    "<stdin>:1:5:");
    assert_contains(expect_run(2, "", "echo 'runs : <e,t>' | roughcat convert - --from typed").err,
                    "<stdin>:1:6:");
    write_test_file("square.sample", "[a b]\n[a c]\n");
    assert_contains(expect_run(2, "", "roughcat convert square.sample").err, "square.sample:1:1:");
}

TEST(a_lexicon_with_a_lowercase_s_gets_the_start_directive_suggested) {
    write_test_file("g.cg", "John : np\nruns : np\\s\n");
    assert_mentions(expect_run(2, "", "roughcat empty g.cg").err, "%start", "s");
    assert_string_equal(
        expect_run(1, "no\n(John runs)2\n", "(echo '%%start s'; cat g.cg) | roughcat empty -").err,
        "");
    assert_string_equal(expect_run(1, "no\na\n", "echo 'a : S, s' | roughcat empty -").err, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_SHELL_TEST(expressions_keep_their_stars_at_every_level),
        LIST_SHELL_TEST(no_expressions_make_an_empty_file),
        LIST_SHELL_TEST(what_a_format_cannot_hold_is_refused_or_named),
        LIST_SHELL_TEST(a_language_goes_through_every_format),
        LIST_SHELL_TEST(a_grammar_is_trimmed_or_projected),
        LIST_SHELL_TEST(the_leaves_of_derivations_are_written_as_a_lexicon),
        LIST_SHELL_TEST(every_command_reports_skipped_sentences),
        LIST_SHELL_TEST(the_words_and_the_core_relations_are_options),
        LIST_SHELL_TEST(the_optimal_learner_shows_a_contradiction),
        LIST_SHELL_TEST(another_notation_is_refused_at_its_location),
        LIST_SHELL_TEST(a_lexicon_with_a_lowercase_s_gets_the_start_directive_suggested),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
