/* Seeded small problems: learning, listing and classifying agree with plain backtracking. */
#include "reference/naive_out.h"

#include "base/call.h"
#include "learn/version_space/descent.h"
#include "support/learning.h"
#include "support/problems.h"

#define require(instance, condition)                                                               \
    ((condition) ? (void)0 : fail_msg("%s fails for\n%s", #condition, (instance)->description))

typedef void problem_check(const problem *instance, const naive_out *out);

static void check_problems(uint64_t seed, uint32_t count, problem_check *check_problem) {
    uint32_t solvable = 0;
    for (uint32_t round = 0; round < get_round_count(count); round++) {
        const problem *const instance = random_problem(&seed, round % 3);
        const naive_out *const out = naive_compute_out(instance->sample, &instance->grammars);
        solvable += out->members.count > 0;
        check_problem(instance, out);
        rc_free(out);
        rc_free(instance);
    }
    assert_in_range(solvable, get_round_count(count) / 4,
                    get_round_count(count) - get_round_count(count) / 10);
}

static rc_learned *learn(const problem *instance, uint32_t k) {
    rc_class grammars = instance->grammars;
    grammars.k = k;
    rc_learned *learned = nullptr;
    assert_ok(rc_learn(context, instance->sample, &grammars, nullptr, &learned));
    return learned;
}

static void check_learned(const problem *instance, const naive_out *out) {
    const rc_learned *const learned = learn(instance, instance->grammars.k);
    require(instance, !learned->grammar == !out->members.count);
    if (learned->grammar) {
        require(instance, naive_out_has(out, learned->grammar));
    } else {
        const size_t count = learned->conflict->example_count;
        rc_expression *const lines = ALLOCATE(get_pool(instance), rc_expression, count);
        for (size_t index = 0; index < count; index++) {
            lines[index] = instance->sample->examples[learned->conflict->examples[index]];
        }
        require(instance, !naive_has_hypothesis(&(rc_sample){lines, count}, &instance->grammars));
    }
    rc_free(learned);
}

TEST(learn_gives_a_member_of_out_or_lines_that_conflict) {
    check_problems(1, 1500, check_learned);
}

static void check_least_k(const problem *instance, const naive_out *out) {
    const rc_learned *const learned = learn(instance, 0);
    require(instance, learned->grammar || !out->members.count);
    if (learned->grammar) {
        rc_class grammars = instance->grammars;
        grammars.k = learned->k;
        require(instance, learned->min_k == learned->k);
        require(instance, naive_is_hypothesis(learned->grammar, instance->sample, &grammars));
        grammars.k--;
        require(instance, !grammars.k || !naive_has_hypothesis(instance->sample, &grammars));
    }
    rc_free(learned);
}

TEST(no_smaller_k_has_a_hypothesis) {
    check_problems(2, 400, check_least_k);
}

static void check_listing(const problem *instance, const naive_out *out) {
    const rc_space *const space = create_space(instance->sample, instance->grammars);
    const grammar_list members = collect_members(space);
    require(instance, members.count == out->members.count);
    for (uint32_t index = 0; index < members.count; index++) {
        require(instance, naive_out_has(out, members.items[index]));
    }
    rc_free(space);
}

TEST(the_listing_is_out) {
    check_problems(3, 900, check_listing);
}

/* If the first two lines give f both of its types, only the last line shows that this was wrong.
 * The lines between make enough grammars for the listing to call the feasibility checker. */
TEST(pruning_an_infeasible_branch_loses_no_member) {
    const problem instance = {
        .sample = parse_sample("(f a)1\n(f a)1\n(g b)1\n(g b)1\n(h c)1\n(h c)1\n"
                               "(i d)1\n(i d)1\n(j e)1\n(j e)1\n(k m)1\n(k m)1\n(z f)2\n"),
        .grammars.k = 2,
        .description = "the sample with an infeasible branch",
    };
    check_listing(&instance, naive_compute_out(instance.sample, &instance.grammars));
}

static void check_minimal_at(const problem *instance, const naive_out *out, rc_level level) {
    const rc_space *const space = create_space(instance->sample, instance->grammars);
    const grammar_list all_minimal = collect_minimal_members(space, level, RC_ALL_MINIMAL);
    const grammar_list one_minimal = collect_minimal_members(space, level, RC_ONE_MINIMAL);
    require(instance, one_minimal.count == (out->members.count > 0));
    for (uint32_t member = 0; member < out->members.count; member++) {
        const rc_grammar *const competitor = out->members.items[member];
        bool covered = false;
        for (uint32_t index = 0; index < all_minimal.count && !covered; index++) {
            covered = is_grammar_included(all_minimal.items[index], competitor, level);
        }
        require(instance, covered);
        require(instance, !is_grammar_included(competitor, one_minimal.items[0], level) ||
                              is_grammar_included(one_minimal.items[0], competitor, level));
    }
    for (uint32_t index = 0; index < all_minimal.count; index++) {
        require(instance, naive_out_has(out, all_minimal.items[index]) &&
                              naive_out_has(out, one_minimal.items[0]));
        for (uint32_t other = 0; other < all_minimal.count; other++) {
            require(instance,
                    index == other || !is_grammar_included(all_minimal.items[index],
                                                           all_minimal.items[other], level));
        }
    }
    rc_free(space);
}

static void check_minimal(const problem *instance, const naive_out *out) {
    if (out->members.count <= 30) {
        check_minimal_at(instance, out, RC_LEVEL_F);
        check_minimal_at(instance, out, RC_LEVEL_P);
    }
}

TEST(minimal_languages_lie_below_all_of_out_and_not_below_each_other) {
    check_problems(4, 300, check_minimal);
}

static void descend_from(const rc_space *space, rc_level level, rc_language **minimal) {
    SCOPE(context);
    assert_true(descend_to_minimal(context, space, level, minimal));
    keep_result(context, *minimal);
}

static void check_descent(const problem *instance, const naive_out *out) {
    if (!out->members.count || out->members.count > 60) {
        return;
    }
    const rc_level level = out->members.count % 2 ? RC_LEVEL_F : RC_LEVEL_P;
    rc_language *minimal = nullptr;
    assert_ok(rc_language_of_grammar(context, out->members.items[0], &minimal));
    descend_from(create_space(instance->sample, instance->grammars), level, &minimal);
    const rc_grammar *const result = rc_language_get_grammar(minimal);
    require(instance, naive_out_has(out, result) &&
                          is_grammar_included(result, out->members.items[0], level));
    for (uint32_t index = 0; index < out->members.count; index++) {
        require(instance, !is_grammar_included(out->members.items[index], result, level) ||
                              is_grammar_included(result, out->members.items[index], level));
    }
}

TEST(the_descent_ends_at_a_minimal_language) {
    check_problems(7, 150, check_descent);
}

typedef struct evidence_check {
    const problem *instance;
    const rc_region *regions;
    size_t visited;
} evidence_check;

static void check_witness(const problem *instance, rc_language *witness, const rc_expression *query,
                          bool generates) {
    const rc_grammar *const grammar = rc_language_get_grammar(witness);
    require(instance, naive_is_hypothesis(grammar, instance->sample, &instance->grammars));
    require(instance, naive_generates(grammar, query) == generates);
}

static void check_evidence(void *user, size_t query_index, rc_region region,
                           const rc_evidence *evidence) {
    evidence_check *const state = user;
    const problem *const instance = state->instance;
    const rc_expression *const query = &instance->queries->examples[query_index];
    require(instance, query_index == state->visited++ && region == state->regions[query_index]);
    if (region != RC_IMPOSSIBLE) {
        check_witness(instance, evidence->generating, query, true);
    }
    if (region != RC_CERTAIN) {
        check_witness(instance, evidence->missing, query, false);
    }
    if (region != RC_POSSIBLE) {
        const naive_out *const core_out = naive_compute_out(&evidence->lines, &instance->grammars);
        require(instance, naive_classify_query(core_out, query) == region);
        rc_free(core_out);
    }
}

static void check_regions(const problem *instance, const naive_out *out) {
    if (!out->members.count) {
        return;
    }
    const rc_space *const space = create_space(instance->sample, instance->grammars);
    rc_region *const regions = ALLOCATE(get_pool(space), rc_region, instance->queries->count);
    assert_ok(rc_classify(context, space, instance->queries, regions));
    for (size_t index = 0; index < instance->queries->count; index++) {
        require(instance,
                regions[index] == naive_classify_query(out, &instance->queries->examples[index]));
    }
    evidence_check state = {instance, regions, 0};
    assert_ok(rc_explain(context, space, instance->queries, check_evidence, &state));
    assert_int_equal(state.visited, instance->queries->count);
    rc_free(space);
}

TEST(theorems_5_1_and_5_3_give_the_verdicts_and_the_evidence_holds) {
    check_problems(5, 600, check_regions);
}

TEST(threads_give_the_same_verdicts) {
    rc_context_set_budget(context, &(rc_budget){.threads = 3});
    check_problems(6, 90, check_regions);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(learn_gives_a_member_of_out_or_lines_that_conflict),
        LIST_TEST(no_smaller_k_has_a_hypothesis),
        LIST_TEST(the_listing_is_out),
        LIST_TEST(pruning_an_infeasible_branch_loses_no_member),
        LIST_TEST(minimal_languages_lie_below_all_of_out_and_not_below_each_other),
        LIST_TEST(the_descent_ends_at_a_minimal_language),
        LIST_TEST(theorems_5_1_and_5_3_give_the_verdicts_and_the_evidence_holds),
        LIST_TEST(threads_give_the_same_verdicts),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
