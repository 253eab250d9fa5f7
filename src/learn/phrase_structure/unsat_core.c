/* Cores for rule grammars. The slots of the encoding depend on the words of the sample, so examples
 * cannot be guarded, and each subset is solved as a new problem. */
#include "learn/core/unsat_core.h"
#include "base/tuning.h"
#include "learn/phrase_structure/problem.h"

typedef struct subset_solver {
    rc_context *context;
    const rc_sample *sample;
    const rc_sample *extra;
    rc_rule_class grammars;
    rc_expression *subset;
} subset_solver;

static solver_answer solve_subset(void *data, id_array *examples) {
    const subset_solver *const subsets = data;
    for (uint32_t index = 0; index < examples->count; index++) {
        subsets->subset[index] = subsets->sample->examples[examples->items[index]];
    }
    rule_problem *const problem =
        rule_problem_new(subsets->context, &(rc_sample){subsets->subset, examples->count},
                         subsets->extra, subsets->grammars);
    rc_language *hypothesis = nullptr;
    const solver_answer result =
        search_greedy_first(subsets->context, problem, RULES_CORE_CONFLICTS, &hypothesis);
    rc_free(hypothesis);
    rc_free(problem);
    return result;
}

id_array extract_rule_core(const rc_sample *sample, const rc_sample *extra, rc_rule_class grammars,
                           memory_pool *pool) {
    subset_solver subsets = {pool_get_context(pool), sample, extra, grammars,
                             ALLOCATE(pool, rc_expression, sample->count)};
    id_array examples = {};
    for (uint32_t index = 0; index < sample->count; index++) {
        PUSH(pool, examples, index);
    }
    minimize_core(
        subsets.context,
        (core_minimizer){solve_subset, &subsets, examples.count, RULES_CORE_MAX_UNDECIDED},
        &examples);
    pool_release(pool, subsets.subset);
    return examples;
}
