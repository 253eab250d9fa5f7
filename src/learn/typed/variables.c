/* Numbers the commas of semantic types, and writes the types with those numbers. */
#include "learn/typed/variables.h"

#include "base/budget.h"

uint32_t count_commas(numbered_type type) {
    uint32_t comma_count = 0;
    for (const char *cursor = type.start; cursor < type.end; cursor++) {
        comma_count += *cursor == ',';
    }
    return comma_count;
}

numbered_type number_item(comma_numbers *numbers, rc_symbol word, rc_symbol type) {
    const char *const name =
        type == RC_NONE ? "?"
                        : rc_symbol_get_name(pool_get_context(numbers->first_numbers.pool), type);
    numbered_type item = {name, name + strlen(name), map_get(&numbers->first_numbers, word, type)};
    if (item.first == RC_NONE) {
        item.first = *map_get_or_insert(&numbers->first_numbers, word, type) = numbers->count + 1;
        numbers->count += count_commas(item);
    }
    return item;
}

comma_numbers number_commas(memory_pool *pool, const vocabulary *words, const rc_sample *sample) {
    comma_numbers numbers = {.first_numbers.pool = pool};
    typed_tokens tokens = {};
    for (size_t example = 0; example < sample->count; example++) {
        list_typed_tokens(pool, &tokens, words, &sample->examples[example]);
        for (uint32_t index = 0; index < tokens.count; index++) {
            number_item(&numbers, tokens.items[index].word, tokens.items[index].type);
        }
    }
    pool_release(pool, tokens.items);
    return numbers;
}

void split_type(numbered_type whole, numbered_type *argument, numbered_type *result) {
    const char *comma = whole.start + 1;
    for (int depth = 0; depth || *comma != ','; comma++) {
        depth += (*comma == '<') - (*comma == '>');
    }
    *argument = (numbered_type){whole.start + 1, comma, whole.first};
    *result = (numbered_type){comma + 1, whole.end - 1, whole.first + count_commas(*argument) + 1};
}

void put_numbered_type(buffer *out, numbered_type type) {
    budget_add_ticks(pool_get_context(out->pool), 4 * (size_t)(type.end - type.start));
    for (const char *cursor = type.start; cursor < type.end; cursor++) {
        if (*cursor == ',') {
            put_format(out, " x%u ", type.first++);
        } else {
            put_char(out, *cursor);
        }
    }
}
