/* The commands `learn` and `classify`. */
#include "support/shell.h"

#define JOAN "\"$ROOT/docs/examples/joan.sample\""
#define KAZIMIERZ "\"$ROOT/docs/examples/kazimierz.sample\""
#define JOAN_RG "Joan : x\nworks : x\\S\nhardly : (x\\S)\\(x\\S)\n"
#define KAZIMIERZ_H "Kazimierz : x\nteaches : x\\S, (x\\S)/x\na : x/y\nlogician : y\n"

/* OUT(D) is too large to list: twenty words with two tokens each, and k = 2. */
static void write_huge_space_sample(void) {
    expect_run(0, "",
               "for i in $(seq 20); do echo \"(f$i a$i)1\"; echo \"(a$i f$i)2\"; "
               "echo \"(a$i g$i)2\"; done > endless.sample");
}

TEST(without_a_class_the_least_k_is_reported) {
    assert_mentions(expect_run(0, JOAN_RG, "roughcat learn " JOAN).err, "k = 1");
    assert_mentions(run_shell("roughcat learn " KAZIMIERZ).err, "k = 2");
    assert_string_equal(expect_run(0, JOAN_RG, "roughcat learn -k 1 " JOAN).err, "");
}

TEST(a_piped_sample_without_a_rigid_grammar_loses_no_line) {
    write_test_file("d.sample", "(a b)1\n(a (a b)1)1\n(a (a (a b)1)1)1\n*b\n");
    expect_run(0, "",
               "roughcat learn d.sample > file.cg; cat d.sample | roughcat learn - > pipe.cg; "
               "cat d.sample | roughcat learn /dev/stdin | cmp - pipe.cg && cmp file.cg pipe.cg");
    expect_run(0, "yes\nyes\nyes\nno\n", "roughcat member pipe.cg d.sample | cut -f 1");
}

TEST(a_rigid_conflict_shows_the_word_the_types_and_the_lines) {
    const char *const report =
        expect_run(1, "",
                   "(echo '(b c)1'; yes '(Joan works)2' | head -n 5000; echo '(works hard)1') "
                   "| roughcat learn -k 1 -")
            .err;
    assert_contains(report, "\n  <stdin>:2: (Joan works)2\n  <stdin>:5002: (works hard)1\n");
    assert_int_equal(count_occurrences(report, "<stdin>:"), 2);
    assert_mentions(report, "'works'", "x\\S", "S/y");
    expect_run(1,
               "{\"hypothesis\": null, \"conflict\": [{\"line\": 1, \"expression\": \"(a a)1\"}], "
               "\"words\": [{\"word\": \"a\", \"bound\": 1, \"types\": [\"S/x\", \"x\"]}]}\n",
               "echo '(a a)1' | roughcat learn -k 1 - --json");
}

TEST(negative_examples_and_the_order_bind_the_rigid_grammar_too) {
    write_test_file("d.sample", "*(a (a b)1)1\nb\n(a b)1\n");
    assert_contains(expect_run(1, "", "roughcat learn -k 1 d.sample").err,
                    "d.sample:1: *(a (a b)1)1");
    assert_contains(run_shell("roughcat learn d.sample").err, "k = 2");
    assert_mentions(expect_run(1, "", "roughcat learn -k 1 --max-order 1 " JOAN).err, "'works'",
                    "order", "1");
    expect_run(0, "b : S\n", "printf 'b\\n*c\\n' | roughcat learn -");
}

TEST(examples_that_contradict_each_other_have_no_k) {
    assert_contains(expect_run(1, "", "printf '(a b)1\\nc\\n*a b\\n' | roughcat learn -").err,
                    "<stdin>:1: (a b)1\n  <stdin>:3: *a b\n");
    assert_contains(run_shell("printf '(a b)1\\nc\\n*a b\\n' | roughcat learn - --json").out,
                    "\"words\": []");
}

TEST(bounds_come_from_options_and_files) {
    write_test_file("d.bounds", "\xEF\xBB\xBF# types\r\nteaches\t2 # both\r\n\r\n\"New York\" 3");
    expect_run(0, KAZIMIERZ_H, "roughcat learn -k 1 --bounds d.bounds " KAZIMIERZ);
    expect_run(0, KAZIMIERZ_H, "roughcat learn --bound teaches=2 " KAZIMIERZ);
    expect_run(1, "", "roughcat learn -k 1 --bound teaches=1 --bounds d.bounds " KAZIMIERZ);
    write_test_file("odd.sample", "(\"É=\\\" b\" \"é=\\\" b\")1\n");
    expect_run(0, "1\n",
               "roughcat learn odd.sample --count -k 1 --lowercase --bound 'E\xCC\x81=\" b=2'");
}

TEST(a_bad_bound_is_explained) {
    write_test_file("d.bounds", "a 1\nNew York 2\n");
    assert_contains(expect_run(2, "", "roughcat learn --bounds d.bounds " JOAN).err,
                    "d.bounds:2:5:");
    assert_mentions(expect_run(2, "", "roughcat learn --bound works " JOAN).err, "--bound",
                    "WORD=N", "works");
    assert_mentions(expect_run(2, "", "roughcat learn --bound a=99999999999 " JOAN).err, "--bound",
                    "99999999999");
    assert_mentions(expect_run(1, "", "roughcat learn -k 1 --bound teachs=2 " KAZIMIERZ).err,
                    "'teachs'", "'teaches'");
}

TEST(a_file_of_bounds_must_name_a_word_of_the_operands) {
    write_test_file("other.bounds", "Teaches 2\nMaria 2\n");
    write_test_file("g.cg", "a : S\n");
    static const char *const COMMANDS[] = {"learn " KAZIMIERZ, "learn --online " KAZIMIERZ,
                                           "lower " KAZIMIERZ, "telltale g.cg", "converge g.cg"};
    for (size_t index = 0; index < sizeof COMMANDS / sizeof *COMMANDS; index++) {
        assert_contains(expect_run(2, "", "roughcat %s --bounds other.bounds", COMMANDS[index]).err,
                        "other.bounds");
    }
    expect_run(0, "possible\tMaria\n",
               "echo Maria | roughcat classify " KAZIMIERZ " - --bounds other.bounds");
}

TEST(known_words_keep_their_types_and_their_atoms) {
    write_test_file("known.cg", "%start s\nKazimierz : np\nlogician : n\nMaria : np\n");
    expect_run(0,
               "%start s\nKazimierz : np\nMaria : np\na : np/n\nlogician : n\nteaches : np\\s, "
               "(np\\s)/np\n",
               "roughcat learn --known known.cg --bound teaches=2 " KAZIMIERZ " | LC_ALL=C sort");
    expect_run(0, "certain\t(Maria teaches)2\nimpossible\t(a logician)1\n",
               "printf '(Maria teaches)2\\n(a logician)1\\n' | "
               "roughcat classify --known known.cg --bound teaches=2 " KAZIMIERZ " -");
}

TEST(an_empty_sample_and_options_that_clash_are_refused) {
    assert_mentions(expect_run(2, "", "roughcat learn -").err, "<stdin>", "positive");
    assert_mentions(expect_run(2, "", "echo '*a' | roughcat learn -k 2 -").err, "<stdin>",
                    "positive");
    assert_contains(expect_run(2, "", "roughcat learn --general-form -k 1 " JOAN).err, "-k");
    assert_contains(expect_run(2, "", "echo 'a b' | roughcat learn --general-form -").err,
                    "line 1");
    assert_contains(expect_run(2, "", "roughcat learn --all -o a.svg " JOAN).err, "-o DIR/");
    assert_contains(expect_run(2, "", "roughcat learn --effort 5 -k 1 " JOAN).err, "-k");
    assert_mentions(expect_run(2, "", "roughcat learn --count --to svg " JOAN).err, "svg", "tsv");
    assert_mentions(expect_run(2, "", "roughcat classify -o a.png " JOAN " " JOAN).err, "png",
                    "tsv");
    assert_contains(expect_run(2, "", "roughcat learn - --bounds - < " JOAN).err, "standard input");
}

TEST(all_members_go_to_a_file_each) {
    expect_run(0, "8\n0001.cg\n",
               "roughcat learn --all -k 2 -o out/ " KAZIMIERZ
               "; ls out | wc -l | tr -d ' '; ls out | head -n 1");
    expect_run(0, "",
               "for g in out/*; do roughcat member $g " KAZIMIERZ " > /dev/null || exit 1; done");
}

TEST(a_count_that_exceeds_the_budget_is_unknown) {
    write_huge_space_sample();
    expect_run(3, "unknown\n", "roughcat learn --count -k 2 --max-memory 3M endless.sample");
    expect_run(0, "3\n", "roughcat learn --all --max 3 --json -k 2 endless.sample | grep -c text");
}

TEST(minimal_string_languages_are_given_where_they_can_be_proved) {
    expect_run(0, "1\n", "echo 'a b' | roughcat learn --all --minimal --count -");
    expect_run(0, "2\n", "echo 'a b' | roughcat learn --all --minimal --count --level f -");
}

TEST(classify_gives_the_same_lines_on_any_number_of_threads) {
    write_test_file("g.cg", "a : S/S, x/S\nb : S, x\\S\nc : x, S\\S\n");
    expect_run(
        0, "certain\nimpossible\npossible\n",
        "roughcat generate g.cg --max-words 3 > d.sample; roughcat generate g.cg --max-words 4 "
        "> q.sample; "
        "printf '(b b)1\\n(b a)1\\n(d b)1\\n' >> q.sample; "
        "for j in 1 3; do roughcat classify d.sample q.sample -k 2 --why -j $j > $j.txt; done; "
        "cmp 1.txt 3.txt && grep -v '^ ' 1.txt | cut -f 1 | sort -u");
}

TEST(classify_prints_unknown_for_what_the_budget_leaves_open) {
    write_huge_space_sample();
    write_test_file("q.sample", "(f1 a2)1\na1\n");
    expect_run(0, "", "for i in $(seq 300); do cat endless.sample; done > large.sample");
    expect_run(3, "unknown\t(f1 a2)1\nunknown\ta1\n",
               "roughcat classify large.sample q.sample -k 2 --max-memory 300K");
}

TEST(classify_without_a_hypothesis_gives_no_verdicts) {
    assert_mentions(expect_run(1, "", "roughcat classify -k 1 " KAZIMIERZ " " JOAN).err,
                    "'teaches'", "x\\S", "(x\\S)/y");
}

TEST(derivations_are_found_where_many_functors_give_one_type) {
    expect_run(0, "",
               "for i in $(seq 100); do echo \"f$i : S/S, S\\\\S\"; done > many.cg; "
               "echo 'a : S' >> many.cg");
    expect_run(0, "6\n", "roughcat parse --count many.cg 'f1 f50 a f7 f100'");
    expect_run(0, "1\n", "roughcat parse --count many.cg '(f9 (a f9)2)1'");
}

TEST(a_long_string_is_learned_in_little_memory) {
    expect_run(0, "1\n",
               "seq -f w%%g 120 | xargs > long.txt && roughcat learn long.txt --max-memory 30M | "
               "roughcat parse --count - -f long.txt | cut -f 1");
}

/* No check parses with the model of that search, so its parser is created only for the result. */
TEST(large_neighborhood_search_can_give_the_first_hypothesis) {
    write_test_file("s.txt", "a b b c c b b a b b c c b b a b b c c b b a b b c c b b a b\n");
    expect_run(0, "", "roughcat learn s.txt -k 2 -o g.cg && roughcat parse g.cg -f s.txt > parses");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_SHELL_TEST(without_a_class_the_least_k_is_reported),
        LIST_SHELL_TEST(a_piped_sample_without_a_rigid_grammar_loses_no_line),
        LIST_SHELL_TEST(a_rigid_conflict_shows_the_word_the_types_and_the_lines),
        LIST_SHELL_TEST(negative_examples_and_the_order_bind_the_rigid_grammar_too),
        LIST_SHELL_TEST(examples_that_contradict_each_other_have_no_k),
        LIST_SHELL_TEST(bounds_come_from_options_and_files),
        LIST_SHELL_TEST(a_bad_bound_is_explained),
        LIST_SHELL_TEST(a_file_of_bounds_must_name_a_word_of_the_operands),
        LIST_SHELL_TEST(known_words_keep_their_types_and_their_atoms),
        LIST_SHELL_TEST(an_empty_sample_and_options_that_clash_are_refused),
        LIST_SHELL_TEST(all_members_go_to_a_file_each),
        LIST_SHELL_TEST(a_count_that_exceeds_the_budget_is_unknown),
        LIST_SHELL_TEST(minimal_string_languages_are_given_where_they_can_be_proved),
        LIST_SHELL_TEST(classify_gives_the_same_lines_on_any_number_of_threads),
        LIST_SHELL_TEST(classify_prints_unknown_for_what_the_budget_leaves_open),
        LIST_SHELL_TEST(classify_without_a_hypothesis_gives_no_verdicts),
        LIST_SHELL_TEST(derivations_are_found_where_many_functors_give_one_type),
        LIST_SHELL_TEST(a_long_string_is_learned_in_little_memory),
        LIST_SHELL_TEST(large_neighborhood_search_can_give_the_first_hypothesis),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
