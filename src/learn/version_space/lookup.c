/* Looks up queries and their projections in hash tables of the examples. */
#include "learn/version_space/lookup.h"

#include "base/budget.h"
#include "base/expression.h"

/* Maps the nodes of an expression to the index of an example. */
typedef struct example_table {
    interner keys;
    id_array examples;
} example_table;

/* Looks up the projection of `expression` to `level`; RC_LEVEL_F leaves it as it is. Unless
 * `example` is RC_NONE, it is first stored under a key that is new. */
static uint32_t access_table(example_table *table, const rc_expression *expression, rc_level level,
                             uint32_t example) {
    rc_context *const context = pool_get_context(table->keys.pool);
    const rc_expression *const projection =
        level == RC_LEVEL_F ? nullptr : expression_project(context, expression, level);
    const rc_expression *const key = projection ? projection : expression;
    const size_t size = key->length * sizeof(rc_node);
    const uint32_t id = example == RC_NONE ? interner_find(&table->keys, key->nodes, size)
                                           : intern_bytes(&table->keys, key->nodes, size);
    if (id == table->examples.count) {
        PUSH(table->keys.pool, table->examples, example);
    }
    budget_add_ticks(context, projection ? 20 + expression->length : 0);
    rc_free(projection);
    return id < table->examples.count ? table->examples.items[id] : RC_NONE;
}

/* Typed expressions with the same nodes can differ, so they are left to the search. */
const uint32_t *lookup_queries(memory_pool *pool, const rc_sample *sample,
                               const rc_sample *queries) {
    memory_pool *const temporary = pool_new(pool_get_context(pool));
    example_table positive = {.keys.pool = temporary};
    example_table negative = {.keys.pool = temporary};
    bool is_queried[RC_LEVEL_STRING + 1] = {};
    for (size_t index = 0; index < queries->count; index++) {
        is_queried[rc_expression_get_level(&queries->examples[index])] = true;
    }
    for (uint32_t index = 0; index < sample->count; index++) {
        const rc_expression *const example = &sample->examples[index];
        for (rc_level level = RC_LEVEL_F; !example->semantic_types && level <= RC_LEVEL_STRING;
             level++) {
            if (level == RC_LEVEL_F || (!example->negative && is_queried[level])) {
                access_table(example->negative ? &negative : &positive, example, level, index);
            }
        }
    }
    uint32_t *const examples = pool_allocate_none(pool, queries->count);
    for (size_t index = 0; index < queries->count; index++) {
        const rc_expression *const query = &queries->examples[index];
        if (query->semantic_types) {
            continue;
        }
        examples[index] = access_table(&positive, query, RC_LEVEL_F, RC_NONE);
        for (rc_level level = RC_LEVEL_F;
             level <= RC_LEVEL_STRING && negative.examples.count && examples[index] == RC_NONE;
             level++) {
            examples[index] = access_table(&negative, query, level, RC_NONE);
        }
    }
    pool_free(temporary);
    return examples;
}
