/* The symbol table. A word's key is its name. Any other symbol's key is its name, a NUL and its
 * arity, so every key is also the name as a C string. */
#include "base/symbols.h"

#include "base/buffer.h"
#include "base/call.h"

#include <assert.h>

static rc_symbol intern_key(rc_context *context, const char *key, size_t length, uint32_t arity) {
    shared_state *const shared = context->shared;
    const uint32_t hash = hash_bytes(key, length);
    rc_symbol symbol = interner_probe(&shared->symbols, key, length, hash);
    if (symbol == RC_NONE) {
        assert(!context->cancelled);
        RESERVE(context->root, shared->arities, 1);
        symbol = interner_insert(&shared->symbols, key, length, hash);
        PUSH(context->root, shared->arities, arity);
    }
    return symbol;
}

rc_symbol symbol_intern(rc_context *context, const char *name, size_t length, uint32_t arity) {
    if (arity == 0) {
        return intern_key(context, name, length, 0);
    }
    buffer key = {.pool = get_scratch(context)};
    put_bytes(&key, name, length);
    put_char(&key, '\0');
    put_number(&key, arity);
    const rc_symbol symbol = intern_key(context, key.bytes, key.length, arity);
    pool_release(key.pool, key.bytes);
    return symbol;
}

void symbols_init(rc_context *context) {
    static const struct {
        const char *name;
        uint32_t arity;
    } PREDEFINED[] = {
        [RC_FORWARD] = {"fa", 2},
        [RC_BACKWARD] = {"ba", 2},
        [RC_PHRASE] = {"pa", 2},
        [RC_SENTENCE] = {"S", 0},
    };
    context->shared->symbols.pool = context->root;
    for (size_t index = 0; index < LENGTH(PREDEFINED); index++) {
        symbol_intern(context, PREDEFINED[index].name, strlen(PREDEFINED[index].name),
                      PREDEFINED[index].arity);
    }
}

rc_symbol symbol_intern_string(rc_context *context, const char *name, uint32_t arity) {
    SCOPE(context);
    if (!*name) {
        raise_error(context, RC_BAD_ARGUMENT, "a symbol's name is empty");
    }
    return symbol_intern(context, name, strlen(name), arity);
}

uint32_t rc_count_symbols(const rc_context *context) {
    return context->shared->arities.count;
}

uint32_t rc_symbol_get_arity(const rc_context *context, rc_symbol symbol) {
    return symbol_get_arity(context, symbol);
}

const char *rc_symbol_get_name(const rc_context *context, rc_symbol symbol) {
    return context->shared->symbols.keys.items[symbol].bytes;
}
