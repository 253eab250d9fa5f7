/* Every command preserves the level and the alphabet of its operands. */
#include "support/shell.h"

#include "base/array.h"

static void write_inputs(void) {
    write_test_file("g.cg", "a, c : x\nb, d : x\\S\n");
    write_test_file("mixed.sample", "(a b)1\n(c d)\n");
}

TEST(each_line_of_a_sample_counts_at_its_own_level) {
    write_inputs();
    expect_run(1, "no\n(a b)1\n", "roughcat include mixed.sample g.cg --proof proof");
    expect_run(0, "yes\n", "roughcat check proof mixed.sample g.cg");
    expect_run(0, "yes\n", "roughcat include mixed.sample g.cg --level p");
    expect_run(0, "mixed.sample\tg.cg\tno\n",
               "roughcat compare mixed.sample g.cg --to tsv | sed -n 2p");
    expect_run(0, "(a b)1\n", "roughcat diff mixed.sample g.cg");
    expect_run(0, "(c d)2\n", "roughcat meet mixed.sample g.cg | roughcat generate -");
    expect_run(1, "no\t(a b)2\nyes\t(c d)2\n",
               "printf '(a b)2\\n(c d)2\\n' | roughcat member mixed.sample -");
}

TEST(a_result_states_its_level_in_every_format) {
    static const char *const COMMANDS[][2] = {
        {"lower s.sample -k 1", "p"},
        {"lower s.sample -k 1 --shard 1/2", "p"},
        {"lower s.sample -k 1 --inner result.$f -o /dev/null #", "p"},
        {"meet g.cg g.cg --level p", "p"},
        {"join g.cg g.cg --level p", "p"},
        {"diff g.cg s.sample", "p"},
        {"minimize g.cg --level p", "p"},
        {"convert g.cg --level p", "p"},
        {"convert p.cg", "p"},
        {"convert p.cg --trim", "p"},
        {"convert p.cg --determinize", "p"},
        {"join g.cg g.cg --level string", "string"},
        {"convert g.cg --level string", "string"},
        {"convert g.cg --level string --reduce", "string"},
    };
    write_inputs();
    write_test_file("s.sample", "(a b)\n((a b) c)\n");
    write_test_file("p.cg", "%level p\na : x\nb : x\\S\n");
    for (size_t index = 0; index < LENGTH(COMMANDS); index++) {
        expect_run(0, "",
                   "for f in cg lex cfg timbuk vtf; do roughcat %s -o result.$f\n"
                   "roughcat info result.$f | grep -qx 'level.%s' || echo $f; rm result.$f; done",
                   COMMANDS[index][0], COMMANDS[index][1]);
    }
}

TEST(every_operation_keeps_the_alphabet) {
    static const char *const COMMANDS[] = {
        "minimize",         "minimize --reduce",    "meet", "join", "convert --trim",
        "convert --reduce", "convert --determinize"};
    write_test_file("a.timbuk",
                    "Ops a:0 b:0 f:2\nAutomaton A\nStates q\nFinal States q\nTransitions\na "
                    "-> q\nf(q,q) -> q\n");
    write_test_file("g.cg", "a : S\nb : x\n");
    for (size_t index = 0; index < LENGTH(COMMANDS); index++) {
        expect_run(
            1, "no\nb\nno\nb\n",
            "for f in a.timbuk g.cg; do roughcat %s $f | roughcat complement - | roughcat empty "
            "-; done",
            COMMANDS[index]);
    }
}

TEST(a_listing_of_hypotheses_is_no_language) {
    write_test_file("s.sample", "(a b)\n*(a a)\n*(b b)\n*(b a)\n");
    expect_run(2, "", "roughcat learn s.sample -k 1 --all | roughcat empty -");
    expect_run(2, "", "roughcat learn s.sample -k 1 --all --to lex | roughcat empty - --from lex");
    expect_run(2, "", "roughcat learn s.sample -k 1 --all --to cfg | roughcat empty -");
    expect_run(2, "", "roughcat learn s.sample -k 1 --all --json | roughcat empty -");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_SHELL_TEST(each_line_of_a_sample_counts_at_its_own_level),
        LIST_SHELL_TEST(a_result_states_its_level_in_every_format),
        LIST_SHELL_TEST(every_operation_keeps_the_alphabet),
        LIST_SHELL_TEST(a_listing_of_hypotheses_is_no_language),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
