/* Inputs on which quadratic work would take minutes. Each must be done within a limit on the
 * counted work, which is the same on every machine, and within a limit on memory. */
#include "roughcat/roughcat.h"

#include "automata/automata.h"
#include "automata/checker/checker.h"
#include "base/budget.h"
#include "base/buffer.h"
#include "base/call.h"
#include "support/reading.h"

constexpr int SIZE = 50000;
constexpr int WORK_PER_ITEM = 5000;
/* A loop that does not count its work is caught by TIMEOUT_SECONDS, which allows for a sanitizer.
 */
constexpr int LARGE_SIZE = 4 * SIZE;
constexpr int TIMEOUT_SECONDS = 60;

/* In the pattern, # is each number below `count`, and @ the one after it. */
static const char *repeat_pattern(const char *pattern, uint32_t count) {
    buffer text = {.pool = pool_new(context)};
    for (uint32_t number = 0; number < count; number++) {
        for (const char *cursor = pattern; *cursor; cursor++) {
            if (*cursor == '#' || *cursor == '@') {
                put_number(&text, number + (*cursor == '@'));
            } else {
                put_char(&text, *cursor);
            }
        }
    }
    return buffer_get_string(&text);
}

static void run_limited(void (*job)(void)) {
    rc_context_set_budget(context, &(rc_budget){.seconds = TIMEOUT_SECONDS, .bytes = 400 << 20});
    SCOPE(context);
    budget_limit_ticks(context, (int64_t)SIZE * WORK_PER_ITEM);
    job();
}

#define LINEAR_TEST(name)                                                                          \
    static void name##_job(void);                                                                  \
    TEST(name) {                                                                                   \
        assert_ok(TRY(context, run_limited(name##_job)));                                          \
    }                                                                                              \
    static void name##_job(void)

/* Its only sentence has count + 2 words; with two arguments, about 2^count. */
static const rc_grammar *create_chain_grammar(const char *entry, uint32_t count) {
    buffer text = {.pool = pool_new(context)};
    put_format(&text, "b : x0\n%se : S/x%u\n", repeat_pattern(entry, count), count);
    return parse_grammar(buffer_get_string(&text));
}

LINEAR_TEST(a_long_witness_is_checked) {
    const rc_automaton *const chain = compile_grammar(create_chain_grammar("w# : x@/x#\n", SIZE));
    rc_certificate *const proof =
        automaton_prove(context, RC_CLAIM_EMPTY, chain, nullptr, RC_SHORT_WITNESS);
    assert_int_equal(rc_expression_count_words(proof->answer.witness), SIZE + 2);
    const char *const reason = certificate_find_flaw(context, proof, chain, nullptr);
    assert_null(reason);
}

LINEAR_TEST(a_word_with_a_type_for_each_argument_is_compared) {
    rc_language *const subset =
        load_language(TEXT_IN(CG, repeat_pattern("f : S/x#\nw# : x#\n", SIZE)));
    rc_language *const superset =
        load_language(TEXT_IN(CG, repeat_pattern("f : S/x#\nw# : x#\ng# : x#\\S\n", SIZE)));
    rc_decision decision;
    rc_question question = {.claim = RC_CLAIM_INCLUDE};
    assert_ok(rc_language_decide(context, subset, superset, &question, &decision));
    assert_int_equal(decision.answer.verdict, RC_YES);
    assert_ok(rc_language_decide(context, superset, subset, &question, &decision));
    assert_int_equal(decision.answer.verdict, RC_NO);
    assert_true(has_member(subset, "(f w777)1"));
    assert_false(has_member(subset, "(f w777)2"));
    assert_false(has_member(superset, "(f g777)1"));
}

LINEAR_TEST(the_atoms_of_a_word_with_many_types_of_one_shape_are_named) {
    rc_language *const both[] = {
        load_language(TEXT_IN(CG, repeat_pattern("f : S/x#\nw# : x#\ng# : x#\\S\n", SIZE / 5))),
        load_language(TEXT_IN(CG, "z : S\n"))};
    rc_language *join = nullptr;
    assert_ok(rc_language_calculate(context, &(rc_calculation){RC_JOIN, both, 2}, &join));
    assert_contains(format_language(join, RC_FORMAT_CG), "w777 : x777\n");
}

LINEAR_TEST(a_rule_with_very_many_children_is_reduced) {
    buffer text = {.pool = pool_new(context)};
    put_format(&text,
               "Ops\nFinal States r\nTransitions\na -> p\na -> q\nb -> q\ng(q) -> r\nf(%sq) -> r\n",
               repeat_pattern("q,", 2 * LARGE_SIZE));
    rc_automaton *reduced = automaton_reduce(context, parse_timbuk(buffer_get_string(&text)));
    assert_int_equal(reduced->rule_count, 4);
}

LINEAR_TEST(a_cycle_of_unit_rules_with_a_word_at_each_step_is_closed) {
    buffer text = {.pool = pool_new(context)};
    put_format(&text, "%sA%d -> A0\n", repeat_pattern("A# -> A@ | 'w#'\n", SIZE), SIZE);
    const rc_automaton *automaton = nullptr;
    assert_ok(rc_language_get_automaton(load_language(TEXT_IN(CFG, buffer_get_string(&text))),
                                        RC_LEVEL_P, &automaton));
    assert_int_equal(automaton->state_count, 1);
    assert_int_equal(automaton->rule_count, SIZE);
}

LINEAR_TEST(long_types_are_merged_by_optimal_unification) {
    buffer text = {.pool = pool_new(context)};
    for (int line = 0; line < 2; line++) {
        put_format(&text, "%sb%s\n", repeat_pattern("(", LARGE_SIZE),
                   repeat_pattern(line ? " a)1" : " w#)1", LARGE_SIZE));
    }
    put_string(&text, "b\n");
    rc_optimal result;
    assert_ok(rc_optimal_grammar(context, parse_sample(buffer_get_string(&text)), 0, &result));
    assert_int_equal(result.grammar->entry_count, LARGE_SIZE + 3);
}

/* Each token of `f` keeps its own type, since no merge has this much evidence. */
LINEAR_TEST(a_high_min_evidence_does_not_compare_all_types_of_a_word) {
    const rc_sample *const sample = parse_sample(repeat_pattern("(f w#)1\n", SIZE / 2));
    for (uint32_t min_evidence = 20; min_evidence <= 100; min_evidence += 40) {
        rc_optimal result;
        assert_ok(rc_optimal_grammar(context, sample, min_evidence, &result));
        assert_int_equal(result.grammar->entry_count, SIZE);
    }
}

/* The chains of T and T\S have a pair for each word, and no two of those are comparable. */
LINEAR_TEST(a_grammar_is_compared_with_a_disjoint_sample) {
    rc_language *const grammar =
        load_language(TEXT_IN(CG, repeat_pattern("w# : T\nv# : T\\S\n", SIZE)));
    rc_language *const sample = load_language(TEXT_IN(SAMPLE, repeat_pattern("(w# v#)1\n", SIZE)));
    const rc_witness_choice choices[] = {RC_SHORT_WITNESS, RC_SMALLEST_WITNESS};
    for (size_t index = 0; index < LENGTH(choices); index++) {
        const rc_question question = {.claim = RC_CLAIM_EQUAL, .choice = choices[index]};
        rc_decision decision;
        assert_ok(rc_language_decide(context, grammar, sample, &question, &decision));
        assert_int_equal(decision.answer.verdict, RC_NO);
        assert_int_equal(rc_expression_count_words(decision.answer.witness), 2);
    }
}

/* In the first lexicon a state has many words, and in the second many rules. */
static const char *const LARGE_LEXICONS[] = {"w# : T\nv# : T\\S\n",
                                             "w# : T\nv# : T\\x#\nw# : S/x#\n"};

static const rc_automaton *load_sample_automaton(const char *pattern, uint32_t count) {
    const rc_automaton *automaton = nullptr;
    assert_ok(rc_language_get_automaton(
        load_language(TEXT_IN(SAMPLE, repeat_pattern(pattern, count))), RC_LEVEL_F, &automaton));
    return automaton;
}

LINEAR_TEST(a_large_lexicon_is_intersected_with_a_sample) {
    const rc_automaton *const sample = load_sample_automaton("(w# v#)2\n(w# (w@ v#)2)1\n", SIZE);
    for (uint32_t index = 0; index < LENGTH(LARGE_LEXICONS); index++) {
        SCOPE(context);
        const rc_automaton *const grammar =
            compile_grammar(parse_grammar(repeat_pattern(LARGE_LEXICONS[index], SIZE)));
        const uint32_t rule_count = index ? 5 * (SIZE - 1) : 3 * SIZE;
        assert_int_equal(automaton_meet(context, grammar, sample)->rule_count, rule_count);
        assert_int_equal(automaton_meet(context, sample, grammar)->rule_count, rule_count);
    }
}

/* Subtracts a sample from each lexicon. A small result is compared with the definition. */
static void check_lexicon_differences(uint32_t count, bool is_compared) {
    const rc_automaton *const sample =
        load_sample_automaton("(w# v#)2\n(w# v@)2\n(w# (w@ v#)2)1\n", count);
    for (size_t index = 0; index < LENGTH(LARGE_LEXICONS); index++) {
        SCOPE(context);
        const rc_automaton *const grammar =
            compile_grammar(parse_grammar(repeat_pattern(LARGE_LEXICONS[index], count + 2)));
        const rc_automaton *const difference = automaton_diff(context, grammar, sample);
        assert_in_range(difference->rule_count, count, 100 * count);
        if (is_compared) {
            assert_int_equal(automaton_meet(context, difference, sample)->rule_count, 0);
            const rc_automaton *const sum =
                automaton_join(context, difference, automaton_meet(context, grammar, sample));
            assert_int_equal(
                automaton_decide_equality(context, sum, grammar, RC_SHORT_WITNESS).verdict, RC_YES);
        }
    }
}

LINEAR_TEST(a_sample_is_subtracted_from_a_large_lexicon) {
    check_lexicon_differences(150, true);
    check_lexicon_differences(SIZE / 5, false);
}

/* The state T is paired with the sets {x#, y#}, {x#, y#, z} and {x#}, of which the last subsume the
 * others. If `f` lacks one type, the last {x#} refutes the inclusion. */
LINEAR_TEST(subsumption_is_exact_in_a_long_antichain) {
    const char *const common = repeat_pattern("u#, v#, w# : T\n", SIZE / 5);
    const char *const types =
        repeat_pattern("u#, v#, w# : x#\nu#, v# : y#\nv# : z\ng : S/y#, S/z\n", SIZE / 5);
    for (uint32_t missing = 0; missing < 2; missing++) {
        buffer first = {.pool = pool_new(context)};
        buffer second = {.pool = first.pool};
        put_format(&first, "%sf : S/T\n", common);
        put_format(&second, "%s%s", types, repeat_pattern("f : S/x#\n", SIZE / 5 - missing));
        const rc_question question = {.claim = RC_CLAIM_INCLUDE, .choice = RC_SMALLEST_WITNESS};
        rc_decision decision;
        assert_ok(rc_language_decide(context, load_language(TEXT_IN(CG, buffer_get_string(&first))),
                                     load_language(TEXT_IN(CG, buffer_get_string(&second))),
                                     &question, &decision));
        assert_int_equal(decision.answer.verdict, missing ? RC_NO : RC_YES);
    }
}

LINEAR_TEST(a_long_negative_example_is_matched_with_a_positive_one) {
    buffer text = {.pool = pool_new(context)};
    put_format(&text, "%sb%s\n", repeat_pattern("(w# ", SIZE), repeat_pattern(")1", SIZE));
    put_format(&text, "*%sb%s\n", repeat_pattern("(w# ", SIZE), repeat_pattern(")", SIZE));
    const rc_sample *const sample = parse_sample(buffer_get_string(&text));
    rc_optimal result;
    assert_ok(rc_optimal_grammar(context, sample, 0, &result));
    assert_ptr_equal(result.negative, &sample->examples[1]);
}

LINEAR_TEST(the_online_learner_tests_only_the_negative_examples_that_a_change_concerns) {
    const rc_sample *const sample =
        parse_sample(repeat_pattern("*(w# v@)1\n*(w# unseen)1\n(w# v#)1\n", SIZE));
    rc_online *learner = nullptr;
    rc_online_update update = {};
    assert_ok(rc_online_new(context, &(rc_class){.k = 1}, 0, &learner));
    for (size_t index = 0; index < sample->count; index++) {
        assert_ok(rc_online_add(learner, &sample->examples[index], &update));
        assert_null(update.conflict);
    }
    assert_int_equal(update.entries, 2 * SIZE);
}

LINEAR_TEST(a_target_with_only_huge_sentences_is_refused_before_they_are_written) {
    rc_language *language = nullptr;
    rc_target *target = nullptr;
    assert_ok(
        rc_language_of_grammar(context, create_chain_grammar("w# : (x@/x#)/x#\n", 80), &language));
    assert_int_equal(rc_target_new(context, language, RC_LEVEL_F, &(rc_class){}, &target),
                     RC_TOO_LARGE);
    assert_mentions(rc_context_error(context)->message, "b", "10000000");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(a_long_witness_is_checked),
        LIST_TEST(a_word_with_a_type_for_each_argument_is_compared),
        LIST_TEST(the_atoms_of_a_word_with_many_types_of_one_shape_are_named),
        LIST_TEST(a_rule_with_very_many_children_is_reduced),
        LIST_TEST(a_cycle_of_unit_rules_with_a_word_at_each_step_is_closed),
        LIST_TEST(long_types_are_merged_by_optimal_unification),
        LIST_TEST(a_high_min_evidence_does_not_compare_all_types_of_a_word),
        LIST_TEST(a_grammar_is_compared_with_a_disjoint_sample),
        LIST_TEST(a_large_lexicon_is_intersected_with_a_sample),
        LIST_TEST(a_sample_is_subtracted_from_a_large_lexicon),
        LIST_TEST(subsumption_is_exact_in_a_long_antichain),
        LIST_TEST(a_long_negative_example_is_matched_with_a_positive_one),
        LIST_TEST(the_online_learner_tests_only_the_negative_examples_that_a_change_concerns),
        LIST_TEST(a_target_with_only_huge_sentences_is_refused_before_they_are_written),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
