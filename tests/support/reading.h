/* Test helpers that read text in any format, and return the reader's notices and errors. */
#ifndef SUPPORT_READING_H
#define SUPPORT_READING_H

#include "support/testing.h"

#include "base/array.h"

#define TEXT_IN(name, ...) ((rc_input){.format = RC_FORMAT_##name, .text = __VA_ARGS__})

/* The expressions in the sample notation, a line each. */
const char *read_lines(rc_input input);

rc_language *load_language(rc_input input);
const char *format_language(rc_language *language, rc_format format);

/* The reader's notices, one per line. */
const char *read_notices(rc_input input);

/* "LINE:COLUMN: cause", for an input that must be refused. */
const char *read_error(rc_input input);

/* Asserts RC_BAD_INPUT at that location. Line 0 is the file as a whole. */
#define assert_refused_at(input, expected_line, expected_column)                                   \
    assert_mentions((read_error(input), format_error_location()),                                  \
                    #expected_line ":" #expected_column ":")

/* "LINE:COLUMN:" of the context's last error. */
const char *format_error_location(void);

bool has_member(rc_language *language, const char *expression);
bool have_same_trees(rc_language *first, rc_language *second);

#endif
