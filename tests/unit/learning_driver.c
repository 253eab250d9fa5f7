/* The shared parts of the learners: core minimisation, the search for the least bound, the check of
 * typed hypotheses, and the growth of the work of the greedy rule learner. */
#include "roughcat/roughcat.h"

#include "base/budget.h"
#include "base/buffer.h"
#include "base/call.h"
#include "learn/core/bound_search.h"
#include "learn/core/space.h"
#include "learn/core/unsat_core.h"
#include "support/reading.h"

constexpr int EXAMPLE_COUNT = 40;
constexpr int STRUCTURE_COUNT = 10000;
constexpr int WORK_PER_STRUCTURE = 20000;

/* A subset is refuted exactly if it has every example whose bit is set in *data. */
static solver_answer solve_by_mask(void *data, id_array *examples) {
    uint64_t missing = *(const uint64_t *)data;
    for (uint32_t index = 0; index < examples->count; index++) {
        missing &= ~(UINT64_C(1) << examples->items[index]);
    }
    return missing ? ANSWER_YES : ANSWER_NO;
}

TEST(the_only_minimal_core_is_returned_in_order_for_each_chunk_size) {
    for (uint32_t chunk_size = 1; chunk_size <= EXAMPLE_COUNT; chunk_size++) {
        uint64_t mask = UINT64_C(1) << 39 | 1 << 17 | 1 << 16 | 1;
        uint32_t items[EXAMPLE_COUNT];
        for (uint32_t index = 0; index < EXAMPLE_COUNT; index++) {
            items[index] = index * 7 % EXAMPLE_COUNT;
        }
        id_array examples = {items, EXAMPLE_COUNT, EXAMPLE_COUNT};
        minimize_core(context, (core_minimizer){solve_by_mask, &mask, chunk_size, 1}, &examples);
        const uint32_t expected[] = {0, 16, 17, 39};
        assert_int_equal(examples.count, LENGTH(expected));
        assert_memory_equal(items, expected, sizeof expected);
    }
}

/* Bounds below range[0] are refuted, those from range[1] on have a hypothesis. */
static solver_answer solve_by_range(bound_search *search, uint32_t bound, uint64_t) {
    const uint32_t *const range = search->learner;
    if (bound >= range[1]) {
        search->upper_bound = bound;
        return ANSWER_YES;
    }
    return bound < range[0] ? ANSWER_NO : ANSWER_UNKNOWN;
}

static uint32_t double_probe(const bound_search *, uint32_t probe) {
    return 2 * probe;
}

TEST(the_interval_is_narrowed_to_the_undecided_bounds_from_either_end) {
    uint32_t ranges[][2] = {{1, 1}, {6, 6}, {6, 7}, {3, 11}, {21, 21}, {12, 27}};
    for (uint32_t index = 0; index < 2 * LENGTH(ranges); index++) {
        bound_search bounds = {solve_by_range,           double_probe,
                               ranges[index / 2],        .first_probe = 1,
                               .probe_end = 10,          .max_bound = 30,
                               .narrowing_conflicts = 1, .narrows_from_below = index % 2,
                               .lower_bound = 1,         .upper_bound = RC_UNBOUNDED};
        assert_ok(find_least_bound(context, &bounds));
        assert_int_equal(bounds.lower_bound, ranges[index / 2][0]);
        assert_int_equal(bounds.upper_bound, ranges[index / 2][1]);
    }
}

TEST(a_typed_space_accepts_only_hypotheses_with_semantic_types) {
    rc_sample *sample = nullptr;
    assert_ok(rc_sample_read(context, &TEXT_IN(TYPED, "John:e runs:<e,t>\n"), &sample));
    const rc_class grammars = {.k = 1};
    rc_space *space = nullptr;
    rc_learned *learned = nullptr;
    rc_language *hypothesis = nullptr;
    assert_ok(rc_space_new(context, sample, &grammars, nullptr, &space));
    assert_ok(rc_learn(context, sample, &grammars, nullptr, &learned));
    assert_ok(rc_language_of_grammar(context, learned->grammar, &hypothesis));
    space_check(context, space, hypothesis);
    rc_language *const untyped[] = {load_language(TEXT_IN(CG, "John : T\nruns : T\\S\n")),
                                    load_language(TEXT_IN(CFG, "S -> 'John' 'runs'\n"))};
    for (size_t index = 0; index < LENGTH(untyped); index++) {
        assert_int_equal(TRY(context, space_check(context, space, untyped[index])),
                         RC_BAD_ARGUMENT);
    }
}

static void learn_within_work_limit(const rc_sample *sample, rc_learned **learned) {
    SCOPE(context);
    budget_limit_ticks(context, (int64_t)STRUCTURE_COUNT * WORK_PER_STRUCTURE);
    check_status(context, rc_learn(context, sample, &(rc_class){.rule_class = &(rc_rule_class){}},
                                   nullptr, learned));
    keep_result(context, *learned);
}

/* No word occurs twice, so the evidence proposes few unifications in each step. */
TEST(the_work_of_learning_a_context_free_grammar_is_linear_in_the_sample) {
    buffer text = {.pool = pool_new(context)};
    for (uint32_t index = 0; index < STRUCTURE_COUNT; index++) {
        put_format(&text, "(a%u (b%u c%u))\n", index, index, index);
    }
    rc_learned *learned = nullptr;
    learn_within_work_limit(parse_sample(buffer_get_string(&text)), &learned);
    assert_int_equal(learned->stopped, RC_OK);
    assert_int_equal(learned->k, 3 * STRUCTURE_COUNT + 1);
    assert_int_equal(learned->min_k, learned->k);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(the_only_minimal_core_is_returned_in_order_for_each_chunk_size),
        LIST_TEST(the_interval_is_narrowed_to_the_undecided_bounds_from_either_end),
        LIST_TEST(a_typed_space_accepts_only_hypotheses_with_semantic_types),
        LIST_TEST(the_work_of_learning_a_context_free_grammar_is_linear_in_the_sample),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
