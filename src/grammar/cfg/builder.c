/* Builds context-free grammars, and validates one from a caller's arrays. */
#include "grammar/cfg/builder.h"

#include "base/budget.h"
#include "base/buffer.h"
#include "base/call.h"
#include "grammar/cfg/cfg.h"

uint32_t add_distinct_name(interner *names, const char *base_name) {
    buffer name = {.pool = names->pool};
    put_string(&name, base_name);
    while (interner_find(names, name.bytes, name.length) != RC_NONE) {
        put_format(&name, "_%u", names->keys.count);
    }
    const uint32_t id = intern_bytes(names, name.bytes, name.length);
    pool_release(name.pool, name.bytes);
    return id;
}

cfg_builder cfg_start(rc_context *context) {
    rc_cfg *const grammar = NEW_OBJECT(context, rc_cfg);
    cfg_builder builder = {.grammar = grammar, .names.pool = get_pool(grammar)};
    RESERVE(get_pool(grammar), builder.bodies, 1); /* so that even an empty body has an address */
    return builder;
}

void cfg_add_production(cfg_builder *builder, rc_nonterminal head) {
    budget_add_ticks(pool_get_context(builder->names.pool), 16);
    PUSH(builder->names.pool, builder->productions,
         (rc_production){head, 0, builder->bodies.count});
}

void cfg_extend(cfg_builder *builder, bool terminal, uint32_t id) {
    PUSH(builder->names.pool, builder->bodies, (rc_cfg_symbol){terminal, id});
    LAST(builder->productions).length++;
}

rc_cfg *cfg_finish(cfg_builder *builder, rc_nonterminal start) {
    const uint32_t count = builder->names.keys.count;
    const char **const names = ALLOCATE(builder->names.pool, const char *, count);
    for (rc_nonterminal nonterminal = 0; nonterminal < count; nonterminal++) {
        names[nonterminal] = get_name(&builder->names, nonterminal);
    }
    *builder->grammar = (rc_cfg){
        .nonterminal_count = count,
        .production_count = builder->productions.count,
        .start = start,
        .names = names,
        .productions = builder->productions.items,
        .bodies = builder->bodies.items,
    };
    return builder->grammar;
}

groups group_productions_by_head(memory_pool *pool, const rc_cfg *grammar) {
    key_value *const heads = ALLOCATE(pool, key_value, grammar->production_count);
    for (uint32_t index = 0; index < grammar->production_count; index++) {
        heads[index] = (key_value){grammar->productions[index].head, index};
    }
    return group_by_key(pool, heads, grammar->production_count, grammar->nonterminal_count);
}

static void copy_production(rc_context *context, cfg_builder *builder, const rc_cfg *parts,
                            uint32_t index) {
    const rc_production production = parts->productions[index];
    bool valid = production.head < parts->nonterminal_count;
    cfg_add_production(builder, production.head);
    for (uint32_t position = 0; position < production.length; position++) {
        const rc_cfg_symbol symbol = parts->bodies[production.first + position];
        valid &= symbol.terminal ? symbol.id < rc_count_symbols(context) &&
                                       rc_symbol_get_arity(context, symbol.id) == 0
                                 : symbol.id < parts->nonterminal_count;
        cfg_extend(builder, symbol.terminal, symbol.id);
    }
    if (!valid) {
        raise_error(context, RC_BAD_ARGUMENT,
                    "production %u has a symbol that is neither a word nor a nonterminal", index);
    }
}

rc_cfg *cfg_new(rc_context *context, const rc_cfg *parts) {
    SCOPE(context);
    if (parts->start >= parts->nonterminal_count) {
        raise_error(context, RC_BAD_ARGUMENT, "the start symbol is not among the nonterminals");
    }
    cfg_builder builder = cfg_start(context);
    for (rc_nonterminal index = 0; index < parts->nonterminal_count; index++) {
        add_distinct_name(&builder.names, parts->names[index]);
    }
    for (uint32_t index = 0; index < parts->production_count; index++) {
        copy_production(context, &builder, parts, index);
    }
    return keep_result(context, cfg_finish(&builder, parts->start));
}
