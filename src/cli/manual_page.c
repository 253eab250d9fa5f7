/* Generates the manual page, in roff, from the tables of commands and options. */
#include "cli/help.h"
#include "cli/output.h"

/* One line of roff, after a macro or none. */
static void emit_line(invocation *cli, const char *macro, const char *text) {
    emit_string(cli, macro);
    for (const char *cursor = text; *cursor; cursor++) {
        if (*cursor == '-' || *cursor == '\\') {
            emit_string(cli, *cursor == '-' ? "\\-" : "\\e");
        } else {
            emit_bytes(cli, cursor, 1);
        }
    }
    emit_string(cli, "\n");
}

static void emit_option(invocation *cli, option_id id) {
    emit_line(cli, ".TP\n.B ", format_option_synopsis(id));
    emit_line(cli, "\\&", OPTION_SPECS[id].help);
}

static void emit_command(invocation *cli, const command *definition) {
    emit_format(cli, ".SS %s %s\n", definition->name, definition->operands);
    emit_line(cli, "\\&", definition->summary);
    emit_format(cli, ".PP\n.EX\nroughcat %s", definition->name);
    emit_line(cli, " ", definition->example);
    emit_string(cli, ".EE\n");
    for (const option_id *option = definition->options; option && *option; option++) {
        emit_option(cli, *option);
    }
}

void emit_manual_page(invocation *cli) {
    emit_string(cli, ".\\\" -*- coding: UTF-8 -*-\n"
                     ".TH ROUGHCAT 1 \"\" \"roughcat " RC_VERSION "\"\n"
                     ".SH NAME\nroughcat \\- learn and verify categorial grammars\n"
                     ".SH SYNOPSIS\n.B roughcat\n.I COMMAND\n[options]\n.IR FILE ...\n"
                     ".SH DESCRIPTION\n"
                     "Learns categorial grammars from examples, compiles them to tree automata,\n"
                     "decides inclusion, equality and emptiness exactly, and draws derivations.\n"
                     "Options go anywhere, and \\- is standard input.\n"
                     "Results go to standard output, and everything else to standard error.\n"
                     ".SH COMMANDS\n");
    for (size_t index = 0; index < COMMAND_COUNT; index++) {
        emit_command(cli, ALL_COMMANDS[index]);
    }
    emit_string(cli, ".SH OPTIONS OF ALL COMMANDS\n");
    for (option_id id = END_OF_OPTIONS + 1; id <= OPTION_HELP; id++) {
        emit_option(cli, id);
    }
    emit_string(cli, ".SH EXIT STATUS\n.TP\n.B 0\nyes, or done\n"
                     ".TP\n.B 1\nno: not included, not empty, or no hypothesis\n"
                     ".TP\n.B 2\nan error\n"
                     ".TP\n.B 3\nunknown: a budget ended, or the question is undecidable\n"
                     ".SH SEE ALSO\nThe docs folder of the source describes the file formats, the\n"
                     "methods and the C library.\n");
}
