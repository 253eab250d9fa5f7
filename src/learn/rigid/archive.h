/* A compact, append-only store of examples. */
#ifndef LEARN_RIGID_ARCHIVE_H
#define LEARN_RIGID_ARCHIVE_H

#include "base/buffer.h"

#include <stdio.h>

/* To initialise, zero it and set the pool of `packed`. Its address must not change. */
typedef struct archive {
    buffer packed;
    FILE *spilled; /* the bytes before those of `packed`, or NULL */
    size_t spilled_length;
    size_t example_count;
    size_t node_count;
    uint32_t longest;
} archive;

void archive_add(archive *examples, const rc_expression *example);

/* Moves the buffered bytes to a temporary file, if they exceed a few megabytes. */
void archive_spill(archive *examples);

/* Calls `visit` for each example, which is valid until that call returns. */
void archive_visit(const archive *examples, void (*visit)(void *user, const rc_expression *example),
                   void *user);

/* All the examples, in their order, as a new object. */
rc_sample *archive_build_sample(const archive *examples);

#endif
