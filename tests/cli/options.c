/* No option is accepted and then ignored. Each mode of each command runs with each option that its
 * help lists, and with each input format. With ROUGHCAT_AUDIT_OPTIONS the program names any option
 * that it did not read after validation. */
#include "support/shell.h"

#include "base/buffer.h"
#include "base/call.h"

#include <stdio.h>

/* Invocations that succeed. Each reaches code of its own. */
static const char *const MODES[] = {
    "learn s.sample",
    "learn s.sample --general-form",
    "learn s.sample --all",
    "learn s.sample --minimal",
    "learn s.sample --count",
    "learn s.sample --all -o directory/",
    "learn s.sample --online",
    "learn s.sample --method optimal",
    "learn s.sample --method gold",
    "learn s.typed",
    "learn s.typed --trace",
    "learn s.sample --family cfg",
    "learn s.sample --family csg",
    "learn s.sample --family cfg --all",
    "learn s.sample --family csg --general-form",
    "lower s.sample",
    "lower s.sample --family cfg",
    "upper s.sample --max-words 2",
    "upper s.sample --max-words 2 --family csg",
    "classify s.sample s.sample",
    "classify s.sample s.sample --family csg",
    "boundary s.sample --max-words 2",
    "boundary s.sample --max-words 2 --to tsv",
    "boundary s.sample --max-words 2 --to dot",
    "boundary s.sample --max-words 2 --family cfg --to tsv",
    "boundary s.sample --max-words 2 --family csg",
    "equal s.txt g.cg",
    "equal g.cg g.cg",
    "compare s.txt g.cg",
    "telltale g.cg",
    "converge g.cg --texts 1",
    "include g.cg g.cg",
    "include g.cg g.cg --level string",
    "empty g.cg",
    "check proof g.cg",
    "compare g.cg g.cg",
    "compare g.cg g.cg --to tsv",
    "meet g.cg g.cg",
    "meet s.txt g.cg",
    "join g.cg g.cg",
    "diff g.cg g.cg",
    "complement g.cg",
    "minimize g.cg",
    "member g.cg s.sample",
    "member g.cg s.sample --summary",
    "parse g.cg a b",
    "parse g.cg a b --count",
    "parse g.cg -f s.sample",
    "parse s.typed",
    "parse s.typed --count",
    "count g.cg",
    "generate g.cg",
    "generate g.cg --random 1",
    "info g.cg",
    "convert g.cg",
    "convert s.sample",
    "convert s.sample --to dot",
    "draw g.cg",
    "draw s.sample",
    "draw s.typed",
};

/* Values for the options that take one. Any other takes 2. */
static const char *const VALUES[][2] = {
    {"--output", "result"},   {"--from", "sample"},    {"--to", "txt"},
    {"--timeout", "60"},      {"--max-memory", "1G"},  {"--encoding", "latin1"},
    {"--words", "upos"},      {"--core", "nsubj"},     {"--level", "p"},
    {"--proof", "result"},    {"--file", "s.sample"},  {"--bound", "a=2"},
    {"--bounds", "s.bounds"}, {"--known", "known.cg"}, {"--family", "cg"},
    {"--rules", "4"},         {"--method", "search"},  {"--meanings", "s.meanings"},
    {"--inner", "result"},    {"--outer", "result"},   {"--shard", "1/2"},
    {"--kinds", "f"},
};

static void write_inputs(void) {
    write_test_file("g.cg", "a : x\nb : x\\S\n");
    write_test_file("known.cg", "c : S\n");
    write_test_file("s.sample", "(a b)\n"); /* no index, so that learning needs the search */
    write_test_file("s.txt", "a b\n");
    write_test_file("s.typed", "a:e b:<e,t>\n");
    write_test_file("s.bounds", "a 2\n");
    write_test_file("s.meanings", "a : a\nb : \\x.b(x)\n");
    write_test_file("s.conllu",
                    "1\ta\tl\tX\t_\t_\t2\tnsubj\t_\t_\n2\tb\tm\tY\t_\t_\t0\troot\t_\t_\n");
    write_test_file("s.ptb", "(ROOT (S (X a) (Y b)))\n");
    write_test_file("s.auto", "ID=1\n(<T S 1 2> (<L NP X X a NP>) (<L S\\NP Y Y b S\\NP>) )\n");
    expect_run(
        1, "",
        "for f in lex cfg timbuk vtf; do roughcat convert g.cg -o g.$f; done; roughcat empty "
        "g.cg --proof proof > /dev/null");
}

static const char *get_value(const char *option) {
    for (size_t row = 0; row < LENGTH(VALUES); row++) {
        if (strcmp(option, VALUES[row][0]) == 0) {
            return VALUES[row][1];
        }
    }
    return "2";
}

/* Returns whether the invocation is accepted. */
static bool run_audited(const char *mode, const char *option, const char *value) {
    const shell_result result =
        run_shell("%s ROUGHCAT_AUDIT_OPTIONS=1 exec roughcat %s %s %s",
                  strstr(mode, "directory/") ? "rm -rf directory;" : "", mode, option, value);
    if (result.status < 0 || (result.status == 0 && strstr(result.err, "unused option"))) {
        fail_msg("roughcat %s %s %s: status %d\n%s", mode, option, value, result.status,
                 result.err);
    }
    return result.status != 2;
}

/* Every mode accepts these, and they affect no other option, so one run audits them all. */
static const char COMMON_OPTIONS[] =
    "--timeout 60 --max-memory 1G --threads 2 --encoding latin1 --lowercase ";

/* One line per option that the command's help lists, with a space after it if it takes a value. */
static const char *list_options(const char *command, int length) {
    return run_shell("roughcat %.*s --help | sed -n 's/^  \\(-., \\)*\\(-[-a-z]*\\)\\( [^ "
                     "]\\)*.*/\\2\\3/p'",
                     length, command)
        .out;
}

static bool is_common_option(const char *option) {
    const char *const match = strstr(COMMON_OPTIONS, option);
    return match && match[strlen(option)] == ' ';
}

TEST(every_accepted_option_is_read_in_every_mode) {
    write_inputs();
    buffer accepted = {.pool = get_scratch(context)};
    buffer listed = {.pool = get_scratch(context)};
    const char *options = "";
    for (size_t index = 0; index < LENGTH(MODES); index++) {
        const char *const mode = MODES[index];
        const int length = (int)strcspn(mode, " ");
        if (strstr(mode, "general-form") && !strstr(mode, "csg")) {
            write_test_file("s.sample", "(a b)2\n");
        }
        if (!run_audited(mode, COMMON_OPTIONS, "")) {
            fail_msg("roughcat %s is refused", mode);
        }
        if (!index || strncmp(mode, MODES[index - 1], (size_t)length + 1) != 0) {
            options = list_options(mode, length);
        }
        for (const char *line = options; *line; line = strchr(line, '\n') + 1) {
            char option[32];
            assert_int_equal(sscanf(line, "%31s", option), 1);
            const bool has_value = line[strlen(option)] == ' ';
            put_format(&listed, "<%.*s %s>\n", length, mode, option);
            if (strcmp(option, "--help") == 0 || is_common_option(option) || strstr(mode, option) ||
                run_audited(mode, option, has_value ? get_value(option) : "")) {
                put_format(&accepted, "<%.*s %s>\n", length, mode, option);
            }
        }
        write_test_file("s.sample", "(a b)\n");
    }
    /* The modes cover every command, and accept each option of a command's own somewhere. */
    write_test_file("listed", buffer_get_string(&listed));
    write_test_file("accepted", buffer_get_string(&accepted));
    expect_run(0, "",
               "grep -vxFf accepted listed | grep -vE -e '--(from|to|words|core)>' | sort -u");
    expect_run(
        0, "",
        "for name in $(roughcat help man | sed -n 's/^.SS \\([a-z]*\\) .*/\\1/p'); do grep -q "
        "\"<$name \" listed || echo $name; done");
}

TEST(the_options_of_treebanks_need_an_operand_that_has_them) {
    static const char *const COMMANDS[] = {
        "learn",
        "lower --level p",
        "classify s.sample",
        "boundary --max-words 1",
        "telltale -k 1",
        "converge -k 1 --texts 1 --examples 1",
        "include g.cg",
        "equal g.cg",
        "empty",
        "check proof",
        "compare g.cg",
        "meet g.cg",
        "join g.cg",
        "diff g.cg",
        "complement",
        "minimize",
        "member g.cg",
        "parse g.cg -f",
        "count",
        "generate",
        "info",
        "convert",
        "draw",
    };
    static const char *const FILES[] = {"s.conllu", "s.ptb",   "s.auto",   "s.sample",
                                        "s.txt",    "s.typed", "g.cg",     "g.lex",
                                        "g.cfg",    "g.csg",   "g.timbuk", "g.vtf"};
    static const struct {
        const char *name;
        size_t file_count; /* it applies to that many of FILES, from the first */
    } OPTIONS[] = {{"--words", 3}, {"--core", 1}};
    write_inputs();
    for (size_t command = 0; command < LENGTH(COMMANDS); command++) {
        for (size_t file = 0; file < LENGTH(FILES); file++) {
            for (size_t option = 0; option < LENGTH(OPTIONS); option++) {
                /* Where both options are refused, they alternate: each still meets each file and
                 * command. */
                if (file >= OPTIONS[0].file_count && (command + file) % 2 != option) {
                    continue;
                }
                const char *const name = OPTIONS[option].name;
                const shell_result result =
                    run_shell("ROUGHCAT_AUDIT_OPTIONS=1 exec roughcat %s %s %s %s",
                              COMMANDS[command], FILES[file], name, get_value(name));
                const bool is_refused = result.status == 2 && strstr(result.err, name);
                if (is_refused != (file >= OPTIONS[option].file_count) ||
                    (result.status == 0 && strstr(result.err, "unused option"))) {
                    fail_msg("roughcat %s %s %s: status %d\n%s", COMMANDS[command], FILES[file],
                             name, result.status, result.err);
                }
            }
        }
    }
}

TEST(the_options_of_input_change_what_is_read) {
    write_inputs();
    expect_run(0, "(X Y)2\n", "roughcat convert s.conllu --words upos");
    expect_run(0, "(a b)2\n", "sed s/nsubj/agent/ s.conllu | roughcat convert - --core agent");
    expect_run(0, "(X Y)\n(X Y)2\n",
               "for f in ptb auto; do roughcat convert s.$f --words upos; done");
    expect_run(2, "", "cat s.sample | roughcat convert - --words upos");
    expect_run(2, "", "cat s.ptb | roughcat learn - --core nsubj");
    expect_run(2, "", "cat g.cg | roughcat member - s.sample --words upos");
    expect_run(0, "yes\n", "cat s.conllu | roughcat equal - s.conllu --words lemma");
    expect_run(1, "no\t(X Y)2\n", "cat g.cg | roughcat member - s.conllu --words upos");
    expect_run(0, "yes\t(a b)\n", "cat s.txt | roughcat member - s.sample --from txt");
    expect_run(0, "yes\n", "cp g.cg g.txt; roughcat check proof g.txt --from cg");
    static const char *const FILES[] = {"s.conllu", "s.ptb",    "s.auto", "s.sample",
                                        "s.txt",    "s.typed",  "g.cg",   "g.lex",
                                        "g.cfg",    "g.timbuk", "g.vtf"};
    for (size_t index = 0; index < LENGTH(FILES); index++) {
        expect_run(0, "é b\n",
                   "LC_ALL=C sed -E 's/(^|[^a-z])a($|[^a-z])/\\1\xC9\\2/g' %s > latin.%s; "
                   "roughcat generate latin.%s --level string --encoding latin1 --lowercase",
                   FILES[index], FILES[index], FILES[index]);
    }
}

TEST(an_option_that_the_result_would_not_show_is_refused) {
    static const char *const COMMANDS[] = {
        "include g.cg g.cg --seed 1",
        "include g.cg g.cg --max-words 3",
        "compare g.cg --to tsv --json",
        "compare g.cg --to tsv --smallest",
        "classify s.sample s.sample --why --to tsv",
        "draw g.cfg --level f",
        "convert s.txt --level p",
        "minimize g.cg -o one -o two",
        "parse g.cg -f s.txt -f s.sample",
        "generate g.cg --max-words 1 --to cg",
        "lower s.sample --inner inner.txt",
    };
    write_inputs();
    for (size_t index = 0; index < LENGTH(COMMANDS); index++) {
        expect_run(2, "", "roughcat %s", COMMANDS[index]);
    }
}

TEST(a_summary_counts_the_skipped_sentences) {
    write_inputs();
    expect_run(
        0, "",
        "echo >> s.conllu; printf '%%s\\tw\\t_\\tX\\t_\\t_\\t%%s\\tdep\\t_\\t_\\n' 1 3 2 4 3 0 "
        "4 3 >> s.conllu");
    expect_run(0,
               "expressions\t2\nmembers\t1\t50.0%\nunknown words\t0\t0.0%\nno "
               "derivation\t0\t0.0%\nskipped\t1\t50.0%\n",
               "roughcat member g.cg s.conllu --summary");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_SHELL_TEST(every_accepted_option_is_read_in_every_mode),
        LIST_SHELL_TEST(the_options_of_treebanks_need_an_operand_that_has_them),
        LIST_SHELL_TEST(the_options_of_input_change_what_is_read),
        LIST_SHELL_TEST(an_option_that_the_result_would_not_show_is_refused),
        LIST_SHELL_TEST(a_summary_counts_the_skipped_sentences),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
