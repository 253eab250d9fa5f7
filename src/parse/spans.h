/* The spans and splits that an expression allows, whatever the grammar: all its binary
 * bracketings, packed. A whole structure gives its own nodes, and a string of n words gives
 * n(n+1)/2 spans and (n³-n)/6 splits. */
#ifndef PARSE_SPANS_H
#define PARSE_SPANS_H

#include "base/array.h"

typedef struct span {
    rc_symbol symbol; /* the word; or the index, which is RC_PHRASE where it is open */
    uint32_t first_word;
    uint32_t end_word;
    uint32_t first_split;
    uint32_t split_count; /* 0 for a word */
} span;

/* Two spans that make up a third. */
typedef struct span_split {
    uint32_t left;
    uint32_t right;
} span_split;

/* Ready once `pool` is set and the rest is zero. Parts come before wholes; the root is last. */
typedef struct span_chart {
    memory_pool *pool;
    ARRAY(span) spans;
    ARRAY(span_split) splits;
    id_array stack;
} span_chart;

/* Replaces the contents. The expression has a word or more, and is not a term. */
void find_spans(span_chart *chart, const rc_expression *expression);

/* Fails with RC_TOO_LARGE if a bracket or string has more than RC_SENTENCE_LIMIT parts. */
void require_parsable_length(rc_context *context, const rc_expression *expression);

#endif
