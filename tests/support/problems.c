/* Generates the text of a random sample, class and queries, and parses it. */
#include "support/problems.h"

#include "base/array.h"
#include "base/buffer.h"

constexpr int QUERY_COUNT = 5;

typedef struct generator {
    uint64_t *seed;
    uint32_t word_count;
    rc_level level;
    buffer text;
} generator;

static uint32_t draw_below(generator *state, uint32_t bound) {
    return random_below(state->seed, bound);
}

// NOLINTNEXTLINE(misc-no-recursion): a few words deep
static void put_parts(generator *state, uint32_t words, rc_level level, bool bracketed) {
    if (words == 1) {
        put_format(&state->text, " %c ", 'a' + draw_below(state, state->word_count));
        return;
    }
    put_string(&state->text, bracketed ? "(" : "");
    const uint32_t left = 1 + draw_below(state, words - 1);
    put_parts(state, left, level, level != RC_LEVEL_STRING || draw_below(state, 4) == 0);
    put_parts(state, words - left, level, level != RC_LEVEL_STRING || draw_below(state, 4) == 0);
    const bool indexed = level == RC_LEVEL_F || draw_below(state, 6) == 0;
    put_string(&state->text, !bracketed             ? ""
                             : !indexed             ? ") "
                             : draw_below(state, 2) ? ")1 "
                                                    : ")2 ");
}

static void put_example(generator *state, uint32_t words) {
    const rc_level level =
        draw_below(state, 4) ? state->level : draw_below(state, state->level + 1);
    put_parts(state, words, level, level != RC_LEVEL_STRING || draw_below(state, 6) == 0);
    put_char(&state->text, '\n');
}

/* Reads the text from `start` on. */
static const rc_sample *parse_sample_from(generator *state, size_t start) {
    const rc_sample *const sample = parse_sample(buffer_get_string(&state->text) + start);
    pool_adopt(state->text.pool, sample);
    return sample;
}

static const rc_sample *random_sample(generator *state) {
    static const uint32_t MAX_TOKENS[] = {
        [RC_LEVEL_F] = 9, [RC_LEVEL_P] = 7, [RC_LEVEL_STRING] = 6};
    for (uint32_t remaining_tokens = 2 + draw_below(state, MAX_TOKENS[state->level] - 1);
         remaining_tokens > 0;) {
        const uint32_t words = 1 + draw_below(state, remaining_tokens < 4 ? remaining_tokens : 4);
        put_example(state, words);
        remaining_tokens -= words;
    }
    for (uint32_t negative_count = draw_below(state, 2) ? 0 : 1 + draw_below(state, 3);
         negative_count > 0; negative_count--) {
        put_char(&state->text, '*');
        put_example(state, 1 + draw_below(state, 3));
    }
    return parse_sample_from(state, 0);
}

static rc_class random_class(generator *state) {
    static const char *const KNOWN[] = {
        "a : N\n",
        "a : S/N\nb : N\n",
        "a : N, N\\S\n",
        "b : S/S, S\nz : N\n",
        "a : S/(N\\S)\nc : N/N, N\n",
    };
    rc_class grammars = {.k = draw_below(state, 8) ? 1 + draw_below(state, 2) : 3};
    put_format(&state->text, "# -k %u", grammars.k);
    if (draw_below(state, 3) == 0) {
        const char word[] = {(char)('a' + draw_below(state, state->word_count)), '\0'};
        const rc_bound bound = {intern_symbol(word, 0), 1 + draw_below(state, 3)};
        grammars.bounds = pool_copy(state->text.pool, &bound, 1, sizeof bound);
        grammars.bound_count = 1;
        put_format(&state->text, " --bound %s=%u", word, bound.types);
    }
    grammars.limits_order = draw_below(state, 4) == 0;
    if (grammars.limits_order) {
        grammars.max_order = 1 + draw_below(state, 2);
        put_format(&state->text, " --max-order %u", grammars.max_order);
    }
    if (draw_below(state, 6) == 0) {
        const char *const known = KNOWN[draw_below(state, LENGTH(KNOWN))];
        grammars.known = parse_grammar(known);
        pool_adopt(state->text.pool, grammars.known);
        put_format(&state->text, " --known:\n%s", known);
    }
    return grammars;
}

problem *random_problem(uint64_t *seed, rc_level level) {
    problem *const result = NEW_OBJECT(context, problem);
    generator state = {seed, 2 + random_below(seed, 3), level, {.pool = get_pool(result)}};
    result->sample = random_sample(&state);
    result->grammars = random_class(&state);
    const size_t start = state.text.length;
    put_string(&state.text, "\n# queries\n");
    for (uint32_t query = 0; query < QUERY_COUNT; query++) {
        state.word_count += query == QUERY_COUNT - 1;
        put_example(&state, 1 + draw_below(&state, 4));
    }
    result->queries = parse_sample_from(&state, start);
    result->description = buffer_get_string(&state.text);
    return result;
}
