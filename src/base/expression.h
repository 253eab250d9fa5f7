/* The words and the parts of an expression. */
#ifndef BASE_EXPRESSION_H
#define BASE_EXPRESSION_H

#include "base/array.h"

/* Replaces the contents of the array, which is in the pool, with the words in order. */
void list_words(memory_pool *pool, id_array *words, const rc_expression *expression);

/* An index from each node to its parts. A zeroed one is empty. */
typedef struct part_index {
    id_array parts;      /* nodes: contiguous for each bracket, and last the root */
    id_array first_part; /* for each node: its offset in `parts` */
    id_array stack;
} part_index;

/* Replaces the contents of the index, which is in the pool. The expression has a node or more. */
void index_parts(memory_pool *pool, part_index *index, const rc_expression *expression);

/* Documented at the corresponding rc_ functions in include/roughcat. */
rc_expression *expression_project(rc_context *context, const rc_expression *expression,
                                  rc_level level);

#endif
