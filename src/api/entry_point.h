/* Defines the public functions that can fail. Each calls its internal form under one TRY.
 *
 * FUNCTION(name, internal, result type, parameter types...) stores the internal form's result
 * through a last parameter, and a PROCEDURE has no result. The first parameter is the context, or
 * an object of it. The compiler checks each row against the declaration in include/roughcat. */
#ifndef API_ENTRY_POINT_H
#define API_ENTRY_POINT_H

#include "base/call.h"
#include "roughcat/roughcat.h"

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define PARAMETERS_1(A) A first
#define PARAMETERS_2(A, B) A first, B second
#define PARAMETERS_3(A, B, C) PARAMETERS_2(A, B), C third
#define PARAMETERS_4(A, B, C, D) PARAMETERS_3(A, B, C), D fourth
#define PARAMETERS_5(A, B, C, D, E) PARAMETERS_4(A, B, C, D), E fifth
#define PARAMETERS_6(A, B, C, D, E, F) PARAMETERS_5(A, B, C, D, E), F sixth
#define SELECT_SEVENTH(a, b, c, d, e, f, g, ...) g
#define SELECT_BY_ARITY(...) SELECT_SEVENTH(__VA_ARGS__, PARAMETERS_6, PARAMETERS_5, PARAMETERS_4, PARAMETERS_3, \
                              PARAMETERS_2, PARAMETERS_1, )
#define PARAMETERS(...) SELECT_BY_ARITY(__VA_ARGS__)(__VA_ARGS__)
#define ARGUMENTS(...) SELECT_SEVENTH(__VA_ARGS__, (first, second, third, fourth, fifth, sixth), \
    (first, second, third, fourth, fifth), (first, second, third, fourth), \
    (first, second, third), (first, second), (first), )
#define CONTEXT _Generic(first, rc_context *: first, default: get_context(first))

#define FUNCTION(name, internal, result_type, ...) \
    rc_status name(PARAMETERS(__VA_ARGS__), result_type *result) { \
        return TRY(CONTEXT, *result = internal ARGUMENTS(__VA_ARGS__)); \
    }
#define PROCEDURE(name, internal, ...) \
    rc_status name(PARAMETERS(__VA_ARGS__)) { \
        return TRY(CONTEXT, internal ARGUMENTS(__VA_ARGS__)); \
    }
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

#endif
