/* Whether a language is in a class: learn it with equivalence queries, each of which yields a
 * member or a non-member as the next example. The members are finitely many because the class has
 * finite elasticity (Buszkowski §4), and each non-member removes one of the finitely many grammars
 * of OUT(D). */
#include "learn/identification/target.h"

#include "automata/automata.h"
#include "base/budget.h"
#include "base/call.h"
#include "grammar/grammar.h"
#include "grammar/language.h"
#include "learn/core/class.h"
#include "learn/core/space.h"
#include "learn/identification/sentence_sampler.h"
#include "learn/learn.h"
#include "learn/version_space/version_space.h"

rc_expression *find_difference(rc_context *context, const rc_target *target, rc_level level,
                               const rc_automaton *other) {
    const rc_answer equal = automaton_decide_equality(
        context, language_get_automaton(target->language, level), other, RC_SMALLEST_WITNESS);
    if (equal.witness) {
        equal.witness->negative = equal.witness_in_second;
    } else if (equal.verdict != RC_YES) {
        raise_error(context, RC_TOO_LARGE, "an example would have over %d nodes", RC_WITNESS_LIMIT);
    }
    return equal.witness;
}

/* Sets the target's grammar or its conflict, for its k. */
static void learn_target(rc_context *context, rc_target *target, example_set *evidence) {
    for (;;) {
        report_progress(context, "testing membership in the class: k = %u, %zu examples",
                        target->grammars.k, evidence->sample.count);
        rc_learned *const learned =
            learn_hypothesis(context, &evidence->sample, &target->grammars, nullptr);
        pool_adopt(get_pool(target), learned);
        target->conflict = learned->conflict;
        if (learned->conflict) {
            return;
        }
        rc_language *const hypothesis = language_of_grammar(context, learned->grammar);
        const rc_expression *const example = find_difference(
            context, target, target->level, language_get_automaton(hypothesis, target->level));
        rc_free(hypothesis);
        if (!example) {
            target->grammar = learned->grammar;
            return;
        }
        add_example(evidence, example);
        rc_free(example);
        rc_free(learned);
    }
}

/* Some grammar of the language, without useless entries; or NULL, after setting the obstacle. */
static const rc_grammar *find_target_grammar(rc_context *context, rc_target *target) {
    const rc_grammar *const given = rc_language_get_grammar(target->language);
    const rc_automaton *const automaton = language_get_automaton(target->language, target->level);
    rc_grammar *grammar = nullptr;
    const rc_status status = given
                                 ? TRY(context, grammar = grammar_trim(context, given))
                                 : TRY(context, grammar = automaton_to_grammar(context, automaton));
    if (status == RC_NOT_EXPRESSIBLE) {
        target->obstacle = pool_copy_string(get_pool(target), rc_context_error(context)->message);
        return nullptr;
    }
    check_status(context, status);
    pool_adopt(get_pool(target), grammar);
    return grammar;
}

static void find_class_grammar(rc_context *context, rc_target *target, const rc_grammar *grammar) {
    const rc_sample *const cover = sentence_sampler_new(get_scratch(context), grammar, 0)->cover;
    example_set *const evidence = example_set_new(get_pool(target));
    for (size_t index = 0; index < cover->count; index++) {
        add_projection(evidence, &cover->examples[index], target->level);
    }
    rc_class *const grammars = &target->grammars;
    const uint32_t last = grammars->k ? grammars->k : grammar_get_valence(grammar);
    for (grammars->k += !grammars->k;; grammars->k++) {
        if (!grammars->known && class_allows(context, grammars, grammar)) {
            target->grammar = grammar;
            target->conflict = nullptr;
        } else {
            learn_target(context, target, evidence);
        }
        if (target->grammar || grammars->k >= last) {
            break;
        }
    }
    target->evidence = target->grammar ? nullptr : &evidence->sample;
}

rc_target *target_new(rc_context *context, rc_language *language, rc_level level,
                      const rc_class *grammars) {
    SCOPE(context);
    if (level == RC_LEVEL_STRING) {
        raise_error(
            context, RC_UNSUPPORTED,
            "equality of string languages is undecidable, so a target is a language of structures");
    }
    rc_target *const target = NEW_OBJECT(context, rc_target);
    *target = (rc_target){language, level, .grammars = *grammars};
    target->grammars.meanings = nullptr;
    const rc_grammar *const grammar = find_target_grammar(context, target);
    if (grammar) {
        find_class_grammar(context, target, grammar);
    }
    return keep_result(context, target);
}

rc_automaton *compute_target_lower(rc_context *context, const rc_target *target,
                                   const rc_sample *sample, rc_level level) {
    SCOPE(context);
    const rc_space *const space = space_new(context, sample, &target->grammars, target->grammar);
    return keep_result(context, compute_lower_approximation(
                                    context, space, language_of_grammar(context, target->grammar),
                                    (rc_lower_options){.level = level}));
}
