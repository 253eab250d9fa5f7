/* The online learner, telltales and texts, against OUT(D) by plain backtracking. */

#include "reference/naive_out.h"
#include "support/learning.h"
#include "support/problems.h"

static bool is_minimal(const rc_grammar *grammar, const rc_sample *sample,
                       const rc_class *grammars) {
    const rc_level level = rc_sample_get_level(sample);
    const naive_out *const out = naive_compute_out(sample, grammars);
    bool minimal = true;
    for (uint32_t index = 0; level != RC_LEVEL_STRING && index < out->members.count; index++) {
        minimal &= !is_grammar_included(out->members.items[index], grammar, level) ||
                   is_grammar_included(grammar, out->members.items[index], level);
    }
    rc_free(out);
    return minimal;
}

static void check_online_learner(const problem *instance, rc_class grammars) {
    rc_online *learner = nullptr;
    assert_ok(rc_online_new(context, &grammars, 0, &learner));
    const rc_grammar *grammar = nullptr;
    for (rc_sample prefix = {instance->sample->examples, 1};
         prefix.count <= instance->sample->count; prefix.count++) {
        const bool was_hypothesis = grammar && naive_is_hypothesis(grammar, &prefix, &grammars);
        rc_online_update update;
        assert_ok(rc_online_add(learner, &prefix.examples[prefix.count - 1], &update));
        grammars.k = update.k;
        if (update.conflict) {
            assert_false(naive_has_hypothesis(&prefix, &grammars));
            break;
        }
        const bool had_grammar = grammar;
        assert_ok(rc_online_get_grammar(learner, &grammar));
        if (!naive_is_hypothesis(grammar, &prefix, &grammars) ||
            (had_grammar && update.changed == was_hypothesis) ||
            (update.changed && !is_minimal(grammar, &prefix, &grammars))) {
            fail_msg("after %zu examples of\n%s", prefix.count, instance->description);
        }
    }
    rc_free(learner);
}

TEST(the_online_learner_changes_its_mind_only_when_it_must_and_to_a_minimal_language) {
    uint64_t seed = 1;
    for (uint32_t round = 0; round < get_round_count(150); round++) {
        const problem *const instance = random_problem(&seed, round % 3);
        check_online_learner(instance, instance->grammars);
        check_online_learner(instance, (rc_class){.k = round % 2});
        rc_free(instance);
    }
}

/* The class gives each word as many types as the grammar does. */
static const rc_target *create_tight_target(const rc_grammar *grammar, rc_level level) {
    rc_bound *const bounds = ALLOCATE(get_pool(grammar), rc_bound, grammar->entry_count);
    for (uint32_t index = 0; index < grammar->entry_count; index++) {
        const bool same = index && bounds[index - 1].word == grammar->entries[index].word;
        bounds[index] =
            (rc_bound){grammar->entries[index].word, same ? bounds[index - 1].types + 1 : 1};
    }
    rc_language *language = nullptr;
    rc_target *target = nullptr;
    assert_ok(rc_language_of_grammar(context, grammar, &language));
    const rc_class grammars = {.k = 1, .bounds = bounds, .bound_count = grammar->entry_count};
    assert_ok(rc_target_new(context, language, level, &grammars, &target));
    return target;
}

static bool is_telltale(const rc_sample *sample, const rc_target *target, rc_level level) {
    const naive_out *const out = naive_compute_out(sample, &target->grammars);
    bool is_least = naive_is_hypothesis(target->grammar, sample, &target->grammars);
    for (uint32_t index = 0; is_least && index < out->members.count; index++) {
        is_least = is_grammar_included(target->grammar, out->members.items[index], level);
    }
    rc_free(out);
    return is_least;
}

static const char *const GRAMMARS[] = {
    "a : S/S\nb : S\n",
    "a : S/x, x/S\nb : S\n",
    "a : x\nb : x\\S, (x\\S)/x\n",
    "a : x\nb : x\\S\nc : (x\\S)\\(x\\S)\n",
    "a : S/x\nb : x, x/x\nc : y\n",
};

TEST(a_telltale_makes_the_language_the_least_and_is_irredundant) {
    uint64_t seed = 2;
    for (uint32_t round = 0; round < get_round_count(40); round++) {
        const rc_grammar *const grammar = round < 2 * LENGTH(GRAMMARS)
                                              ? parse_grammar(GRAMMARS[round / 2])
                                              : random_grammar(&seed, 3, 1);
        const rc_target *const target = create_tight_target(grammar, round % 2);
        rc_sample *telltale = nullptr;
        assert_ok(rc_find_telltale(context, target, round, &telltale));
        assert_true(is_telltale(telltale, target, target->level));
        if (telltale->count) {
            const rc_sample subset = {telltale->examples + 1, telltale->count - 1};
            assert_false(is_telltale(&subset, target, target->level));
        }
    }
}

TEST(a_text_reaches_the_target_at_the_first_prefix_that_is_a_telltale) {
    for (uint32_t round = 0; round < get_round_count(2 * LENGTH(GRAMMARS)); round++) {
        const rc_target *const target =
            create_tight_target(parse_grammar(GRAMMARS[round / 2 % LENGTH(GRAMMARS)]), RC_LEVEL_F);
        const rc_convergence_options options = {.kind = round % 2, .seed = round, .examples = 200};
        rc_convergence *convergence = nullptr;
        assert_ok(rc_measure_convergence(context, target, &options, &convergence));
        assert_int_equal(convergence->end, RC_CONVERGED);
        rc_expression *const text =
            ALLOCATE(get_pool(convergence), rc_expression, convergence->step_count);
        for (uint32_t index = 0; index < convergence->step_count; index++) {
            const rc_convergence_step step = convergence->steps[index];
            text[index] = step.example;
            assert_in_range(step.certain, index ? convergence->steps[index - 1].certain : 0,
                            step.generated);
        }
        assert_int_equal(convergence->steps[convergence->step_count - 1].certain,
                         convergence->probes);
        assert_true(is_telltale(&(rc_sample){text, convergence->step_count}, target, round % 2));
        assert_false(
            is_telltale(&(rc_sample){text, convergence->step_count - 1}, target, round % 2));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(the_online_learner_changes_its_mind_only_when_it_must_and_to_a_minimal_language),
        LIST_TEST(a_telltale_makes_the_language_the_least_and_is_irredundant),
        LIST_TEST(a_text_reaches_the_target_at_the_first_prefix_that_is_a_telltale),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
