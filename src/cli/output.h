/* A command's result, which goes to standard output or to the file of -o; and its notes, which go
 * to standard error. The file is replaced only if the command emits something and does not fail. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "cli/command.h"

#include <jansson.h>

/* What --to or the extension of -o names; RC_FORMAT_UNKNOWN if neither does. */
rc_format get_output_format(const invocation *cli);

bool writes_tsv(const invocation *cli);

/* Fails if that is a format outside `formats`. `writer` names the command or option. */
void require_output_format(const invocation *cli, format_set formats, const char *writer);

/* The names of `formats`, as in "txt, tsv or svg". */
const char *list_formats(format_set formats);

void emit_bytes(invocation *cli, const char *bytes, size_t length);
void emit_string(invocation *cli, const char *string);
[[gnu::format(printf, 2, 3)]] void emit_format(invocation *cli, const char *format, ...);

/* A new object: the expression in the sample notation. */
rc_text *format_expression(const invocation *cli, const rc_expression *expression);

/* The same, with a line end. */
void emit_expression(invocation *cli, const rc_expression *expression);

/* Whether `format` lacks the brackets of `expression`. */
bool loses_brackets(const rc_expression *expression, rc_format format);

/* A new object: one line in the output format, or else as .sample or .typed. The first time that
 * the format omits brackets or semantic types, a note says so. */
rc_text *write_expression(invocation *cli, const rc_expression *expression);

/* Writes the value on one line, and releases it. Fails on nullptr, which Jansson returns on an
 * error. */
void emit_json(invocation *cli, json_t *value);

/* A new string in the sample notation, or JSON's null for NULL. */
json_t *expression_to_json(invocation *cli, const rc_expression *expression);

/* Flushes the emitted text, for a consumer of a pipe or terminal. */
void flush_output(invocation *cli);

/* There is no result: the file of -o keeps its contents, and what is emitted from now on goes to
 * standard output. */
void discard_output(invocation *cli);

void commit_output(invocation *cli);

/* One line on standard error. */
[[gnu::format(printf, 1, 2)]] void print_note(const char *format, ...);

/* A message of the library, with its parameters replaced by the options that set them. */
const char *translate_parameters(const char *message);

/* The location and message, then the source line with a caret. */
void print_error_note(const rc_error *error);

/* Shows a line of progress on the terminal, over the previous one. The next output erases it. */
void show_progress(void *user_data, const char *line);

#endif
