/* LA for any family, through the interface of a space alone.
 *
 * First the smallest trees between the bounds are classified, which quickly narrows the outer
 * bound, and suffices if LA has few trees. Then OUT(D) is listed (Buszkowski, Theorem 5.1),
 * skipping every partial grammar that already contains the outer bound. */
#include "automata/automata.h"
#include "base/budget.h"
#include "base/call.h"
#include "base/tuning.h"
#include "grammar/language.h"
#include "learn/version_space/lower/bounds.h"

typedef struct listing_state {
    listing members;
    lower_bound_state *lower_bounds;
    bool is_unsharded;
    uint64_t listed_count;
} listing_state;

static void shrink_outer(lower_bound_state *lower_bounds, rc_language *hypothesis) {
    replace_outer(lower_bounds,
                  narrow_bound(lower_bounds->context, lower_bounds->outer,
                               language_get_automaton(hypothesis, lower_bounds->options.level)));
}

/* A smallest tree of the outer bound that the inner one lacks, as a new object, or null. */
static rc_expression *find_smallest_gap(const lower_bound_state *lower_bounds) {
    rc_context *const context = lower_bounds->context;
    rc_automaton *const inner = build_inner_bound(lower_bounds);
    const rc_answer included =
        automaton_decide_inclusion(context, lower_bounds->outer, inner, RC_SMALLEST_WITNESS);
    if (included.verdict == RC_NO && !included.witness) {
        raise_error(context, RC_TOO_LARGE, "the bounds of LA differ only in trees of over %d nodes",
                    RC_WITNESS_LIMIT);
    }
    rc_free(inner);
    return included.witness;
}

bool classify_gaps(lower_bound_state *lower_bounds, uint64_t max_certain_count) {
    rc_context *const context = lower_bounds->context;
    SCOPE(context);
    const space_methods *const methods = lower_bounds->space->methods;
    void *const searcher = methods->open(context, lower_bounds->space);
    for (uint64_t certain_count = 0; certain_count < max_certain_count;) {
        report_progress(context, "the outer bound has %u states", lower_bounds->outer->state_count);
        rc_expression *const tree = find_smallest_gap(lower_bounds);
        if (!tree) {
            return true;
        }
        rc_expression negative_example = *tree;
        negative_example.negative = true;
        rc_language *const missing =
            find_hypothesis(lower_bounds->space, searcher, &(rc_sample){&negative_example, 1});
        if (missing) {
            shrink_outer(lower_bounds, missing);
            rc_free(missing);
            rc_free(tree);
        } else {
            pool_adopt(get_pool(lower_bounds), tree);
            PUSH(get_pool(lower_bounds), lower_bounds->certain, *tree);
        }
        certain_count = missing ? 0 : certain_count + 1;
    }
    return false;
}

static bool misses_part_of_outer(listing *members, rc_language *hypothesis) {
    const lower_bound_state *const lower_bounds = ((listing_state *)members)->lower_bounds;
    rc_context *const context = lower_bounds->context;
    const rc_automaton *const automaton =
        language_get_automaton(hypothesis, lower_bounds->options.level);
    const rc_answer included =
        automaton_decide_inclusion(context, lower_bounds->outer, automaton, RC_SHORT_WITNESS);
    rc_free(included.witness);
    return included.verdict == RC_NO;
}

static bool meet_with_member(listing *members, rc_language *member) {
    listing_state *const state = (listing_state *)members;
    lower_bound_state *const lower_bounds = state->lower_bounds;
    const rc_lower_options options = lower_bounds->options;
    const bool in_shard =
        state->is_unsharded || state->listed_count % options.shards == options.shard;
    state->listed_count++;
    if (in_shard) {
        shrink_outer(lower_bounds, member);
    }
    rc_free(member);
    report_progress(lower_bounds->context, "%llu hypotheses listed",
                    (unsigned long long)state->listed_count);
    return true;
}

/* Shards take the members in turn, so each must see the same list, with nothing skipped. */
static void list_members(lower_bound_state *lower_bounds, bool is_unsharded) {
    listing_state state = {{meet_with_member, is_unsharded ? misses_part_of_outer : nullptr},
                           lower_bounds,
                           is_unsharded,
                           0};
    lower_bounds->space->methods->list(lower_bounds->context, lower_bounds->space, &state.members);
}

void refine_by_listing(lower_bound_state *lower_bounds) {
    const bool is_unsharded = lower_bounds->options.shards <= 1;
    if (!is_unsharded || !classify_gaps(lower_bounds, MAX_CONSECUTIVE_CERTAIN_TREES)) {
        list_members(lower_bounds, is_unsharded);
    }
}
