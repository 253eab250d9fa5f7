/* Runs the manual. In a ```console block, a line that starts with "$ " is a command, and the lines
 * after it are all that it prints. Each page runs in its own copy of docs/examples. */
#include "support/shell.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

static bool starts_with(const char *line, const char *start) {
    return strncmp(line, start, strlen(start)) == 0;
}

static const char *find_next_line(const char *line) {
    const size_t length = strcspn(line, "\n");
    return line + length + (line[length] == '\n');
}

/* Runs the command on this line, and returns the line after its output. */
static const char *run_example(const char *page, const char *line) {
    const char *const command = line + strlen("$ ");
    const char *output = find_next_line(line);
    while (output[-1] == '\n' && output[-2] == '\\') {
        output = find_next_line(output);
    }
    const char *end = output;
    while (*end && !starts_with(end, "$ ") && !starts_with(end, "```")) {
        end = find_next_line(end);
    }
    const int length = (int)(output - command);
    const char *const actual = run_shell("exec 2>&1; %.*s", length, command).out;
    if (strlen(actual) != (size_t)(end - output) || !starts_with(output, actual)) {
        print_error("%s: $ %.*s", page, length, command);
        fail_msg("prints:\n%s", actual);
    }
    return end;
}

static void run_page(void **state) {
    const char *const page = *state;
    expect_run(0, "", "cp -R \"$ROOT\"/docs/examples/. . && cp \"$ROOT/%s\" .page", page);
    bool in_console = false;
    for (const char *line = read_test_file(".page"); *line;) {
        if (in_console && starts_with(line, "$ ")) {
            line = run_example(page, line);
            continue;
        }
        if (starts_with(line, "```")) {
            in_console = starts_with(line, "```console");
        } else if (in_console) {
            fail_msg("%s: a console block starts without a command", page);
        }
        line = find_next_line(line);
    }
}

int main(void) {
    glob_t pages;
    if (glob("docs/*.md", 0, nullptr, &pages) || glob("README.md", GLOB_APPEND, nullptr, &pages)) {
        return 1;
    }
    struct CMUnitTest *const tests = calloc(pages.gl_pathc, sizeof *tests);
    for (size_t index = 0; tests && index < pages.gl_pathc; index++) {
        char *const page = pages.gl_pathv[index];
        tests[index] =
            (struct CMUnitTest){page, run_page, set_up_directory, tear_down_directory, page};
    }
    const int failures =
        tests ? _cmocka_run_group_tests("manual", tests, pages.gl_pathc, nullptr, nullptr) : 1;
    free(tests);
    globfree(&pages);
    return failures;
}
