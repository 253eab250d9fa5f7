/* Tick limits, progress reports, and the partial results of an exhausted budget. */
#include "base/budget.h"

#include "base/call.h"
#include "roughcat/operations.h"
#include "support/reading.h"

constexpr int64_t MILLION = 1000000;

/* Adds `total_ticks` under `limit`, after a nested call under `inner_limit` if that is not 0. */
// NOLINTNEXTLINE(misc-no-recursion): two calls deep
static rc_status add_ticks_under_limit(int64_t limit, int64_t inner_limit, int64_t total_ticks,
                                       int64_t *tick_count) {
    ENTER(context);
    budget_limit_ticks(context, limit);
    if (inner_limit) {
        assert_int_equal(add_ticks_under_limit(inner_limit, 0, total_ticks, tick_count),
                         RC_TOO_LARGE);
    }
    for (; *tick_count < total_ticks; *tick_count += 1000) {
        budget_add_ticks(context, 1000);
    }
    return leave_call(context);
}

TEST(an_inner_tick_limit_does_not_override_the_outer_one) {
    const int64_t inner_limits[] = {MILLION, 50 * MILLION};
    for (size_t index = 0; index < LENGTH(inner_limits); index++) {
        int64_t tick_count = 0;
        assert_int_equal(
            add_ticks_under_limit(5 * MILLION, inner_limits[index], 100 * MILLION, &tick_count),
            RC_TOO_LARGE);
        assert_in_range(tick_count, 4 * MILLION, 6 * MILLION);
    }
}

TEST(a_limit_ends_with_its_call) {
    int64_t tick_count = 0;
    assert_ok(add_ticks_under_limit(0, MILLION, 100 * MILLION, &tick_count));
    assert_int_equal(tick_count, 100 * MILLION);
}

static void save_progress_line(void *user, const char *line) {
    *(const char **)user = pool_copy_string(pool_new(context), line);
}

TEST(progress_is_reported_only_when_it_is_due) {
    const char *last = nullptr;
    rc_context_set_budget(context,
                          &(rc_budget){.progress = save_progress_line, .user = (void *)&last});
    context->next_progress = 0;
    report_progress(context, "step %d", 1);
    assert_true(context->next_progress > 0);
    context->next_progress = get_clock_seconds() + 1000;
    report_progress(context, "step %d", 2);
    assert_string_equal(last, "step 1");
}

/* Both have the strings a b*, and neither has all the structures of the other. */
TEST(an_interrupted_comparison_of_strings_leaves_no_verdict_of_trees) {
    uint32_t partial_count = 0;
    rc_status status = RC_OUT_OF_MEMORY;
    for (size_t extra_bytes = 1; status == RC_OUT_OF_MEMORY; extra_bytes += 2048) {
        rc_context_set_budget(context, &(rc_budget){});
        rc_language *const languages[] = {load_language(TEXT_IN(CG, "a : S\nb : S\\S\n")),
                                          load_language(TEXT_IN(CG, "a : S, S/x\nb : x, x/x\n"))};
        rc_verdict included[] = {RC_NO, RC_NO, RC_NO, RC_NO};
        const rc_question question = {.level = RC_LEVEL_STRING, .max_words = 100};
        rc_context_set_budget(context,
                              &(rc_budget){.bytes = context->shared->bytes_in_use + extra_bytes});
        status = rc_languages_compare(context, languages, 2, &question, included, nullptr);
        assert_int_equal(included[1], RC_UNKNOWN);
        assert_int_equal(included[2], RC_UNKNOWN);
        partial_count += status == RC_OUT_OF_MEMORY && included[0] == RC_YES;
    }
    assert_ok(status);
    assert_true(partial_count > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(an_inner_tick_limit_does_not_override_the_outer_one),
        LIST_TEST(a_limit_ends_with_its_call),
        LIST_TEST(progress_is_reported_only_when_it_is_due),
        LIST_TEST(an_interrupted_comparison_of_strings_leaves_no_verdict_of_trees),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
