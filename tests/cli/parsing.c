/* The commands `member` and `parse`, .cfg files, and --level string. */
#include "support/shell.h"

#include <string.h>

#define ENGLISH "$ROOT/docs/examples/english.cg"

TEST(member_completes_missing_brackets_and_indices) {
    write_test_file("s.sample", "(John walks)2\n(John walks)1\n(John walks)\nJohn (sees the man)1\n"
                                "(John sees) Mary\n");
    expect_run(
        1,
        "yes\t(John walks)2\nno\t(John walks)1\nyes\t(John walks)\nyes\tJohn (sees the man)1\n"
        "no\t(John sees) Mary\n",
        "roughcat member " ENGLISH " s.sample");
    expect_run(0, "yes\nyes\nyes\nyes\nno\n",
               "roughcat member " ENGLISH " s.sample --level p | cut -f1");
    assert_int_equal(run_shell("roughcat member " ENGLISH " - --level string < s.sample").status,
                     0);
}

TEST(member_ignores_stars_and_the_summary_checks_them) {
    write_test_file("s.sample", "John walks\n*walks John\n");
    expect_run(1, "yes\tJohn walks\nno\t*walks John\n", "roughcat member " ENGLISH " s.sample");
    assert_int_equal(run_shell("roughcat member " ENGLISH " s.sample --summary").status, 0);
    write_test_file("s.sample", "*John walks\n");
    assert_mentions(expect_run(0, "yes\t*John walks\n", "roughcat member " ENGLISH " s.sample").err,
                    "1", "starred");
    assert_int_equal(run_shell("roughcat member " ENGLISH " s.sample --summary").status, 1);
}

TEST(the_summary_separates_unknown_words_from_missing_derivations) {
    write_test_file("s.txt", "John walks\nJohn flies\nwalks John\nMary sleeps\n");
    expect_run(
        1, "expressions\t4\nmembers\t2\t50.0%\nunknown words\t1\t25.0%\nno derivation\t1\t25.0%\n",
        "roughcat member " ENGLISH " s.txt --summary");
    assert_contains(run_shell("roughcat member " ENGLISH " s.txt --summary --json").out,
                    "\"unknown_words\": 1,");
}

TEST(terms_are_taken_symbol_for_symbol_and_strings_as_yields) {
    write_test_file("a.timbuk", "Ops Automaton A States Final States r Transitions\n"
                                "a -> p\ng(p) -> q\nf(p,q,p) -> r\ng(p) -> r\n");
    write_test_file("s.sample", "f(a,g(a),a)\nf(a,a,a)\na a a\na\n");
    expect_run(0, "yes\nno\nyes\nno\n", "roughcat member a.timbuk s.sample | cut -f1");
    expect_run(0, "yes\nyes\nyes\nyes\n",
               "roughcat member a.timbuk s.sample --level string | cut -f1");
}

TEST(a_structure_can_be_very_deep_and_a_string_has_a_limit) {
    write_test_file("g.cg", "a : S/S\nb : S\n");
    write_test_file("g.cfg", "S -> 'a' S | 'b'\n");
    run_shell(
        "(yes '(a' | head -n 100000; echo b; yes ')' | head -n 100000) | tr '\\n' ' ' > deep");
    expect_run(0, "yes\n", "roughcat member g.cg deep | cut -f1");
    expect_run(0, "1\n", "roughcat parse g.cfg --count -f deep | cut -f1");
    expect_run(0, "yes\n",
               "(yes a | head -n 1999; echo b) | tr '\\n' ' ' | roughcat member g.cg - | cut -f1");
    assert_mentions(
        expect_run(2, "", "yes a | head -n 20000 | tr '\\n' ' ' | roughcat member g.cg -").err,
        "line 1", "20000", "2000");
}

TEST(parse_shows_one_derivation_unless_asked_for_more) {
    const char *const parse = "roughcat parse " ENGLISH " John sees the man with a telescope";
    expect_run(0, "2\n", "%s --count", parse);
    expect_run(0, "1\n", "%s | grep -c John", parse);
    expect_run(0, "2\n", "%s --max 5 | grep -c John", parse);
    expect_run(0, "", "%s -o tree.dot", parse);
    assert_contains(read_test_file("tree.dot"), "telescope");
}

TEST(parse_reports_unknown_words_or_fragments) {
    const char *const unknown =
        expect_run(1, "", "roughcat parse " ENGLISH " 'Bob sees Bob run'").err;
    assert_contains(unknown, " Bob, run\n");
    assert_ptr_equal(strstr(unknown, "Bob"), strstr(unknown, "Bob, run"));
    assert_string_equal(
        strchr(expect_run(0, "0\n", "roughcat parse " ENGLISH " --count '(John sees) the old man'")
                   .err,
               '\n'),
        "\n  John : NP\n  sees : (NP\\S)/NP\n  the old man : NP\n");
    assert_contains(run_shell("roughcat parse " ENGLISH " 'the man' --json").out,
                    "\"pieces\": [{\"words\": [\"the\", \"man\"], \"labels\": [\"NP\"]}]");
}

TEST(parse_takes_many_expressions_from_a_file) {
    write_test_file("s.txt", "John walks\nJohn flies\n");
    expect_run(0, "1\tJohn walks\n0\tJohn flies\n",
               "roughcat parse " ENGLISH " --count --file s.txt");
    const shell_result result = run_shell("roughcat parse " ENGLISH " --file s.txt");
    assert_int_equal(result.status, 1);
    assert_mentions(result.err, "s.txt:2:", "flies");
    assert_mentions(expect_run(2, "", "roughcat parse " ENGLISH).err, "--file");
}

TEST(a_cycle_makes_the_count_infinite_only_where_it_can_be_used) {
    write_test_file("g.cfg", "S -> A | 'b' | E E\nA -> A E | 'a'\nE -> | F\nF ->\n");
    expect_run(0, "infinite\n", "roughcat parse g.cfg a --count");
    expect_run(0, "1\n", "roughcat parse g.cfg b --count");
    expect_run(0, "4\n", "roughcat parse g.cfg '' --count");
    expect_run(0, "3\n", "roughcat parse g.cfg a --max 3 | grep -cw a");
}

TEST(a_cfg_file_is_read_as_people_write_it) {
    write_test_file(
        "g.cfg",
        "\xEF\xBB\xBF# a comment\r\nNé->'#' \"it's\" \\\r\n  | # or nothing\r\n%start S\r\n"
        "S → Ne\xCC\x81 '|' [0.5]\r\n");
    assert_contains(
        expect_run(0, "S -> Né '|'\nNé -> '#' \"it's\" |\n", "roughcat convert g.cfg").err,
        "probabilities");
    write_test_file("g.cfg", "S -> John 'walks'\n");
    assert_mentions(run_shell("roughcat convert g.cfg").err, "g.cfg:", "John", "quotes");
}

TEST(a_bad_cfg_file_is_refused_at_its_location) {
    const char *const cases[][2] = {
        {"S -> 'a\n", "g.cfg:1:6:"},        {"S -> 'a'\nA B -> 'b'\n", "g.cfg:2:3:"},
        {"S -> NP[sg]\n", "g.cfg:1:8:"},    {"S -> ‘a’\n", "g.cfg:1:6:"},
        {"S -> 'caf\xE9'\n", "--encoding"}, {"# nothing\n", "g.cfg: "},
    };
    for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
        write_test_file("g.cfg", cases[index][0]);
        assert_contains(expect_run(2, "", "roughcat convert g.cfg").err, cases[index][1]);
    }
}

TEST(types_become_distinct_names_that_nltk_reads) {
    write_test_file("g.cg", "a : x\\S\nb : x\nc : x^S\nd : (x\\S)/x^S\n");
    expect_run(0, "yes\n", "roughcat convert g.cg -o g.cfg && roughcat equal g.cg g.cfg");
    assert_null(strpbrk(read_test_file("g.cfg"), "()\\"));
    write_test_file("g.cg", "\"'\\\"\" : S\n");
    assert_contains(expect_run(2, "", "roughcat convert g.cg --to cfg").err, "'\"");
}

TEST(conversion_to_a_categorial_grammar_reports_the_equivalence) {
    write_test_file("g.cfg", "S -> 'a' S | 'b'\n");
    assert_mentions(
        expect_run(0, "yes\n", "roughcat convert g.cfg --to cg | roughcat equal - g.cfg").err,
        "p-structures");
    write_test_file("g.cfg", "S -> S S | 'a' |\n");
    const char *const notes = expect_run(0, "", "roughcat convert g.cfg -o g.cg").err;
    assert_mentions(notes, "weakly", "empty string");
}

TEST(inclusion_of_strings_is_yes_no_or_unknown) {
    write_test_file("left.cfg", "S -> S 'a' | 'a'\n");
    write_test_file("right.cfg", "S -> 'a' S | 'a'\n");
    write_test_file("four.cfg", "S -> A A | A | A 'a' | 'a'\nA -> 'a' 'a'\n");
    write_test_file("star.cfg", "S -> 'a' S |\n");
    expect_run(0, "yes\n", "roughcat include four.cfg right.cfg --level string");
    expect_run(1, "no\na a a a a\n", "roughcat include right.cfg four.cfg --level string");
    expect_run(1, "no\n\n", "roughcat equal right.cfg star.cfg --level string");
    assert_contains(expect_run(3, "unknown\n",
                               "roughcat equal left.cfg right.cfg --level string --max-words 17")
                        .err,
                    "17");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_SHELL_TEST(member_completes_missing_brackets_and_indices),
        LIST_SHELL_TEST(member_ignores_stars_and_the_summary_checks_them),
        LIST_SHELL_TEST(the_summary_separates_unknown_words_from_missing_derivations),
        LIST_SHELL_TEST(terms_are_taken_symbol_for_symbol_and_strings_as_yields),
        LIST_SHELL_TEST(a_structure_can_be_very_deep_and_a_string_has_a_limit),
        LIST_SHELL_TEST(parse_shows_one_derivation_unless_asked_for_more),
        LIST_SHELL_TEST(parse_reports_unknown_words_or_fragments),
        LIST_SHELL_TEST(parse_takes_many_expressions_from_a_file),
        LIST_SHELL_TEST(a_cycle_makes_the_count_infinite_only_where_it_can_be_used),
        LIST_SHELL_TEST(a_cfg_file_is_read_as_people_write_it),
        LIST_SHELL_TEST(a_bad_cfg_file_is_refused_at_its_location),
        LIST_SHELL_TEST(types_become_distinct_names_that_nltk_reads),
        LIST_SHELL_TEST(conversion_to_a_categorial_grammar_reports_the_equivalence),
        LIST_SHELL_TEST(inclusion_of_strings_is_yes_no_or_unknown),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
