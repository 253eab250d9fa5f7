/* Writes results to the destination of -o, and notes and progress to standard error. */
#include "cli/output.h"

#include "cli/destination.h"
#include "roughcat/language.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const char ERASE_LINE[] = "\r\033[K";

static bool progress_shown;

void show_progress(void *, const char *line) {
    fprintf(stderr, "%s%s", ERASE_LINE, line);
    progress_shown = true;
}

static void erase_progress(void) {
    if (progress_shown) {
        fputs(ERASE_LINE, stderr);
        progress_shown = false;
    }
}

void print_note(const char *format, ...) {
    erase_progress();
    flush_standard_output(); /* keeps the order on a terminal; commit_output reports a failure */
    advance_write_sequence();
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    advance_write_sequence();
}

const char *translate_parameters(const char *message) {
    static const struct {
        const char *parameter;
        const char *option;
    } NAMES[] = {
        {"rc_input.format", "--from"},
        {"rc_input.encoding", "--encoding"},
        {"RC_FORMAT_TIMBUK", "--to timbuk"},
        {"RC_FORMAT_SAMPLE at RC_LEVEL_STRING", "--to sample --level string"},
        {"RC_REDUCE", "--reduce"},
    };
    for (size_t index = 0; index < LENGTH(NAMES); index++) {
        for (const char *match; (match = strstr(message, NAMES[index].parameter));) {
            text_buffer translated = {};
            append_format(&translated, "%.*s%s%s", (int)(match - message), message,
                          NAMES[index].option, match + strlen(NAMES[index].parameter));
            message = get_text(&translated);
        }
    }
    return message;
}

void print_error_note(const rc_error *error) {
    if (error->line) {
        print_note("%s:%" PRIu64 ":%" PRIu64 ": %s\n%s\n%*s^", error->file, error->line,
                   error->column, translate_parameters(error->message), error->excerpt,
                   (int)error->caret, "");
    } else {
        print_note("%s: %s", *error->file ? error->file : "roughcat",
                   translate_parameters(error->message));
    }
}

rc_format get_output_format(const invocation *cli) {
    return get_number_option(cli, OPTION_TO,
                             rc_format_of_path(get_option(cli, OPTION_OUTPUT)->text));
}

bool writes_tsv(const invocation *cli) {
    return get_output_format(cli) == RC_FORMAT_TSV;
}

const char *list_formats(format_set formats) {
    text_buffer names = {};
    for (rc_format format = 0; formats; format++, formats >>= 1) {
        if (formats & 1) {
            append_format(&names, "%s%s",
                          !names.length  ? ""
                          : formats == 1 ? " or "
                                         : ", ",
                          rc_format_get_name(format));
        }
    }
    return get_text(&names);
}

void require_output_format(const invocation *cli, format_set formats, const char *writer) {
    const rc_format format = get_output_format(cli);
    if (format && !(formats & FORMAT_BIT(format))) {
        exit_with_error("%s writes %s, not %s", writer, list_formats(formats),
                        rc_format_get_name(format));
    }
}

void emit_bytes(invocation *cli, const char *bytes, size_t length) {
    erase_progress();
    if (!cli->output) {
        cli->output = destination_open(get_option(cli, OPTION_OUTPUT)->text);
    }
    destination_write(cli->output, bytes, length);
}

void emit_string(invocation *cli, const char *string) {
    emit_bytes(cli, string, strlen(string));
}

void emit_format(invocation *cli, const char *format, ...) {
    memory_arena arena = {};
    text_buffer line = {.arena = &arena};
    va_list arguments;
    va_start(arguments, format);
    append_vformat(&line, format, arguments);
    va_end(arguments);
    emit_bytes(cli, line.bytes, line.length);
    arena_clear(&arena);
}

rc_text *format_expression(const invocation *cli, const rc_expression *expression) {
    rc_text *text = nullptr;
    check_status(rc_expression_write(cli->context, expression, &text));
    return text;
}

void emit_expression(invocation *cli, const rc_expression *expression) {
    rc_text *const text = format_expression(cli, expression);
    emit_bytes(cli, text->bytes, text->length);
    emit_bytes(cli, "\n", 1);
    rc_free(text);
}

bool loses_brackets(const rc_expression *expression, rc_format format) {
    return format == RC_FORMAT_TXT &&
           expression->length > rc_expression_count_words(expression) + expression->bare;
}

rc_text *write_expression(invocation *cli, const rc_expression *expression) {
    rc_format format = get_output_format(cli);
    if (!format) {
        format = expression->semantic_types ? RC_FORMAT_TYPED : RC_FORMAT_SAMPLE;
    }
    rc_text *text = nullptr;
    check_status(rc_expression_write_as(cli->context, expression, format, &text));
    const bool loses_types = format != RC_FORMAT_TYPED && expression->semantic_types;
    if (!cli->noted_format_loss && (loses_types || loses_brackets(expression, format))) {
        print_note("%s: the %s format leaves out the %s", cli->operands[0],
                   rc_format_get_name(format), loses_types ? "semantic types" : "brackets");
        cli->noted_format_loss = true;
    }
    return text;
}

void emit_json(invocation *cli, json_t *value) {
    char *const line = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    json_decref(value);
    if (!line) {
        exit_with_error("cannot write JSON: memory ran out, or a file's name is not UTF-8");
    }
    emit_string(cli, line);
    emit_string(cli, "\n");
    free(line);
}

json_t *expression_to_json(invocation *cli, const rc_expression *expression) {
    if (!expression) {
        return json_null();
    }
    rc_text *const text = format_expression(cli, expression);
    json_t *const value = json_stringn(text->bytes, text->length);
    rc_free(text);
    return value;
}

void flush_output(invocation *cli) {
    if (cli->output) {
        destination_flush(cli->output);
    }
}

void discard_output(invocation *cli) {
    flush_output(cli);
    destination_close(cli->output);
    cli->output = nullptr;
    cli->options[OPTION_OUTPUT].text = nullptr;
}

void commit_output(invocation *cli) {
    erase_progress();
    if (cli->output) {
        destination_commit(cli->output);
    }
}
