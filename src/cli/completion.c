/* Generates the bash and zsh completion scripts from the tables of commands and options. */
#include "cli/help.h"
#include "cli/output.h"

/* The values of an option, between spaces, if they can be listed. */
static void emit_values(invocation *cli, const option_spec *spec) {
    for (const char *cursor = spec->placeholder; spec->kind == VALUE_CHOICE && *cursor; cursor++) {
        emit_bytes(cli, *cursor == '|' ? " " : cursor, 1);
    }
    for (rc_format format = RC_FORMAT_SAMPLE; spec->kind == VALUE_FORMAT && format <= RC_FORMAT_PDF;
         format++) {
        emit_format(cli, "%s ", rc_format_get_name(format));
    }
}

static bool has_listed_values(const option_spec *spec) {
    return spec->kind == VALUE_CHOICE || spec->kind == VALUE_FORMAT;
}

void emit_bash_completion(invocation *cli) {
    emit_string(cli,
                "_roughcat() {\n"
                "    local current=${COMP_WORDS[COMP_CWORD]} words=\n"
                "    case $COMP_CWORD,${COMP_WORDS[1]},${COMP_WORDS[COMP_CWORD-1]},$current in\n"
                "    1,*) words='help");
    for (size_t index = 0; index < COMMAND_COUNT; index++) {
        emit_format(cli, " %s", ALL_COMMANDS[index]->name);
    }
    emit_string(cli, "' ;;\n");
    for (option_id id = END_OF_OPTIONS + 1; id < OPTION_LIMIT; id++) {
        if (has_listed_values(&OPTION_SPECS[id])) {
            emit_format(cli, "    *,*,--%s,*) words='", OPTION_SPECS[id].name);
            emit_values(cli, &OPTION_SPECS[id]);
            emit_string(cli, "' ;;\n");
        }
    }
    for (size_t index = 0; index < COMMAND_COUNT; index++) {
        emit_format(cli, "    *,%s,*,-*) words='", ALL_COMMANDS[index]->name);
        for (option_id id = END_OF_OPTIONS + 1; id < OPTION_LIMIT; id++) {
            if (command_has_option(ALL_COMMANDS[index], id)) {
                emit_format(cli, "%s%s ", get_option_prefix(id), OPTION_SPECS[id].name);
            }
        }
        emit_string(cli, "' ;;\n");
    }
    emit_string(cli, "    esac\n"
                     "    COMPREPLY=($(compgen -W \"$words\" -- \"$current\"))\n"
                     "}\n"
                     "complete -o default -F _roughcat roughcat\n");
}

/* For use between single quotes in a specification of _arguments or _describe. */
static void emit_zsh_text(invocation *cli, const char *text) {
    for (const char *cursor = text; *cursor; cursor++) {
        emit_string(cli, *cursor == '\'' ? "'\\'" : strchr("[]:", *cursor) ? "\\" : "");
        emit_bytes(cli, cursor, 1);
    }
}

/* The rest of an option's specification, after its name. */
static void emit_zsh_description(invocation *cli, const option_spec *spec) {
    emit_string(cli, "[");
    emit_zsh_text(cli, spec->help);
    emit_string(cli, "]");
    if (has_listed_values(spec)) {
        emit_string(cli, ":value:(");
        emit_values(cli, spec);
        emit_string(cli, ")");
    } else if (spec->kind != VALUE_NONE) {
        const bool names_file = spec->kind == VALUE_INPUT || spec->kind == VALUE_OUTPUT;
        emit_format(cli, ":%s:%s", spec->placeholder, names_file ? "_files" : " ");
    }
    emit_string(cli, "'");
}

static void emit_zsh_option(invocation *cli, option_id id) {
    const option_spec *const spec = &OPTION_SPECS[id];
    const bool has_value = spec->kind != VALUE_NONE;
    if (spec->letter) {
        emit_format(cli, " \\\n        '*-%c%s", spec->letter, has_value ? "+" : "");
        emit_zsh_description(cli, spec);
    }
    if (spec->name[1]) {
        emit_format(cli, " \\\n        '*--%s%s", spec->name, has_value ? "=" : "");
        emit_zsh_description(cli, spec);
    }
}

void emit_zsh_completion(invocation *cli) {
    emit_string(cli, "#compdef roughcat\n\nlocal -a verbs=(\n");
    for (size_t index = 0; index < COMMAND_COUNT; index++) {
        emit_format(cli, "    '%s:", ALL_COMMANDS[index]->name);
        emit_zsh_text(cli, ALL_COMMANDS[index]->summary);
        emit_string(cli, "'\n");
    }
    emit_string(cli, ")\nif (( CURRENT == 2 )); then\n    _describe command verbs\n    return\nfi\n"
                     "case $words[2] in\n");
    for (size_t index = 0; index < COMMAND_COUNT; index++) {
        emit_format(cli, "%s)\n    _arguments '*:file:_files'", ALL_COMMANDS[index]->name);
        for (option_id id = END_OF_OPTIONS + 1; id < OPTION_LIMIT; id++) {
            if (command_has_option(ALL_COMMANDS[index], id)) {
                emit_zsh_option(cli, id);
            }
        }
        emit_string(cli, " ;;\n");
    }
    emit_string(cli, "esac\n");
}
