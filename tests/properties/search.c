/* The token encoding and the slot encoding, against OUT(D) by plain backtracking. */
#include "support/problems.h"

#include "base/call.h"
#include "learn/categorial/search/search.h"
#include "learn/version_space/slots/slot_search.h"
#include "reference/naive_out.h"

constexpr int MAX_EXAMPLES = 32;

typedef void problem_test(const problem *instance, const naive_out *out);

static void require_claim(bool holds, const char *claim, const problem *instance) {
    if (!holds) {
        fail_msg("not true: %s\n%s", claim, instance->description);
    }
}

static void run_in_scope(problem_test *test, const problem *instance, const naive_out *out) {
    SCOPE(context);
    test(instance, out);
}

static void for_random_problems(problem_test *test, uint64_t seed, uint32_t count) {
    for (uint32_t round = 0; round < get_round_count(count); round++) {
        const problem *const instance = random_problem(&seed, (rc_level)(round % 3));
        const naive_out *const out = naive_compute_out(instance->sample, &instance->grammars);
        run_in_scope(test, instance, out);
        rc_free(out);
        rc_free(instance);
    }
}

static bool is_solvable(categorial_search *encoder, literal condition) {
    const solver_answer answer = search_solve(encoder, &condition, 1, UNLIMITED_CONFLICTS);
    if (condition != TRUE_LITERAL) {
        search_drop(encoder, condition);
    }
    return answer == ANSWER_YES;
}

static void compare_answers(const problem *instance, const naive_out *out) {
    categorial_search *const encoder =
        search_new(context, instance->sample, &instance->grammars, (search_options){});
    require_claim(is_solvable(encoder, TRUE_LITERAL) == (out->members.count > 0), "same answer",
                  instance);
    if (!out->members.count) {
        return;
    }
    require_claim(naive_out_has(out, search_build_grammar(encoder)), "the model is in OUT",
                  instance);
    require_claim(naive_out_has(out, search_build_reduced_grammar(encoder)),
                  "the tidy model is in OUT", instance);
    search_start_from(encoder, LAST(out->members));
    for (size_t index = 0; index < instance->queries->count; index++) {
        const rc_expression *const query = &instance->queries->examples[index];
        const rc_region region = naive_classify_query(out, query);
        require_claim(is_solvable(encoder, search_require(encoder, query)) ==
                          (region != RC_IMPOSSIBLE),
                      "UA", instance);
        require_claim(is_solvable(encoder, search_forbid(encoder, query)) == (region != RC_CERTAIN),
                      "LA", instance);
    }
}

TEST(one_search_answers_many_queries) {
    for_random_problems(compare_answers, 1, 300);
}

static bool fits_without(const problem *instance, const rc_conflict *conflict, size_t left_out) {
    rc_expression examples[MAX_EXAMPLES];
    rc_sample rest = {examples, 0};
    for (size_t index = 0; index < conflict->example_count; index++) {
        if (index != left_out) {
            examples[rest.count++] = instance->sample->examples[conflict->examples[index]];
        }
    }
    return naive_has_hypothesis(&rest, &instance->grammars);
}

static void check_learned(const problem *instance, const naive_out *out) {
    rc_learned *learned = nullptr;
    assert_ok(rc_learn(context, instance->sample, &instance->grammars, nullptr, &learned));
    if (out->members.count) {
        require_claim(learned->grammar && naive_out_has(out, learned->grammar), "in OUT", instance);
        return;
    }
    const rc_conflict *const conflict = learned->conflict;
    require_claim(conflict && !fits_without(instance, conflict, SIZE_MAX), "the examples conflict",
                  instance);
    for (size_t index = 0; index < conflict->example_count; index++) {
        require_claim(fits_without(instance, conflict, index), "each example is needed", instance);
    }
}

TEST(a_result_is_in_out_or_is_a_minimal_conflict) {
    for_random_problems(check_learned, 2, 300);
}

static void check_slot_core(const categorial_space *space, const problem *instance,
                            rc_expression extra) {
    id_array core = {};
    extract_slot_core(space, &(rc_sample){&extra, 1}, get_scratch(context), &core);
    rc_expression examples[MAX_EXAMPLES] = {extra};
    for (uint32_t index = 0; index < core.count; index++) {
        examples[index + 1] = instance->sample->examples[core.items[index]];
    }
    require_claim(
        !naive_has_hypothesis(&(rc_sample){examples, core.count + 1}, &instance->grammars),
        "the core forces the verdict", instance);
}

static void compare_slot_answers(const problem *instance, const naive_out *out) {
    const categorial_space space = {.space.sample = instance->sample,
                                    .grammars = instance->grammars,
                                    .hint = out->members.count ? LAST(out->members) : nullptr};
    slot_encoding *const encoding = slot_encoding_new(context, &space, false);
    rc_grammar *hypothesis = nullptr;
    const solver_answer answer = solve_with_slots(context, &space, encoding, &(rc_sample){},
                                                  UNLIMITED_CONFLICTS, &hypothesis);
    require_claim(answer == (space.hint ? ANSWER_YES : ANSWER_NO), "same answer", instance);
    require_claim(!hypothesis || naive_out_has(out, hypothesis), "the model is in OUT", instance);
    for (size_t index = 0; space.hint && index < 2 * instance->queries->count; index++) {
        rc_expression extra = instance->queries->examples[index / 2];
        extra.negative = index % 2;
        const bool fits =
            naive_classify_query(out, &extra) != (extra.negative ? RC_CERTAIN : RC_IMPOSSIBLE);
        require_claim(solve_with_slots(context, &space, encoding, &(rc_sample){&extra, 1},
                                       UNLIMITED_CONFLICTS,
                                       &hypothesis) == (fits ? ANSWER_YES : ANSWER_NO),
                      "same region", instance);
        if (fits) {
            require_claim(
                naive_is_hypothesis(hypothesis, instance->sample, &instance->grammars) &&
                    naive_is_hypothesis(hypothesis, &(rc_sample){&extra, 1}, &instance->grammars),
                "the model fits", instance);
        } else if (index < 2) {
            check_slot_core(&space, instance, extra);
        }
    }
}

TEST(the_slot_encoding_answers_many_queries) {
    for_random_problems(compare_slot_answers, 3, 300);
}

/* Past MAX_EXACT_STRING_WORDS a positive string has a type for each span, and a negative one a
 * check. */
TEST(both_encodings_agree_on_long_strings) {
    const rc_sample *const sample =
        parse_sample("(a (b c)1)2\n(a (d (b c)1)1)2\na d d d d d b c\n*a b c c c c c c\n");
    const rc_sample *const queries = parse_sample(
        "a d d b c\na d d d d d d d b c\nd d d d d a b c\na a d d d d b c\na b c c c c c c\n");
    uint32_t counts[2] = {};
    for (uint32_t types = 1; types <= 2; types++) {
        const rc_bound bound = {intern_symbol("a", 0), types};
        const categorial_space space = {.space.sample = sample,
                                        .grammars = {.k = 1, .bounds = &bound, .bound_count = 1}};
        slot_encoding *const encoding = slot_encoding_new(context, &space, false);
        categorial_search *const search =
            search_new(context, sample, &space.grammars, (search_options){});
        for (size_t index = 0; index < 2 * queries->count; index++) {
            rc_expression extra = queries->examples[index / 2];
            extra.negative = index % 2;
            const bool fits = is_solvable(
                search, (extra.negative ? search_forbid : search_require)(search, &extra));
            rc_grammar *hypothesis = nullptr;
            assert_int_equal(solve_with_slots(context, &space, encoding, &(rc_sample){&extra, 1},
                                              UNLIMITED_CONFLICTS, &hypothesis),
                             fits ? ANSWER_YES : ANSWER_NO);
            counts[fits]++;
        }
    }
    assert_true(counts[false] > 0 && counts[true] > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(one_search_answers_many_queries),
        LIST_TEST(the_slot_encoding_answers_many_queries),
        LIST_TEST(both_encodings_agree_on_long_strings),
        LIST_TEST(a_result_is_in_out_or_is_a_minimal_conflict),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
