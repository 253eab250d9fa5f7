/* Dispatches the command, and turns a library failure into a message and an exit status. */
#include "cli/applicability.h"
#include "cli/destination.h"
#include "cli/help.h"
#include "cli/input.h"
#include "cli/limits.h"
#include "cli/output.h"
#include "cli/paths.h"
#include "cli/results.h"

#include <stdlib.h>
#include <strings.h>

/* Other unknown extensions, such as .log, select the command's default format. */
static bool is_unsupported_picture_extension(const char *extension) {
    static const char *const EXTENSIONS[] = {".jpg", ".jpeg", ".gif",  ".eps", ".ps",
                                             ".bmp", ".tif",  ".tiff", ".webp"};
    for (size_t index = 0; index < LENGTH(EXTENSIONS); index++) {
        if (strcasecmp(extension, EXTENSIONS[index]) == 0) {
            return true;
        }
    }
    return false;
}

static void validate_output_format(invocation *cli) {
    const char *const path = get_option(cli, OPTION_OUTPUT)->text;
    const char *const extension = path ? strrchr(path, '.') : nullptr;
    cli->options[OPTION_JSON].given |= extension && strcasecmp(extension, ".json") == 0;
    if (extension && !has_option(cli, OPTION_TO) && is_unsupported_picture_extension(extension)) {
        exit_with_error("a picture can be .dot, .svg, .png or .pdf, but not %s", extension);
    }
    require_output_format(cli, cli->command->formats, cli->command->name);
}

static void check_usage(const invocation *cli) {
    const command *const definition = cli->command;
    check_option_names(cli);
    if (cli->operand_count < definition->min_operands ||
        cli->operand_count > definition->max_operands) {
        exit_with_error("%s takes %s, as in: roughcat %s %s", definition->name,
                        definition->operands, definition->name, definition->example);
    }
}

/* `help man`, `help bash` and `help zsh` write the files that `make install` installs. */
static bool emit_install_file(invocation *cli, const char *topic) {
    static const struct {
        const char *topic;
        void (*emit)(invocation *cli);
    } INSTALL_FILES[] = {
        {"man", emit_manual_page}, {"bash", emit_bash_completion}, {"zsh", emit_zsh_completion}};
    for (size_t index = 0; index < LENGTH(INSTALL_FILES); index++) {
        if (strcmp(topic, INSTALL_FILES[index].topic) == 0) {
            INSTALL_FILES[index].emit(cli);
            return true;
        }
    }
    return false;
}

static exit_status dispatch_command(invocation *cli, int count, char **arguments) {
    if (count == 2 && strcmp(arguments[1], "--version") == 0) {
        emit_string(cli, "roughcat " RC_VERSION "\n");
        return EXIT_YES;
    }
    int command_index = parse_options(count, arguments, cli->options);
    if (command_index < count && strcmp(arguments[command_index], "help") == 0) {
        cli->options[OPTION_HELP].given = true;
        command_index++;
        if (command_index < count && emit_install_file(cli, arguments[command_index])) {
            return EXIT_YES;
        }
    }
    cli->command = command_index < count ? find_command(arguments[command_index]) : nullptr;
    if (has_option(cli, OPTION_HELP)) {
        emit_help(cli);
        return EXIT_YES;
    }
    if (!cli->command) {
        exit_with_error("no command; `roughcat --help` lists them");
    }
    cli->operands = arguments + command_index + 1;
    cli->operand_count = count - command_index - 1;
    check_usage(cli);
    validate_output_format(cli);
    plan_inputs(cli);
    check_restrictions(cli);
    check_paths(cli);
    reset_option_audit(cli);
    if (cli->command->formats == TEXT_FORMATS) {
        get_option(cli, OPTION_TO); /* the result is valid in each of these formats */
    }
    set_limits(cli);
    const exit_status status = cli->command->run(cli);
    if (status == EXIT_YES) {
        emit_string(cli, ""); /* an empty result replaces the file of -o too */
    }
    report_option_audit(cli);
    return status;
}

/* Static, so that the exit handler can free its context. */
static invocation program;

static void release_resources(void) {
    stop_catching_signals();
    close_all_destinations();
    arena_clear(nullptr);
    rc_context_free(program.context);
}

static void emit_unknown(invocation *cli) {
    extend_limits(cli);
    emit_answer(cli, &(rc_answer){.verdict = RC_UNKNOWN});
    commit_output(cli);
}

int main(int count, char **arguments) {
    invocation *const cli = &program;
    cli->context = rc_context_new();
    if (!cli->context || atexit(release_resources) != 0) {
        print_note("roughcat: out of memory");
        return EXIT_UNKNOWN;
    }
    cli->options = ALLOCATE(option_value, OPTION_LIMIT);
    exit_status status = EXIT_ERROR;
    const rc_status library_status = TRY(status = dispatch_command(cli, count, arguments));
    if (library_status == RC_OK) {
        commit_output(cli);
    } else {
        print_error_note(rc_context_error(cli->context));
        status = rc_budget_ended(library_status) ? EXIT_UNKNOWN : EXIT_ERROR;
    }
    if (rc_budget_ended(library_status) && cli->command && cli->command->gives_verdict &&
        !cli->output && TRY(emit_unknown(cli)) != RC_OK) {
        print_error_note(rc_context_error(cli->context));
        status = EXIT_ERROR;
    }
    const int write_error = flush_standard_output();
    if (write_error && status != EXIT_ERROR) {
        exit_with_error("cannot write standard output: %s", strerror(write_error));
    }
    return (int)status;
}
