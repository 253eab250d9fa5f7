/* Semantic types and lambda terms (Dudau-Sofronie, Tellier and Tommasi, §3).
 *
 * A semantic type is a symbol whose name is the canonical spelling of the type, such as
 * "<e,<e,t>>", so equal types are equal symbols. The readers create them. */
#ifndef ROUGHCAT_SEMANTICS_H
#define ROUGHCAT_SEMANTICS_H

#include "roughcat/context.h"

RC_BEGIN_DECLS

/* Whether some word of the sample has a semantic type. */
RC_API bool rc_sample_is_typed(const rc_sample *sample);

typedef struct rc_meaning {
    rc_symbol word;
    rc_symbol semantic_type; /* of its lambda term */
} rc_meaning;

/* Read-only, and created only by rc_meanings_read. A word may have several meanings. */
typedef struct rc_meanings {
    const rc_meaning *meanings; /* in the order of their file */
    uint32_t count;
} rc_meanings;

/* Reads lines of `word : term`, and infers the type of each term (§3.2). A term that is open,
 * ill-typed or ambiguous fails with RC_BAD_INPUT. */
RC_API rc_status rc_meanings_read(rc_context *context, const rc_input *input,
                                  rc_meanings **meanings);

/* A logical form that takes more steps than this to reduce fails with RC_TOO_LARGE. */
#define RC_REDUCTION_LIMIT 10000000

typedef struct rc_logical_form {
    const char *text; /* in NLTK's syntax */
    /* False if no choice of meanings fits the structure. Each word then has its first meaning. */
    bool well_typed;
} rc_logical_form;

/* Applies the meaning of each functor to that of its argument, and reduces the result. The types
 * choose among a word's meanings, and find the functor of a bracket without an index. A word
 * without a meaning, or a bracket of more than two parts, fails with RC_BAD_ARGUMENT. */
RC_API rc_status rc_build_logical_form(rc_context *context, const rc_meanings *meanings,
                                       const rc_expression *structure, rc_logical_form **form);

RC_END_DECLS

#endif
