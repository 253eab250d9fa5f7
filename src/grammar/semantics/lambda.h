/* Terms of predicate logic with lambdas (§3.2), in flat arrays with parts before wholes. Each
 * binder has a variable of its own, so names matter only in text. */
#ifndef GRAMMAR_SEMANTICS_LAMBDA_H
#define GRAMMAR_SEMANTICS_LAMBDA_H

#include "base/array.h"
#include "base/buffer.h"
#include "base/groups.h"
#include "roughcat/semantics.h"

typedef enum lambda_kind {
    LAMBDA_VARIABLE,
    LAMBDA_CONSTANT,
    /* Binders, with a body on the right. */
    LAMBDA_ABSTRACTION,
    LAMBDA_EXISTS,
    LAMBDA_ALL,
    LAMBDA_IOTA,
    /* With an operand on the right. */
    LAMBDA_NOT,
    /* With two operands. */
    LAMBDA_APPLICATION,
    LAMBDA_EQUAL,
    LAMBDA_AND,
    LAMBDA_OR,
    LAMBDA_IMPLIES,
    LAMBDA_IFF,
} lambda_kind;

typedef struct lambda_node {
    lambda_kind kind;
    uint32_t name; /* of a variable, a constant or a binder: an index into the names */
    uint32_t left; /* RC_NONE where there is no such part */
    uint32_t right;
} lambda_node;

typedef struct lambda_name {
    rc_symbol spelling;
    uint32_t arity;  /* what its subscript says, or RC_NONE */
    bool individual; /* a variable such as x or y2, which stands for an entity */
} lambda_name;

/* Ready once `pool` is set and the rest is zero. */
typedef struct lambda_terms {
    memory_pool *pool;
    ARRAY(lambda_node) nodes;
    ARRAY(lambda_name) names;
} lambda_terms;

static inline bool is_binder(lambda_kind kind) {
    return kind >= LAMBDA_ABSTRACTION && kind <= LAMBDA_IOTA;
}

/* Adds a node whose parts are on top of `stack`, and replaces them by it. */
void lambda_push(lambda_terms *terms, id_array *stack, lambda_kind kind, uint32_t name);

/* The nodes and the names of a term that shares none. Its root is the last node. */
typedef struct term_extent {
    uint32_t first_node;
    uint32_t end_node;
    uint32_t first_name;
    uint32_t end_name;
} term_extent;

typedef struct inferred_type {
    rc_symbol type; /* RC_NONE after an error */
    uint32_t error_node;
    const char *error;
} inferred_type;

/* `declared` is the term's declared type, or RC_NONE. The error message is allocated in `pool`. */
inferred_type infer_type(memory_pool *pool, const lambda_terms *terms, term_extent extent,
                         rc_symbol declared);

/* Adds the beta-normal form of a closed term, and returns it. */
uint32_t normalize_term(lambda_terms *terms, uint32_t root);

/* In NLTK's syntax. A variable keeps its name unless that would hide another name. */
void put_lambda(buffer *out, const lambda_terms *terms, uint32_t root);

/* The implementation of rc_meanings. */
typedef struct meaning_list {
    rc_meanings base;
    lambda_terms terms;
    const term_extent *extents; /* for each meaning */
    groups by_word;             /* meanings, for the words below `word_limit` */
    rc_symbol word_limit;
} meaning_list;

/* Documented at the corresponding rc_ functions in include/roughcat. */
rc_logical_form *build_logical_form(rc_context *context, const rc_meanings *meanings,
                                    const rc_expression *structure);

#endif
