/* Completes an example to an f-structure by enumerating its readings in mixed radix. The first
 * reading branches to the right and makes the shorter part the functor, which keeps types short; it
 * depends only on the shape, so similar phrases get similar types. Later readings are tried only if
 * a negative example with the same yield excludes the earlier ones. */
#include "learn/optimal/completion.h"

#include "base/budget.h"
#include "base/expression.h"

completer completer_new(memory_pool *memory, const rc_sample *sample) {
    completer state = {
        .pool = memory, .sample = sample, .yields.pool = memory, .span_symbols.pool = memory};
    key_value_array negatives = {};
    for (uint32_t index = 0; index < sample->count; index++) {
        if (sample->examples[index].negative) {
            list_words(memory, &state.words, &sample->examples[index]);
            const size_t size = state.words.count * sizeof(rc_symbol);
            PUSH(memory, negatives,
                 (key_value){intern_bytes(&state.yields, state.words.items, size), index});
        }
    }
    state.negatives =
        group_by_key(memory, negatives.items, negatives.count, state.yields.keys.count);
    return state;
}

/* Sets `spans` to the explicit brackets of the example. */
static void find_spans(completer *state, const rc_expression *example, span_array *spans) {
    spans->count = state->bounds.count = 0;
    for (uint32_t index = 0, word_count = 0; index < example->length; index++) {
        const rc_node node = example->nodes[index];
        if (node.parts) {
            state->bounds.count -= node.parts - 1;
            PUSH(state->pool, *spans, (span){LAST(state->bounds), word_count, node.symbol});
        } else {
            PUSH(state->pool, state->bounds, word_count);
            word_count++;
        }
    }
}

static bool has_span(const completer *state, span expected) {
    const rc_symbol symbol = map_get(&state->span_symbols, expected.start, expected.end);
    return symbol != RC_NONE && (expected.symbol == RC_PHRASE || expected.symbol == symbol);
}

/* A negative example with this yield whose spans are all in `state->spans`, or NULL. */
static const rc_expression *find_excluding_example(completer *state, uint32_t yield) {
    const groups negatives = state->negatives;
    map_clear(&state->span_symbols);
    for (uint32_t index = 0; index < state->spans.count; index++) {
        const span bracket = state->spans.items[index];
        *map_get_or_insert(&state->span_symbols, bracket.start, bracket.end) = bracket.symbol;
    }
    for (uint32_t index = negatives.start[yield]; index < negatives.start[yield + 1]; index++) {
        const rc_expression *const excluding = &state->sample->examples[negatives.values[index]];
        find_spans(state, excluding, &state->negative_spans);
        budget_add_ticks(pool_get_context(state->pool), 16 * (size_t)excluding->length);
        while (state->negative_spans.count && has_span(state, LAST(state->negative_spans))) {
            state->negative_spans.count--;
        }
        if (!state->negative_spans.count) {
            return excluding;
        }
    }
    return nullptr;
}

/* Takes the next digit of a number in mixed radix. */
static uint32_t pop_digit(uint64_t *digits, uint32_t radix) {
    const uint32_t digit = (uint32_t)(*digits % radix);
    *digits /= radix;
    return digit;
}

/* Joins neighbouring parts of a bracket until one is left. `bounds` holds where each starts. */
static void join_parts(completer *state, rc_node bracket, uint32_t end, uint64_t *digits) {
    PUSH(state->pool, state->bounds, end);
    for (uint32_t parts = bracket.parts; parts > 1; parts--) {
        const uint32_t offset = pop_digit(digits, parts - 1) + 1;
        uint32_t *const middle = &LAST(state->bounds) - offset;
        span joined = {middle[-1], middle[1], bracket.symbol};
        if (parts > 2 || bracket.symbol == RC_PHRASE) {
            const bool left_is_shorter = *middle - joined.start <= joined.end - *middle;
            joined.symbol =
                left_is_shorter == (pop_digit(digits, 2) == 0) ? RC_FORWARD : RC_BACKWARD;
        }
        PUSH(state->pool, state->spans, joined);
        memmove(middle, middle + 1, offset * sizeof *middle);
        state->bounds.count--;
    }
    state->bounds.count--;
}

/* Sets the spans to the reading with this number, from 0. False if there are not that many. */
static bool find_reading(completer *state, const rc_expression *example, uint64_t number) {
    state->spans.count = state->bounds.count = 0;
    for (uint32_t index = 0, word_count = 0; index < example->length; index++) {
        if (example->nodes[index].parts) {
            join_parts(state, example->nodes[index], word_count, &number);
        } else {
            PUSH(state->pool, state->bounds, word_count);
            word_count++;
        }
    }
    return number == 0;
}

/* In postfix order a bracket follows its last word; of two spans with the same end, the inner one
 * comes first. */
static const rc_expression *build_structure(completer *state) {
    memory_pool *const temporary = pool_new(pool_get_context(state->pool));
    key_value *const items = ALLOCATE(temporary, key_value, state->spans.count);
    for (uint32_t index = 0; index < state->spans.count; index++) {
        items[index] =
            (key_value){state->spans.items[index].end - 1, state->spans.items[index].symbol};
    }
    const groups closing = group_by_key(temporary, items, state->spans.count, state->words.count);
    state->nodes.count = 0;
    for (uint32_t word = 0; word < state->words.count; word++) {
        PUSH(state->pool, state->nodes, (rc_node){state->words.items[word], 0});
        for (uint32_t index = closing.start[word]; index < closing.start[word + 1]; index++) {
            PUSH(state->pool, state->nodes, (rc_node){closing.values[index], 2});
        }
    }
    pool_free(temporary);
    state->structure = (rc_expression){.nodes = state->nodes.items, .length = state->nodes.count};
    return &state->structure;
}

const rc_expression *complete_example(completer *state, const rc_expression *example,
                                      const rc_expression **excluding) {
    list_words(state->pool, &state->words, example);
    const uint32_t yield =
        interner_find(&state->yields, state->words.items, state->words.count * sizeof(rc_symbol));
    find_spans(state, example, &state->spans);
    /* A negative example that excludes all readings makes the enumeration unnecessary. */
    *excluding = yield == RC_NONE ? nullptr : find_excluding_example(state, yield);
    if (*excluding) {
        return nullptr;
    }
    for (uint64_t number = 0; find_reading(state, example, number); number++) {
        *excluding = yield == RC_NONE ? nullptr : find_excluding_example(state, yield);
        if (!*excluding) {
            return build_structure(state);
        }
    }
    return nullptr;
}
