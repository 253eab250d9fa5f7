/* `learn` with --all, --minimal or --count: lists hypotheses to a stream or a directory. */
#include "cli/class.h"
#include "cli/destination.h"
#include "cli/learn_modes.h"
#include "cli/output.h"
#include "cli/results.h"
#include "cli/typed.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>

typedef struct member_writer {
    invocation *cli;
    version_space hypotheses;
    const char *directory; /* nullptr unless each member gets a file */
    bool is_listing;       /* several members may share the output, as text */
    bool has_headers;      /* each is preceded by `# hypothesis N` */
    uint64_t count;
} member_writer;

/* Fails if `path` is not writable or has numbered grammars, which may be a user's own files. */
static void check_directory(const char *path) {
    DIR *const directory = opendir(path);
    if (!directory) {
        if (errno != ENOENT) {
            exit_with_error("cannot write %s: %s", path, strerror(errno));
        }
        int length = (int)strlen(path);
        while (path[length - 1] == '/') {
            length--;
        }
        destination_check(format_string("%.*s", length, path));
        return;
    }
    char name[sizeof(struct dirent)] = "";
    for (const struct dirent *entry; !*name && (entry = readdir(directory));) {
        const size_t digit_count = strspn(entry->d_name, "0123456789");
        if (digit_count >= 4 && entry->d_name[digit_count] == '.' &&
            LANGUAGE_FORMATS & FORMAT_BIT(rc_format_of_name(entry->d_name + digit_count + 1))) {
            snprintf(name, sizeof name, "%s", entry->d_name);
        }
    }
    closedir(directory);
    if (*name) {
        exit_with_error(
            "%s already has numbered results, such as %s; remove them, or name another directory",
            path, name);
    }
    destination_check(format_string("%s/0001", path));
}

/* With --json, standard output gets the path. */
static void write_member_file(const member_writer *writer, rc_language *member) {
    invocation *const cli = writer->cli;
    const char *const directory = writer->directory;
    const rc_format format = get_number_option(cli, OPTION_TO, rc_language_get_format(member));
    const rc_text *const text = format_language(cli, member, format);
    if (writer->count == 1 && mkdir(directory, 0777) != 0 && errno != EEXIST) {
        exit_with_error("cannot create %s: %s", directory, strerror(errno));
    }
    const char *const path = format_string("%s%s%04" PRIu64 ".%s", directory,
                                           directory[strlen(directory) - 1] == '/' ? "" : "/",
                                           writer->count, rc_format_get_name(format));
    write_file(path, text);
    if (has_option(cli, OPTION_JSON)) {
        emit_json(cli, json_pack("{s:s, s:s}", "format", rc_format_get_name(format), "path", path));
    }

    rc_free(text);
}

[[noreturn]] static void reject_listing(const char *output) {
    exit_with_error("%s holds one grammar, and --all gives several; name a directory with -o DIR/",
                    output);
}

static bool emit_hypothesis(void *user, rc_language *member) {
    member_writer *const writer = user;
    invocation *const cli = writer->cli;
    if (writer->count && writer->is_listing && !writer->has_headers) {

        reject_listing(get_option(cli, OPTION_OUTPUT)->text);
    }
    writer->count++;
    if (traces_each_member(cli)) {
        print_trace(cli, writer->hypotheses.sample, &writer->hypotheses.grammars,
                    rc_language_get_grammar(member));
    }
    if (writer->directory) {
        write_member_file(writer, member);
    } else {
        if (writer->has_headers) {
            emit_format(cli, "%s# hypothesis %" PRIu64 "\n", writer->count > 1 ? "\n" : "",
                        writer->count);
        }
        emit_language(cli, member);
    }
    return !has_option(cli, OPTION_MAX) || writer->count < get_option(cli, OPTION_MAX)->number;
}

static void emit_count(invocation *cli, uint64_t count, bool is_exact) {
    if (has_option(cli, OPTION_JSON)) {
        emit_json(cli, json_pack("{s:o, s:I}", "count",
                                 is_exact ? json_integer((json_int_t)count) : json_null(),
                                 "at_least", (json_int_t)count));
    } else if (is_exact) {
        emit_format(cli, "%" PRIu64 "\n", count);
    } else {
        emit_string(cli, "unknown\n");
    }
}

/* Several grammars share only a stream, and only in a format whose reader refuses a second header.
 * A file may still get a list of one member. */
static member_writer create_member_writer(invocation *cli) {
    const char *const path = get_option(cli, OPTION_OUTPUT)->text;
    member_writer writer = {.cli = cli, .directory = names_directory(path) ? path : nullptr};
    if (writer.directory) {
        check_directory(path);
        discard_output(cli);
    }
    if (writer.directory || has_option(cli, OPTION_COUNT) || !has_option(cli, OPTION_ALL)) {
        return writer;
    }
    const rc_format format = get_output_format(cli);
    writer.is_listing = !has_option(cli, OPTION_JSON) && get_number_option(cli, OPTION_MAX, 0) != 1;
    writer.has_headers = writer.is_listing && !names_regular_file(path);
    if (format && (writer.has_headers ? !(FORMAT_BIT(format) & GRAMMAR_FORMATS)
                                      : writer.is_listing && rc_format_is_picture(format))) {
        reject_listing(format_string("the %s format", rc_format_get_name(format)));
    }
    return writer;
}

exit_status learn_many(invocation *cli) {
    const bool counts = has_option(cli, OPTION_COUNT);
    member_writer writer = create_member_writer(cli);
    if (is_context_sensitive(cli) && has_option(cli, OPTION_MINIMAL)) {
        exit_with_error("--minimal needs tree automata, and context-sensitive grammars have none; "
                        "--all lists every member of OUT(D)");
    }
    const version_space hypotheses = open_version_space(cli);
    if (!hypotheses.space) {
        if (counts && !has_option(cli, OPTION_JSON)) {
            emit_count(cli, 0, true);
        }
        return EXIT_NO;
    }
    writer.hypotheses = hypotheses;
    const rc_list_options options = {
        .visit = counts ? nullptr : emit_hypothesis,
        .user = &writer,
        .minimal = has_option(cli, OPTION_MINIMAL),
        .choice = counts || has_option(cli, OPTION_ALL) ? RC_ALL_MINIMAL : RC_ONE_MINIMAL,
        /* Typed sentences are strings, but their types determine structures. */
        .level = get_number_option(cli, OPTION_LEVEL,
                                   is_typed_mode(cli) ? RC_LEVEL_F : hypotheses.level),
    };
    rc_list_result result = {};
    const rc_status status = rc_space_list(cli->context, hypotheses.space, &options, &result);
    if (rc_budget_ended(status) && counts) {
        print_note("roughcat: %s, with %" PRIu64 " found", rc_context_error(cli->context)->message,
                   result.count);
    } else if (status != RC_OK) {
        if (writer.count) {
            print_note("the list is incomplete: it ends at member %" PRIu64, writer.count);
        }
        check_status(status);
    } else if (!result.decided) {
        print_note("roughcat: inclusion of string languages is undecidable, and a case here stayed "
                   "open; --level p compares the p-languages");
    }
    const bool is_complete = status == RC_OK && result.decided;
    if (counts) {
        emit_count(cli, result.count, is_complete);
    } else if (writer.directory) {
        print_note("wrote %" PRIu64 " grammar%s to %s", writer.count, writer.count == 1 ? "" : "s",
                   writer.directory);
    }
    return is_complete ? EXIT_YES : EXIT_UNKNOWN;
}
