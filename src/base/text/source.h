/* Input, a line at a time, and errors that point into it. Every reader starts here.
 *
 * Lines come as UTF-8 without their ends, whichever of LF, CRLF and CR the file has. Words are
 * validated where they are read (words.h). */
#ifndef BASE_TEXT_SOURCE_H
#define BASE_TEXT_SOURCE_H

#include "base/buffer.h"
#include "base/interner.h"

#include <iconv.h>

typedef struct source {
    rc_context *context;
    memory_pool *pool;
    const char *name;
    bool lowercase;
    bool is_verbatim; /* the text is generated, so no word is a typing error (ambiguity.h) */
    rc_input options; /* its only valid string is `core`, which is copied */

    /* The current line. *end is '\n', so a scan needs no other bound. */
    const char *line;
    const char *end;
    uint64_t line_number;

    /* For words.c: a cache of normalised spellings, and a buffer for unescaping. */
    interner spellings;
    id_array spelling_symbols;
    buffer unescaped;

    /* The rest is source.c's. */
    int descriptor;
    rc_text unread_text;
    bool converting;
    iconv_t converter;
    buffer raw;
    buffer window;
    size_t next;
    bool ended;
    bool after_return;
    bool anchored;
    size_t anchor;
    uint64_t lines_before_anchor;
} source;

/* The source and its file are freed with `pool`. */
source *source_open(memory_pool *pool, const rc_input *input);

/* Whether the input is not a regular file: a pipe or a terminal, which has no extension. */
bool source_is_pipe(const source *in);

/* Moves to the next line, which invalidates pointers into this one. False at the end. */
bool source_next_line(source *in);

/* Keeps the text from the current line on, or from the start if none has been read, until the next
 * anchor or source_release. An offset names a byte of it, and stays valid when lines are read. */
void source_anchor(source *in);

static inline size_t source_get_offset(const source *in, const char *cursor) {
    return (size_t)(cursor - in->window.bytes) - in->anchor;
}

static inline void source_release(source *in) {
    in->anchored = false;
}

/* For an error: makes the line of that byte the current one, and gives the byte. */
const char *source_seek(source *in, size_t offset);

/* After looking ahead from an anchor at the start, starts again. */
void source_rewind(source *in);

/* Fails with RC_BAD_INPUT at a byte of the current line; with NULL, at the file as a whole. */
[[noreturn, gnu::format(printf, 3, 4)]] void source_fail(const source *in, const char *cursor,
                                                         const char *format, ...);

/* Reports skipped input to the `notice` callback, prefixed with the source's name. */
[[gnu::format(printf, 2, 3)]] void source_warn(const source *in, const char *format, ...);

#endif
