/* The variables that stand for commas, as the paper writes them: x1, x2... from left to right in
 * each lexical item, and the items in the order of the sample. */
#ifndef LEARN_TYPED_VARIABLES_H
#define LEARN_TYPED_VARIABLES_H

#include "base/buffer.h"
#include "base/map.h"
#include "learn/typed/vocabulary.h"

typedef struct comma_numbers {
    pair_map first_numbers; /* from a word and a type */
    uint32_t count;
} comma_numbers;

/* Numbers the items of the sample. */
comma_numbers number_commas(memory_pool *pool, const vocabulary *words, const rc_sample *sample);

/* A type, or a part of one, within a symbol's name. Its variables have consecutive numbers. */
typedef struct numbered_type {
    const char *start;
    const char *end;
    uint32_t first;
} numbered_type;

/* A new item gets the next numbers. The type RC_NONE is written as a question mark. */
numbered_type number_item(comma_numbers *numbers, rc_symbol word, rc_symbol type);

uint32_t count_commas(numbered_type type);

/* The two parts of a functional type. The number of the comma between is result->first - 1. */
void split_type(numbered_type whole, numbered_type *argument, numbered_type *result);

/* Appends the type with its variables, such as <e x5 t>. */
void put_numbered_type(buffer *out, numbered_type type);

#endif
