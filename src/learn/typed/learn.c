/* One hypothesis for a typed sample, under the given k or the least one. */
#include "base/call.h"
#include "base/tuning.h"
#include "learn/core/bound_search.h"
#include "learn/core/unsat_core.h"
#include "learn/typed/model.h"
#include "learn/typed/typed.h"

/* Sets `conflict->words` to the words with an item that is known, or that occurs in the conflict's
 * examples more often than its bound. Returns whether k is the bound of one of them; otherwise no
 * other k has a hypothesis either. */
static bool find_conflicting_words(typed_encoder *encoder, rc_conflict *conflict) {
    const typed_space *const space = encoder->space;
    memory_pool *const pool = get_pool(conflict);
    uint32_t *const occurrences = ALLOCATE(pool, uint32_t, encoder->items.count);
    typed_tokens tokens = {};
    for (size_t index = 0; index < conflict->example_count; index++) {
        const rc_expression *const example =
            &space->space.sample->examples[conflict->examples[index]];
        list_typed_tokens(pool, &tokens, &space->words, example);
        for (uint32_t token = 0; !example->negative && token < tokens.count; token++) {
            occurrences[intern_item(encoder, tokens.items[token].word, tokens.items[token].type)]++;
        }
    }
    ARRAY(rc_bound) words = {};
    pair_map listed = {.pool = pool};
    bool limited_by_k = false;
    for (uint32_t index = 0; index < encoder->items.count; index++) {
        const lexical_item *const item = &encoder->items.items[index];
        const bool is_exceeded =
            occurrences[index] > (item->is_known ? 0 : item->categories.bound) &&
            (item->categories.bound == 0 || !is_basic_item(encoder, item));
        if (is_exceeded && map_get(&listed, item->word, 0) == RC_NONE) {
            *map_get_or_insert(&listed, item->word, 0) = 0;
            PUSH(pool, words, (rc_bound){item->word, item->categories.bound});
            limited_by_k |= !item->is_known && map_get(&space->bounds, item->word, 0) == RC_NONE;
        }
    }
    conflict->words = words.items;
    conflict->word_count = words.count;
    return limited_by_k;
}

/* Verifies the solver's result by parsing. */
static void verify_hypothesis(const typed_grammar *model, const rc_sample *sample) {
    typed_parser *const parser = typed_parser_new(get_context(model), model);
    for (size_t index = 0; index < sample->count; index++) {
        const rc_expression *const example = &sample->examples[index];
        if (typed_parser_accepts(parser, example) == example->negative) {
            raise_error(get_context(model), RC_INTERNAL_ERROR,
                        "internal error: the grammar misclassifies example %zu", index + 1);
        }
    }
    rc_free(parser);
}

typedef struct typed_learner {
    typed_space *space;
    rc_learned *result;
} typed_learner;

/* A finite `conflict_limit` means that k is open, and is multiplied by k. */
static solver_answer solve_with_k(bound_search *bounds, uint32_t k, uint64_t conflict_limit) {
    const typed_learner *const learner = bounds->learner;
    rc_learned *const result = learner->result;
    rc_context *const context = get_context(result);
    const bool is_k_open = conflict_limit != UNLIMITED_CONFLICTS;
    result->k = learner->space->grammars.k = k;
    typed_encoder *const encoder = typed_encoder_open(context, learner->space);
    rc_grammar *grammar = nullptr;
    const solver_answer answer = typed_encoder_solve(
        encoder, &(rc_sample){}, is_k_open ? conflict_limit * k : conflict_limit, &grammar);
    if (answer == ANSWER_YES) {
        verify_hypothesis(find_typed_model(grammar), learner->space->space.sample);
        pool_adopt(get_pool(result), grammar);
        result->grammar = grammar;
        bounds->upper_bound = k;
    } else if (answer == ANSWER_NO) {
        rc_conflict *const conflict = NEW_OBJECT(context, rc_conflict);
        memory_pool *const pool = get_pool(conflict);
        pool_adopt(get_pool(result), conflict);
        *conflict =
            create_conflict(pool, typed_encoder_extract_core(encoder, &(rc_sample){}, pool));
        bounds->is_infeasible = !find_conflicting_words(encoder, conflict) || !is_k_open;
        result->conflict = bounds->is_infeasible ? conflict : nullptr;
    }
    rc_free(encoder);
    return answer;
}

static uint32_t get_next_k(const bound_search *, uint32_t k) {
    return k + 1;
}

rc_learned *learn_typed(rc_context *context, const rc_sample *sample, const rc_class *grammars,
                        const rc_learn_options *options) {
    const uint64_t effort = options && options->effort ? options->effort : TYPED_DEFAULT_EFFORT;
    typed_learner learner = {typed_space_new(context, sample, grammars),
                             NEW_OBJECT(context, rc_learned)};
    learner.space->seed = options ? options->seed : 0;
    const uint32_t first_k = grammars->k ? grammars->k : 1;
    bound_search bounds = {solve_with_k,
                           get_next_k,
                           &learner,
                           .first_probe = first_k,
                           .probe_end = grammars->k ? first_k : RC_UNBOUNDED,
                           .max_bound = grammars->k ? first_k : RC_UNBOUNDED,
                           .probe_conflicts = 1000 * effort,
                           .lower_bound = first_k,
                           .upper_bound = RC_UNBOUNDED};
    find_least_bound(context, &bounds);
    learner.result->min_k = bounds.lower_bound;
    rc_free(learner.space);
    return learner.result;
}
