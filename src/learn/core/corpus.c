/* Removes duplicate examples, sorts examples by length, and indexes their words. */
#include "learn/core/corpus.h"

#include "base/budget.h"
#include "base/call.h"
#include "base/groups.h"

#include <inttypes.h>

void require_structure(rc_context *context, const rc_expression *expression) {
    if (expression->length && !rc_expression_is_term(expression)) {
        return;
    }
    const char *const description = expression->length ? "a term" : "empty";
    const char *const rule = "grammars are learned from words and brackets";
    if (expression->line) {
        raise_error(context, RC_BAD_ARGUMENT, "line %" PRIu64 " is %s; %s", expression->line,
                    description, rule);
    }
    raise_error(context, RC_BAD_ARGUMENT, "an example is %s; %s", description, rule);
}

uint32_t corpus_add_word(corpus *indexed, rc_symbol word) {
    uint32_t *const id = map_get_or_insert(&indexed->word_ids, word, 0);
    if (*id == RC_NONE) {
        const uint32_t bound_index = map_get(&indexed->bounds, word, 0);
        const uint32_t bound = bound_index == RC_NONE ? indexed->grammars.k
                                                      : indexed->grammars.bounds[bound_index].types;
        PUSH(indexed->pool, indexed->words, (corpus_word){word, bound, 0, RC_NONE});
        *id = indexed->words.count - 1;
    }
    return *id;
}

id_array list_distinct_examples(memory_pool *pool, const rc_sample *sample, bool negative) {
    interner seen = {.pool = pool_new(pool_get_context(pool))};
    id_array examples = {};
    for (uint32_t index = 0; index < sample->count; index++) {
        const rc_expression *const example = &sample->examples[index];
        if (example->negative == negative) {
            budget_add_ticks(pool_get_context(pool), 8 * (size_t)example->length);
            if (intern_bytes(&seen, example->nodes, example->length * sizeof(rc_node)) ==
                examples.count) {
                PUSH(pool, examples, index);
            }
        }
    }
    pool_free(seen.pool);
    return examples;
}

void sort_by_word_count(rc_context *context, const rc_sample *sample, id_array examples) {
    memory_pool *const scratch = pool_new(context);
    key_value *const items = ALLOCATE(scratch, key_value, examples.count);
    uint32_t max_word_count = 0;
    for (uint32_t index = 0; index < examples.count; index++) {
        const uint32_t word_count =
            rc_expression_count_words(&sample->examples[examples.items[index]]);
        max_word_count = word_count > max_word_count ? word_count : max_word_count;
        items[index] = (key_value){word_count, examples.items[index]};
    }
    const groups sorted = group_by_key(scratch, items, examples.count, max_word_count + 1);
    for (uint32_t index = 0; index < examples.count; index++) {
        examples.items[index] = sorted.values[index];
    }
    pool_free(scratch);
}

static void index_examples(corpus *indexed) {
    rc_context *const context = pool_get_context(indexed->pool);
    for (size_t index = 0; index < indexed->sample->count; index++) {
        require_structure(context, &indexed->sample->examples[index]);
    }
    indexed->positives = list_distinct_examples(indexed->pool, indexed->sample, false);
    indexed->negatives = list_distinct_examples(indexed->pool, indexed->sample, true);
    for (uint32_t index = 0; index < indexed->positives.count; index++) {
        const rc_expression *const example =
            &indexed->sample->examples[indexed->positives.items[index]];
        for (uint32_t node = 0; node < example->length; node++) {
            if (!example->nodes[node].parts) {
                const uint32_t word = corpus_add_word(indexed, example->nodes[node].symbol);
                indexed->words.items[word].tokens++;
            }
        }
    }
    sort_by_word_count(context, indexed->sample, indexed->positives);
}

static void index_known_lexicon(corpus *indexed, const rc_grammar *known) {
    for (uint32_t index = 0; index < known->entry_count; index++) {
        const uint32_t id = corpus_add_word(indexed, known->entries[index].word);
        corpus_word *const word = &indexed->words.items[id];
        if (word->first_known == RC_NONE) {
            word->first_known = index;
        }
        word->bound = index - word->first_known + 1;
    }
}

corpus corpus_new(memory_pool *pool, const rc_sample *sample, const rc_class *grammars) {
    if (sample->count >= RC_NONE || grammars->bound_count >= RC_NONE) {
        raise_error(pool_get_context(pool), RC_TOO_LARGE,
                    "there are more than 2^32 examples or bounds");
    }
    corpus indexed = {pool, sample, *grammars, .word_ids.pool = pool, .bounds.pool = pool};
    if (grammars->bound_count) {
        indexed.grammars.bounds =
            pool_copy(pool, grammars->bounds, grammars->bound_count, sizeof(rc_bound));
    }
    for (uint32_t index = 0; index < grammars->bound_count; index++) {
        *map_get_or_insert(&indexed.bounds, grammars->bounds[index].word, 0) = index;
    }
    index_examples(&indexed);
    if (grammars->known) {
        index_known_lexicon(&indexed, grammars->known);
    }
    return indexed;
}
