/* Explains why there is no rigid grammar. The examples that the learner stored conflict if the
 * whole sample does. QuickXplain (Junker, 2004) reduces them to a minimal conflicting core. The
 * tokens of the core are then unified in order, as in Buszkowski's paper, up to the first failure.
 */
#include "base/call.h"
#include "base/tuning.h"
#include "learn/rigid/learner.h"

typedef struct core_extractor {
    unifier types;
    term *type_of;        /* for each symbol: the one type that it may have */
    typed_words tokens;   /* GF of the examples */
    id_array first_token; /* of each example, and then the end of the last */
    id_array core;        /* the examples that are needed, the last first */
    uint32_t remaining_trials;
} core_extractor;

static void init_extractor(core_extractor *extractor, memory_pool *temporary,
                           const rc_sample *sample) {
    const uint32_t symbol_count = rc_count_symbols(pool_get_context(temporary));
    *extractor = (core_extractor){.types = unifier_new(temporary),
                                  .type_of = ALLOCATE(temporary, term, symbol_count)};
    for (rc_symbol word = 0; word < symbol_count; word++) {
        extractor->type_of[word] = term_new_variable(&extractor->types);
    }
    for (size_t index = 0; index < sample->count; index++) {
        PUSH(temporary, extractor->first_token, extractor->tokens.count);
        if (is_rigid_input(&sample->examples[index])) {
            append_general_form(&extractor->types, &sample->examples[index], &extractor->tokens);
        }
    }
    PUSH(temporary, extractor->first_token, extractor->tokens.count);
    extractor->remaining_trials =
        RIGID_CORE_MIN_TRIALS + RIGID_CORE_MAX_WORK / extractor->types.terms.count;
}

static bool unify_tokens(core_extractor *extractor, uint32_t from, uint32_t to) {
    for (uint32_t index = from; index < to; index++) {
        const typed_word token = extractor->tokens.items[index];
        if (!unify_unchecked(&extractor->types, extractor->type_of[token.word], token.type)) {
            return false;
        }
    }
    return true;
}

/* Unifies each token's type with its word's. If that fails, the caller must undo it. */
static bool assume_tokens(core_extractor *extractor, uint32_t from, uint32_t to) {
    const unifier_mark before = unifier_get_mark(&extractor->types);
    return unify_tokens(extractor, from, to) && unifier_is_finite(&extractor->types, before);
}

static bool assume_core(core_extractor *extractor, uint32_t from) {
    const unifier_mark before = unifier_get_mark(&extractor->types);
    for (uint32_t index = from; index < extractor->core.count; index++) {
        const uint32_t *const tokens = extractor->first_token.items + extractor->core.items[index];
        if (!unify_tokens(extractor, tokens[0], tokens[1])) {
            return false;
        }
    }
    return unifier_is_finite(&extractor->types, before);
}

/* Precondition: the assumed examples have a rigid grammar, but none together with the examples in
 * the range. */
// NOLINTNEXTLINE(misc-no-recursion): the range is halved each time
static void find_core(core_extractor *extractor, uint32_t from, uint32_t to) {
    if (to - from == 1 || !extractor->remaining_trials) {
        while (to > from) {
            PUSH(extractor->types.pool, extractor->core, --to);
        }
        return;
    }
    extractor->remaining_trials--;
    const uint32_t middle = from + (to - from) / 2;
    const uint32_t core_start = extractor->core.count;
    const unifier_mark before = unifier_get_mark(&extractor->types);
    if (assume_tokens(extractor, extractor->first_token.items[from],
                      extractor->first_token.items[middle])) {
        find_core(extractor, middle, to);
    }
    unifier_undo(&extractor->types, before);
    if (assume_core(extractor, core_start)) {
        find_core(extractor, from, middle);
    }
    unifier_undo(&extractor->types, before);
}

static rc_sample find_conflicting_lines(memory_pool *memory, const rc_sample *stored) {
    memory_pool *const temporary = pool_new(pool_get_context(memory));
    core_extractor extractor;
    init_extractor(&extractor, temporary, stored);
    find_core(&extractor, 0, (uint32_t)stored->count);
    rc_expression *const lines = ALLOCATE(memory, rc_expression, extractor.core.count);
    size_t count = 0;
    while (extractor.core.count) {
        lines[count] = stored->examples[POP(extractor.core)];
        count += is_rigid_input(&lines[count]);
    }
    pool_free(temporary);
    return (rc_sample){lines, count};
}

/* Leaves all tokens before the result assumed. */
static uint32_t find_failing_token(core_extractor *extractor) {
    uint32_t from = 0;
    for (uint32_t to = extractor->tokens.count; to - from > 1;) {
        const uint32_t middle = from + (to - from) / 2;
        const unifier_mark before = unifier_get_mark(&extractor->types);
        if (assume_tokens(extractor, from, middle)) {
            from = middle;
        } else {
            unifier_undo(&extractor->types, before);
            to = middle;
        }
    }
    return from;
}

static rc_rigid_conflict *explain_conflict(rc_context *context, const rigid_learner *learner) {
    rc_rigid_conflict *const conflict = NEW_OBJECT(context, rc_rigid_conflict);
    const rc_sample *const stored = archive_build_sample(&learner->kept);
    pool_adopt(get_pool(conflict), stored);
    conflict->lines = find_conflicting_lines(get_pool(conflict), stored);

    core_extractor extractor;
    init_extractor(&extractor, get_scratch(context), &conflict->lines);
    const uint32_t failing = find_failing_token(&extractor);
    while (extractor.first_token.items[conflict->lines.count - 1] > failing) {
        conflict->lines.count--;
    }
    const typed_word token = extractor.tokens.items[failing];
    const typed_word entries[] = {{token.word, extractor.type_of[token.word]}, token};
    conflict->types = unifier_build_grammar(&extractor.types, entries, LENGTH(entries));
    pool_adopt(get_pool(conflict), conflict->types);
    conflict->circular = unify_tokens(&extractor, failing, failing + 1);
    return conflict;
}

rc_rigid_conflict *rigid_explain(rigid_learner *learner) {
    rc_context *const context = pool_get_context(learner->types.pool);
    SCOPE(context);
    return rigid_grammar_exists(learner) ? nullptr
                                         : keep_result(context, explain_conflict(context, learner));
}
