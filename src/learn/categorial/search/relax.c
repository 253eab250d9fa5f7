/* Refutation by relaxation. A conflict seldom needs the bounds of more than a few words, but in a
 * large sample the other words slow the solver down. So the words with the most violations in the
 * local search keep their bounds, and all others become one wildcard word, which may have any
 * types. Most examples then coincide. If the relaxation has no hypothesis, the sample has none. */
#include "base/budget.h"
#include "base/call.h"
#include "base/tuning.h"
#include "learn/categorial/search/state.h"

constexpr rc_symbol WILDCARD = RC_SENTENCE;

/* A bracket of wildcards is equivalent to one wildcard. */
static rc_expression relax_example(memory_pool *pool, const rc_expression *example,
                                   const pair_map *bounded) {
    static const rc_node WILDCARD_NODE = {WILDCARD, 0};
    if (example->negative) {
        return (rc_expression){.nodes = &WILDCARD_NODE, .length = 1};
    }
    rc_node *const nodes = ALLOCATE(pool, rc_node, example->length);
    uint32_t length = 0;
    for (uint32_t index = 0; index < example->length; index++) {
        const rc_node node = example->nodes[index];
        uint32_t wildcard_count = 0;
        while (wildcard_count < node.parts &&
               nodes[length - 1 - wildcard_count].symbol == WILDCARD) {
            wildcard_count++;
        }
        if (wildcard_count < node.parts || map_get(bounded, node.symbol, 0) != RC_NONE) {
            nodes[length++] = node;
        } else {
            length -= wildcard_count;
            nodes[length++] = WILDCARD_NODE;
        }
    }

    return (rc_expression){.nodes = nodes, .length = length};
}

/* An object. Its examples keep their indices, and only the shortest are encoded. */
static categorial_search *create_relaxation(rc_context *context, const corpus *indexed,
                                            const id_array *words) {
    rc_sample *const sample = NEW_OBJECT(context, rc_sample);
    memory_pool *const pool = get_pool(sample);
    pair_map bounded = {.pool = pool};
    rc_bound *const bounds = ALLOCATE(pool, rc_bound, words->count);
    rc_class grammars = {.k = RC_UNBOUNDED,
                         .bounds = bounds,
                         .limits_order = indexed->grammars.limits_order,
                         .max_order = indexed->grammars.max_order};
    for (uint32_t index = 0; index < words->count; index++) {
        const corpus_word word = indexed->words.items[words->items[index]];
        if (word.symbol != WILDCARD) {
            *map_get_or_insert(&bounded, word.symbol, 0) = 0;
            bounds[grammars.bound_count++] = (rc_bound){word.symbol, word.bound};
        }
    }
    rc_expression *const examples = ALLOCATE(pool, rc_expression, indexed->sample->count);
    for (size_t index = 0; index < indexed->sample->count; index++) {
        examples[index] = relax_example(pool, &indexed->sample->examples[index], &bounded);
        budget_add_ticks(context, 4 * (size_t)examples[index].length);
    }
    *sample = (rc_sample){examples, indexed->sample->count};
    categorial_search *const relaxed = search_new(context, sample, &grammars, (search_options){});
    pool_adopt(relaxed->pool, sample);
    if (relaxed->driver.pending.count > RELAXATION_MAX_EXAMPLES) {
        relaxed->driver.pending.count = RELAXATION_MAX_EXAMPLES;
    }
    return relaxed;
}

categorial_search *refute_by_relaxing(rc_context *context, const corpus *indexed,
                                      const local_search_summary *summary,
                                      uint64_t conflict_limit) {
    id_array words = summary->most_violated;
    solver_answer answer = ANSWER_YES;
    for (uint32_t size = 1; answer == ANSWER_YES && conflict_limit; size += 1 + size / 2) {
        words.count = size < summary->most_violated.count ? size : summary->most_violated.count;
        categorial_search *const relaxed = create_relaxation(context, indexed, &words);
        answer = search_solve_directly(relaxed, nullptr, 0, conflict_limit);
        if (answer == ANSWER_NO) {
            return relaxed;
        }
        /* Charges the setup time too, converted to conflicts. */
        const uint64_t effort = driver_get_effort(&relaxed->driver) +
                                relaxed->driver.encoded.count / 4 + indexed->positives.count / 128;
        conflict_limit =
            words.count == size && effort < conflict_limit ? conflict_limit - effort : 0;
        rc_free(relaxed);
    }
    return nullptr;
}
