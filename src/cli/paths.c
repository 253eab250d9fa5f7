/* Detects colliding inputs and outputs. Files are compared by device and inode, which covers links
 * and redirections. A file that does not exist yet is identified by its directory's inode and its
 * name. */
#include "cli/paths.h"

#include "cli/destination.h"
#include "cli/output.h"

#include <libgen.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct file_use {
    const char *path;
    option_id option; /* END_OF_OPTIONS for an operand, and for standard output without -o */
    bool is_output;
    struct stat status;   /* zero if neither the file nor its directory exists */
    const char *new_name; /* if the file does not exist; `status` is then its directory's */
} file_use;

typedef ARRAY(file_use) file_uses;

static void add_use(file_uses *uses, file_use use) {
    if (strcmp(use.path, "-") == 0) {
        fstat(use.is_output ? STDOUT_FILENO : STDIN_FILENO, &use.status);
    } else if (stat(use.path, &use.status) != 0 && use.is_output) {
        char *const target = resolve_links(nullptr, use.path);
        use.new_name = basename(format_string("%s", target));
        stat(dirname(target), &use.status);
    }
    PUSH(*uses, use);
}

static file_uses list_uses(const invocation *cli) {
    file_uses uses = {};
    const bool has_literal = cli->command->layout == OPERANDS_LANGUAGE_AND_TEXT;
    for (int index = 0; index < cli->operand_count; index++) {
        if (!has_literal || index == 0 || strcmp(cli->operands[index], "-") == 0) {
            add_use(&uses, (file_use){.path = cli->operands[index]});
        }
    }
    if (!has_option(cli, OPTION_OUTPUT)) {
        add_use(&uses, (file_use){.path = "-", .is_output = true});
    }
    for (option_id id = END_OF_OPTIONS + 1; id < OPTION_LIMIT; id++) {
        const bool is_output = OPTION_SPECS[id].kind == VALUE_OUTPUT;
        const option_value *const value = &cli->options[id];
        for (uint32_t index = 0;
             (is_output || OPTION_SPECS[id].kind == VALUE_INPUT) && index < value->texts.count;
             index++) {
            add_use(&uses, (file_use){.path = value->texts.items[index], id, is_output});
        }
    }
    return uses;
}

/* A character device can be shared safely, and a socket can be both an input and an output. */
static bool uses_collide(const file_use *output, const file_use *other) {
    const mode_t mode = output->status.st_mode;
    if (!mode || output->status.st_dev != other->status.st_dev ||
        output->status.st_ino != other->status.st_ino) {
        return false;
    }
    if (output->new_name || other->new_name) {
        return output->new_name && other->new_name && !strcmp(output->new_name, other->new_name);
    }
    return !S_ISCHR(mode) && (other->is_output || !S_ISSOCK(mode));
}

static const char *describe_use(const file_use *use) {
    if (use->option) {
        return format_string("%s %s", get_option_name(use->option), use->path);
    }
    if (strcmp(use->path, "-") == 0) {
        return use->is_output ? "standard output" : "standard input";
    }
    return format_string("the input %s", use->path);
}

static void check_output(const invocation *cli, const file_uses *uses, const file_use *output) {
    if (output->option != OPTION_OUTPUT || !cli->command->writes_directory ||
        !names_directory(output->path)) {
        destination_check(output->path);
    }
    for (const file_use *other = uses->items; other < uses->items + uses->count; other++) {
        if (other != output && uses_collide(output, other)) {
            exit_with_error("%s and %s are the same file; write to another path",
                            describe_use(output), describe_use(other));
        }
    }
}

void check_paths(const invocation *cli) {
    const file_uses uses = list_uses(cli);
    struct stat standard_input = {};
    fstat(STDIN_FILENO, &standard_input);
    int reader_count = 0;
    for (const file_use *use = uses.items; use < uses.items + uses.count; use++) {
        if (use->is_output) {
            check_output(cli, &uses, use);
        } else {
            reader_count +=
                strcmp(use->path, "-") == 0 ||
                (S_ISFIFO(use->status.st_mode) && use->status.st_dev == standard_input.st_dev &&
                 use->status.st_ino == standard_input.st_ino);
        }
    }
    if (reader_count > 1) { /* the second reader would read nothing */
        exit_with_error("only one file can be standard input");
    }
}
