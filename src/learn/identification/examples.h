/* A sample that grows, and holds each example once. */
#ifndef LEARN_IDENTIFICATION_EXAMPLES_H
#define LEARN_IDENTIFICATION_EXAMPLES_H

#include "base/buffer.h"
#include "base/interner.h"

/* An object. The array of examples moves as it grows, and their nodes do not. */
typedef struct example_set {
    rc_sample sample;
    ARRAY(rc_expression) examples;
    interner keys; /* they also store the nodes and the semantic types */
    buffer key;
} example_set;

example_set *example_set_new(memory_pool *pool);

/* Copies the example, unless it is there already. Returns its index. */
uint32_t add_example(example_set *set, const rc_expression *example);

/* The same for the example's projection. */
uint32_t add_projection(example_set *set, const rc_expression *example, rc_level level);

#endif
