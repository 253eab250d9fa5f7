/* Categories as terms of the solver (§4.1): a category is its semantic type with a variable for
 * each comma. Using it as a functor equates its outer comma with a slash. A comma that stays a
 * variable makes a basic category, and an unknown type is a single variable. */
#ifndef LEARN_TYPED_CATEGORIES_H
#define LEARN_TYPED_CATEGORIES_H

#include "base/buffer.h"
#include "base/map.h"
#include "learn/core/type_terms.h"

/* A slash is RC_FORWARD or RC_BACKWARD. */
static inline rc_type_kind get_slash_kind(rc_symbol slash) {
    return slash == RC_FORWARD ? RC_TYPE_FORWARD : RC_TYPE_BACKWARD;
}

term add_functor_term(cdcl_solver *solver, rc_symbol slash, term argument, term result);

/* A category of the semantic type, with new variables. RC_NONE is the unknown type. */
term add_variable_category(cdcl_solver *solver, memory_pool *scratch, rc_symbol semantic_type);

/* A distinct basic category whose semantic type is functional. If `name` is at least
 * FIRST_ANONYMOUS, it is not a symbol, and the category is decoded as a variable. */
constexpr uint32_t FIRST_ANONYMOUS = 0x80000000U;
term add_named_category(cdcl_solver *solver, rc_symbol name);

/* The root of a category in a model. It has parts if its semantic type is functional. */
type_shape get_category_shape(const cdcl_solver *solver, term category);

extern const type_ops CATEGORY_OPS;

/* Appends the category's semantic type, or returns false if a part of it is unknown. With
 * `should_explain`, it adds the facts that it reads to the explanation for solver_reject_model. */
bool put_category_type(buffer *out, cdcl_solver *solver, term category, bool should_explain);

#endif
