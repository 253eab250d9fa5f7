/* Optimal unification (Buszkowski and Penn, Categorial grammars determined from linguistic data by
 * unification, 1990): starting from GF(D), unifies two types of a word until no two unify.
 *
 * The resulting optimal unifier depends on the order. Merges are applied in rounds by descending
 * evidence, which is recomputed for each round. Types with the same slashes are merged first, since
 * binding a variable to a functor type early yields long types that unify with nothing. Between the
 * two phases, the category of each argument is revised. */
#include "learn/optimal/optimal.h"

#include "base/budget.h"
#include "base/call.h"
#include "base/tuning.h"
#include "learn/core/corpus.h"
#include "learn/core/general_form.h"
#include "learn/optimal/completion.h"
#include "learn/optimal/evidence.h"
#include "learn/optimal/negatives.h"
#include "learn/optimal/revision.h"

#include <inttypes.h>

typedef struct learner {
    unifier general; /* GF(D) */
    typed_words tokens;
    entry_counts table;
    rc_sample negatives;
    uint32_t min_evidence;
    float threshold; /* merges with this much evidence are applied in the current round */
} learner;

/* Evidence is computed at the start of a round, so the other equations of a variable that was bound
 * since then are deferred to the next round. */
static bool is_current(const entry_counts *table, const proposals *candidates, proposal next,
                       const bool *is_bound) {
    bool has_new_equation = false;
    for (uint32_t index = next.first_equation; index < next.first_equation + next.equation_count;
         index++) {
        const equation need = candidates->equations.items[candidates->equation_ids.items[index]];
        if (term_find_root(&table->types, need.variable) !=
            term_find_root(&table->types, need.value)) {
            if (is_bound[need.variable] || is_bound[need.value]) {
                return false;
            }
            has_new_equation = true;
        }
    }
    return has_new_equation;
}

static bool has_min_evidence(const learner *state, float evidence) {
    return evidence * 100 > (float)state->min_evidence - 1;
}

/* Returns whether there was a merge to try. */
static bool run_merge_round(learner *state, pair_selection scope) {
    entry_counts *const table = &state->table;
    const proposals candidates = propose_merges(table, scope);
    bool *const is_bound = ALLOCATE(table->pool, bool, table->types.terms.count);
    merge_list merges = {};
    for (uint32_t index = 0; index < candidates.best.count; index++) {
        const proposal next = candidates.best.items[index];
        const bool has_enough_merges = merges.count > table->entries.count / ENTRIES_PER_MERGE;
        if (!has_min_evidence(state, next.evidence) ||
            (next.evidence < state->threshold && has_enough_merges)) {
            break;
        }
        if (!is_current(table, &candidates, next, is_bound) ||
            !unify(&table->types, next.types.first, next.types.second)) {
            continue;
        }
        PUSH(table->pool, merges, next.types);
        state->threshold = next.evidence < state->threshold ? next.evidence * MERGE_THRESHOLD_DECAY
                                                            : state->threshold;
        for (uint32_t need = next.first_equation; need < next.first_equation + next.equation_count;
             need++) {
            is_bound[candidates.equations.items[candidates.equation_ids.items[need]].variable] =
                true;
        }
    }
    const bool has_merges = merges.count > 0;
    undo_violating_merges(table, &state->negatives, &merges);
    entry_counts_rebuild(table);
    return has_merges;
}

/* If RG(D) exists, every order of merges leads to it, so no evidence is needed. */
static bool try_rigid_grammar(learner *state) {
    entry_counts *const table = &state->table;
    const counted_type *const entries = table->entries.items;
    const unifier_mark before = unifier_get_mark(&table->types);
    bool rigid = true;
    for (uint32_t index = 1; rigid && index < table->entries.count; index++) {
        if (entries[index].word == entries[index - 1].word) {
            rigid = unify_unchecked(&table->types, entries[index - 1].type, entries[index].type);
        }
    }
    if (rigid && unifier_is_finite(&table->types, before) &&
        !generates_negative(table, &state->negatives)) {
        entry_counts_rebuild(table);
        return true;
    }
    unifier_undo(&table->types, before);
    return false;
}

static void merge_to_fixpoint(learner *state, pair_selection scope) {
    for (state->threshold = 1; run_merge_round(state, scope);) {
        report_progress(pool_get_context(state->table.pool), "merging types: %" PRIu32 " entries",
                        state->table.entries.count);
    }
}

/* A revision is not a substitution, so it is accepted or rejected as a whole. */
static void try_revision(learner *state) {
    revise_categories(&state->general, &state->tokens, &state->table);
    entry_counts revised = entry_counts_new(&state->general, &state->tokens);
    const bool is_consistent = !generates_negative(&revised, &state->negatives);
    pool_free(is_consistent ? state->table.pool : revised.pool);
    state->table = is_consistent ? revised : state->table;
}

static rc_grammar *unify_optimally(learner *state) {
    state->table = entry_counts_new(&state->general, &state->tokens);
    if (state->min_evidence > RC_DEFAULT_MIN_EVIDENCE || !try_rigid_grammar(state)) {
        merge_to_fixpoint(state, SAME_SHAPES);
        if (state->min_evidence == RC_DEFAULT_MIN_EVIDENCE) {
            try_revision(state);
            merge_to_fixpoint(state, SAME_SHAPES);
        }
        merge_to_fixpoint(state, ALL_SHAPES);
        /* Above the default, a word can keep as many types as it has tokens. */
        merge_to_fixpoint(state, state->min_evidence > RC_DEFAULT_MIN_EVIDENCE ? BOUNDED_PAIRS
                                                                               : ALL_PAIRS);
    }
    return entry_counts_build_grammar(&state->table);
}

static rc_sample collect_negative_examples(rc_context *context, const rc_sample *sample) {
    ARRAY(rc_expression) negatives = {};
    for (size_t index = 0; index < sample->count; index++) {
        const rc_expression *const example = &sample->examples[index];
        require_structure(context, example);
        if (example->negative) {
            PUSH(get_scratch(context), negatives, *example);
        }
    }
    return (rc_sample){negatives.items, negatives.count};
}

static rc_optimal learn_optimal_grammar(rc_context *context, const rc_sample *sample,
                                        uint32_t min_evidence) {
    learner state = {.min_evidence = min_evidence};
    state.negatives = collect_negative_examples(context, sample);
    state.general = unifier_new(get_scratch(context));
    completer completion = completer_new(get_scratch(context), sample);
    for (size_t index = 0; index < sample->count; index++) {
        const rc_expression *const example = &sample->examples[index];
        const rc_expression *excluding = nullptr;
        if (example->negative) {
            continue;
        }
        const rc_expression *const structure = complete_example(&completion, example, &excluding);
        if (!structure) {
            return (rc_optimal){.positive = example, .negative = excluding};
        }
        append_general_form(&state.general, structure, &state.tokens);
    }
    return (rc_optimal){.grammar = unify_optimally(&state)};
}

rc_optimal learn_optimal_lexicon(rc_context *context, const rc_sample *sample,
                                 uint32_t min_evidence) {
    SCOPE(context);
    const rc_optimal result = learn_optimal_grammar(context, sample, min_evidence);
    keep_result(context, result.grammar);
    return result;
}
