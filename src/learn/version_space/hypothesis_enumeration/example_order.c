/* Any order gives the same members, but not through the same number of partial grammars. Examples
 * with few open brackets come first. Among them, the words that can have several types are
 * introduced one at a time, the most frequent first, so that the choices for one word are resolved
 * before they multiply with those for the next. */
#include "learn/version_space/hypothesis_enumeration/example_order.h"

#include "base/heap.h"
#include "learn/version_space/lower/frequency.h"

#include <stdlib.h>

enum {
    OPEN_CHOICES,
    MAX_WORD_RANK,
    NODE_COUNT,
    SAMPLE_INDEX,
    KEY_COUNT
};

typedef struct sort_key {
    uint32_t fields[KEY_COUNT];
} sort_key;

static int compare_keys(const void *first, const void *second) {
    const uint32_t *const left = ((const sort_key *)first)->fields;
    const uint32_t *const right = ((const sort_key *)second)->fields;
    for (size_t field = 0; field < KEY_COUNT; field++) {
        if (left[field] != right[field]) {
            return left[field] < right[field] ? -1 : 1;
        }
    }
    return 0;
}

/* For each symbol: its rank by frequency from 1, or 0 if it has one type at most. */
static const uint32_t *rank_words(memory_pool *pool, const rc_sample *sample,
                                  const uint32_t *type_limits) {
    const uint32_t symbol_count = rc_count_symbols(pool_get_context(pool));
    const uint32_t *const frequency = count_word_frequencies(pool, sample);
    heap queue = {};
    for (rc_symbol word = RC_PHRASE + 1; word < symbol_count; word++) {
        if (type_limits[word] > 1) {
            heap_push(pool, &queue, UINT32_MAX - frequency[word], word);
        }
    }
    uint32_t *const ranks = ALLOCATE(pool, uint32_t, symbol_count);
    for (uint32_t rank = 1; queue.count; rank++) {
        ranks[heap_pop(&queue).id] = rank;
    }
    return ranks;
}

static sort_key compute_key(const rc_expression *example, const uint32_t *ranks, uint32_t index) {
    uint32_t open_choices = 0;
    uint32_t max_rank = 0;
    for (const rc_node *node = example->nodes; node < example->nodes + example->length; node++) {
        open_choices += node->parts ? 2 * (node->parts - 2) + (node->symbol == RC_PHRASE) : 0;
        max_rank = ranks[node->symbol] > max_rank ? ranks[node->symbol] : max_rank;
    }
    return (sort_key){{open_choices, max_rank, example->length, index}};
}

example_order order_examples(memory_pool *pool, const rc_sample *sample,
                             const uint32_t *type_limits) {
    const uint32_t *const ranks = rank_words(pool, sample, type_limits);
    sort_key *const keys = ALLOCATE(pool, sort_key, sample->count);
    for (uint32_t index = 0; index < sample->count; index++) {
        keys[index] = compute_key(&sample->examples[index], ranks, index);
    }
    qsort(keys, sample->count, sizeof *keys, compare_keys);
    example_order order = {};
    for (const sort_key *key = keys; key < keys + sample->count; key++) {
        const rc_expression *const example = &sample->examples[key->fields[SAMPLE_INDEX]];
        example_list *const list = example->negative ? &order.negative : &order.positive;
        PUSH(pool, *list, example);
        order.has_choices |=
            !example->negative && (key->fields[OPEN_CHOICES] || key->fields[MAX_WORD_RANK]);
    }
    return order;
}
