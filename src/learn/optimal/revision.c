/* Reassigns each argument of the corpus to its most likely category, by iterated conditional modes.
 * This corrects early merges, which have little evidence. An argument's variable occurs in two
 * tokens, its head and its functor; the likelihood of a category is the product of the frequencies
 * with which those two words have the resulting types. */
#include "learn/optimal/revision.h"

#include "base/budget.h"
#include "base/call.h"
#include "base/tuning.h"

#include <assert.h>

/* A slot is an argument of a token's type, or its final result. It holds twice the category, plus
 * one for a left argument, so the slots of a token encode its type. */
typedef struct argument {
    uint32_t tokens[2];
    uint32_t slots[2];
    uint32_t known_count; /* how many of the two are known; 0 for a term that is no variable */
} argument;

typedef struct revision {
    memory_pool *memory;
    const typed_word *tokens;
    id_array slots;
    uint32_t *first_slot; /* for each token, and for the end */
    argument *arguments;  /* by their variables */
    id_array main_categories;
    interner types;
    pair_map token_counts; /* by word and type */
    id_array word_counts;  /* by type */
    uint32_t entry_count;
} revision;

static void add_slot(revision *state, uint32_t token, term variable, uint32_t contents) {
    if (variable != SENTENCE_TERM) {
        argument *const occurrences = &state->arguments[variable];
        occurrences->tokens[occurrences->known_count] = token;
        occurrences->slots[occurrences->known_count++] = state->slots.count;
    }
    PUSH(state->memory, state->slots, contents);
}

static void add_slots(revision *state, uint32_t token, const unifier *general,
                      entry_counts *merged) {
    term general_type = state->tokens[token].type;
    term merged_type = get_token_type(merged, token);
    while (general_type != SENTENCE_TERM &&
           general->terms.items[general_type].kind != RC_TYPE_VARIABLE) {
        const term_node general_node = general->terms.items[general_type];
        const term_node merged_node = merged->types.terms.items[merged_type];
        add_slot(state, token, general_node.argument,
                 2 * merged_node.argument + (general_node.kind == RC_TYPE_BACKWARD));
        general_type = general_node.result;
        merged_type = merged_node.result;
    }
    add_slot(state, token, general_type, 2 * merged_type);
    state->first_slot[token + 1] = state->slots.count;
}

static uint32_t count_slots(const revision *state, uint32_t token) {
    return state->first_slot[token + 1] - state->first_slot[token];
}

static uint32_t intern_token_type(revision *state, uint32_t token) {
    const uint32_t type = intern_bytes(&state->types, state->slots.items + state->first_slot[token],
                                       count_slots(state, token) * sizeof(uint32_t));
    EXTEND_TO(state->memory, state->word_counts, type, 0);
    return type;
}

static void count_token(revision *state, uint32_t token, bool present) {
    const uint32_t type = intern_token_type(state, token);
    uint32_t *const count =
        map_get_or_insert(&state->token_counts, state->tokens[token].word, type);
    const uint32_t before = *count == RC_NONE ? 0 : *count;
    *count = present ? before + 1 : before - 1;
    const uint32_t change = (uint32_t)(*count > 0) - (before > 0);
    state->word_counts.items[type] += change;
    state->entry_count += change;
}

/* The word's token count for the type, plus a smoothed share of the entries with that type. */
static double compute_likelihood(revision *state, uint32_t token) {
    const uint32_t type = intern_token_type(state, token);
    const uint32_t count = map_get(&state->token_counts, state->tokens[token].word, type);
    return (count == RC_NONE ? 0 : count) +
           (state->word_counts.items[type] + WORD_SMOOTHING) / (state->entry_count + 1);
}

static term get_category(const revision *state, const argument *occurrences) {
    assert(state->slots.items && occurrences->known_count == LENGTH(occurrences->slots));
    return state->slots.items[occurrences->slots[0]] / 2;
}

static void set_category(revision *state, const argument *occurrences, term category) {
    for (size_t index = 0; index < LENGTH(occurrences->slots); index++) {
        uint32_t *const slot = &state->slots.items[occurrences->slots[index]];
        *slot = 2 * category + *slot % 2;
    }
}

static void reassign_category(revision *state, const argument *occurrences) {
    count_token(state, occurrences->tokens[0], false);
    count_token(state, occurrences->tokens[1], false);
    const term old = get_category(state, occurrences);
    term best = old;
    double best_score = 0;
    for (uint32_t index = 0; index <= state->main_categories.count; index++) {
        const term category = index ? state->main_categories.items[index - 1] : old;
        if (index && category == old) {
            continue;
        }
        set_category(state, occurrences, category);
        const double head = compute_likelihood(state, occurrences->tokens[0]);
        const double score = head * compute_likelihood(state, occurrences->tokens[1]);
        best = score > best_score ? category : best;
        best_score = score > best_score ? score : best_score;
    }
    set_category(state, occurrences, best);
    count_token(state, occurrences->tokens[0], true);
    count_token(state, occurrences->tokens[1], true);
    budget_add_ticks(pool_get_context(state->memory), 32 * (size_t)state->main_categories.count);
}

static void find_main_categories(revision *state, uint32_t variable_count,
                                 uint32_t category_count) {
    uint32_t *const sizes = ALLOCATE(state->memory, uint32_t, category_count);
    uint32_t total = 0;
    for (term variable = 0; variable < variable_count; variable++) {
        if (state->arguments[variable].known_count) {
            sizes[get_category(state, &state->arguments[variable])]++;
            total++;
        }
    }
    for (term category = SENTENCE_TERM + 1; category < category_count; category++) {
        if (sizes[category] >= MAIN_CATEGORY_USES &&
            sizes[category] >= total / MAIN_CATEGORY_USES) {
            PUSH(state->memory, state->main_categories, category);
        }
    }
    if (state->main_categories.count) {
        PUSH(state->memory, state->main_categories, SENTENCE_TERM);
    }
}

static void bind_variables(const revision *state, unifier *general, uint32_t category_count) {
    term *const first_member = pool_allocate_none(state->memory, category_count);
    first_member[SENTENCE_TERM] = SENTENCE_TERM;
    for (term variable = 0; variable < general->terms.count; variable++) {
        if (state->arguments[variable].known_count) {
            term *const first = &first_member[get_category(state, &state->arguments[variable])];
            *first = *first == RC_NONE ? variable : *first;
            unify_unchecked(general, *first, variable);
        }
    }
}

void revise_categories(unifier *general, const typed_words *tokens, entry_counts *merged) {
    memory_pool *const temporary = pool_new(pool_get_context(general->pool));
    revision state = {.memory = temporary, .tokens = tokens->items};
    state.types.pool = state.token_counts.pool = temporary;
    state.first_slot = ALLOCATE(temporary, uint32_t, (size_t)tokens->count + 1);
    state.arguments = ALLOCATE(temporary, argument, general->terms.count);
    for (uint32_t token = 0; token < tokens->count; token++) {
        add_slots(&state, token, general, merged);
        count_token(&state, token, true);
    }
    find_main_categories(&state, general->terms.count, merged->types.terms.count);
    for (uint32_t sweep = 0; sweep < REVISION_SWEEPS && state.main_categories.count; sweep++) {
        for (term variable = 0; variable < general->terms.count; variable++) {
            const argument *const occurrences = &state.arguments[variable];
            if (occurrences->known_count &&
                count_slots(&state, occurrences->tokens[0]) <= REVISION_MAX_TYPE_SIZE &&
                count_slots(&state, occurrences->tokens[1]) <= REVISION_MAX_TYPE_SIZE) {
                reassign_category(&state, occurrences);
            }
        }
    }
    bind_variables(&state, general, merged->types.terms.count);
    pool_free(temporary);
}
