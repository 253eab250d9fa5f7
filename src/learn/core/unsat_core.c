/* Deletion-based minimisation of a core, with clause-set refinement (Marques-Silva and Lynce,
 * 2011): whenever a subset is refuted, the refutation's own core replaces it. */
#include "learn/core/unsat_core.h"

#include "base/budget.h"
#include "base/map.h"
#include "base/sort.h"
#include <string.h>

/* Tries once to delete each chunk. The first `kept_count` examples have been tried; the next chunk
 * is the last. `subset` has room for all examples. */
static void delete_chunks(rc_context *context, core_minimizer *minimizer, id_array *examples,
                          id_array subset, uint32_t chunk_size) {
    uint32_t *const items = examples->items;
    for (uint32_t kept_count = 0; kept_count < examples->count && minimizer->max_unknown_count;) {
        const uint32_t untried_count = examples->count - kept_count;
        const uint32_t size = chunk_size < untried_count ? chunk_size : untried_count;
        subset.count = examples->count - size;
        memcpy(subset.items, items, subset.count * sizeof *items);
        report_progress(context, "narrowing a conflict among %u examples", examples->count);
        const solver_answer result = minimizer->solve_subset(minimizer->data, &subset);
        if (result == ANSWER_NO) {
            uint32_t surviving_count = 0;
            for (uint32_t index = 0; index < kept_count && surviving_count < subset.count;
                 index++) {
                surviving_count += items[index] == subset.items[surviving_count];
            }
            kept_count = surviving_count;
            examples->count = subset.count;
        } else {
            memmove(items, items + subset.count, size * sizeof *items);
            kept_count += size;
            minimizer->max_unknown_count -= result == ANSWER_UNKNOWN;
        }
        memcpy(items + examples->count - subset.count, subset.items, subset.count * sizeof *items);
    }
}

void minimize_core(rc_context *context, core_minimizer minimizer, id_array *examples) {
    if (!examples->count) {
        return;
    }
    memory_pool *const scratch = pool_new(context);
    id_array subset = {};
    RESERVE(scratch, subset, examples->count);
    for (uint32_t size = minimizer.first_chunk_size; size; size = size > 1 ? (size + 1) / 2 : 0) {
        delete_chunks(context, &minimizer, examples, subset, size);
    }
    sort_ids(examples->items, examples->count);
    pool_free(scratch);
}

typedef struct guarded_examples {
    cdcl_solver *solver;
    pair_map guards; /* from an example and 0 */
    literal *assumptions;
    pair_map in_core; /* the keys are guards and 0 */
    uint64_t conflict_limit;
} guarded_examples;

static solver_answer solve_guarded(void *data, id_array *examples) {
    guarded_examples *const guarded = data;
    for (uint32_t index = 0; index < examples->count; index++) {
        guarded->assumptions[index] = map_get(&guarded->guards, examples->items[index], 0);
    }
    const solver_answer result = solver_solve(guarded->solver, guarded->assumptions,
                                              examples->count, guarded->conflict_limit);
    if (result != ANSWER_NO) {
        return result;
    }
    const id_array *const core = solver_get_core(guarded->solver);
    map_clear(&guarded->in_core);
    for (uint32_t index = 0; index < core->count; index++) {
        *map_get_or_insert(&guarded->in_core, core->items[index], 0) = 0;
    }
    uint32_t kept_count = 0;
    for (uint32_t index = 0; index < examples->count; index++) {
        if (map_get(&guarded->in_core, guarded->assumptions[index], 0) != RC_NONE) {
            examples->items[kept_count++] = examples->items[index];
        }
    }
    examples->count = kept_count;
    return ANSWER_NO;
}

void extract_core(rc_context *context, cdcl_solver *solver, const literal *guards,
                  id_array *examples, uint64_t first_limit, uint64_t trial_limit) {
    memory_pool *const scratch = pool_new(context);
    guarded_examples guarded = {solver, .guards.pool = scratch, .in_core.pool = scratch,
                                .conflict_limit = first_limit};
    guarded.assumptions = ALLOCATE(scratch, literal, examples->count);
    for (uint32_t index = 0; index < examples->count; index++) {
        *map_get_or_insert(&guarded.guards, examples->items[index], 0) = guards[index];
    }
    const uint32_t max_unknown_count =
        solve_guarded(&guarded, examples) == ANSWER_NO ? UINT32_MAX : 0;
    guarded.conflict_limit = trial_limit;
    minimize_core(context, (core_minimizer){solve_guarded, &guarded, 1, max_unknown_count},
                  examples);
    pool_free(scratch);
}

rc_conflict create_conflict(memory_pool *pool, id_array examples) {
    size_t *const indices = ALLOCATE(pool, size_t, examples.count);
    for (uint32_t index = 0; index < examples.count; index++) {
        indices[index] = examples.items[index];
    }
    return (rc_conflict){.examples = indices, .example_count = examples.count};
}
