/* The cases of tests/cases/cases.json, whose answers were computed from the definitions. */
#ifndef SUPPORT_CASES_H
#define SUPPORT_CASES_H

#include "support/testing.h"

#include <jansson.h>

typedef struct reference_case {
    const char *name;
    const char *sample;   /* the text of its file */
    const char *queries;  /* likewise */
    const char *verdicts; /* a line for each query */
    json_t *options;      /* k, bounds, max_order, max_context */
    int out_count;
    int minimal_count; /* negative where it is not decidable */
} reference_case;

/* Checks each case of the kind, of which there is at least one. `root` is the checkout. */
void for_each_case(const char *root, const char *kind, void (*check_case)(const reference_case *));

#endif
