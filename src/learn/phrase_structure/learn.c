/* One hypothesis within a number of rules, or with the least number. */
#include "learn/phrase_structure/learn.h"

#include "base/call.h"
#include "base/tuning.h"
#include "grammar/language.h"
#include "learn/core/bound_search.h"
#include "learn/core/unsat_core.h"
#include "learn/phrase_structure/problem.h"

typedef struct rule_learner {
    rule_problem *problem;
    learned_rules *result;
} rule_learner;

/* Does nothing if `hypothesis` is NULL. */
static void store_hypothesis(bound_search *bounds, rc_language *hypothesis) {
    const rule_learner *const learner = bounds->learner;
    learned_rules *const result = learner->result;
    if (hypothesis) {
        rc_free(result->hypothesis);
        pool_adopt(get_pool(result), hypothesis);
        result->hypothesis = hypothesis;
        bounds->upper_bound = result->rules =
            language_get_productions(hypothesis)->production_count;
    }
}

static solver_answer solve_with_rule_count(bound_search *bounds, uint32_t rule_count,
                                           uint64_t conflict_limit) {
    const rule_learner *const learner = bounds->learner;
    rule_problem *const problem = learner->problem;
    rc_language *hypothesis = nullptr;
    problem->grammars.rules = rule_count;
    const solver_answer answer =
        search_rules(get_context(problem), problem, conflict_limit, &hypothesis);
    store_hypothesis(bounds, hypothesis);
    return answer;
}

/* Doubles the number of rules beyond one for each word. */
static uint32_t get_next_rule_count(const bound_search *bounds, uint32_t rule_count) {
    const rule_learner *const learner = bounds->learner;
    const uint64_t next = 2 * (uint64_t)rule_count - learner->problem->word_count;
    return next < RC_UNBOUNDED ? (uint32_t)next : RC_UNBOUNDED;
}

learned_rules *learn_rule_grammar(rc_context *context, const rc_sample *sample,
                                  rc_rule_class grammars, uint32_t effort) {
    SCOPE(context);
    reject_terms(context, sample);
    const uint64_t conflict_limit = effort == RC_UNBOUNDED
                                        ? UNLIMITED_CONFLICTS
                                        : UINT64_C(1000) * (effort ? effort : RULES_DEFAULT_EFFORT);
    learned_rules *const result = NEW_OBJECT(context, learned_rules);
    rule_problem *const problem = rule_problem_new(context, sample, nullptr, grammars);
    bound_search bounds = {solve_with_rule_count,
                           get_next_rule_count,
                           &(rule_learner){problem, result},
                           .first_probe = problem->word_count + 1,
                           .probe_end = problem->max_rules,
                           .max_bound = problem->max_rules,
                           .probe_conflicts = conflict_limit,
                           .narrowing_conflicts = conflict_limit,
                           .narrows_from_below = true,
                           .lower_bound = problem->min_rules,
                           .upper_bound = RC_UNBOUNDED};
    if (grammars.rules) {
        rc_language *hypothesis = nullptr;
        search_greedy_first(context, problem, UNLIMITED_CONFLICTS, &hypothesis);
        store_hypothesis(&bounds, hypothesis);
        result->rules = result->min_rules = grammars.rules;
    } else {
        problem->grammars.rules = problem->min_rules;
        store_hypothesis(&bounds, unify_greedily(context, problem,
                                                 problem->negatives.count ? GREEDY_RESTARTS : 0));
        result->stopped = find_least_bound(context, &bounds);
        result->min_rules = bounds.lower_bound;
    }
    if (!result->hypothesis) {
        result->conflict =
            create_conflict(get_pool(result), extract_rule_core(sample, nullptr, problem->grammars,
                                                                get_scratch(context)));
    }
    return keep_result(context, result);
}
