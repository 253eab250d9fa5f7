/* The rigid learner on large and awkward samples, its conflicts, and its streams. */
#include "reference/naive_out.h"
#include "support/learning.h"
#include "support/problems.h"

#include "base/buffer.h"
#include "base/call.h"

/* Each line doubles the type of the word before. */
static buffer format_doubling_lines(char letter, uint32_t count) {
    buffer text = {.pool = get_scratch(context)};
    for (uint32_t index = 0; index < count; index++) {
        put_format(&text, "((%c%u %c%u)1 %c%u)1\n", letter, index + 1, letter, index, letter,
                   index);
    }
    return text;
}

static rc_rigid_conflict *explain_conflict(const rc_sample *sample) {
    rc_rigid_conflict *const conflict = rigid_explain(train_rigid_learner(sample));
    return conflict;
}

TEST(exponential_types_are_unified_by_their_shared_parts) {
    buffer text = format_doubling_lines('v', 500);
    buffer other = format_doubling_lines('w', 500);
    put_format(&text, "%s(f v500)1\n(f w500)1\n", buffer_get_string(&other));
    assert_int_equal(learn_rigid_grammar(parse_sample(buffer_get_string(&text)))->type_count, 1003);
}

TEST(a_cycle_through_exponential_types_is_found) {
    buffer text = format_doubling_lines('w', 100);
    put_string(&text, "(f w0)1\n(g h)1\n(f w100)1\n");
    const rc_rigid_conflict *const conflict =
        explain_conflict(parse_sample(buffer_get_string(&text)));
    assert_true(conflict->circular);
    assert_int_equal(conflict->lines.count, 102);
}

static const rc_sample *create_deep_structure(uint32_t depth, const char *left, const char *middle,
                                              const char *right) {
    buffer text = {.pool = get_scratch(context)};
    for (uint32_t index = 0; index < 2 * depth + 1; index++) {
        put_string(&text, index < depth ? left : index == depth ? middle : right);
    }
    return parse_sample(buffer_get_string(&text));
}

TEST(deep_structures_need_no_stack) {
    const uint32_t depth = 200000;
    assert_variant(learn_rigid_grammar(create_deep_structure(depth, "(a ", "b", ")1")),
                   "a : S/S\nb : S");
    const rc_sample *const spine = create_deep_structure(depth, "(", "f", " a)1");
    assert_int_equal(learn_rigid_grammar(spine)->type_count, depth + 2);
    assert_int_equal(compute_general_form(spine)->entry_count, depth + 1);
    assert_true(explain_conflict(create_deep_structure(depth, "(", "a", " a)1"))->circular);
}

TEST(no_line_of_a_conflict_can_be_left_out) {
    uint64_t seed = 7;
    uint32_t multiline_count = 0;
    for (uint32_t round = 0; round < get_round_count(1000); round++) {
        rc_sample sample = *random_problem(&seed, RC_LEVEL_F)->sample;
        while (sample.examples[sample.count - 1].negative) {
            sample.count--;
        }
        const rc_rigid_conflict *const conflict = explain_conflict(&sample);
        const size_t count = conflict ? conflict->lines.count : 0;
        assert_int_equal(!conflict, naive_has_hypothesis(conflict ? &conflict->lines : &sample,
                                                         &(rc_class){.k = 1}));
        for (size_t omitted = 0; omitted < count; omitted++) {
            rc_expression *const subset =
                pool_copy(get_pool(conflict), conflict->lines.examples, count, sizeof *subset);
            subset[omitted] = subset[count - 1];
            assert_true(naive_has_hypothesis(&(rc_sample){subset, count - 1}, &(rc_class){.k = 1}));
        }
        multiline_count += count > 1;
    }
    assert_true(multiline_count > get_round_count(100));
}

static rc_learned *learn_rigid_from(rc_input input) {
    rc_learned *learned = nullptr;
    assert_ok(rc_learn_from_input(context, &input, &(rc_class){.k = 1}, nullptr, &learned));
    return learned;
}

static const char *repeat_lines(const char *lines, uint32_t times) {
    buffer text = {.pool = get_scratch(context)};
    while (times--) {
        put_string(&text, lines);
    }
    return buffer_get_string(&text);
}

TEST(memory_is_proportional_to_the_lexicon) {
    const char *const text =
        repeat_lines("(Joan works)2\n(Joan ((works hardly)2 hardly)2)2\n", 50000);
    rc_context_set_budget(context,
                          &(rc_budget){.bytes = context->shared->bytes_in_use + (256 << 10)});
    assert_int_equal(learn_rigid_from((rc_input){.text = text})->grammar->entry_count, 3);
}

TEST(a_repeatable_stream_returns_every_example) {
    const char *const text =
        repeat_lines("(a b)1\n\n*(a (b c d e))2\nc a\n(a b)2\nf(a)\n", 120000); /* spills twice */
    const rc_sample *const expected = parse_sample(text);
    memory_pool *const pool = pool_new(context);
    archive examples = {.packed.pool = pool};
    for (size_t index = 0; index < expected->count; index++) {
        archive_add(&examples, &expected->examples[index]);
        archive_spill(&examples);
    }
    const rc_sample *const actual = archive_build_sample(&examples);
    pool_free(pool);
    assert_int_equal(actual->count, expected->count);
    for (size_t index = 0; index < actual->count; index++) {
        const rc_expression actual_example = actual->examples[index];
        const rc_expression other = expected->examples[index];
        assert_true(actual_example.line == other.line && actual_example.bare == other.bare &&
                    actual_example.negative == other.negative &&
                    actual_example.length == other.length);
        assert_memory_equal(actual_example.nodes, other.nodes,
                            actual_example.length * sizeof *actual_example.nodes);
    }
}

TEST(an_input_is_learned_with_its_semantic_types) {
    const rc_input input = {.text = "a b\na:e b:<e,t>\n", .format = RC_FORMAT_TYPED};
    assert_string_equal(format_grammar(learn_rigid_from(input)->grammar), "a : T\nb : T\\S\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(exponential_types_are_unified_by_their_shared_parts),
        LIST_TEST(a_cycle_through_exponential_types_is_found),
        LIST_TEST(deep_structures_need_no_stack),
        LIST_TEST(no_line_of_a_conflict_can_be_left_out),
        LIST_TEST(memory_is_proportional_to_the_lexicon),
        LIST_TEST(a_repeatable_stream_returns_every_example),
        LIST_TEST(an_input_is_learned_with_its_semantic_types),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
