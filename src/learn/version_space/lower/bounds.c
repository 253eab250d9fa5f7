/* LA between two bounds. The outer one is the minimised meet of the hypotheses found so far; at
 * RC_LEVEL_P each is projected first. The inner one holds what is proved to be certain. */
#include "learn/version_space/lower/bounds.h"

#include "automata/automata.h"
#include "base/budget.h"
#include "base/call.h"
#include "base/tuning.h"
#include "grammar/language.h"
#include "learn/rigid/learner.h"
#include "learn/version_space/hypothesis_enumeration/categorial.h"
#include "learn/version_space/version_space.h"

void require_tree_level(rc_context *context, rc_level level) {
    if (level == RC_LEVEL_STRING) {
        raise_error(context, RC_UNSUPPORTED, "LA of strings need not be context-free");
    }
}

void replace_outer(lower_bound_state *lower_bounds, rc_automaton *outer) {
    if (outer) {
        pool_adopt(get_pool(lower_bounds), outer);
        rc_free(lower_bounds->outer);
        lower_bounds->outer = outer;
        lower_bounds->is_minimal = true;
    }
}

void minimize_outer(lower_bound_state *lower_bounds) {
    if (!lower_bounds->is_minimal) {
        replace_outer(lower_bounds, automaton_minimize(lower_bounds->context, lower_bounds->outer));
    }
}

/* The first outer bound is not minimised here, since that can take exponential time. */
static void start_outer(lower_bound_state *lower_bounds, rc_language *hypothesis) {
    rc_automaton *const outer = automaton_trim(
        lower_bounds->context, language_get_automaton(hypothesis, lower_bounds->options.level));
    replace_outer(lower_bounds, limit_word_count(lower_bounds, outer));
    lower_bounds->is_minimal = false;
}

rc_automaton *narrow_bound(rc_context *context, const rc_automaton *outer,
                           const rc_automaton *other) {
    const rc_answer included = automaton_decide_inclusion(context, outer, other, RC_SHORT_WITNESS);
    rc_free(included.witness);
    if (included.verdict == RC_YES) {
        return nullptr;
    }
    rc_automaton *const meet = automaton_meet(context, outer, other);
    rc_automaton *const minimal = automaton_minimize(context, meet);
    rc_free(meet);
    return minimal;
}

static void use_rigid_grammar(lower_bound_state *lower_bounds) {
    rc_context *const context = lower_bounds->context;
    const rc_sample *const sample = lower_bounds->space->sample;
    rigid_learner *const learner = rigid_new(context);
    for (size_t index = 0; index < sample->count; index++) {
        if (!sample->examples[index].negative) {
            rigid_add_example(learner, &sample->examples[index]);
        }
    }
    rc_grammar *const grammar = rigid_get_grammar(learner);
    if (!grammar) {
        raise_error(context, RC_NO_HYPOTHESIS, "there is no hypothesis");
    }
    start_outer(lower_bounds, wrap_grammar_as_hypothesis(context, grammar));
}

/* For a rigid problem, OUT(D) is RG(D) alone (Buszkowski, Proposition 4.1). */
static bool is_rigid_problem(const rc_sample *sample, const rc_class *grammars) {
    bool rigid = grammars->k == 1 && !grammars->known && rc_sample_get_level(sample) == RC_LEVEL_F;
    for (size_t index = 0; index < grammars->bound_count; index++) {
        rigid &= grammars->bounds[index].types <= 1;
    }
    return rigid;
}

lower_bound_state *lower_bounds_new(rc_context *context, const rc_space *space, rc_language *first,
                                    rc_lower_options options) {
    SCOPE(context);
    require_tree_level(context, options.level);
    if (options.shards && options.shard >= options.shards) {
        raise_error(context, RC_BAD_ARGUMENT, "shard is %u, and must be below shards, which is %u",
                    options.shard, options.shards);
    }
    lower_bound_state *const lower_bounds = NEW_OBJECT(context, lower_bound_state);
    *lower_bounds = (lower_bound_state){context, space, first, options,
                                        .first_conflict_limit = GOAL_CONFLICT_LIMIT};
    start_outer(lower_bounds, first);
    return keep_result(context, lower_bounds);
}

void lower_bounds_refine(lower_bound_state *lower_bounds) {
    rc_context *const context = lower_bounds->context;
    SCOPE(context);
    const rc_class *const grammars = space_get_class(lower_bounds->space);
    if (!grammars) {
        refine_by_listing(lower_bounds);
    } else if (is_rigid_problem(lower_bounds->space->sample, grammars)) {
        use_rigid_grammar(lower_bounds);
    } else {
        refine_by_miss_search(lower_bounds);
    }
    lower_bounds->exact = true;
    minimize_outer(lower_bounds);
}

const rc_automaton *lower_bounds_get_inner(lower_bound_state *lower_bounds) {
    rc_context *const context = lower_bounds->context;
    SCOPE(context);
    if (lower_bounds->exact) {
        return lower_bounds->outer;
    }
    rc_automaton *const inner = build_inner_bound(lower_bounds);
    pool_adopt(get_pool(lower_bounds), inner);
    return inner;
}

rc_automaton *compute_lower_approximation(rc_context *context, const rc_space *space,
                                          rc_language *first, rc_lower_options options) {
    SCOPE(context);
    lower_bound_state *const lower_bounds = lower_bounds_new(context, space, first, options);
    lower_bounds_refine(lower_bounds);
    return keep_result(context, lower_bounds->outer);
}
