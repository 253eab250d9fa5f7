/* Runs the program as a user would: through the shell, in a new temporary directory. */
#ifndef SUPPORT_SHELL_H
#define SUPPORT_SHELL_H

#include "support/testing.h"

typedef struct shell_result {
    int status;
    const char *out;
    const char *err;
} shell_result;

int set_up_directory(void **state);
int tear_down_directory(void **state);

/* Such a test has a context too. In its commands $ROOT is the checkout. */
#define LIST_SHELL_TEST(name)                                                                      \
    cmocka_unit_test_setup_teardown(name, set_up_directory, tear_down_directory)

void write_test_file(const char *name, const char *contents);
const char *read_test_file(const char *name);

/* `roughcat` is on the PATH, and standard input is empty. */
[[gnu::format(printf, 1, 2)]] shell_result run_shell(const char *format, ...);

/* Runs a command, and checks its exit status and all of its standard output. */
#define expect_run(status, out, ...)                                                               \
    expect_run_at(status, out, run_shell(__VA_ARGS__), __FILE__, __LINE__)
shell_result expect_run_at(int status, const char *out, shell_result actual, const char *file,
                           int line);

#endif
