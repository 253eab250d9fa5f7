/* The cases with known answers, through the command line. */
#include "support/cases.h"

#include "base/buffer.h"
#include "base/call.h"
#include "support/shell.h"

#include <stdlib.h>

typedef struct case_kind {
    const char *name;
    const char *extension;
    const char *options; /* beyond those that the case gives */
    const char *k_option;
} case_kind;

static const case_kind KINDS[] = {
    {"f", "sample", "", "-k"},
    {"p", "sample", "", "-k"},
    {"string", "sample", "", "-k"},
    {"typed", "typed", "-k 1", "-k"},
    {"cfg-p", "sample", "--family cfg", "--rules"},
    {"cfg-string", "sample", "--family cfg", "--rules"},
    {"cs-p", "sample", "--family csg", "--rules"},
    {"cs-string", "sample", "--family csg", "--rules"},
};

static const case_kind *kind;

static void put_option(buffer *line, const char *option, const json_t *value) {
    if (value) {
        put_format(line, " %s %d", option, (int)json_integer_value(value));
    }
}

static const char *format_case_arguments(const reference_case *test_case) {
    buffer line = {.pool = get_scratch(context)};
    put_format(&line, "%s.%s", test_case->name, kind->extension);
    write_test_file(buffer_get_string(&line), test_case->sample);
    put_format(&line, " %s", kind->options);
    put_option(&line, kind->k_option, json_object_get(test_case->options, "k"));
    put_option(&line, "--max-order", json_object_get(test_case->options, "max_order"));
    put_option(&line, "--max-context", json_object_get(test_case->options, "max_context"));
    const char *word = nullptr;
    const json_t *types = nullptr;
    json_object_foreach(json_object_get(test_case->options, "bounds"), word, types) {
        put_format(&line, " --bound %s=%d", word, (int)json_integer_value(types));
    }
    return buffer_get_string(&line);
}

static void expect_output(const char *command, const char *arguments, int status,
                          const char *expected) {
    const shell_result actual = run_shell(
        "roughcat %s %s > out; status=$?; cut -f 1 out; exit $status", command, arguments);
    if (actual.status != status || strcmp(actual.out, expected) != 0) {
        fail_msg("%s %s: expected status %d and\n%sgot status %d and\n%s%s", command, arguments,
                 status, expected, actual.status, actual.out, actual.err);
    }
}

static void expect_count(const char *command, const char *arguments, int count) {
    buffer expected = {.pool = get_scratch(context)};
    put_format(&expected, "%d\n", count);
    expect_output(command, arguments, count ? 0 : 1, buffer_get_string(&expected));
}

static void check_commands(const reference_case *test_case) {
    const char *const arguments = format_case_arguments(test_case);
    expect_count("learn --all --count", arguments, test_case->out_count);
    if (test_case->minimal_count >= 0) {
        expect_count("learn --all --minimal --count", arguments, test_case->minimal_count);
    }
    assert_int_equal(run_shell("roughcat learn %s", arguments).status,
                     test_case->out_count ? 0 : 1);
    buffer classify_arguments = {.pool = get_scratch(context)};
    put_format(&classify_arguments, "%s queries.%s", arguments, kind->extension);
    write_test_file(strrchr(buffer_get_string(&classify_arguments), ' ') + 1, test_case->queries);
    expect_output("classify", buffer_get_string(&classify_arguments), test_case->out_count ? 0 : 1,
                  test_case->verdicts);
}

TEST(every_case_gets_its_known_answers) {
    for (kind = KINDS; kind < KINDS + LENGTH(KINDS); kind++) {
        for_each_case(getenv("ROOT"), kind->name, check_commands);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {LIST_SHELL_TEST(every_case_gets_its_known_answers)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
