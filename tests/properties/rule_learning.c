/* The rule learners against literal partitions, on seeded samples of all kinds of example. */
#include "reference/naive_rules.h"

#include "base/buffer.h"
#include "base/call.h"
#include "learn/core/space.h"
#include "support/learning.h"

/* Each bracket is written with a chance of two in three. */
// NOLINTNEXTLINE(misc-no-recursion): a few words
static void put_phrase(buffer *out, uint64_t *seed, uint32_t words) {
    if (words == 1) {
        put_format(out, " %c ", "aab"[random_below(seed, 3)]);
        return;
    }
    const uint32_t left = 1 + random_below(seed, words - 1);
    const bool written = random_below(seed, 3) > 0;
    put_string(out, written ? "(" : "");
    put_phrase(out, seed, left);
    put_phrase(out, seed, words - left);
    put_string(out, written ? ")" : "");
}

static const char *random_text(uint64_t *seed, uint32_t words, uint32_t negatives) {
    buffer text = {.pool = get_scratch(context)};
    for (uint32_t length = 0; words > 0; words -= length) { /* lengths differ, so none repeats */
        length = 2 * length + 3 <= words ? length + 1 + random_below(seed, 2) * (words - length - 1)
                                         : words;
        put_phrase(&text, seed, length);
        put_char(&text, '\n');
    }
    for (; negatives > 0; negatives--) {
        put_char(&text, '*');
        put_phrase(&text, seed, 1 + random_below(seed, 4));
        put_char(&text, '\n');
    }
    return buffer_get_string(&text);
}

static bool collect_member(void *texts, rc_language *member) {
    const char *const text = naive_rule_text(member);
    const uint32_t known = ((interner *)texts)->keys.count;
    assert_int_equal(intern_bytes(texts, text, strlen(text)), known);
    return true;
}

static bool has_text(const interner *out, const char *text) {
    return interner_find(out, text, strlen(text)) != RC_NONE;
}

static void check_conflict(const rc_sample *sample, rc_rule_class grammars, rc_conflict conflict) {
    rc_expression *const lines =
        ALLOCATE(get_scratch(context), rc_expression, conflict.example_count);
    for (size_t omitted = 0; omitted <= conflict.example_count; omitted++) {
        size_t count = 0;
        for (size_t index = 0; index < conflict.example_count; index++) {
            lines[count] = sample->examples[conflict.examples[index]];
            count += index != omitted;
        }
        const bool fits = naive_rule_out(&(rc_sample){lines, count}, grammars).keys.count > 0;
        assert_int_equal(fits, omitted < conflict.example_count);
    }
}

static void check_min_rules(const rc_sample *sample, rc_rule_class grammars) {
    rc_learned *learned = nullptr;
    grammars.rules = 0;
    assert_ok(rc_learn(context, sample, &(rc_class){.rule_class = &grammars},
                       &(rc_learn_options){.effort = RC_UNBOUNDED}, &learned));
    assert_int_equal(learned->min_k, learned->k);
    grammars.rules = learned->k;
    const interner out = naive_rule_out(sample, grammars);
    assert_true(has_text(&out, naive_rule_text(learned->hypothesis)));
    grammars.rules--;
    assert_int_equal(naive_rule_out(sample, grammars).keys.count, 0);
}

static void check_sample(uint64_t *seed, const char *text, rc_rule_class grammars) {
    const rc_sample *const sample = parse_sample(text);
    const interner out = naive_rule_out(sample, grammars);
    interner listed = {.pool = get_scratch(context)};
    rc_space *space = nullptr;
    rc_learned *learned = nullptr;
    assert_ok(rc_learn(context, sample, &(rc_class){.rule_class = &grammars}, nullptr, &learned));
    assert_ok(rc_space_new(context, sample, &(rc_class){.rule_class = &grammars}, nullptr, &space));
    assert_ok(rc_space_list(context, space,
                            &(rc_list_options){.visit = collect_member, .user = &listed},
                            &(rc_list_result){}));
    if (listed.keys.count != out.keys.count || !learned->hypothesis != !out.keys.count) {
        fail_msg("%u members, not %u, with %u rules for\n%s", listed.keys.count, out.keys.count,
                 grammars.rules, text);
    }
    for (uint32_t index = 0; index < listed.keys.count; index++) {
        assert_true(has_text(&out, listed.keys.items[index].bytes));
    }
    if (!learned->hypothesis) {
        check_conflict(sample, grammars, *learned->conflict);
        return;
    }
    assert_true(has_text(&out, naive_rule_text(learned->hypothesis)));
    space_check(context, space, learned->hypothesis);
    check_min_rules(sample, grammars);
    for (int query = 0; query < 3; query++) {
        buffer query_text = {.pool = get_scratch(context)};
        put_phrase(&query_text, seed, 1 + random_below(seed, grammars.sensitive ? 3 : 4));
        assert_int_equal(classify_query(space, buffer_get_string(&query_text)),
                         naive_classify_rule_query(
                             sample, grammars, *parse_expression(buffer_get_string(&query_text))));
    }
}

TEST(context_free_learning_agrees_with_literal_partitions) {
    uint64_t seed = 1;
    for (uint32_t round = 0; round < get_round_count(150); round++) {
        const char *const text = random_text(&seed, 2 + round % 4, random_below(&seed, 5));
        check_sample(&seed, text, (rc_rule_class){.rules = 2 + random_below(&seed, 4)});
    }
}

TEST(context_sensitive_learning_agrees_with_literal_partitions) {
    static const uint32_t WIDTHS[] = {0, 1, 1, 2, RC_UNBOUNDED};
    uint64_t seed = 2;
    for (uint32_t round = 0; round < get_round_count(60); round++) {
        const uint32_t words = 2 + round % 3;
        const char *const text = random_text(&seed, words, random_below(&seed, 5));
        const uint32_t rules = 2 + random_below(&seed, words < 4 ? 3 : 2);
        check_sample(&seed, text, (rc_rule_class){rules, true, WIDTHS[round % LENGTH(WIDTHS)]});
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(context_free_learning_agrees_with_literal_partitions),
        LIST_TEST(context_sensitive_learning_agrees_with_literal_partitions),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
