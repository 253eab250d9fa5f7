/* The f-structures that an expression leaves open, listed one by one, and membership through them.
 */
#ifndef REFERENCE_NAIVE_STRUCTURES_H
#define REFERENCE_NAIVE_STRUCTURES_H

#include "base/array.h"
#include "support/testing.h"

/* A word has no parts. A bracket's symbol is RC_FORWARD or RC_BACKWARD. */
typedef struct naive_structure {
    rc_symbol symbol;
    const struct naive_structure *functor;
    const struct naive_structure *argument;
} naive_structure;

typedef ARRAY(const naive_structure *) naive_structures;

naive_structures naive_list_structures(memory_pool *pool, const rc_expression *expression);

/* Whether the grammar gives S to one of them. */
bool naive_generates_any(const rc_grammar *grammar, naive_structures structures);

/* The same for the f-structures of an expression, whose star is ignored. */
bool naive_generates(const rc_grammar *grammar, const rc_expression *expression);

#endif
