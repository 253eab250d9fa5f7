/* Creates and frees contexts. */
#include "base/context.h"

#include "base/call.h"
#include "base/symbols.h"

#include <stdlib.h>

typedef struct main_context {
    rc_context context;
    shared_state shared;
} main_context;

rc_context *rc_context_new(void) {
    main_context *const object = calloc(1, sizeof *object);
    if (!object) {
        return nullptr;
    }
    rc_context *const context = &object->context;
    context->shared = &object->shared;
    context->root = pool_new_root(context);
    if (!context->root || TRY(context, symbols_init(context)) != RC_OK) {
        rc_context_free(context);
        return nullptr;
    }
    return context;
}

void rc_context_free(rc_context *context) {
    if (context && context->root) {
        pool_free(context->root);
    }
    free(context);
}

const rc_error *rc_context_error(const rc_context *context) {
    return &context->error;
}
