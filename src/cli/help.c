/* Looks up commands, and formats the text of --help. */
#include "cli/help.h"

#include "cli/output.h"
#include "cli/suggest.h"

#define COMMAND_ADDRESS(name) &name##_command,
const command *const ALL_COMMANDS[] = {COMMANDS(COMMAND_ADDRESS)};
const size_t COMMAND_COUNT = LENGTH(ALL_COMMANDS);

constexpr int HELP_COLUMN = 26;

const command *find_command(const char *name) {
    suggestion best = suggestion_new(name, strlen(name));
    for (size_t index = 0; index < COMMAND_COUNT; index++) {
        if (strcmp(name, ALL_COMMANDS[index]->name) == 0) {
            return ALL_COMMANDS[index];
        }
        suggestion_add_candidate(&best, ALL_COMMANDS[index]->name);
    }
    if (best.name) {
        exit_with_error("unknown command '%s'; did you mean '%s'?", name, best.name);
    }
    exit_with_error("unknown command '%s'; `roughcat --help` lists them", name);
}

bool command_has_option(const command *definition, option_id id) {
    for (const option_id *option = definition->options; option && *option; option++) {
        if (*option == id) {
            return true;
        }
    }
    return id <= OPTION_HELP;
}

/* Appends `help` at HELP_COLUMN of the line at `line_start`, or of the next if that is full. */
static void append_padded_help(text_buffer *text, size_t line_start, const char *help) {
    const size_t column = text->length - line_start;
    const bool fits = column < HELP_COLUMN - 1;
    append_format(text, "%s%*s%s\n", fits ? "" : "\n", HELP_COLUMN - (fits ? (int)column : 0), "",
                  help);
}

const char *format_option_synopsis(option_id id) {
    const option_spec *const spec = &OPTION_SPECS[id];
    text_buffer text = {};
    if (spec->letter && spec->name[1]) {
        append_format(&text, "-%c, ", spec->letter);
    }
    append_format(&text, "%s%s%s%s", get_option_prefix(id), spec->name,
                  *spec->placeholder ? " " : "", spec->placeholder);
    return text.bytes;
}

static void append_option(text_buffer *text, option_id id) {
    const size_t start = text->length;
    append_format(text, "  %s", format_option_synopsis(id));
    append_padded_help(text, start, OPTION_SPECS[id].help);
}

static void append_command_help(text_buffer *text, const command *definition) {
    append_format(text, "Usage: roughcat %s [options] %s\n\n%s.\n\nExample:\n  roughcat %s %s\n",
                  definition->name, definition->operands, definition->summary, definition->name,
                  definition->example);
    append_string(text, definition->options ? "\nOptions:\n" : "");
    for (const option_id *option = definition->options; option && *option; option++) {
        append_option(text, *option);
    }
}

static void append_program_help(text_buffer *text) {
    append_string(text,
                  "Usage: roughcat COMMAND [options] FILE...\n\n"
                  "Learns categorial grammars, and decides questions about their languages.\n"
                  "`roughcat COMMAND --help` describes one command; `-` is standard input.\n\n"
                  "Commands:\n");
    for (size_t index = 0; index < COMMAND_COUNT; index++) {
        const size_t start = text->length;
        append_format(text, "  %s %s", ALL_COMMANDS[index]->name, ALL_COMMANDS[index]->operands);
        append_padded_help(text, start, ALL_COMMANDS[index]->summary);
    }
}

void emit_help(invocation *cli) {
    text_buffer text = {};
    if (cli->command) {
        append_command_help(&text, cli->command);
    } else {
        append_program_help(&text);
    }
    append_string(&text, "\nOptions of all commands:\n");
    for (option_id id = END_OF_OPTIONS + 1; id <= OPTION_HELP; id++) {
        append_option(&text, id);
    }
    append_string(&text, "\nExit status: 0 yes or done, 1 no, 2 error, 3 unknown.\n");
    emit_bytes(cli, text.bytes, text.length);
}
