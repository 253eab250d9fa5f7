/* Undoes accidental merges, by minimum description length. The local search has only the atom S, so
 * it merges all that can be merged. This step first minimizes the number of entries. It then splits
 * the atom by a coloring, as far as that shortens the description and the bounds allow. */
#include "base/tuning.h"
#include "learn/categorial/local_search/state.h"

static bool keep_if_better(const local_search_state *state, best_derivations *best) {
    return !count_excess_entries(state) && keep_if_shorter(state, best);
}

/* Sweeps with little noise while that helps, and then repairs the bounds if it can. */
static void run_descent(local_search_state *state) {
    for (uint32_t word = 0; word < state->word_count; word++) {
        state->words[word].penalty = REFINE_PENALTY;
    }
    double length = compute_description_length(state);
    for (uint32_t index = 0; index < REFINE_MAX_SWEEPS; index++) {
        const double old_length = length;
        run_sweep(state, REFINE_TEMPERATURE);
        length = compute_description_length(state);
        if (length > old_length * REFINE_SWEEP_RATIO) {
            break;
        }
    }
    raise_penalties(state, REFINE_REPAIR_SWEEPS * state->sweep_work, REFINE_TEMPERATURE);
}

/* Restores `best` at the end. Returns true if that improved by at least REFINE_REPEAT_RATIO. */
static bool split_atoms(local_search_state *state, best_derivations *best) {
    const double old_length = best->length;
    coloring *const colors = coloring_new(state);
    while (colors && merge_colors(colors, false)) {
    }
    while (colors && count_colors(colors) > 1) {
        apply_coloring(colors);
        run_descent(state);
        if (keep_if_better(state, best) || compute_description_length(state) >= best->length) {
            break;
        }
        /* It is shorter, but exceeds the bounds. */
        do {
            merge_colors(colors, true);
        } while (count_colors(colors) > COLORING_TARGET);
    }
    rc_free(colors);
    restore_best(state, best);
    return best->length < old_length * REFINE_REPEAT_RATIO;
}

void local_search_refine(local_search_state *state) {
    best_derivations best = best_derivations_new(state);
    keep_if_better(state, &best);
    run_descent(state);
    if (!keep_if_better(state, &best)) {
        restore_best(state, &best);
    }
    const uint32_t max_colorings = state->corpus->grammars.known ? 0 : MAX_COLORINGS;
    for (uint32_t index = 0; index < max_colorings && split_atoms(state, &best); index++) {
    }
    pool_release(state->pool, best.nodes);
}
