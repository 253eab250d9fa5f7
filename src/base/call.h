/* Scopes and failures: the one scheme for temporary memory and errors inside the library.
 *
 * A function that allocates temporary memory opens a SCOPE, which frees that memory when the
 * function returns. Anything may fail: a reader, an allocation, the budget. A failure closes the
 * scopes up to the innermost TRY or ENTER and jumps to it. So internal functions return their
 * results and check no status, and a public function (src/api) is one TRY:
 *
 *     rc_thing *thing_double(rc_context *context, const rc_thing *thing) {
 *         SCOPE(context);
 *         return keep_result(context, build_double(get_scratch(context), thing));
 *     }
 *
 *     rc_status rc_thing_double(rc_context *context, const rc_thing *thing, rc_thing **result) {
 *         return TRY(context, *result = thing_double(context, thing));
 *     }
 *
 * Two rules follow. Whatever is not pool memory (a file, a GMP number) is registered with
 * pool_defer. And a structure that outlives the scope is consistent whenever it allocates. */
#ifndef BASE_CALL_H
#define BASE_CALL_H

#include "base/context.h"

#include <setjmp.h>

typedef struct call_scope {
    rc_context *context;
    struct call_scope *outer;
    memory_pool *scratch; /* created on first use */
    int64_t outer_tick_limit;
} call_scope;

typedef struct error_handler {
    sigjmp_buf jump_buffer;
    rc_context *context;
    struct error_handler *outer;
    const call_scope *scope; /* the innermost one that a failure leaves open */
    volatile rc_status status;
} error_handler;

/* Opens a scope that lasts to the end of the enclosing block. */
#define SCOPE(context)                                                                             \
    [[gnu::cleanup(scope_close)]] call_scope this_scope;                                           \
    scope_open(context, &this_scope)

/* Evaluates an expression, and yields RC_OK or the status of its failure. It opens no scope. By the
 * rules of setjmp, the expression may change a local variable only by its final assignment. */
#define TRY(context, ...)                                                                          \
    __extension__({                                                                                \
        error_handler this_handler;                                                                \
        handler_push(context, &this_handler);                                                      \
        if (sigsetjmp(this_handler.jump_buffer, 0) == 0) {                                         \
            (void)(__VA_ARGS__);                                                                   \
        }                                                                                          \
        handler_pop(&this_handler);                                                                \
    })

/* TRY and SCOPE around a whole function, which returns leave_call or else the status of a failure.
 * Use it for work whose partial results the caller reads after a failure. */
#define ENTER(context)                                                                             \
    error_handler this_handler;                                                                    \
    handler_push(context, &this_handler);                                                          \
    if (sigsetjmp(this_handler.jump_buffer, 0)) {                                                  \
        return handler_pop(&this_handler);                                                         \
    }                                                                                              \
    call_scope this_scope;                                                                         \
    scope_open(context, &this_scope)

rc_status leave_call(rc_context *context);

void scope_open(rc_context *context, call_scope *scope);
void scope_close(const call_scope *scope);
void handler_push(rc_context *context, error_handler *handler);
[[nodiscard]] rc_status handler_pop(const error_handler *handler);

/* The pool that is freed when the current scope closes. */
[[nodiscard, gnu::returns_nonnull]] memory_pool *get_scratch(rc_context *context);

/* Moves an object, or nullptr, to the enclosing scope and returns it. Call it last. */
void *keep_result(rc_context *context, void *object);

[[noreturn, gnu::format(printf, 3, 4)]] void raise_error(rc_context *context, rc_status status,
                                                         const char *format, ...);

/* Fails with the error that the context already holds. */
[[noreturn]] void reraise_error(rc_context *context);

/* Propagates a failure that a TRY or a public function has caught. */
static inline void check_status(rc_context *context, rc_status status) {
    if (status != RC_OK) {
        reraise_error(context);
    }
}

#endif
