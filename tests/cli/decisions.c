/* include, equal, empty, check and compare. */
#include "support/shell.h"

static void write_grammars(void) {
    write_test_file("small.cg", "Joan : np\nworks : np\\S\n");
    write_test_file("large.cg", "Joan : x\nworks : x\\S\nhardly : (x\\S)\\(x\\S)\n");
    write_test_file("raised.cg", "Joan : S/v\nworks : v\n");
}

TEST(a_no_comes_with_a_witness_that_member_confirms) {
    write_grammars();
    expect_run(0, "yes\n", "roughcat include small.cg large.cg");
    expect_run(1, "no\n(Joan (works hardly)2)2\n", "roughcat include large.cg small.cg");
    const char *const note =
        expect_run(1, "no\n(Joan (works hardly)2)2\n", "roughcat equal small.cg large.cg").err;
    assert_mentions(note, "large.cg");
    assert_null(strstr(note, "small.cg"));
    expect_run(1, "no\n(Joan works)2\n", "roughcat empty large.cg");
    expect_run(0, "yes\t(Joan (works hardly)2)2\n",
               "roughcat include large.cg small.cg | tail -n 1 | roughcat member large.cg -");
}

TEST(a_tree_that_is_no_structure_is_a_term) {
    write_test_file("a", "Ops\nFinal States r\nTransitions\na -> p\ng(p) -> q\nf(p,q,p) -> r\n");
    expect_run(1, "no\nf(a,g(a),a)\n", "roughcat empty a");
    expect_run(0, "yes\tf(a,g(a),a)\n", "roughcat empty a | tail -n 1 | roughcat member a -");
}

TEST(the_level_decides_what_is_compared) {
    write_grammars();
    expect_run(1, "no\n(Joan works)2\n", "roughcat equal small.cg raised.cg");
    expect_run(0, "yes\n", "roughcat equal small.cg raised.cg --level p");
    expect_run(1, "no\nJoan works hardly\n", "roughcat include large.cg raised.cg --level string");
    write_test_file("p.sample", "(Joan works)\n");
    expect_run(0, "yes\n", "roughcat equal p.sample raised.cg");
    assert_mentions(expect_run(2, "", "roughcat equal p.sample raised.cg --level f").err,
                    "p.sample", "--level p");
}

TEST(strings_can_be_unknown) {
    write_test_file("left.cg", "a : S, S\\S\n");
    write_test_file("right.cg", "a : S, S/S\n");
    assert_mentions(
        expect_run(3, "unknown\n", "roughcat equal left.cg right.cg --level string --max-words 9")
            .err,
        "9", "--max-words");
}

TEST(json_names_the_file_that_has_the_witness) {
    write_grammars();
    expect_run(1,
               "{\"verdict\": \"no\", \"witness\": \"(Joan (works hardly)2)2\", \"witness_in\": "
               "\"large.cg\"}\n",
               "roughcat equal small.cg large.cg --json");
}

TEST(a_witness_too_large_to_write_still_gives_the_verdict) {
    expect_run(
        0, "",
        "{ printf 'Ops\\nFinal States q99\\nTransitions\\na -> q0\\n'; for i in $(seq 99); do "
        "echo \"f(q$((i - 1)),q$((i - 1))) -> q$i\"; done; } > full.timbuk");
    assert_mentions(expect_run(1, "no\n", "roughcat empty full.timbuk").err, "10000000");
}

TEST(an_exhausted_budget_gives_unknown) {
    write_grammars();
    expect_run(3, "unknown\n", "roughcat include small.cg large.cg --max-memory 1K");
}

TEST(certificates_of_every_claim_and_level_are_accepted) {
    static const char *const QUESTIONS[][2] = {
        {"include", "small.cg large.cg"},
        {"include", "large.cg small.cg"},
        {"equal", "small.cg large.cg"},
        {"equal --level p", "small.cg raised.cg"},
        {"equal --level string", "small.cg raised.cg"},
        {"equal --level string", "small.cg large.cg"},
        {"equal --level string", "small.cg nothing.cfg"},
        {"empty", "small.cg"},
        {"empty", "none.cg"},
    };
    write_grammars();
    write_test_file("none.cg", "a : S/x\n");
    write_test_file("nothing.cfg", "S -> 'Joan' 'works' |\n");
    for (size_t index = 0; index < sizeof QUESTIONS / sizeof *QUESTIONS; index++) {
        assert_in_range(
            run_shell("roughcat %s %s --proof p", QUESTIONS[index][0], QUESTIONS[index][1]).status,
            0, 1);
        assert_mentions(
            expect_run(0, "yes\n", "roughcat check p %s && rm p", QUESTIONS[index][1]).err,
            strrchr(QUESTIONS[index][1], ' ') ? strrchr(QUESTIONS[index][1], ' ') + 1
                                              : QUESTIONS[index][1]);
    }
}

TEST(a_certificate_for_other_files_is_rejected) {
    write_grammars();
    expect_run(0, "yes\n", "roughcat include small.cg large.cg --proof p");
    expect_run(1, "no\n", "roughcat check p large.cg small.cg");
    expect_run(1, "no\n", "roughcat check p small.cg raised.cg");
    expect_run(1, "no\n", "roughcat check p small.cg");
    write_test_file("a.cfg", "S -> 'a'\n");
    write_test_file("a-or-nothing.cfg", "S -> 'a' |\n");
    expect_run(0, "yes\n", "roughcat include a.cfg a.cfg --level string --proof p");
    expect_run(1, "no\n", "roughcat check p a-or-nothing.cfg a.cfg");
}

TEST(a_certificate_without_any_one_line_is_rejected) {
    write_grammars();
    expect_run(0, "yes\n", "roughcat equal large.cg large.cg --proof p");
    expect_run(0, "no\n",
               "for i in $(seq $(wc -l < p)); do sed ${i}d p | roughcat check - large.cg large.cg; "
               "done | uniq");
    assert_contains(
        expect_run(1, "no\n", "sed s/set/sat/ p | roughcat check - large.cg large.cg").err,
        "<stdin>:6:1:");
}

/* Stored certificates name states by number, so the numbering of each format must not change. */
TEST(stored_certificates_of_version_1_stay_valid) {
    expect_run(0, "yes\n",
               "cd \"$ROOT/tests/stored\" && for a in *.proof; do a=${a%%.proof}; "
               "roughcat check $a.proof $a $a; done | uniq");
}

TEST(compare_gives_a_table_an_order_and_a_picture) {
    write_grammars();
    expect_run(0,
               "small.cg\tsmall.cg\tyes\nsmall.cg\tlarge.cg\tyes\n"
               "large.cg\tsmall.cg\tno\nlarge.cg\tlarge.cg\tyes\n",
               "roughcat compare small.cg large.cg --to tsv");
    expect_run(
        0, "small.cg = raised.cg\n  ⊆ large.cg, which also has (Joan (works hardly))\nlarge.cg\n",
        "roughcat compare small.cg large.cg raised.cg --level p");
    expect_run(0, "", "roughcat compare *.cg -o order.svg");
    assert_contains(read_test_file("order.svg"), "(Joan (works hardly)2)2");
    assert_contains(run_shell("roughcat compare small.cg large.cg --json").out,
                    "\"included\": [[\"yes\", \"yes\"], [\"no\", \"yes\"]]");
    write_test_file("one.cfg", "S -> 'a'\n");
    write_test_file("optional.cfg", "S -> 'a' |\n");
    assert_mentions(run_shell("roughcat compare one.cfg optional.cfg --level string").out,
                    "⊆ optional.cfg", "empty string");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_SHELL_TEST(a_no_comes_with_a_witness_that_member_confirms),
        LIST_SHELL_TEST(a_tree_that_is_no_structure_is_a_term),
        LIST_SHELL_TEST(the_level_decides_what_is_compared),
        LIST_SHELL_TEST(strings_can_be_unknown),
        LIST_SHELL_TEST(json_names_the_file_that_has_the_witness),
        LIST_SHELL_TEST(a_witness_too_large_to_write_still_gives_the_verdict),
        LIST_SHELL_TEST(an_exhausted_budget_gives_unknown),
        LIST_SHELL_TEST(certificates_of_every_claim_and_level_are_accepted),
        LIST_SHELL_TEST(a_certificate_for_other_files_is_rejected),
        LIST_SHELL_TEST(a_certificate_without_any_one_line_is_rejected),
        LIST_SHELL_TEST(stored_certificates_of_version_1_stay_valid),
        LIST_SHELL_TEST(compare_gives_a_table_an_order_and_a_picture),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
