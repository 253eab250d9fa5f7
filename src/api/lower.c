/* LA of a sample in one call, the bounds that are proved when the budget ends, and a summary of the
 * members that LA adds to the sample. */
#include "api/entry_point.h"
#include "api/learning.h"
#include "automata/enumeration/enumeration.h"
#include "automata/enumeration/extent.h"
#include "base/budget.h"
#include "base/expression.h"
#include "base/interner.h"
#include "base/numbers.h"
#include "base/tuning.h"
#include "learn/version_space/lower/bounds.h"
#include "learn/version_space/version_space.h"

/* An object. */
typedef struct lower_state {
    rc_lower result; /* first, so that a pointer to it is the object */
    const rc_sample *sample;
    const rc_grammar *known;
    rc_lower_options options;
    lower_bound_state *bounds; /* nullptr until there is a first outer bound */
    rc_lower_summary summary;
} lower_state;

/* Stores each partial result in `state`, since the budget may end at any step. */
static void refine_lower(rc_context *context, lower_state *state, const rc_class *grammars) {
    SCOPE(context);
    const rc_learn_options options = {.effort = RC_UNBOUNDED, .seed = state->options.seed};
    const rc_learned *const learned = learn_in_class(context, state->sample, grammars, &options);
    pool_adopt(get_pool(state), learned);
    state->result.learned = learned;
    if (learned->hypothesis) {
        state->bounds =
            lower_bounds_new(context, learned->space, learned->hypothesis, state->options);
        pool_adopt(get_pool(state), state->bounds);
        lower_bounds_refine(state->bounds);
        state->result.automaton = state->bounds->outer;
    }
}

static rc_lower *compute_lower(rc_context *context, const rc_sample *sample,
                               const rc_class *grammars, rc_lower_options options) {
    SCOPE(context);
    require_tree_level(context, options.level);
    lower_state *const state = NEW_OBJECT(context, lower_state);
    *state = (lower_state){.sample = sample, .known = grammars->known, .options = options};
    state->result.stopped = TRY(context, refine_lower(context, state, grammars));
    check_status(context, rc_budget_ended(state->result.stopped) ? RC_OK : state->result.stopped);
    return keep_result(context, state);
}

static rc_proved_bounds get_proved_bounds(rc_lower *lower) {
    rc_context *const context = get_context(lower);
    SCOPE(context);
    const lower_state *const state = (const lower_state *)lower;
    if (lower->learned && lower->learned->conflict) {
        raise_error(context, RC_NO_HYPOTHESIS, "there is no hypothesis, so LA has no bounds");
    }
    if (state->bounds) {
        return (rc_proved_bounds){lower_bounds_get_inner(state->bounds), state->bounds->outer};
    }
    rc_automaton *inner = nullptr;
    rc_automaton *outer = nullptr;
    compute_trivial_bounds(context, state->sample, state->known, state->options, &inner, &outer);
    pool_adopt(get_pool(state), inner);
    pool_adopt(get_pool(state), outer);
    return (rc_proved_bounds){inner, outer};
}

FUNCTION(rc_compute_lower_approximation, compute_lower, rc_lower *, rc_context *, const rc_sample *,
         const rc_class *, rc_lower_options)
FUNCTION(rc_lower_get_bounds, get_proved_bounds, rc_proved_bounds, rc_lower *)

/* The distinct positive examples with at most `max_words` words, projected to the level of LA. All
 * are members of LA. */
static interner collect_examples(rc_context *context, const lower_state *state,
                                 uint32_t max_words) {
    interner examples = {.pool = get_scratch(context)};
    for (size_t index = 0; index < state->sample->count; index++) {
        const rc_expression *const example = &state->sample->examples[index];
        if (!example->negative && example->length / 2 < max_words &&
            rc_expression_get_level(example) <= state->options.level) {
            const rc_expression *const tree =
                expression_project(context, example, state->options.level);
            intern_bytes(&examples, tree->nodes, tree->length * sizeof *tree->nodes);
            rc_free(tree);
        }
    }
    return examples;
}

static void count_new_members(rc_context *context, lower_state *state, rc_enumeration *members) {
    mpz_ptr total = *numbers_new(get_scratch(context), 1);
    for (uint32_t words = 1; words <= members->longest; words++) {
        const mpz_srcptr count = count_members(context, members, words);
        if (count) {
            mpz_add(total, total, count);
        }
    }
    mpz_sub_ui(total, total, collect_examples(context, state, members->longest).keys.count);
    char *const digits = ALLOCATE(get_pool(state), char, mpz_sizeinbase(total, 10) + 2);
    state->summary.count = mpz_get_str(digits, 10, total);
}

/* Members come shortest first, so only the examples up to the current length are needed. */
static void find_shortest_new_member(rc_context *context, lower_state *state,
                                     rc_enumeration *members) {
    interner examples = {};
    uint32_t max_words = 0;
    for (const rc_expression *member; (member = enumeration_next(members));) {
        if (member->length / 2 >= max_words) {
            max_words = member->length;
            examples = collect_examples(context, state, max_words);
        }
        if (interner_find(&examples, member->nodes, member->length * sizeof *member->nodes) ==
            RC_NONE) {
            state->summary.shortest = expression_project(context, member, state->options.level);
            pool_adopt(get_pool(state), state->summary.shortest);
            return;
        }
    }
}

static void summarize_lower(rc_context *context, lower_state *state) {
    SCOPE(context);
    budget_limit_ticks(context,
                       SUMMARY_TICKS + SUMMARY_TICKS_PER_EXAMPLE * (int64_t)state->sample->count);
    const rc_automaton *const automaton = state->result.automaton;
    const rc_extent extent = automaton_compute_extent(context, automaton, state->options.level);
    state->summary.infinite = !extent.finite;
    rc_enumeration *const members =
        enumeration_new(context, automaton, state->options.level, RC_SENTENCE_LIMIT);
    find_shortest_new_member(context, state, members);
    if (extent.finite && extent.longest <= RC_SENTENCE_LIMIT) {
        count_new_members(context, state, members);
    }
}

rc_lower_summary rc_lower_summarize(rc_lower *lower) {
    lower_state *const state = (lower_state *)lower;
    if (lower->automaton) {
        (void)TRY(get_context(lower), summarize_lower(get_context(lower), state));
    }
    return state->summary;
}
