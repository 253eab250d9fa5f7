/* Builds and inspects the terms that represent categories: see categories.h. */
#include "learn/typed/categories.h"

#include "grammar/semantics/types.h"

/* A functional type is FUNCTION(comma, PARTS(argument, result)). Constants are labelled with
 * symbols: those of basic categories, and RC_FORWARD and RC_BACKWARD for the slashes. */
enum {
    FUNCTION,
    PARTS,
};

static term add_function_term(cdcl_solver *solver, term comma, term argument, term result) {
    return solver_add_pair(solver, FUNCTION, comma,
                           solver_add_pair(solver, PARTS, argument, result));
}

term add_functor_term(cdcl_solver *solver, rc_symbol slash, term argument, term result) {
    return add_function_term(solver, solver_add_constant(solver, slash), argument, result);
}

term add_variable_category(cdcl_solver *solver, memory_pool *scratch, rc_symbol semantic_type) {
    if (semantic_type == RC_NONE) {
        return solver_add_variable(solver);
    }
    rc_context *const context = pool_get_context(scratch);
    id_array stack = {};
    RESERVE(scratch, stack, 1);
    for (const char *cursor = rc_symbol_get_name(context, semantic_type); *cursor;) {
        const type_token token = read_type_token(context, &cursor);
        if (!token.mark) {
            PUSH(scratch, stack, solver_add_constant(solver, token.category));
        } else if (token.mark == '>') {
            const term result = POP(stack);
            LAST(stack) =
                add_function_term(solver, solver_add_variable(solver), LAST(stack), result);
        }
    }
    const term category = stack.items[0];
    pool_release(scratch, stack.items);
    return category;
}

term add_named_category(cdcl_solver *solver, rc_symbol name) {
    const term argument = solver_add_variable(solver);
    return add_function_term(solver, solver_add_constant(solver, name), argument,
                             solver_add_variable(solver));
}

static rc_type_kind get_label_kind(uint32_t label) {
    return label >= FIRST_ANONYMOUS ? RC_TYPE_VARIABLE
           : label == RC_FORWARD    ? RC_TYPE_FORWARD
           : label == RC_BACKWARD   ? RC_TYPE_BACKWARD
                                    : RC_TYPE_ATOM;
}

type_shape get_category_shape(const cdcl_solver *solver, term category) {
    const term_shape root = solver_get_shape(solver, category);
    if (root.left == RC_NONE) {
        return (type_shape){get_label_kind(root.label), root.label, RC_NONE, RC_NONE};
    }
    const uint32_t comma = solver_get_shape(solver, root.left).label;
    const term_shape parts = solver_get_shape(solver, root.right);
    return (type_shape){get_label_kind(comma), comma, parts.right, parts.left};
}

static void explain_functor(cdcl_solver *solver, term functor) {
    const term_shape root = solver_explain_shape(solver, functor);
    solver_explain_shape(solver, root.left);
    solver_explain_shape(solver, root.right);
}

static term create_functor(cdcl_solver *solver, rc_type_kind kind, term result, term argument) {
    return add_functor_term(solver, kind == RC_TYPE_FORWARD ? RC_FORWARD : RC_BACKWARD, argument,
                            result);
}

const type_ops CATEGORY_OPS = {create_functor, get_category_shape, explain_functor};

/* Stack items that are not terms: the punctuation to write. */
constexpr term COMMA_MARK = RC_NONE - 1;
constexpr term CLOSING_MARK = RC_NONE - 2;

bool put_category_type(buffer *out, cdcl_solver *solver, term category, bool should_explain) {
    const size_t start = out->length;
    id_array stack = {};
    PUSH(out->pool, stack, category);
    bool is_known = true;
    while (is_known && stack.count) {
        require_writable_type(pool_get_context(out->pool), out->length - start);
        const term next = POP(stack);
        if (next == COMMA_MARK || next == CLOSING_MARK) {
            put_char(out, next == COMMA_MARK ? ',' : '>');
            continue;
        }
        const term_shape root =
            should_explain ? solver_explain_shape(solver, next) : solver_get_shape(solver, next);
        is_known = root.label != RC_NONE;
        if (root.left != RC_NONE) {
            const term_shape parts = should_explain ? solver_explain_shape(solver, root.right)
                                                    : solver_get_shape(solver, root.right);
            put_char(out, '<');
            PUSH(out->pool, stack, CLOSING_MARK);
            PUSH(out->pool, stack, parts.right);
            PUSH(out->pool, stack, COMMA_MARK);
            PUSH(out->pool, stack, parts.left);
        } else if (is_known) {
            put_basic_type(out, root.label);
        }
    }
    pool_release(out->pool, stack.items);
    return is_known;
}
