/* rc_learn, rc_space_new and rc_build_general_form: each selects the learner of the class's family.
 */
#include "api/entry_point.h"
#include "api/learning.h"
#include "grammar/language.h"
#include "learn/core/general_form.h"
#include "learn/core/space.h"
#include "learn/identification/target.h"
#include "learn/learn.h"
#include "learn/phrase_structure/learn.h"
#include "learn/version_space/version_space.h"

static rc_learned *learn_rules(rc_context *context, const rc_sample *sample,
                               rc_rule_class rule_class, uint32_t effort) {
    const learned_rules *const result = learn_rule_grammar(context, sample, rule_class, effort);
    rc_learned *const learned = NEW_OBJECT(context, rc_learned);
    pool_adopt(get_pool(learned), result);
    *learned = (rc_learned){.k = result->rules,
                            .min_k = result->min_rules,
                            .stopped = result->stopped,
                            .hypothesis = result->hypothesis};
    check_status(context, effort == RC_UNBOUNDED ? result->stopped : RC_OK);
    if (!result->hypothesis) {
        learned->conflict = copy_conflict(get_pool(learned), sample, &result->conflict);
    } else if (!result->stopped) {
        rule_class.rules = result->rules;
        learned->space = rule_space_new(context, sample, rule_class, result->hypothesis);
        pool_adopt(get_pool(learned), learned->space);
        space_check(context, learned->space, result->hypothesis);
    }
    return learned;
}

/* Solves each k that the first search leaves open, without a conflict limit. */
static rc_learned *learn_with_least_k(rc_context *context, const rc_sample *sample,
                                      rc_class grammars, uint64_t seed) {
    const rc_learn_options options = {.seed = seed};
    rc_learned *best = learn_hypothesis(context, sample, &grammars, &options);
    check_status(context, best->stopped);
    for (grammars.k = best->min_k; best->grammar && grammars.k < best->k; grammars.k++) {
        rc_learned *const smaller = learn_hypothesis(context, sample, &grammars, &options);
        best = smaller->grammar ? smaller : best;
    }
    best->min_k = best->k;
    return best;
}

/* The search precedes an enumeration, which would not end if there is no hypothesis. */
static rc_learned *learn_categorial(rc_context *context, const rc_sample *sample, rc_class grammars,
                                    const rc_learn_options *options) {
    rc_learned *const learned = options->effort == RC_UNBOUNDED || options->method != RC_SEARCH
                                    ? learn_with_least_k(context, sample, grammars, options->seed)
                                    : learn_hypothesis(context, sample, &grammars, options);
    if (!learned->grammar) {
        return learned;
    }
    grammars.k = learned->k;
    if (options->method != RC_SEARCH) {
        learned->grammar = learn_by_enumeration(context, sample, &grammars, options->method);
        pool_adopt(get_pool(learned), learned->grammar);
    }
    learned->hypothesis = language_of_grammar(context, learned->grammar);
    pool_adopt(get_pool(learned), learned->hypothesis);
    if (!learned->stopped) {
        learned->space = space_new(context, sample, &grammars, learned->grammar);
        pool_adopt(get_pool(learned), learned->space);
    }
    return learned;
}

rc_learned *learn_in_class(rc_context *context, const rc_sample *sample, const rc_class *grammars,
                           const rc_learn_options *options) {
    SCOPE(context);
    const rc_learn_options chosen = options ? *options : (rc_learn_options){};
    if (grammars->rule_class && chosen.method == RC_SEARCH) {
        return keep_result(context,
                           learn_rules(context, sample, *grammars->rule_class, chosen.effort));
    }
    require_categorial(context, grammars);
    return keep_result(context, learn_categorial(context, sample, *grammars, &chosen));
}

const rc_class *require_categorial(rc_context *context, const rc_class *grammars) {
    if (grammars->rule_class) {
        raise_error(context, RC_UNSUPPORTED,
                    "this needs a class of categorial grammars, and rule_class is not NULL");
    }
    return grammars;
}

static rc_space *create_space(rc_context *context, const rc_sample *sample,
                              const rc_class *grammars, const rc_grammar *hint) {
    return grammars->rule_class ? rule_space_new(context, sample, *grammars->rule_class, nullptr)
                                : space_new(context, sample, grammars, hint);
}

static rc_language *build_any_general_form(rc_context *context, const rc_sample *sample,
                                           const rc_rule_class *rule_class) {
    SCOPE(context);
    return keep_result(context, rule_class ? build_rule_general_form(context, sample, *rule_class)
                                           : wrap_grammar_as_hypothesis(
                                                 context, build_general_form(context, sample)));
}

FUNCTION(rc_learn, learn_in_class, rc_learned *, rc_context *, const rc_sample *, const rc_class *,
         const rc_learn_options *)
FUNCTION(rc_space_new, create_space, rc_space *, rc_context *, const rc_sample *, const rc_class *,
         const rc_grammar *)
FUNCTION(rc_build_general_form, build_any_general_form, rc_language *, rc_context *,
         const rc_sample *, const rc_rule_class *)
