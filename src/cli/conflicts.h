/* Cites examples, and reports why there is no hypothesis: on standard error, and with --json also
 * on standard output. */
#ifndef CLI_CONFLICTS_H
#define CLI_CONFLICTS_H

#include "cli/output.h"
#include "roughcat/learn.h"

/* The first operand, as messages name it. */
const char *get_sample_name(const invocation *cli);

/* In the sample notation, truncated if it is long. */
const char *abbreviate_expression(const invocation *cli, const rc_expression *expression);

/* `FILE:LINE: example`, abbreviated. */
const char *format_example(const invocation *cli, const rc_expression *example);

/* Cites the examples on standard error; of many, the first and the last few. */
void print_examples(const invocation *cli, const rc_sample *lines);

/* A new array of objects with "line" and "expression". */
json_t *examples_to_json(invocation *cli, const rc_sample *lines);

/* Does nothing without --json. It releases `words`, an array. The file of -o keeps its contents. */
void emit_conflict_json(invocation *cli, const rc_sample *lines, json_t *words);

/* `sample` is read only if it has semantic types. */
void report_conflict(invocation *cli, const rc_sample *sample, const rc_class *grammars,
                     const rc_conflict *conflict);

#endif
