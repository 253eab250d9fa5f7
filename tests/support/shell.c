/* Runs shell commands in a temporary directory and captures their status and output. */
#include "support/shell.h"

#include "base/buffer.h"
#include "base/call.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static char checkout[PATH_MAX];
static char directory[PATH_MAX];

int set_up_directory(void **state) {
    const char *const temporary = getenv("TMPDIR");
    snprintf(directory, sizeof directory, "%s/roughcat-XXXXXX", temporary ? temporary : "/tmp");
    if (!getcwd(checkout, sizeof checkout) || !mkdtemp(directory) || chdir(directory) != 0) {
        return -1;
    }
    setenv("ROOT", checkout, 1);
    return set_up_context(state);
}

int tear_down_directory(void **state) {
    const int status = run_shell("find . -mindepth 1 ! -name '.std*' -delete").status;
    unlink(".stdout");
    unlink(".stderr");
    tear_down_context(state);
    return status || chdir(checkout) || rmdir(directory) ? -1 : 0;
}

void write_test_file(const char *name, const char *contents) {
    FILE *const file = fopen(name, "w");
    if (!file || fputs(contents, file) < 0 || fclose(file) != 0) {
        fail_msg("cannot write %s", name);
    }
}

const char *read_test_file(const char *name) {
    FILE *const file = fopen(name, "r");
    if (!file) {
        fail_msg("cannot read %s", name);
    }
    buffer text = {.pool = get_scratch(context)};
    char chunk[4096];
    for (size_t count; (count = fread(chunk, 1, sizeof chunk, file)) > 0;) {
        put_bytes(&text, chunk, count);
    }
    fclose(file);
    return buffer_get_string(&text);
}

shell_result run_shell(const char *format, ...) {
    buffer line = {.pool = get_scratch(context)};
    put_format(&line, "PROGRAM='%s'; PATH=\"${PROGRAM%%/*}:$PATH\"; (", PROGRAM);
    va_list arguments;
    va_start(arguments, format);
    put_vformat(&line, format, arguments);
    va_end(arguments);
    put_string(&line, "\n) < /dev/null > .stdout 2> .stderr");
    // NOLINTNEXTLINE(bugprone-command-processor): running a shell is the purpose
    const int status = system(buffer_get_string(&line));
    const shell_result result = {WIFEXITED(status) ? WEXITSTATUS(status) : -1,
                                 read_test_file(".stdout"), read_test_file(".stderr")};
    /* A sanitizer's exit status is 1, which a test could mistake for the verdict "no". */
    if (strstr(result.err, "Sanitizer") || strstr(result.err, "runtime error:")) {
        fail_msg("%s", result.err);
    }
    return result;
}

shell_result expect_run_at(int status, const char *out, shell_result actual, const char *file,
                           int line) {
    if (actual.status != status || strcmp(actual.out, out) != 0) {
        print_error("expected status %d and:\n%s\ngot status %d and:\n%s\n%s\n", status, out,
                    actual.status, actual.out, actual.err);
        fail_test(file, line);
    }
    return actual;
}
