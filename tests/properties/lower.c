/* LA against Theorem 5.1 read literally: the meet of all members of OUT(D). Where that is too
 * large, against the token encoding on single trees, and against tests/ladder, whose automata come
 * from an answer-set solver. */

#include "automata/automata.h"
#include "automata/enumeration/enumeration.h"
#include "automata/enumeration/extent.h"
#include "base/call.h"
#include "grammar/language.h"
#include "learn/categorial/search/search.h"
#include "learn/version_space/hypothesis_enumeration/categorial.h"
#include "learn/version_space/lower/bounds.h"
#include "learn/version_space/slots/head_query.h"
#include "learn/version_space/version_space.h"
#include "reference/naive_out.h"
#include "support/problems.h"
#include "support/reading.h"

#include <glob.h>
#include <stdio.h>
#include <string.h>

constexpr int MAX_MEMBERS = 150;
constexpr int EXAMPLES = 24;
constexpr int QUERIES = 40;

typedef struct trial {
    const problem *posed;
    rc_level level;
    rc_space *space;
    rc_language *first;
    const rc_automaton *expected;
} trial;

static rc_language *create_language(const rc_grammar *grammar) {
    rc_language *language = nullptr;
    assert_ok(rc_language_of_grammar(context, grammar, &language));
    return language;
}

/* The first may be NULL, for all trees. */
static const rc_automaton *compute_meet(const rc_automaton *first, const rc_automaton *second) {
    rc_automaton *meet = nullptr;
    assert_ok(rc_automaton_meet(context, first ? first : second, second, &meet));
    assert_ok(rc_automaton_minimize(context, meet, &meet));
    return meet;
}

static void assert_included(const trial *run, const rc_automaton *part, const rc_automaton *whole) {
    const rc_answer answer = automaton_decide_inclusion(context, part, whole, RC_SHORT_WITNESS);
    if (answer.verdict != RC_YES) {
        fail_msg("%s is on the wrong side, for\n%s", format_expression(answer.witness),
                 run->posed->description);
    }
}

static void assert_is_lower(const trial *run, const rc_automaton *automaton) {
    assert_included(run, automaton, run->expected);
    assert_included(run, run->expected, automaton);
}

static const rc_automaton *compute_lower(const trial *run, uint32_t shard, uint32_t shards) {
    return compute_lower_approximation(context, run->space, run->first,
                                       (rc_lower_options){run->level, shard, shards});
}

/* The first hypothesis is any member of OUT(D), since the result must not depend on it. */
static void run_trials(uint64_t seed, uint32_t count, void (*check_trial)(const trial *)) {
    for (uint32_t round = 0; round < get_round_count(count);) {
        trial run = {random_problem(&seed, random_below(&seed, 3)), random_below(&seed, 2)};
        const naive_out *const out = naive_compute_out(run.posed->sample, &run.posed->grammars);
        if (!out->members.count || out->members.count > MAX_MEMBERS) {
            continue;
        }
        for (uint32_t index = 0; index < out->members.count; index++) {
            const rc_automaton *member = nullptr;
            assert_ok(rc_language_get_automaton(create_language(out->members.items[index]),
                                                run.level, &member));
            run.expected = compute_meet(run.expected, member);
        }
        run.first = create_language(out->members.items[random_below(&seed, out->members.count)]);
        assert_ok(
            rc_space_new(context, run.posed->sample, &run.posed->grammars, nullptr, &run.space));
        check_trial(&run);
        reset_context();
        round++;
    }
}

static void check_whole(const trial *run) {
    assert_is_lower(run, compute_lower(run, 0, 0));
}

static void check_conflict_limit(const trial *run) {
    lower_bound_state *const lower_bounds =
        lower_bounds_new(context, run->space, run->first, (rc_lower_options){.level = run->level});
    lower_bounds->first_conflict_limit = 1;
    lower_bounds_refine(lower_bounds);
    assert_is_lower(run, lower_bounds->outer);
}

static void check_shards(const trial *run) {
    for (uint32_t shards = 2; shards <= 5; shards += 3) {
        const rc_automaton *meet = nullptr;
        for (uint32_t shard = 0; shard < shards; shard++) {
            meet = compute_meet(meet, compute_lower(run, shard, shards));
        }
        assert_is_lower(run, meet);
    }
}

/* With a copy of its methods, the space is not recognised as categorial. */
static void check_by_listing(const trial *run) {
    categorial_space disguised = *(const categorial_space *)run->space;
    const space_methods methods = *run->space->methods;
    disguised.space.methods = &methods;
    assert_null(space_get_class(&disguised.space));
    trial other = *run;
    other.space = &disguised.space;
    check_whole(&other);
    assert_is_lower(run, compute_meet(compute_lower(&other, 0, 2), compute_lower(&other, 1, 2)));
}

/* A limit on memory ends the work at the same point in every run, as one on time would not. */
static void check_budgets(const trial *run) {
    rc_status status = RC_OUT_OF_MEMORY;
    for (size_t headroom = 1; status != RC_OK; headroom += headroom / 8 + 2048) {
        lower_bound_state *const lower_bounds = lower_bounds_new(
            context, run->space, run->first, (rc_lower_options){.level = run->level});
        const size_t in_use = atomic_load(&context->shared->bytes_in_use);
        rc_context_set_budget(context, &(rc_budget){.bytes = in_use + headroom});
        status = TRY(context, lower_bounds_refine(lower_bounds));
        rc_context_set_budget(context, &(rc_budget){});
        assert_true(status == RC_OUT_OF_MEMORY || (status == RC_OK && headroom > 1));
        const rc_automaton *const inner = lower_bounds_get_inner(lower_bounds);
        assert_included(run, inner, run->expected);
        assert_included(run, run->expected, lower_bounds->outer);
        rc_free(lower_bounds);
    }
    rc_automaton *inner = nullptr;
    rc_automaton *outer = nullptr;
    compute_trivial_bounds(context, run->posed->sample, run->posed->grammars.known,
                           (rc_lower_options){.level = run->level}, &inner, &outer);
    assert_included(run, inner, run->expected);
    assert_included(run, run->expected, outer);
}

/* Empty if the grammar has no such tree. */
static rc_sample draw_trees(uint64_t *seed, rc_language *language, rc_level level, uint32_t words,
                            uint32_t count) {
    const rc_automaton *automaton = nullptr;
    assert_ok(rc_language_get_automaton(language, level, &automaton));
    rc_enumeration *const enumeration = enumeration_new(context, automaton, level, words);
    rc_expression *const trees = ALLOCATE(get_scratch(context), rc_expression, count);
    for (uint32_t index = 0; index < count; index++) {
        const rc_expression *tree = nullptr;
        rc_expression *copy = nullptr;
        assert_ok(rc_enumeration_sample(enumeration, seed, &tree));
        if (!tree) {
            return (rc_sample){};
        }
        assert_ok(rc_expression_project(context, tree, level, &copy));
        trees[index] = *copy;
    }
    return (rc_sample){trees, count};
}

static trial learn_trial(const rc_sample *sample, const rc_class *grammars, rc_level level) {
    rc_learned *learned = nullptr;
    assert_ok(rc_learn(context, sample, grammars, nullptr, &learned));
    static const problem UNDESCRIBED = {.description = "a larger sample"};
    return (trial){&UNDESCRIBED, level, space_new(context, sample, grammars, learned->grammar),
                   create_language(learned->grammar)};
}

/* The queries come from a hypothesis, so each is certain or possible; `counts` has both kinds. */
static void compare_with_token_encoding(uint64_t *seed, const rc_sample *sample,
                                        const rc_class *grammars, rc_level level,
                                        uint32_t *counts) {
    const trial run = learn_trial(sample, grammars, level);
    tree_acceptor *const lower = acceptor_new(context, compute_lower(&run, 0, 0));
    categorial_search *const search = search_new(context, sample, grammars, (search_options){});
    const rc_sample queries = draw_trees(seed, run.first, level, 7, QUERIES);
    for (size_t index = 0; index < queries.count; index++) {
        const bool is_certain = acceptor_accepts(lower, &queries.examples[index]);
        const literal condition = search_forbid(search, &queries.examples[index]);
        assert_int_equal(search_solve(search, &condition, 1, UNLIMITED_CONFLICTS),
                         is_certain ? ANSWER_NO : ANSWER_YES);
        search_drop(search, condition);
        counts[is_certain]++;
    }
}

/* In half of the rounds one word has more slots than the head query takes. */
TEST(lower_of_a_larger_sample_agrees_with_the_token_encoding) {
    uint64_t seed = 5;
    uint32_t counts[2] = {};
    for (uint32_t round = 0; round < get_round_count(16); round++) {
        rc_language *const source = create_language(random_grammar(&seed, 5, 2));
        const rc_sample sample = draw_trees(&seed, source, RC_LEVEL_F, 5, EXAMPLES);
        const rc_bound wide = {intern_symbol("a", 0), MAX_HEAD_SLOTS + 1};
        const rc_class grammars = {.k = 2, .bounds = &wide, .bound_count = round / 2 % 2};
        if (sample.count) {
            compare_with_token_encoding(&seed, &sample, &grammars, round % 2, counts);
        }
        reset_context();
    }
    assert_true(counts[false] > 0 && counts[true] > 0);
}

TEST(lower_equals_the_stored_automata_on_one_thread_and_on_several) {
    glob_t paths;
    assert_int_equal(glob("tests/ladder/*.sample", 0, nullptr, &paths), 0);
    for (size_t index = 0; index < paths.gl_pathc; index++) {
        char path[256];
        snprintf(path, sizeof path, "%.*s.timbuk", (int)strcspn(paths.gl_pathv[index], "."),
                 paths.gl_pathv[index]);
        rc_sample *sample = nullptr;
        assert_ok(rc_sample_read(context, &(rc_input){.path = paths.gl_pathv[index]}, &sample));
        trial run = learn_trial(sample, &(rc_class){.k = 2}, RC_LEVEL_F);
        run.expected = language_get_automaton(load_language((rc_input){.path = path}), RC_LEVEL_F);
        for (unsigned threads = 1; threads <= 3; threads += 2) {
            rc_context_set_budget(context, &(rc_budget){.threads = threads});
            check_whole(&run);
        }
    }
    globfree(&paths);
}

static void check_max_words(const trial *run) {
    constexpr uint32_t MAX_WORDS = 3;
    const rc_automaton *const limited = compute_lower_approximation(
        context, run->space, run->first,
        (rc_lower_options){.level = run->level, .max_words = MAX_WORDS});
    assert_included(run, limited, run->expected);
    const rc_extent extent = automaton_compute_extent(context, limited, run->level);
    assert_true(extent.finite && extent.longest <= MAX_WORDS);
    const rc_answer gap =
        automaton_decide_inclusion(context, run->expected, limited, RC_SMALLEST_WITNESS);
    assert_true(gap.verdict == RC_YES || gap.witness->length > 2 * MAX_WORDS - 1);
}

TEST(max_words_gives_the_short_members_of_lower) {
    run_trials(7, 60, check_max_words);
}

TEST(a_goal_past_its_conflict_limit_is_solved_in_a_later_pass) {
    run_trials(6, 100, check_conflict_limit);
}

TEST(lower_is_the_meet_of_out) {
    run_trials(1, 400, check_whole);
}

TEST(the_meet_of_the_shards_is_lower) {
    run_trials(2, 50, check_shards);
}

TEST(any_family_gets_lower_by_listing) {
    run_trials(3, 50, check_by_listing);
}

TEST(the_bounds_hold_wherever_the_budget_ends) {
    run_trials(4, 25, check_budgets);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(lower_of_a_larger_sample_agrees_with_the_token_encoding),
        LIST_TEST(lower_equals_the_stored_automata_on_one_thread_and_on_several),
        LIST_TEST(max_words_gives_the_short_members_of_lower),
        LIST_TEST(a_goal_past_its_conflict_limit_is_solved_in_a_later_pass),
        LIST_TEST(lower_is_the_meet_of_out),
        LIST_TEST(the_meet_of_the_shards_is_lower),
        LIST_TEST(any_family_gets_lower_by_listing),
        LIST_TEST(the_bounds_hold_wherever_the_budget_ends),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
