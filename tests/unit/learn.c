/* rc_learn on samples that are too large for the reference. */
#include "automata/enumeration/enumeration.h"
#include "grammar/grammar.h"
#include "support/random.h"

#include "automata/automata.h"
#include "base/array.h"
#include "roughcat/learn.h"

static const char ENGLISH[] = "ann, bob, eve : NP\n"
                              "fish, sheep : NP, N\n"
                              "dog, cat, hat : N\n"
                              "the, a : NP/N\n"
                              "old, big : N/N\n"
                              "sleeps, runs : NP\\S\n"
                              "sees, likes : (NP\\S)/NP\n"
                              "eats : NP\\S, (NP\\S)/NP\n"
                              "near : (N\\N)/NP\n"
                              "often, there : (NP\\S)\\(NP\\S)\n";

constexpr int MAX_EXAMPLES = 600;
constexpr int MAX_WORDS = 7;

/* As many draws for each limit on the length, so that short sentences are common. */
static rc_sample draw_sample(const rc_grammar *grammar, rc_level level, size_t count,
                             uint64_t seed) {
    static rc_expression examples[MAX_EXAMPLES];
    rc_sample sample = {examples, 0};
    for (uint32_t words = 2; words <= MAX_WORDS; words++) {
        rc_enumeration *enumeration =
            enumeration_new(context, compile_grammar(grammar), RC_LEVEL_F, words);
        for (size_t index = 0; index < count / (MAX_WORDS - 1); index++) {
            const rc_expression *member = nullptr;
            assert_ok(rc_enumeration_sample(enumeration, &seed, &member));
            if (member) {
                rc_expression *projected = nullptr;
                assert_ok(rc_expression_project(context, member, level, &projected));
                examples[sample.count++] = *projected;
            }
        }
    }
    return sample;
}

static const rc_learned *learn_grammar(const rc_sample *sample, rc_class grammars) {
    rc_learned *learned = nullptr;
    assert_ok(rc_learn(context, sample, &grammars, &(rc_learn_options){.effort = 2}, &learned));
    return learned;
}

static bool have_same_language(const rc_grammar *first, const rc_grammar *second) {
    const rc_answer same = automaton_decide_equality(context, compile_grammar(first),
                                                     compile_grammar(second), RC_SHORT_WITNESS);
    return same.verdict == RC_YES;
}

/* With k = 2 there are hypotheses in which NP, N and S are all one. */
TEST(the_planted_grammar_is_recovered_without_accidental_merges) {
    const rc_grammar *const planted = parse_grammar(ENGLISH);
    for (uint32_t seed = 0; seed < 4; seed++) {
        const rc_sample sample = draw_sample(planted, RC_LEVEL_F, MAX_EXAMPLES, seed);
        const rc_grammar *const grammar =
            learn_grammar(&sample, (rc_class){.k = 2 + seed % 2})->grammar;
        assert_int_equal(grammar->entry_count, planted->entry_count);
        assert_true(have_same_language(grammar, planted));
    }
}

TEST(a_word_keeps_no_second_type_without_a_reason) {
    const rc_learned *const learned =
        learn_grammar(parse_sample("(Kazimierz teaches)2\n(Kazimierz (teaches (a logician)1)1)2\n"
                                   "((a logician)1 (teaches Kazimierz)1)2\n"),
                      (rc_class){});
    assert_int_equal(learned->min_k, 2);
    assert_int_equal(learned->k, 2);
    assert_string_equal(format_grammar(learned->grammar),
                        "Kazimierz : x\nteaches : x\\S, (x\\S)/x\na : x/y\nlogician : y\n");
}

TEST(a_sample_of_a_grammar_has_a_hypothesis_in_its_class) {
    uint64_t seed = 1;
    for (uint32_t round = 0; round < get_round_count(12); round++) {
        const rc_grammar *const planted = random_grammar(&seed, 12, 3);
        const rc_level level = (rc_level)(round % 3);
        const rc_sample sample = draw_sample(planted, level, level ? 60 : 300, seed);
        const uint32_t k = grammar_get_valence(planted);
        assert_non_null(learn_grammar(&sample, (rc_class){.k = k})->grammar);
        const rc_learned *const unbounded = learn_grammar(&sample, (rc_class){});
        assert_true(unbounded->min_k <= unbounded->k && unbounded->min_k <= k);
        assert_true(grammar_get_valence(unbounded->grammar) <= unbounded->k);
    }
}

TEST(a_conflict_in_a_large_sample_is_narrowed_to_its_cause) {
    rc_sample sample = draw_sample(parse_grammar(ENGLISH), RC_LEVEL_F, MAX_EXAMPLES / 2, 1);
    rc_expression *const examples = (rc_expression *)sample.examples;
    const size_t first = sample.count;
    examples[sample.count++] = *parse_expression("(odd ann)1");
    examples[sample.count++] = *parse_expression("(ann odd)2");
    examples[sample.count++] = *parse_expression("odd");
    const rc_conflict *const conflict = learn_grammar(&sample, (rc_class){.k = 2})->conflict;
    assert_int_equal(conflict->example_count, 3);
    assert_int_equal(conflict->examples[0], first);
    assert_int_equal(conflict->word_count, 1);
    assert_int_equal(conflict->words[0].word, intern_symbol("odd", 0));
}

TEST(a_contradiction_names_no_word) {
    const rc_learned *const learned =
        learn_grammar(parse_sample("(a b)1\n(c d)2\n*a b\n"), (rc_class){});
    assert_null(learned->grammar);
    assert_int_equal(learned->conflict->example_count, 2);
    assert_int_equal(learned->conflict->examples[1], 2);
    assert_int_equal(learned->conflict->word_count, 0);
}

TEST(terms_are_refused) {
    const rc_node nodes[] = {{intern_symbol("a", 0), 0}, {intern_symbol("f", 1), 1}};
    const rc_expression tree = {.nodes = nodes, .length = LENGTH(nodes), .line = 7};
    rc_learned *learned = nullptr;
    assert_int_equal(rc_learn(context, &(rc_sample){&tree, 1}, &(rc_class){}, nullptr, &learned),
                     RC_BAD_ARGUMENT);
    assert_mentions(rc_context_error(context)->message, "line 7");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(the_planted_grammar_is_recovered_without_accidental_merges),
        LIST_TEST(a_word_keeps_no_second_type_without_a_reason),
        LIST_TEST(a_sample_of_a_grammar_has_a_hypothesis_in_its_class),
        LIST_TEST(a_conflict_in_a_large_sample_is_narrowed_to_its_cause),
        LIST_TEST(a_contradiction_names_no_word),
        LIST_TEST(terms_are_refused),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
