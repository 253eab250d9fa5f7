/* The output of the parse command for one expression. */
#ifndef CLI_PARSE_REPORT_H
#define CLI_PARSE_REPORT_H

#include "cli/output.h"
#include "roughcat/draw.h"

typedef struct parsed_line {
    invocation *cli;
    memory_arena *arena; /* cleared when the expression is done */
    rc_parser *parser;   /* NULL if no word is unknown */
    const rc_expression *expression;
    rc_forest *forest;
    const char *const *equations; /* these two: NULL, or one for each derivation that is shown */
    const char *const *logical_forms;
} parsed_line;

/* In decimal, or "infinite". */
const char *format_derivation_count(const parsed_line *line);

/* Prints the count, and with `with_expression` the expression too. */
void emit_derivation_count(const parsed_line *line, bool with_expression);

/* The largest fragments, each after a line break. */
const char *describe_fragments(const parsed_line *line);

/* A new array. */
json_t *strings_to_json(const char *const *strings, uint32_t count);

/* A note that names the unknown words, or else the largest fragments. `path` may be NULL. */
void explain_no_parse(const parsed_line *line, const char *path);

/* One object: with the count if it is not NULL, and else with the derivations. */
void emit_parse_json(const parsed_line *line, const char *count, const rc_derivation *derivations,
                     uint32_t shown_count);

void emit_derivations(invocation *cli, const rc_derivation *derivations, uint32_t count,
                      const rc_derivation_options *options, rc_format format);

#endif
