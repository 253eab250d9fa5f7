/* The context's stack of scopes and its stack of error handlers. */
#include "base/call.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>

void scope_open(rc_context *context, call_scope *scope) {
    *scope = (call_scope){context, context->scope, nullptr, context->tick_limit};
    context->scope = scope;
}

void scope_close(const call_scope *scope) {
    if (scope->scratch) {
        pool_free(scope->scratch);
    }
    scope->context->tick_limit = scope->outer_tick_limit;
    scope->context->scope = scope->outer;
}

void handler_push(rc_context *context, error_handler *handler) {
    handler->context = context;
    handler->outer = context->handler;
    handler->scope = context->scope;
    handler->status = RC_OK;
    context->handler = handler;
}

rc_status handler_pop(const error_handler *handler) {
    handler->context->handler = handler->outer;
    return handler->status;
}

rc_status leave_call(rc_context *context) {
    scope_close(context->scope);
    return handler_pop(context->handler);
}

static memory_pool *get_scope_pool(rc_context *context, call_scope *scope) {
    if (!scope) {
        return context->root;
    }
    if (!scope->scratch) {
        scope->scratch = pool_new_child(context->root);
    }
    return scope->scratch;
}

memory_pool *get_scratch(rc_context *context) {
    return get_scope_pool(context, context->scope);
}

void *keep_result(rc_context *context, void *object) {
    if (object) {
        pool_adopt(get_scope_pool(context, context->scope->outer), object);
    }
    return object;
}

void reraise_error(rc_context *context) {
    error_handler *const handler = context->handler;
    assert(handler && context->error.status != RC_OK);
    handler->status = context->error.status;
    while (context->scope != handler->scope) {
        scope_close(context->scope);
    }
    siglongjmp(handler->jump_buffer, 1);
}

void raise_error(rc_context *context, rc_status status, const char *format, ...) {
    /* The arguments may quote the previous error, so it is replaced only afterwards. */
    rc_error error = {.status = status};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    context->error = error;
    reraise_error(context);
}
