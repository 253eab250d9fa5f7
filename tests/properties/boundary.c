/* The sizes of the regions and the members of UA, against the classification of each expression. */
#include "roughcat/space.h"

#include "base/buffer.h"
#include "base/call.h"
#include "learn/core/space.h"
#include "learn/version_space/lower/frequency.h"
#include "learn/version_space/version_space.h"
#include "reference/naive_out.h"
#include "support/learning.h"
#include "support/problems.h"
#include "support/reading.h"

#include <stdlib.h>

constexpr int MAX_WORDS = 5;

typedef ARRAY(const char *) texts;

/* all[n] gets the expressions of n words. A string splits off its last word alone. */
static void list_expressions(texts *by_length, uint32_t words, rc_level level) {
    static const char *const FORMS[][3] = {{"(%s %s)1", "(%s %s)2"}, {"(%s %s)"}, {"%s %s"}};
    for (uint32_t left = level == RC_LEVEL_STRING ? words - 1 : 1; left < words; left++) {
        const texts *const rights = &by_length[words - left];
        for (uint32_t pair = 0; pair < by_length[left].count * rights->count; pair++) {
            for (const char *const *form = FORMS[level]; *form; form++) {
                buffer text = {.pool = get_scratch(context)};
                put_format(&text, *form, by_length[left].items[pair / rights->count],
                           rights->items[pair % rights->count]);
                PUSH(text.pool, by_length[words], buffer_get_string(&text));
            }
        }
    }
}

static texts list_sample_words(const rc_sample *sample) {
    texts words = {};
    const uint32_t *const frequency = count_word_frequencies(get_scratch(context), sample);
    for (rc_symbol word = 0; word < rc_count_symbols(context); word++) {
        if (frequency[word]) {
            PUSH(get_scratch(context), words, rc_symbol_get_name(context, word));
        }
    }
    return words;
}

static void assert_sizes(const rc_space *space, texts expressions, const rc_region_sizes *sizes,
                         const char *description) {
    buffer lines = {.pool = get_scratch(context)};
    for (uint32_t index = 0; index < expressions.count; index++) {
        put_format(&lines, "%s\n", expressions.items[index]);
    }
    rc_region *const regions = ALLOCATE(lines.pool, rc_region, expressions.count);
    assert_ok(rc_classify(context, space, parse_sample(buffer_get_string(&lines)), regions));
    long counts[RC_IMPOSSIBLE + 1] = {};
    for (uint32_t index = 0; index < expressions.count; index++) {
        counts[regions[index]]++;
    }
    if (counts[RC_CERTAIN] != strtol(sizes->lower.text, nullptr, 10) ||
        counts[RC_POSSIBLE] != strtol(sizes->undecided.text, nullptr, 10) ||
        counts[RC_IMPOSSIBLE] != strtol(sizes->impossible.text, nullptr, 10)) {
        fail_msg("%ld and %ld of %u, not %s and %s, for\n%s", counts[RC_CERTAIN],
                 counts[RC_POSSIBLE], expressions.count, sizes->lower.text, sizes->undecided.text,
                 description);
    }
}

static void assert_undecided(const rc_space *space, const rc_boundary *boundary) {
    assert_int_equal(boundary->question_count > 0, boundary->total.undecided.value > 0);
    for (uint32_t index = 0; index < boundary->question_count; index++) {
        rc_region region = RC_REGION_UNKNOWN;
        assert_ok(rc_classify(context, space,
                              &(rc_sample){&boundary->questions[index].expression, 1}, &region));
        assert_int_equal(region, RC_POSSIBLE);
        assert_in_range(boundary->questions[index].generating, 1, boundary->committee_size - 1);
    }
}

/* False if there is no hypothesis. */
static bool check_problem(const problem *instance, rc_level level, uint32_t max_words) {
    rc_learned *learned = nullptr;
    assert_ok(rc_learn(context, instance->sample, &instance->grammars, nullptr, &learned));
    if (!learned->grammar) {
        return false;
    }
    rc_space *space = nullptr;
    rc_language *first = nullptr;
    rc_boundary *boundary = nullptr;
    assert_ok(
        rc_space_new(context, instance->sample, &instance->grammars, learned->grammar, &space));
    assert_ok(rc_language_of_grammar(context, learned->grammar, &first));
    assert_ok(rc_measure_boundary(context, space, first, (rc_boundary_options){level, max_words, 3},
                                  &boundary));
    assert_int_equal(boundary->length_count, max_words);
    texts by_length[MAX_WORDS + 1] = {[1] = list_sample_words(instance->sample)};
    for (uint32_t words = 1; words <= max_words; words++) {
        list_expressions(by_length, words, level);
        assert_sizes(space, by_length[words], &boundary->lengths[words - 1], instance->description);
    }
    assert_undecided(space, boundary);
    return true;
}

TEST(random_problems_have_the_right_sizes) {
    uint64_t seed = 1;
    for (uint32_t checked_count = 0; checked_count < get_round_count(45);) {
        checked_count +=
            check_problem(random_problem(&seed, random_below(&seed, 3)), checked_count % 3, 3);
    }
}

/* Ann and Bob are one class, and `sees` is closed though it has two types. */
TEST(words_and_phrases_that_behave_alike_are_all_counted) {
    const char *const text = "(Ann sees)2\n(Bob sees)2\n(Ann (sees Bob)1)2\n(Bob (sees Ann)1)2\n"
                             "(Ann (sees well)2)2\n";
    const rc_bound bound = {intern_symbol("sees", 0), 2};
    const problem instance = {parse_sample(text), {.k = 1, &bound, 1}, .description = text};
    assert_true(check_problem(&instance, RC_LEVEL_F, 4));
    assert_true(check_problem(&instance, RC_LEVEL_P, 4));
    assert_true(check_problem(&instance, RC_LEVEL_STRING, MAX_WORDS));
}

/* Without a `reference`, each expression is compared with classify_queries. */
static void check_upper(const rc_space *space, const rc_sample *sample, const naive_out *reference,
                        rc_level level, uint32_t max_words) {
    SCOPE(context);
    rc_language *const first =
        find_hypothesis(space, space->methods->open(context, space), &(rc_sample){});
    rc_language *const upper = compute_upper_approximation(context, space, first, level, max_words);
    const rc_boundary *const boundary = measure_boundary(
        context, space, first, (rc_boundary_options){level, .max_words = max_words});
    assert_int_equal(rc_language_get_level(upper), level);
    texts expressions[MAX_WORDS + 1] = {[1] = list_sample_words(sample)};
    for (uint32_t length = 1; length <= max_words; length++) {
        list_expressions(expressions, length, level);
        long member_count = 0;
        for (uint32_t index = 0; index < expressions[length].count; index++) {
            const char *const text = expressions[length].items[index];
            const rc_region expected = reference
                                           ? naive_classify_query(reference, parse_expression(text))
                                           : classify_query(space, text);
            if (has_member(upper, text) != (expected != RC_IMPOSSIBLE)) {
                fail_msg("%s is in region %d", text, expected);
            }
            member_count += expected != RC_IMPOSSIBLE;
        }
        assert_int_equal(member_count,
                         strtol(boundary->lengths[length - 1].upper.text, nullptr, 10));
    }
}

TEST(random_problems_agree_with_the_reference) {
    uint64_t seed = 7;
    for (uint32_t round = 0; round < get_round_count(30);) {
        SCOPE(context);
        const problem *const instance = random_problem(&seed, random_below(&seed, 3));
        const naive_out *const out = naive_compute_out(instance->sample, &instance->grammars);
        if (out->members.count && out->members.count <= 20) {
            check_upper(create_space(instance->sample, instance->grammars), instance->sample, out,
                        round++ % 3, 3);
        }
    }
}

/* Ann and Bob are one class. */
TEST(interchangeable_words_and_phrases_are_all_members) {
    const rc_sample *const sample =
        parse_sample("(Ann sees)2\n(Bob sees)2\n(Ann (sees well)2)2\n(Bob (sees well)2)2\n");
    const rc_class grammars = {.k = 1};
    for (rc_level level = RC_LEVEL_P; level <= RC_LEVEL_STRING; level++) {
        check_upper(create_space(sample, grammars), sample, naive_compute_out(sample, &grammars),
                    level, 4);
    }
}

TEST(context_free_grammars_have_an_upper_approximation) {
    const rc_sample *const sample = parse_sample("(a b)\n*(b a)\n");
    rc_space *space = nullptr;
    assert_ok(rc_space_new(context, sample, &(rc_class){.rule_class = &(rc_rule_class){.rules = 4}},
                           nullptr, &space));
    check_upper(space, sample, nullptr, RC_LEVEL_P, 4);
    check_upper(space, sample, nullptr, RC_LEVEL_STRING, 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(random_problems_have_the_right_sizes),
        LIST_TEST(words_and_phrases_that_behave_alike_are_all_counted),
        LIST_TEST(random_problems_agree_with_the_reference),
        LIST_TEST(interchangeable_words_and_phrases_are_all_members),
        LIST_TEST(context_free_grammars_have_an_upper_approximation),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
