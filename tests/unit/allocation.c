/* Fails the allocations of each workload, one per run. The linker sends the library's calls here.
 * The first allocation of each distinct call stack is failed; with TEST_MULTIPLIER set, every
 * allocation is, which takes about three times as long. */
#include "base/hash.h"
#include "base/interner.h"
#include "support/testing.h"
#include "support/workloads.h"

#include <execinfo.h>
#include <string.h>

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap chooses these names
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);

static long allocations_until_failure = -1;
static long live_blocks;

constexpr int MAX_ALLOCATIONS = 1 << 16;
constexpr int MAX_FRAMES = 64;

/* While is_recording is set, each allocation appends a hash of its call stack. */
static bool is_recording;
static uint32_t stack_hashes[MAX_ALLOCATIONS];
static uint32_t allocation_count;

static bool should_fail(void) {
    if (is_recording && allocation_count < MAX_ALLOCATIONS) {
        void *frames[MAX_FRAMES];
        const size_t frame_count = (size_t)backtrace(frames, MAX_FRAMES);
        stack_hashes[allocation_count++] =
            hash_bytes((const void *)frames, frame_count * sizeof *frames);
    }
    return allocations_until_failure-- == 0;
}

void *__wrap_calloc(size_t count, size_t size) {
    void *const block = should_fail() ? nullptr : __real_calloc(count, size);
    live_blocks += block != nullptr;
    return block;
}

/* The compiler turns realloc(NULL, size) into malloc. */
void *__wrap_malloc(size_t size) {
    return __wrap_calloc(1, size);
}

void *__wrap_realloc(void *block, size_t size) {
    void *const resized = should_fail() ? nullptr : __real_realloc(block, size);
    live_blocks += resized && !block;
    return resized;
}

void __wrap_free(void *block) {
    live_blocks -= block != nullptr;
    __real_free(block);
}
// NOLINTEND(bugprone-reserved-identifier)

static void fail_allocation(const workload *job, long allocation_index,
                            const transcript *expected) {
    const long blocks_before = live_blocks;
    transcript actual = {};
    allocations_until_failure = allocation_index;
    rc_context *const job_context = rc_context_new();
    const rc_status status = job_context ? job->run(job_context, job, &actual) : RC_OUT_OF_MEMORY;
    assert_true(allocations_until_failure < 0);
    allocations_until_failure = -1;
    if (status != RC_OUT_OF_MEMORY && (status || actual.length != expected->length)) {
        fail_msg("%s, allocation %ld: status %d", job->name, allocation_index, status);
    }
    if (strncmp(actual.text, expected->text, actual.length) != 0) {
        fail_msg("%s, allocation %ld: a wrong result:\n%s", job->name, allocation_index,
                 actual.text);
    }
    if (job_context && allocation_index % 16 == 0) { /* the context is still usable */
        actual = (transcript){};
        assert_int_equal(job->run(job_context, job, &actual), RC_OK);
        assert_string_equal(actual.text, expected->text);
    }
    rc_context_free(job_context);
    if (live_blocks != blocks_before) {
        fail_msg("%s, allocation %ld: %ld blocks leak", job->name, allocation_index,
                 live_blocks - blocks_before);
    }
}

static void record_allocations(const workload *job, transcript *output) {
    allocation_count = 0;
    is_recording = true;
    rc_context *const job_context = rc_context_new();
    const rc_status status = job->run(job_context, job, output);
    is_recording = false;
    rc_context_free(job_context);
    assert_int_equal(status, RC_OK);
    assert_in_range(allocation_count, 20, MAX_ALLOCATIONS - 1);
}

TEST(a_failed_allocation_is_an_error_and_never_a_result) {
    for (const workload *job = WORKLOADS; job < WORKLOADS + WORKLOAD_COUNT; job++) {
        transcript expected = {};
        record_allocations(job, &expected);
        assert_true(expected.length > 0);
        interner stacks = {.pool = get_scratch(context)};
        for (uint32_t index = 0; index < allocation_count; index++) {
            const uint32_t stack_count = stacks.keys.count;
            const uint32_t id = intern_bytes(&stacks, &stack_hashes[index], sizeof *stack_hashes);
            if (id == stack_count || get_round_count(1) > 1) {
                fail_allocation(job, index, &expected);
            }
        }
    }
}

TEST(a_failed_call_frees_all_its_memory) {
    const rc_automaton *const automaton =
        compile_grammar(parse_grammar("a : x, x/x, x\\x\nb : x\\S\n"));
    const long blocks_before = live_blocks;
    rc_automaton *result = nullptr;
    long allocation_index = 0;
    for (allocations_until_failure = 0;
         rc_automaton_complement(context, automaton, &result) != RC_OK;
         allocations_until_failure = ++allocation_index) {
        assert_int_equal(live_blocks, blocks_before);
    }
    allocations_until_failure = -1;
    rc_free(result);
    assert_int_equal(live_blocks, blocks_before);
    assert_true(allocation_index > 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(a_failed_allocation_is_an_error_and_never_a_result),
        LIST_TEST(a_failed_call_frees_all_its_memory),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
