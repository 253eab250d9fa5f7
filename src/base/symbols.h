/* The context's symbol table. Workers may read it but not add to it. */
#ifndef BASE_SYMBOLS_H
#define BASE_SYMBOLS_H

#include "base/context.h"

void symbols_init(rc_context *context);

rc_symbol symbol_intern(rc_context *context, const char *name, size_t length, uint32_t arity);

static inline uint32_t symbol_get_arity(const rc_context *context, rc_symbol symbol) {
    return context->shared->arities.items[symbol];
}

/* Documented at the corresponding rc_ functions in include/roughcat. */
rc_symbol symbol_intern_string(rc_context *context, const char *name, uint32_t arity);

#endif
