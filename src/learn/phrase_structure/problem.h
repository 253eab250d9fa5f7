/* A sample prepared for the rule learners, and the algorithms that find its hypotheses. */
#ifndef LEARN_PHRASE_STRUCTURE_PROBLEM_H
#define LEARN_PHRASE_STRUCTURE_PROBLEM_H

#include "learn/core/space.h"
#include "learn/phrase_structure/rule_set.h"
#include "solver/solver.h"

typedef struct example {
    const rc_expression *expression; /* without functor indices */
    uint32_t yield;                  /* an id of its string of words */
} example;

typedef ARRAY(example) example_array;

/* An object. Its examples are distinct, and the shortest come first. */
typedef struct rule_problem {
    rc_rule_class grammars; /* max_context is 0 unless it is sensitive */
    example_array positives;
    example_array negatives;
    groups negatives_by_yield;
    uint32_t word_count; /* of the positive examples; each needs a rule of its own */
    uint32_t min_rules;  /* `word_count`, plus one if an example has several words */
    uint32_t max_rules;  /* in GF(D); no hypothesis needs more */
} rule_problem;

/* The examples of both samples. `extra` may be NULL. */
rule_problem *rule_problem_new(rc_context *context, const rc_sample *sample, const rc_sample *extra,
                               rc_rule_class grammars);

/* The first negative example that the parser accepts, or NULL. */
const rc_expression *find_violated_example(const rule_problem *problem, rc_parser *parser);

/* GF(D), as rc_build_general_form chooses it. */
rule_set build_general_rules(memory_pool *pool, const rule_problem *problem, uint32_t max_context);

/* The greedy heuristic: a context-free member of OUT(D) that is within the class if it finds one,
 * and otherwise has the fewest rules that it reached. NULL if unifying the rules with equal bodies
 * already generates a negative example. */
rc_language *unify_greedily(rc_context *context, const rule_problem *problem, uint64_t retry_count);

/* The exact search. After ANSWER_YES, `hypothesis` is a new member of OUT(D), and else it is NULL.
 */
solver_answer search_rules(rc_context *context, const rule_problem *problem,
                           uint64_t conflict_limit, rc_language **hypothesis);

/* Tries the greedy heuristic, then a short search for contexts on a greedy skeleton, and then the
 * exact search. */
solver_answer search_greedy_first(rc_context *context, const rule_problem *problem,
                                  uint64_t conflict_limit, rc_language **hypothesis);

void list_rules(rc_context *context, const rule_problem *problem, listing *members);

/* The sample and `extra` have no hypothesis. Returns the indices of a few examples of the sample
 * that suffice for that, in ascending order, in `pool`. */
id_array extract_rule_core(const rc_sample *sample, const rc_sample *extra, rc_rule_class grammars,
                           memory_pool *pool);

#endif
