/* The public functions that combine several learning steps, against the steps themselves. */
#include "automata/automata.h"
#include "automata/enumeration/enumeration.h"
#include "automata/enumeration/extent.h"
#include "base/buffer.h"
#include "base/expression.h"
#include "grammar/finite.h"
#include "learn/core/space.h"
#include "support/learning.h"
#include "support/problems.h"

#include <stdlib.h>

static rc_automaton *subtract_examples(const rc_automaton *lower, const rc_sample *sample,
                                       rc_level level) {
    ARRAY(rc_expression) trees = {};
    for (size_t index = 0; index < sample->count; index++) {
        const rc_expression *const example = &sample->examples[index];
        if (!example->negative && rc_expression_get_level(example) <= level) {
            PUSH(get_pool(lower), trees, *expression_project(context, example, level));
        }
    }
    return automaton_diff(context, lower,
                          build_sample_automaton(context, &(rc_sample){trees.items, trees.count}));
}

static uint64_t count_by_listing(const rc_automaton *automaton, rc_level level) {
    rc_enumeration *const members = enumeration_new(context, automaton, level, 100);
    uint64_t count = 0;
    while (enumeration_next(members)) {
        count++;
    }
    return count;
}

TEST(the_summary_describes_the_difference_of_la_and_the_sample) {
    uint64_t seed = 13;
    uint32_t infinite_count = 0;
    uint32_t nonzero_count = 0;
    for (uint32_t round = 0; round < get_round_count(400); round++) {
        const rc_lower_options options = {.level = round % 2, .max_words = round % 3 ? 0 : 4};
        const problem *const task = random_problem(&seed, options.level);
        rc_lower *lower = nullptr;
        assert_ok(rc_compute_lower_approximation(context, task->sample, &task->grammars, options,
                                                 &lower));
        if (!lower->automaton) {
            assert_non_null(lower->learned->conflict);
            assert_int_equal(rc_lower_get_bounds(lower, &(rc_proved_bounds){}), RC_NO_HYPOTHESIS);
            continue;
        }
        const rc_lower_summary summary = rc_lower_summarize(lower);
        const rc_automaton *const added =
            subtract_examples(lower->automaton, task->sample, options.level);
        const rc_expression *const shortest = automaton_decide_emptiness(context, added).witness;
        assert_int_equal(summary.infinite,
                         !automaton_compute_extent(context, added, options.level).finite);
        assert_int_equal(summary.shortest ? summary.shortest->length : 0,
                         shortest ? shortest->length : 0);
        assert_true(!shortest || acceptor_accepts(acceptor_new(context, added), summary.shortest));
        if (!summary.infinite) {
            assert_int_equal(strtoull(summary.count, nullptr, 10),
                             count_by_listing(added, options.level));
        }
        infinite_count += summary.infinite;
        nonzero_count += !summary.infinite && shortest;
    }
    assert_true(infinite_count > 0 && nonzero_count > 0);
}

TEST(learning_from_an_input_agrees_with_learning_from_its_sample) {
    uint64_t seed = 14;
    for (uint32_t round = 0; round < get_round_count(300); round++) {
        const problem *const task = random_problem(&seed, round % 3);
        buffer text = {.pool = get_pool(task)};
        for (size_t index = 0; index < task->sample->count; index++) {
            put_format(&text, "%s\n", format_expression(&task->sample->examples[index]));
        }
        const rc_input input = {.text = buffer_get_string(&text)};
        const rc_learn_options options = {.effort = RC_UNBOUNDED};
        rc_class grammars = task->grammars;
        grammars.k = round % 2;
        rc_learned *expected = nullptr;
        rc_learned *actual = nullptr;
        assert_ok(rc_learn(context, task->sample, &grammars, &options, &expected));
        assert_ok(rc_learn_from_input(context, &input, &grammars, &options, &actual));
        assert_int_equal(!actual->hypothesis, !expected->hypothesis);
        if (actual->hypothesis) {
            assert_int_equal(actual->k, expected->k);
            space_check(context, expected->space, actual->hypothesis);
        } else {
            assert_ok(rc_learn(context, &actual->conflict->lines, &grammars, nullptr, &expected));
            assert_non_null(expected->conflict);
        }
    }
}

TEST(la_has_bounds_when_the_budget_ends_before_the_first_hypothesis) {
    const rc_sample *const sample = parse_sample("(a b)1\n(a (a b)1)1\n");
    rc_lower *lower = nullptr;
    rc_context_set_budget(context, &(rc_budget){.bytes = context->shared->bytes_in_use + 2048});
    assert_ok(rc_compute_lower_approximation(context, sample, &(rc_class){.k = 2},
                                             (rc_lower_options){}, &lower));
    rc_context_set_budget(context, &(rc_budget){});
    assert_int_equal(lower->stopped, RC_OUT_OF_MEMORY);
    assert_null(lower->learned);
    rc_proved_bounds bounds = {};
    assert_ok(rc_lower_get_bounds(lower, &bounds));
    assert_int_equal(count_by_listing(bounds.inner, RC_LEVEL_F), 2);
    assert_true(acceptor_accepts(acceptor_new(context, bounds.outer), parse_expression("(b a)2")));
}

TEST(the_online_learner_keeps_its_hypothesis_when_the_budget_ends) {
    const rc_expression *const example = parse_expression("(b a)1");
    rc_status status = RC_OUT_OF_MEMORY;
    for (size_t free_bytes = 1; status != RC_OK; free_bytes += free_bytes / 4 + 64) {
        rc_online *learner = nullptr;
        rc_online_update update = {};
        const rc_grammar *grammar = nullptr;
        assert_ok(rc_online_new(context, &(rc_class){}, 0, &learner));
        assert_ok(rc_online_add(learner, parse_expression("(a b)1"), &update));
        rc_context_set_budget(context,
                              &(rc_budget){.bytes = context->shared->bytes_in_use + free_bytes});
        status = rc_online_add(learner, example, &update);
        rc_context_set_budget(context, &(rc_budget){});
        assert_ok(rc_online_get_grammar(learner, &grammar));
        if (status == RC_OK) {
            assert_int_equal(update.k, 2);
            assert_true(free_bytes > 1);
        } else {
            assert_variant(grammar, "a : S/x\nb : x\n");
        }
        rc_free(learner);
    }
}

TEST(the_learners_of_categorial_grammars_refuse_a_rule_class) {
    const rc_class grammars = {.rule_class = &(rc_rule_class){.rules = 3}};
    rc_online *learner = nullptr;
    rc_learned *learned = nullptr;
    assert_int_equal(rc_online_new(context, &grammars, 0, &learner), RC_UNSUPPORTED);
    assert_int_equal(rc_learn(context, parse_sample("(a b)"), &grammars,
                              &(rc_learn_options){.method = RC_GOLD}, &learned),
                     RC_UNSUPPORTED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(the_summary_describes_the_difference_of_la_and_the_sample),
        LIST_TEST(learning_from_an_input_agrees_with_learning_from_its_sample),
        LIST_TEST(la_has_bounds_when_the_budget_ends_before_the_first_hypothesis),
        LIST_TEST(the_online_learner_keeps_its_hypothesis_when_the_budget_ends),
        LIST_TEST(the_learners_of_categorial_grammars_refuse_a_rule_class),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
