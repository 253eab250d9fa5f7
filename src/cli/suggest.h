/* Finds the known name that is nearest to a misspelt one. */
#ifndef CLI_SUGGEST_H
#define CLI_SUGGEST_H

#include <stddef.h>

typedef struct suggestion {
    const char *input;
    size_t length;
    const char *name; /* the nearest so far; NULL while none is near enough */
    size_t distance;
} suggestion;

suggestion suggestion_new(const char *input, size_t length);
void suggestion_add_candidate(suggestion *best, const char *name);

#endif
