/* Seeded learning problems, small enough for reference/naive_out.h. Each call advances the seed. */
#ifndef SUPPORT_PROBLEMS_H
#define SUPPORT_PROBLEMS_H

#include "roughcat/learn.h"
#include "support/random.h"

/* An object, which owns all that it points to. */
typedef struct problem {
    const rc_sample *sample;
    rc_class grammars;
    const rc_sample *queries; /* some have a word that the sample lacks */
    const char *description;  /* for the message of a failed test */
} problem;

/* The examples are at the level or finer, so at RC_LEVEL_STRING all kinds are mixed. Some problems
 * have negative examples, bounds, a limit on the order, or a known lexicon. */
problem *random_problem(uint64_t *seed, rc_level level);

#endif
