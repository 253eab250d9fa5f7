/* Replays the fuzzers' seeds, and the inputs on which they have found faults. */
#include "fuzz/targets.h"
#include "support/testing.h"

#include <glob.h>
#include <stdio.h>

#define INPUT_DIRECTORY "tests/fuzz/inputs/"

static void replay_input(const char *path) {
    char target[32];
    char bytes[4096];
    FILE *const file = fopen(path, "rb");
    if (!file || sscanf(path, INPUT_DIRECTORY "%31[^/]", target) != 1) {
        fail_msg("cannot read %s", path);
    }
    const size_t length = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    assert_in_range(length, 1, sizeof bytes - 1);
    const char *const fault = run_fuzz_target(target, bytes, length);
    if (fault) {
        fail_msg("%s: %s", path, fault);
    }
}

TEST(stored_inputs_show_no_fault) {
    glob_t inputs;
    assert_int_equal(glob(INPUT_DIRECTORY "*/*", 0, nullptr, &inputs), 0);
    for (size_t index = 0; index < inputs.gl_pathc; index++) {
        replay_input(inputs.gl_pathv[index]);
    }
    globfree(&inputs);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(stored_inputs_show_no_fault),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
