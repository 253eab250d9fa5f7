/* Interns the bytes of each example; the interned key also stores its nodes and types. */
#include "learn/identification/examples.h"

#include "base/budget.h"
#include "base/call.h"
#include "base/expression.h"

example_set *example_set_new(memory_pool *pool) {
    example_set *const set = NEW_OBJECT(pool_get_context(pool), example_set);
    set->keys.pool = set->key.pool = get_pool(set);
    pool_adopt(pool, set);
    return set;
}

uint32_t add_example(example_set *set, const rc_expression *example) {
    const bool flags[] = {example->bare, example->negative, example->semantic_types != nullptr};
    set->key.length = 0;
    put_bytes(&set->key, (const char *)example->nodes, example->length * sizeof(rc_node));
    if (example->semantic_types) {
        put_bytes(&set->key, (const char *)example->semantic_types,
                  rc_expression_count_words(example) * sizeof(rc_symbol));
    }
    put_bytes(&set->key, (const char *)flags, sizeof flags);
    budget_add_ticks(get_context(set), set->key.length);
    RESERVE(get_pool(set), set->examples, 1);
    const uint32_t index = intern_bytes(&set->keys, set->key.bytes, set->key.length);
    if (index == set->examples.count) {
        rc_expression copy = *example;
        copy.nodes = set->keys.keys.items[index].bytes;
        copy.semantic_types =
            copy.semantic_types ? (const void *)(copy.nodes + copy.length) : nullptr;
        PUSH(get_pool(set), set->examples, copy);
    }
    set->sample = (rc_sample){set->examples.items, set->examples.count};
    return index;
}

uint32_t add_projection(example_set *set, const rc_expression *example, rc_level level) {
    rc_context *const context = get_context(set);
    rc_expression *const projection = expression_project(context, example, level);
    const uint32_t index = add_example(set, projection);
    rc_free(projection);
    return index;
}
