/* Finds one rule grammar, or proves that there is none: the encoder for the driver (core/driver.h),
 * and its interleaving with the greedy heuristic. A member of OUT for some examples that generates
 * the others is in OUT(D). */
#include "base/call.h"
#include "base/tuning.h"
#include "grammar/language.h"
#include "learn/core/driver.h"
#include "learn/phrase_structure/encoding.h"

/* Its example indices count the problem's negative examples, and then the positive ones. */
typedef struct rule_encoder {
    rule_encoding *encoding;
    link_encoder *links;      /* if NULL, a check handles the negative examples */
    skeleton_parser skeleton; /* its parser may be NULL */
    rc_language *grammar;     /* of the current model */
    rc_parser *parser;
    bool generates_negative; /* then no positive example is encoded for this model */
} rule_encoder;

static example get_example(const rule_problem *problem, uint32_t index) {
    return index < problem->negatives.count
               ? problem->negatives.items[index]
               : problem->positives.items[index - problem->negatives.count];
}

static void encode_example(void *data, uint32_t example_index) {
    rule_encoder *const encoder = data;
    const example next = get_example(encoder->encoding->problem, example_index);
    if (next.expression->negative) {
        forbid_derivations(encoder->links, next.expression);
        encoder->generates_negative = true;
        return;
    }
    encode_derivations(encoder->encoding, next);
    if (encoder->links) {
        link_derivations(encoder->links);
    }
    if (encoder->skeleton.parser) {
        set_skeleton_phases(&encoder->skeleton, encoder->encoding, next.expression);
    }
}

static void decode_model(void *data) {
    rule_encoder *const encoder = data;
    rc_free(encoder->grammar);
    rule_set rules = decode_rules(encoder->encoding, pool_new(get_context(encoder->encoding)));
    encoder->grammar = build_rule_language(&rules, encoder->encoding->problem->grammars.sensitive);
    pool_free(rules.pool);
    encoder->parser = create_parser(encoder->grammar);
    encoder->generates_negative = false;
}

static bool is_counterexample(void *data, uint32_t example_index) {
    const rule_encoder *const encoder = data;
    const rc_expression *const expression =
        get_example(encoder->encoding->problem, example_index).expression;
    return expression->negative
               ? parser_accepts(encoder->parser, expression)
               : !encoder->generates_negative && !parser_accepts(encoder->parser, expression);
}

static const encoder_ops ENCODER_OPS = {encode_example, decode_model, is_counterexample,
                                        .min_batch_size = RULES_MIN_BATCH,
                                        .batch_divisor = RULES_BATCH_DIVISOR};

/* A positive example with the yield of a negative one may contradict it, so is encoded first. */
static void queue_examples(learning_driver *driver, const rule_encoder *encoder) {
    const rule_problem *const problem = encoder->encoding->problem;
    const uint32_t *const starts = problem->negatives_by_yield.start;
    const uint32_t count = problem->negatives.count + problem->positives.count;
    for (uint32_t index = encoder->links ? 0 : problem->negatives.count; index < count; index++) {
        const example next = get_example(problem, index);
        if (!next.expression->negative && starts[next.yield] < starts[next.yield + 1]) {
            driver_encode_example(driver, index);
        } else {
            PUSH(driver->pool, driver->pending, index);
        }
    }
}

/* `skeleton` may be NULL. */
static solver_answer search_with_skeleton(rc_context *context, const rule_problem *problem,
                                          rc_language *skeleton, uint64_t conflict_limit,
                                          rc_language **hypothesis) {
    *hypothesis = nullptr;
    if (problem->grammars.rules < problem->min_rules) {
        return ANSWER_NO;
    }
    rule_encoding *const encoding = rule_encoding_new(context, problem, nullptr);
    rule_encoder encoder = {
        encoding, link_encoder_new(encoding),
        .skeleton = {skeleton ? create_parser(skeleton) : nullptr, {.pool = get_pool(encoding)}}};
    if (!encoder.links) {
        solver_add_check(encoding->solver, check_rule_negatives, encoding);
    }
    learning_driver driver =
        driver_create(get_pool(encoding), encoding->solver, &ENCODER_OPS, &encoder);
    queue_examples(&driver, &encoder);
    const solver_answer result = driver_solve(&driver, nullptr, 0, conflict_limit);
    if (result == ANSWER_YES) {
        *hypothesis = encoder.grammar;
    } else {
        rc_free(encoder.grammar);
    }
    rc_free(encoding);
    return result;
}

solver_answer search_rules(rc_context *context, const rule_problem *problem,
                           uint64_t conflict_limit, rc_language **hypothesis) {
    return search_with_skeleton(context, problem, nullptr, conflict_limit, hypothesis);
}

/* Contexts only shrink the language, so the skeleton is learned from the positive examples. */
static solver_answer search_for_contexts(rc_context *context, const rule_problem *problem,
                                         uint64_t conflict_limit, rc_language **hypothesis) {
    rule_problem positive = *problem;
    positive.negatives.count = 0;
    rc_language *const skeleton = unify_greedily(context, &positive, 0);
    const uint64_t limit =
        conflict_limit < RULES_SKELETON_CONFLICTS ? conflict_limit : RULES_SKELETON_CONFLICTS;
    const solver_answer answer =
        search_with_skeleton(context, problem, skeleton, limit, hypothesis);
    rc_free(skeleton);
    return answer;
}

static bool try_greedy(rc_context *context, const rule_problem *problem, uint64_t retry_count,
                       rc_language **hypothesis) {
    *hypothesis = unify_greedily(context, problem, retry_count);
    if (*hypothesis &&
        language_get_productions(*hypothesis)->production_count > problem->grammars.rules) {
        rc_free(*hypothesis);
        *hypothesis = nullptr;
    }
    return *hypothesis;
}

/* The exact search alternates with greedy retries, and each round is four times as long. */
solver_answer search_greedy_first(rc_context *context, const rule_problem *problem,
                                  uint64_t conflict_limit, rc_language **hypothesis) {
    if (problem->min_rules > problem->grammars.rules) {
        *hypothesis = nullptr;
        return ANSWER_NO;
    }
    if (try_greedy(context, problem, 0, hypothesis)) {
        return ANSWER_YES;
    }
    solver_answer answer = problem->grammars.max_context
                               ? search_for_contexts(context, problem, conflict_limit, hypothesis)
                               : ANSWER_UNKNOWN;
    for (uint64_t round_limit = RULES_FIRST_CONFLICTS;
         answer == ANSWER_UNKNOWN && round_limit < conflict_limit / 4; round_limit *= 4) {
        answer = search_rules(context, problem, round_limit, hypothesis);
        if (answer == ANSWER_UNKNOWN &&
            try_greedy(context, problem, round_limit / GREEDY_CONFLICTS_PER_RESTART, hypothesis)) {
            return ANSWER_YES;
        }
    }
    return answer == ANSWER_UNKNOWN ? search_rules(context, problem, conflict_limit, hypothesis)
                                    : answer;
}
