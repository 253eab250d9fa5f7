/* Semantic types (§3.1). A type's symbol spells it without spaces, so walking the name walks the
 * type. For work on their parts, types are put in a lexicon, as the categories that they would be
 * if every comma were a forward slash. */
#ifndef GRAMMAR_SEMANTICS_TYPES_H
#define GRAMMAR_SEMANTICS_TYPES_H

#include "base/buffer.h"
#include "grammar/lexicon.h"

/* The type is well formed and has no spaces. This also interns the categories of its basic types,
 * so that workers can look them up. */
rc_symbol semantic_type_intern(rc_context *context, const char *spelling, size_t length);

typedef struct type_token {
    char mark;          /* one of < , > or else NUL, for a basic type */
    rc_symbol category; /* of a basic type: S for t, T for e, and otherwise its own name */
} type_token;

/* Reads the next piece of a type's name, which has not ended. */
type_token read_type_token(rc_context *context, const char **cursor);

rc_type semantic_type_add(lexicon *types, rc_symbol semantic_type);

/* The basic type that has this category. */
void put_basic_type(buffer *out, rc_symbol category);

/* Writes a category as its semantic type, and a variable as a question mark. */
void put_semantic_type(buffer *out, const rc_type_node *types, rc_type type);

/* Fails with RC_TOO_LARGE if a type that is being written has grown too long. */
void require_writable_type(rc_context *context, size_t bytes);

static inline rc_symbol get_semantic_type(const rc_expression *expression, uint32_t word) {
    return expression->semantic_types ? expression->semantic_types[word] : RC_NONE;
}

#endif
