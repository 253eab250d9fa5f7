/* The typed learner against Algorithm 1 as it is printed; and with all types unknown, against
 * Buszkowski's OUT(D). */
#include "base/buffer.h"
#include "grammar/grammar.h"
#include "reference/algorithm_one.h"
#include "reference/naive_out.h"
#include "support/problems.h"
#include "support/typed.h"

#include <stdlib.h>

/* Words that reduce to the type. One word often has several types. */
// NOLINTNEXTLINE(misc-no-recursion): a few words
static void put_phrase(buffer *out, uint64_t *seed, const char *type, uint32_t words) {
    static const char *const ARGUMENTS[] = {"e", "e", "t", "<e,t>", "<e,t>", "n", "<<e,t>,t>"};
    if (words == 1) {
        put_format(out, "w%u%c:%s ", hash_bytes(type, strlen(type)) % 16,
                   'a' + (random_below(seed, 3) == 0), type);
        return;
    }
    const char *const argument =
        random_below(seed, 4) ? ARGUMENTS[random_below(seed, LENGTH(ARGUMENTS))] : type;
    buffer functor = {.pool = out->pool};
    put_format(&functor, "<%s,%s>", argument, type);
    const bool forward = (hash_bytes(functor.bytes, functor.length) % 2) ^ !random_below(seed, 8);
    const uint32_t left = 1 + random_below(seed, words - 1);
    put_phrase(out, seed, forward ? buffer_get_string(&functor) : argument, left);
    put_phrase(out, seed, forward ? argument : buffer_get_string(&functor), words - left);
}

static const char *random_lines(uint64_t *seed, uint32_t lines, uint32_t max_words, bool stars) {
    buffer out = {.pool = pool_new(context)};
    for (uint32_t line = 0; line < lines; line++) {
        put_string(&out, stars && line && !random_below(seed, 4) ? "*" : "");
        put_phrase(&out, seed, "t", 1 + random_below(seed, max_words));
        put_char(&out, '\n');
    }
    return buffer_get_string(&out);
}

/* The sample's own words in a new order, which is more often certain than a new sentence is. */
static rc_expression swap_two_words(uint64_t *seed, const rc_expression *sentence) {
    memory_pool *const pool = pool_new(context);
    const uint32_t words = rc_expression_count_words(sentence);
    rc_node *const nodes = pool_copy(pool, sentence->nodes, sentence->length, sizeof *nodes);
    rc_symbol *const types = pool_copy(pool, sentence->semantic_types, words, sizeof *types);
    const uint32_t first = random_below(seed, words);
    const uint32_t second = random_below(seed, words);
    nodes[first] = sentence->nodes[second];
    nodes[second] = sentence->nodes[first];
    types[first] = sentence->semantic_types[second];
    types[second] = sentence->semantic_types[first];
    return (rc_expression){nodes, sentence->length, sentence->bare, .semantic_types = types};
}

static bool has_text(const char *const *texts, uint32_t count, const char *text) {
    while (count && strcmp(texts[count - 1], text) != 0) {
        count--;
    }
    return count > 0;
}

/* Returns the hypothesis that rc_learn gives, if there is one. */
static const rc_learned *compare_members(const rc_sample *sample, const rc_class *grammars,
                                         const char *const *texts, uint32_t count,
                                         const char *description) {
    rc_space *const space = create_space(sample, *grammars);
    const grammar_list listed = collect_members(space);
    if (listed.count != count) {
        fail_msg("%u members, not %u, with k = %u for\n%s", listed.count, count, grammars->k,
                 description);
    }
    const char **const actual = ALLOCATE(get_pool(space), const char *, count);
    for (uint32_t index = 0; index < count; index++) {
        actual[index] = naive_canonical_text(get_pool(space), listed.items[index]);
    }
    for (uint32_t index = 0; index < count; index++) {
        assert_true(has_text(actual, count, texts[index]));
    }
    rc_free(space);
    rc_learned *learned = nullptr;
    assert_ok(rc_learn(context, sample, grammars, nullptr, &learned));
    assert_int_equal(learned->grammar != nullptr, count > 0);
    if (learned->grammar &&
        !has_text(texts, count, naive_canonical_text(get_pool(learned), learned->grammar))) {
        fail_msg("%sis not in OUT for\n%s", format_grammar(learned->grammar), description);
    }
    return learned;
}

static void assert_minimal_conflict(const rc_sample *sample, const rc_conflict *conflict,
                                    uint32_t k) {
    const size_t count = conflict->example_count;
    rc_expression *const lines = ALLOCATE(get_pool(sample), rc_expression, count);
    for (size_t omitted = 0; omitted <= count; omitted++) {
        size_t line_count = 0;
        for (size_t index = 0; index < count; index++) {
            if (index != omitted) {
                lines[line_count++] = sample->examples[conflict->examples[index]];
            }
        }
        assert_int_equal(run_algorithm_one(&(rc_sample){lines, line_count}, k)->texts.count > 0,
                         omitted < count);
    }
}

static void compare_verdicts(uint64_t *seed, const naive_candidates *expected, const char *text,
                             uint32_t *region_counts) {
    const rc_sample *const sample = expected->sample;
    const rc_sample *const fresh = parse_typed_sample(random_lines(seed, 2, 3, false));
    const rc_expression queries[] = {swap_two_words(seed, &sample->examples[0]), fresh->examples[0],
                                     swap_two_words(seed, &sample->examples[sample->count - 1]),
                                     fresh->examples[1]};
    rc_region regions[LENGTH(queries)];
    assert_ok(rc_classify(context, create_space(sample, (rc_class){.k = expected->k}),
                          &(rc_sample){queries, LENGTH(queries)}, regions));
    for (size_t index = 0; index < LENGTH(queries); index++) {
        region_counts[regions[index]]++;
        if (regions[index] != naive_classify_typed_query(expected, &queries[index])) {
            fail_msg("region %d is wrong for %s, with k = %u and\n%s", regions[index],
                     format_expression(&queries[index]), expected->k, text);
        }
    }
}

TEST(out_and_verdicts_are_those_of_algorithm_one) {
    uint64_t seed = 5;
    uint32_t region_counts[RC_IMPOSSIBLE + 1] = {};
    for (uint32_t round = 0; round < get_round_count(300); round++) {
        const uint32_t k = round % 3 ? 1 : 2 + random_below(&seed, 2);
        const char *const text = random_lines(&seed, 2 + random_below(&seed, 5 - k), 7 - k, true);
        const rc_sample *const sample = parse_typed_sample(text);
        const naive_candidates *const expected = run_algorithm_one(sample, k);
        const rc_learned *const learned = compare_members(
            sample, &(rc_class){.k = k}, expected->texts.items, expected->texts.count, text);
        if (learned->grammar) {
            compare_verdicts(&seed, expected, text, region_counts);
        } else {
            region_counts[RC_REGION_UNKNOWN]++;
            assert_minimal_conflict(sample, learned->conflict, k);
        }
        assert_int_equal(strtoull(count_type_parses(sample, 0), nullptr, 10),
                         count_algorithm_one_parses(&sample->examples[0]));
        rc_free(expected);
    }
    for (size_t outcome = 0; outcome < LENGTH(region_counts); outcome++) {
        assert_true(region_counts[outcome] >= 10);
    }
}

TEST(the_least_k_is_found) {
    uint64_t seed = 6;
    for (uint32_t round = 0; round < get_round_count(150); round++) {
        const rc_sample *const sample = parse_typed_sample(random_lines(&seed, 5, 3, true));
        rc_learned *learned = nullptr;
        assert_ok(rc_learn(context, sample, &(rc_class){}, nullptr, &learned));
        assert_int_equal(learned->min_k, learned->k);
        const uint32_t sufficient_k = learned->grammar ? learned->k : 15;
        assert_int_equal(run_algorithm_one(sample, sufficient_k)->texts.count > 0,
                         learned->grammar != nullptr);
        assert_true(learned->k == 1 || run_algorithm_one(sample, learned->k - 1)->texts.count == 0);
    }
}

TEST(hiding_the_type_of_a_word_loses_no_hypothesis) {
    uint64_t seed = 7;
    for (uint32_t round = 0; round < get_round_count(150); round++) {
        const rc_sample *const sample = parse_typed_sample(random_lines(&seed, 4, 5, false));
        rc_learned *learned = nullptr;
        assert_ok(rc_learn(context, sample, &(rc_class){}, nullptr, &learned));
        for (size_t index = 0; index < sample->count; index++) {
            const rc_expression *const example = &sample->examples[index];
            for (uint32_t word = 0; word < rc_expression_count_words(example); word++) {
                if (example->nodes[word].symbol % 3 == round % 3) {
                    ((rc_symbol *)example->semantic_types)[word] = RC_NONE;
                }
            }
        }
        const rc_class grammars = {.k = grammar_get_valence(learned->grammar),
                                   .meanings = parse_meanings("")};
        assert_ok(rc_learn(context, sample, &grammars, nullptr, &learned));
        assert_non_null(learned->grammar);
        assert_true(naive_is_hypothesis(learned->grammar, sample, &(rc_class){.k = RC_UNBOUNDED}));
    }
}

/* This also tries structures, bounds, known words and limits on the order. */
TEST(without_any_type_it_is_buszkowskis_learner) {
    uint64_t seed = 8;
    for (uint32_t round = 0; round < get_round_count(90); round++) {
        const problem *const instance = random_problem(&seed, round % 3);
        const naive_out *const expected = naive_compute_out(instance->sample, &instance->grammars);
        rc_class grammars = instance->grammars;
        grammars.meanings = parse_meanings("");
        if (expected->texts.count > 300 ||
            !compare_members(instance->sample, &grammars, expected->texts.items,
                             expected->texts.count, instance->description)
                 ->grammar) {
            continue;
        }
        rc_region *const regions =
            ALLOCATE(get_pool(instance), rc_region, instance->queries->count);
        assert_ok(rc_classify(context, create_space(instance->sample, grammars), instance->queries,
                              regions));
        for (size_t index = 0; index < instance->queries->count; index++) {
            assert_int_equal(regions[index],
                             naive_classify_query(expected, &instance->queries->examples[index]));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(out_and_verdicts_are_those_of_algorithm_one),
        LIST_TEST(the_least_k_is_found),
        LIST_TEST(hiding_the_type_of_a_word_loses_no_hypothesis),
        LIST_TEST(without_any_type_it_is_buszkowskis_learner),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
