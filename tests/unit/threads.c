/* Contexts share nothing, and a context's own workers change no result. `make races` runs this
 * under ThreadSanitizer. */
#include "base/buffer.h"
#include "base/call.h"
#include "base/hash.h"
#include "support/testing.h"
#include "support/workloads.h"

#include <pthread.h>

typedef struct workload_run {
    const workload *job;
    unsigned threads;
    rc_status status;
    transcript output;
} workload_run;

static void *run_workload(void *argument) {
    workload_run *const run = argument;
    rc_context *const run_context = rc_context_new();
    rc_context_set_budget(run_context, &(rc_budget){.threads = run->threads});
    run->status = run->job->run(run_context, run->job, &run->output);
    rc_context_free(run_context);
    return nullptr;
}

TEST(two_threads_with_a_context_each_get_the_same_results) {
    for (const workload *job = WORKLOADS; job < WORKLOADS + WORKLOAD_COUNT; job++) {
        workload_run sequential = {.job = job, .threads = 1};
        workload_run parallel = {.job = job, .threads = 3};
        pthread_t thread;
        assert_int_equal(pthread_create(&thread, nullptr, run_workload, &parallel), 0);
        run_workload(&sequential);
        assert_int_equal(pthread_join(thread, nullptr), 0);
        assert_int_equal(sequential.status, RC_OK);
        assert_int_equal(parallel.status, RC_OK);
        assert_string_equal(sequential.output.text, parallel.output.text);
    }
}

TEST(an_interrupt_stops_every_workload_until_the_budget_is_set_again) {
    for (const workload *job = WORKLOADS; job < WORKLOADS + WORKLOAD_COUNT; job++) {
        transcript output = {};
        rc_context_set_budget(context, &(rc_budget){.threads = 2});
        rc_context_interrupt(context);
        assert_int_equal(job->run(context, job, &output), RC_INTERRUPTED);
        rc_context_set_budget(context, &(rc_budget){.threads = 2});
        assert_ok(job->run(context, job, &output));
    }
}

/* Random f-structures have no pattern, so the search takes several rounds. */
static const rc_sample *create_hard_sample(uint64_t seed) {
    buffer text = {.pool = get_scratch(context)};
    for (uint32_t line = 0; line < 60; line++) {
        for (uint32_t word = 0; word < 3; word++) {
            put_format(&text, "(w%u ", random_below(&seed, 12));
        }
        put_format(&text, "w%u", random_below(&seed, 12));
        for (uint32_t bracket = 0; bracket < 3; bracket++) {
            put_format(&text, ")%u", 1 + random_below(&seed, 2));
        }
        put_char(&text, '\n');
    }
    return parse_sample(buffer_get_string(&text));
}

static const rc_learned *learn_on_threads(unsigned threads, const rc_sample *sample) {
    rc_learned *learned = nullptr;
    rc_context_set_budget(context, &(rc_budget){.threads = threads});
    assert_ok(rc_learn(context, sample, &(rc_class){}, &(rc_learn_options){.effort = 1}, &learned));
    return learned;
}

TEST(the_methods_of_the_search_give_one_result_on_any_threads) {
    for (uint64_t seed = 0; seed < get_round_count(4); seed++) {
        const rc_sample *const sample = create_hard_sample(seed);
        const rc_learned *const sequential = learn_on_threads(1, sample);
        const rc_learned *const parallel = learn_on_threads(4, sample);
        assert_int_equal(sequential->min_k, parallel->min_k);
        assert_string_equal(format_grammar(sequential->grammar), format_grammar(parallel->grammar));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(two_threads_with_a_context_each_get_the_same_results),
        LIST_TEST(an_interrupt_stops_every_workload_until_the_budget_is_set_again),
        LIST_TEST(the_methods_of_the_search_give_one_result_on_any_threads),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
