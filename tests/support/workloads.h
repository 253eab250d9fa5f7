/* A small job for each part of the library, from text to text, for the allocation and thread tests.
 * They use no global state and do not assert. */
#ifndef SUPPORT_WORKLOADS_H
#define SUPPORT_WORKLOADS_H

#include "roughcat/roughcat.h"

typedef struct transcript {
    char text[8192];
    size_t length;
} transcript;

typedef struct workload {
    const char *name;
    /* Appends each result to the transcript immediately, and stops at the first failure. */
    rc_status (*run)(rc_context *context, const struct workload *job, transcript *out);
    rc_input first;
    rc_input second;
} workload;

extern const workload WORKLOADS[];
extern const size_t WORKLOAD_COUNT;

#endif
