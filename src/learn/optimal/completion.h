/* Completes a partial example to an f-structure. */
#ifndef LEARN_OPTIMAL_COMPLETION_H
#define LEARN_OPTIMAL_COMPLETION_H

#include "base/array.h"
#include "base/groups.h"
#include "base/interner.h"
#include "base/map.h"

/* A bracket, by the words that it covers. */
typedef struct span {
    uint32_t start;
    uint32_t end;
    rc_symbol symbol;
} span;

typedef ARRAY(span) span_array;

typedef struct completer {
    memory_pool *pool;
    const rc_sample *sample;
    interner yields;  /* of the negative examples */
    groups negatives; /* by yield */
    id_array words;
    id_array bounds;
    span_array spans;
    pair_map span_symbols; /* from their starts and ends */
    span_array negative_spans;
    ARRAY(rc_node) nodes;
    rc_expression structure;
} completer;

completer completer_new(memory_pool *memory, const rc_sample *sample);

/* A reading of the example that no negative example excludes, valid until the next call. If there
 * is none, returns NULL and sets `excluding` to a negative example that excludes one. */
const rc_expression *complete_example(completer *state, const rc_expression *example,
                                      const rc_expression **excluding);

#endif
