/* Collects the semantic types of each word, and lists those that a token can have. */
#include "learn/typed/vocabulary.h"

#include "base/budget.h"
#include "base/map.h"
#include "grammar/semantics/types.h"

void list_tokens(memory_pool *pool, word_tokens *tokens, const rc_expression *expression) {
    budget_add_ticks(pool_get_context(pool), expression->length);
    tokens->count = 0;
    for (uint32_t index = 0; index < expression->length; index++) {
        if (expression->nodes[index].parts == 0) {
            const rc_symbol type = get_semantic_type(expression, tokens->count);
            PUSH(pool, *tokens, (word_token){expression->nodes[index].symbol, type});
        }
    }
}

static void add_word_type(pair_map *seen, key_value_array *items, rc_symbol word, rc_symbol type) {
    if (type != RC_NONE && map_get(seen, word, type) == RC_NONE) {
        *map_get_or_insert(seen, word, type) = items->count;
        PUSH(seen->pool, *items, (key_value){word, type});
    }
}

vocabulary vocabulary_new(memory_pool *pool, const rc_sample *sample, const rc_meanings *meanings) {
    const rc_symbol word_limit = rc_count_symbols(pool_get_context(pool));
    bool *const in_positives = ALLOCATE(pool, bool, word_limit);
    memory_pool *const scratch = pool_new(pool_get_context(pool));
    pair_map seen = {.pool = scratch};
    key_value_array items = {};
    for (uint32_t index = 0; meanings && index < meanings->count; index++) {
        add_word_type(&seen, &items, meanings->meanings[index].word,
                      meanings->meanings[index].semantic_type);
    }
    word_tokens tokens = {};
    for (size_t example = 0; example < sample->count; example++) {
        list_tokens(scratch, &tokens, &sample->examples[example]);
        for (uint32_t index = 0; !sample->examples[example].negative && index < tokens.count;
             index++) {
            in_positives[tokens.items[index].word] = true;
            add_word_type(&seen, &items, tokens.items[index].word, tokens.items[index].type);
        }
    }
    const groups types = group_by_key(pool, items.items, items.count, word_limit);
    pool_free(scratch);
    return (vocabulary){word_limit, types, in_positives};
}

type_list get_given_types(const vocabulary *words, rc_symbol word) {
    if (word >= words->word_limit) {
        return (type_list){};
    }
    const uint32_t *const start = words->types.start + word;
    return (type_list){words->types.values + start[0], start[1] - start[0]};
}

type_list get_possible_types(const vocabulary *words, const word_token *token) {
    const type_list given = get_given_types(words, token->word);
    return token->type == RC_NONE && given.count ? given : (type_list){&token->type, 1};
}

void list_typed_tokens(memory_pool *pool, typed_tokens *tokens, const vocabulary *words,
                       const rc_expression *expression) {
    budget_add_ticks(pool_get_context(pool), expression->length);
    tokens->count = 0;
    for (uint32_t node = 0, position = 0; node < expression->length; node++) {
        if (expression->nodes[node].parts == 0) {
            const word_token token = {expression->nodes[node].symbol,
                                      get_semantic_type(expression, position)};
            const type_list possible = get_possible_types(words, &token);
            for (uint32_t index = 0; index < possible.count; index++) {
                PUSH(
                    pool, *tokens,
                    (typed_token){position, token.word, possible.types[index], possible.count > 1});
            }
            position++;
        }
    }
}
