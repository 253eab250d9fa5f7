/* One categorial hypothesis by conflict-driven search, and the least k if the class leaves it open
 * (core/bound_search.h). If there is no hypothesis, the conflict. */
#include "learn/learn.h"

#include "base/budget.h"
#include "base/call.h"
#include "base/tuning.h"
#include "learn/categorial/search/search.h"
#include "learn/core/bound_search.h"
#include "learn/core/class.h"
#include "learn/core/corpus.h"
#include "learn/core/deriver.h"
#include "learn/rigid/learner.h"
#include "learn/typed/typed.h"

typedef struct learner {
    rc_context *context;
    corpus examples;
    search_options options;
    rc_learned *result;
} learner;

/* The maximum number of types of a word whose bound is k; at least 1. */
static uint32_t count_max_types(const corpus *examples, const rc_grammar *grammar) {
    uint32_t max_count = 1;
    uint32_t type_count = 0;
    for (uint32_t index = 0; index < grammar->entry_count; index++) {
        const rc_symbol word = grammar->entries[index].word;
        type_count = index && word == grammar->entries[index - 1].word ? type_count + 1 : 1;
        if (type_count > max_count && corpus_follows_k(examples, corpus_find(examples, word))) {
            max_count = type_count;
        }
    }
    return max_count;
}

static void verify_hypothesis(const learner *state, const rc_class *grammars,
                              const rc_grammar *grammar) {
    deriver *const parser = deriver_new(state->context, grammar);
    bool is_hypothesis = class_allows(state->context, grammars, grammar);
    for (size_t index = 0; is_hypothesis && index < state->examples.sample->count; index++) {
        const rc_expression *const example = &state->examples.sample->examples[index];
        is_hypothesis = deriver_accepts(parser, example) != example->negative;
    }
    if (!is_hypothesis) {
        raise_error(state->context, RC_INTERNAL_ERROR,
                    "internal error: the search returned a grammar that is not a hypothesis");
    }
    rc_free(parser);
}

/* Stores a hypothesis in the result. An attempt without a `conflict_limit` is the last one, so its
 * refutation is stored as the conflict. */
static solver_answer solve_with_k(bound_search *bounds, uint32_t k, uint64_t conflict_limit) {
    const learner *const state = bounds->learner;
    rc_learned *const result = state->result;
    rc_class grammars = state->examples.grammars;
    grammars.k = k;
    categorial_search *const encoder =
        search_new(state->context, state->examples.sample, &grammars, state->options);
    rc_grammar *grammar = nullptr;
    const solver_answer outcome = search_find(encoder, conflict_limit, &grammar);
    if (outcome == ANSWER_YES) {
        verify_hypothesis(state, &grammars, grammar);
        rc_free(result->grammar);
        pool_adopt(get_pool(result), grammar);
        result->grammar = grammar;
        result->k = state->examples.grammars.k ? k : count_max_types(&state->examples, grammar);
        bounds->upper_bound = result->k;
    } else if (outcome == ANSWER_NO && conflict_limit == UNLIMITED_CONFLICTS) {
        result->conflict = search_extract_conflict(encoder);
        pool_adopt(get_pool(result), result->conflict);
    }
    rc_free(encoder);
    return outcome;
}

static uint32_t get_next_k(const bound_search *bounds, uint32_t k) {
    return k + (k < bounds->probe_end ? 1 : k / 4);
}

static bool depends_on_k(const corpus *examples) {
    for (uint32_t word = 0; word < examples->words.count; word++) {
        if (corpus_follows_k(examples, word) && examples->words.items[word].tokens > 1) {
            return true;
        }
    }
    return false;
}

static rc_learned *learn_untyped(rc_context *context, const rc_sample *sample,
                                 const rc_class *grammars, rc_learn_options options) {
    learner state = {context,
                     corpus_new(get_scratch(context), sample, grammars),
                     {.closed = true, .seed = options.seed},
                     NEW_OBJECT(context, rc_learned)};
    rc_learned *const result = state.result;
    result->k = result->min_k = grammars->k ? grammars->k : 1;
    const uint64_t effort = options.effort ? options.effort : CATEGORIAL_DEFAULT_EFFORT;
    bound_search bounds = {solve_with_k,
                           get_next_k,
                           &state,
                           .first_probe = 1,
                           .probe_end = MAX_LINEAR_K + 1,
                           .max_bound = RC_UNBOUNDED,
                           .probe_conflicts = K_PROBE_CONFLICTS,
                           .narrowing_conflicts = 1000 * effort,
                           .lower_bound = result->k,
                           .upper_bound = RC_UNBOUNDED};
    if (grammars->k || !depends_on_k(&state.examples)) {
        solve_with_k(&bounds, result->k, UNLIMITED_CONFLICTS);
    } else {
        result->stopped = find_least_bound(context, &bounds);
        result->min_k = bounds.lower_bound;
    }
    return result;
}

bool has_uniform_bound(const rc_class *grammars) {
    return !grammars->bound_count && !grammars->known && !grammars->meanings &&
           !grammars->rule_class;
}

rc_conflict *copy_conflict(memory_pool *pool, const rc_sample *sample,
                           const rc_conflict *conflict) {
    rc_expression *const lines = ALLOCATE(pool, rc_expression, conflict->example_count);
    for (size_t index = 0; index < conflict->example_count; index++) {
        lines[index] = sample->examples[conflict->examples[index]];
    }
    rc_conflict *const copy = pool_copy(pool, conflict, 1, sizeof *copy);
    copy->lines = (rc_sample){lines, conflict->example_count};
    return copy;
}

/* A new object, or nullptr if the positive f-structures among `lines` have a rigid grammar. */
static rc_rigid_conflict *explain_by_unification(rc_context *context, rc_sample lines) {
    rigid_learner *const rigid = rigid_new(context);
    for (size_t index = 0; index < lines.count; index++) {
        if (is_rigid_input(&lines.examples[index])) {
            rigid_add_structure(rigid, &lines.examples[index]);
        }
    }
    return rigid_explain(rigid);
}

rc_learned *learn_hypothesis(rc_context *context, const rc_sample *sample, const rc_class *grammars,
                             const rc_learn_options *options) {
    SCOPE(context);
    const bool is_typed = is_typed_problem(sample, grammars);
    rc_learned *const learned = is_typed ? learn_typed(context, sample, grammars, options)
                                         : learn_untyped(context, sample, grammars,
                                                         options ? *options : (rc_learn_options){});
    if (learned->conflict) {
        rc_conflict *const conflict = copy_conflict(get_pool(learned), sample, learned->conflict);
        learned->conflict = conflict;
        if (grammars->k == 1 && has_uniform_bound(grammars) && !is_typed) {
            conflict->rigid = explain_by_unification(context, conflict->lines);
        }
        if (conflict->rigid) {
            pool_adopt(get_pool(learned), conflict->rigid);
        }
    }
    return keep_result(context, learned);
}
