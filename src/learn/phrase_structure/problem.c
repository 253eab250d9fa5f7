/* Prepares a sample for the rule learners: distinct p-structures, grouped by their yields. */
#include "learn/phrase_structure/problem.h"

#include "base/budget.h"
#include "base/call.h"
#include "base/expression.h"
#include "learn/core/corpus.h"

/* The examples of both samples without their functor indices, in `pool`. `extra` may be NULL. */
static rc_sample project_examples(memory_pool *pool, const rc_sample *sample,
                                  const rc_sample *extra) {
    rc_context *const context = pool_get_context(pool);
    const size_t count = sample->count + (extra ? extra->count : 0);
    rc_expression *const examples = ALLOCATE(pool, rc_expression, count);
    for (size_t index = 0; index < count; index++) {
        const rc_expression *const source = index < sample->count
                                                ? &sample->examples[index]
                                                : &extra->examples[index - sample->count];
        rc_expression *const projection = expression_project(context, source, RC_LEVEL_P);
        budget_add_ticks(context, 8 * (size_t)projection->length);
        pool_adopt(pool, projection);
        examples[index] = *projection;
    }
    return (rc_sample){examples, count};
}

/* The distinct examples of one sign, the shortest first. The array is in `pool`. */
static example_array list_examples(memory_pool *pool, const rc_sample *sample, bool negative,
                                   interner *yields) {
    const id_array indices = list_distinct_examples(yields->pool, sample, negative);
    sort_by_word_count(pool_get_context(pool), sample, indices);
    example_array examples = {};
    id_array words = {};
    for (uint32_t index = 0; index < indices.count; index++) {
        const rc_expression *const expression = &sample->examples[indices.items[index]];
        list_words(yields->pool, &words, expression);
        PUSH(pool, examples,
             (example){expression,
                       intern_bytes(yields, words.items, words.count * sizeof(rc_symbol))});
    }
    return examples;
}

static void compute_rule_bounds(rule_problem *problem, memory_pool *temporary) {
    pair_map distinct_words = {.pool = temporary};
    id_array words = {};
    for (uint32_t index = 0; index < problem->positives.count; index++) {
        list_words(temporary, &words, problem->positives.items[index].expression);
        problem->max_rules += 2 * words.count - 1;
        for (uint32_t position = 0; position < words.count; position++) {
            *map_get_or_insert(&distinct_words, words.items[position], 0) = 0;
        }
    }
    problem->word_count = (uint32_t)distinct_words.count;
    problem->min_rules =
        problem->word_count + (words.count > 1); /* the last example is the longest */
}

rule_problem *rule_problem_new(rc_context *context, const rc_sample *sample, const rc_sample *extra,
                               rc_rule_class grammars) {
    rule_problem *const problem = NEW_OBJECT(context, rule_problem);
    memory_pool *const pool = get_pool(problem);
    memory_pool *const temporary = pool_new(context);
    problem->grammars = grammars;
    problem->grammars.max_context = grammars.sensitive ? grammars.max_context : 0;
    const rc_sample structures = project_examples(pool, sample, extra);
    interner yields = {.pool = temporary};
    problem->positives = list_examples(pool, &structures, false, &yields);
    problem->negatives = list_examples(pool, &structures, true, &yields);
    key_value *const keys = ALLOCATE(temporary, key_value, problem->negatives.count);
    for (uint32_t index = 0; index < problem->negatives.count; index++) {
        keys[index] = (key_value){problem->negatives.items[index].yield, index};
    }
    problem->negatives_by_yield =
        group_by_key(pool, keys, problem->negatives.count, yields.keys.count);
    compute_rule_bounds(problem, temporary);
    pool_free(temporary);
    return problem;
}

const rc_expression *find_violated_example(const rule_problem *problem, rc_parser *parser) {
    for (uint32_t index = 0; index < problem->negatives.count; index++) {
        if (parser_accepts(parser, problem->negatives.items[index].expression)) {
            return problem->negatives.items[index].expression;
        }
    }
    return nullptr;
}
