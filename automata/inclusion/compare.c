/* Decides inclusion between all pairs of automata.
 *
 * Each job has one automaton as the superset, so its subset construction is built once. Threads
 * share the verdicts as bit matrices, and a verdict that follows from two others by transitivity
 * needs no search. Verdicts are exact, so the result does not depend on their order. */

#include "automata/automata.h"
#include "automata/inclusion/antichain.h"
#include "base/budget.h"
#include "base/call.h"
#include "base/parallel.h"

typedef struct operand {
    steps form;
    groups by_right;
} operand;

typedef _Atomic uint64_t shared_word;

/* The pairs (small, large) that are known to have one verdict. */
typedef struct relation {
    shared_word *by_small;
    shared_word *by_large;
} relation;

typedef struct comparison {
    const rc_automaton *const *automata;
    uint32_t count;
    size_t row_words; /* in a row of a bit matrix */
    const operand **operands;
    relation holds;
    relation fails;
    rc_verdict *included;
} comparison;

static void prepare_operand(rc_context *worker, unsigned, size_t item, void *data) {
    const comparison *const state = data;
    operand *const prepared = NEW_OBJECT(worker, operand);
    prepared->form = build_binary_form(get_pool(prepared), state->automata[item]);
    prepared->by_right = group_steps_by_right(get_pool(prepared), &prepared->form);
    state->operands[item] = keep_result(worker, prepared);
}

static bool rows_intersect(const comparison *state, const shared_word *one, size_t one_row,
                           const shared_word *other, size_t other_row) {
    uint64_t common = 0;
    for (size_t index = 0; index < state->row_words; index++) {
        common |=
            atomic_load_explicit(&one[one_row * state->row_words + index], memory_order_relaxed) &
            atomic_load_explicit(&other[other_row * state->row_words + index],
                                 memory_order_relaxed);
    }
    return common != 0;
}

static rc_verdict infer_verdict(const comparison *state, size_t small, size_t large) {
    if (small == large ||
        rows_intersect(state, state->holds.by_small, small, state->holds.by_large, large)) {
        return RC_YES;
    }
    const bool has_subset_not_included =
        rows_intersect(state, state->holds.by_large, small, state->fails.by_large, large);
    const bool is_outside_a_superset =
        rows_intersect(state, state->fails.by_small, small, state->holds.by_small, large);
    return has_subset_not_included || is_outside_a_superset ? RC_NO : RC_UNKNOWN;
}

static void record_verdict(const comparison *state, size_t small, size_t large,
                           rc_verdict verdict) {
    const relation *const verdicts = verdict == RC_YES ? &state->holds : &state->fails;
    const size_t width = state->row_words;
    atomic_fetch_or(&verdicts->by_small[small * width + large / 64], UINT64_C(1) << large % 64);
    atomic_fetch_or(&verdicts->by_large[large * width + small / 64], UINT64_C(1) << small % 64);
    state->included[small * state->count + large] = verdict;
}

static void compare_with_superset(rc_context *worker, unsigned, size_t large, void *data) {
    const comparison *const state = data;
    subset_table table = subset_table_of_form(get_scratch(worker), state->operands[large]->form);
    for (size_t small = 0; small < state->count; small++) {
        rc_verdict verdict = infer_verdict(state, small, large);
        if (verdict == RC_UNKNOWN) {
            const operand *const prepared = state->operands[small];
            memory_pool *const scratch = pool_new(worker);
            const antichain search = search_antichain(scratch, &prepared->form, prepared->by_right,
                                                      &table, RC_SHORT_WITNESS);
            verdict = search.refutation == RC_NONE ? RC_YES : RC_NO;
            pool_free(scratch);
        }
        record_verdict(state, small, large, verdict);
        budget_add_ticks(worker, state->row_words);
    }
    report_progress(worker, "comparing: %zu of %u languages", large + 1, state->count);
}

static relation create_relation(memory_pool *pool, size_t word_count) {
    return (relation){ALLOCATE(pool, shared_word, word_count),
                      ALLOCATE(pool, shared_word, word_count)};
}

void automata_compare(rc_context *context, const rc_automaton *const *automata, uint32_t count,
                      rc_verdict *included) {
    for (size_t index = 0; index < (size_t)count * count; index++) {
        included[index] = RC_UNKNOWN;
    }
    SCOPE(context);
    comparison state = {automata, count, count_bit_words(count), .included = included};
    state.operands = ALLOCATE(get_scratch(context), const operand *, count);
    state.holds = create_relation(get_scratch(context), count * state.row_words);
    state.fails = create_relation(get_scratch(context), count * state.row_words);
    parallel_for(context, count, prepare_operand, &state);
    parallel_for(context, count, compare_with_superset, &state);
}
