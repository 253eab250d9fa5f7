/* Connects the typed encoder to the driver (core/driver.h), and extracts unsatisfiable cores. */
#include "base/budget.h"
#include "base/call.h"
#include "base/tuning.h"
#include "learn/core/unsat_core.h"
#include "learn/typed/model.h"

void encode_typed_example(typed_encoder *encoder, const rc_expression *example, literal guard) {
    if (example->negative) {
        encode_negative(encoder, example, guard);
    } else {
        encode_positive(encoder, example, guard);
    }
}

/* Examples with the fewest tokens of unknown type come first, since they constrain the most. Ties
 * are in random order, so that the first batches represent the sample however it is sorted. */
static void queue_positives(typed_encoder *encoder) {
    SCOPE(get_context(encoder));
    memory_pool *const scratch = get_scratch(get_context(encoder));
    const rc_sample *const sample = encoder->space->space.sample;
    uint64_t seed = encoder->space->seed;
    key_value_array queue = {};
    typed_tokens tokens = {};
    uint32_t max_unknown_count = 0;
    for (uint32_t example = 0; example < sample->count; example++) {
        if (sample->examples[example].negative) {
            continue;
        }
        list_typed_tokens(scratch, &tokens, &encoder->space->words, &sample->examples[example]);
        uint32_t unknown_count = 0;
        for (uint32_t index = 0; index < tokens.count; index++) {
            unknown_count += tokens.items[index].type == RC_NONE;
        }
        max_unknown_count = unknown_count > max_unknown_count ? unknown_count : max_unknown_count;
        PUSH(scratch, queue, (key_value){});
        key_value *const swapped = &queue.items[random_below(&seed, queue.count)];
        LAST(queue) = *swapped;
        *swapped = (key_value){unknown_count, example};
    }
    const groups ordered = group_by_key(scratch, queue.items, queue.count, max_unknown_count + 1);
    for (uint32_t index = 0; index < queue.count; index++) {
        PUSH(get_pool(encoder), encoder->driver.pending, ordered.values[index]);
    }
}

typed_encoder *typed_encoder_open(rc_context *context, const typed_space *space) {
    typed_encoder *const encoder = typed_encoder_new(context, space);
    const rc_sample *const sample = space->space.sample;
    for (uint32_t index = 0; index < sample->count; index++) {
        if (sample->examples[index].negative) {
            driver_encode_example(&encoder->driver, index);
        }
    }
    queue_positives(encoder);
    return encoder;
}

static void encode_example(void *data, uint32_t example_index) {
    typed_encoder *const encoder = data;
    const rc_expression *const example = &encoder->space->space.sample->examples[example_index];
    if (example->negative) {
        encode_negative(encoder, example, TRUE_LITERAL);
    } else {
        suggest_parse(encoder->phases, encode_positive(encoder, example, TRUE_LITERAL));
    }
}

static void decode_model(void *data) {
    typed_encoder *const encoder = data;
    memory_pool *const pool = get_pool(encoder);
    rc_free(encoder->phases);
    rc_free(encoder->parser);
    rc_free(encoder->model);
    encoder->model = decode_typed_model(encoder, nullptr);
    encoder->parser = typed_parser_new(pool_get_context(pool), encoder->model);
    encoder->phases = typed_phases_new(encoder, encoder->model);
    pool_adopt(pool, encoder->model);
    pool_adopt(pool, encoder->parser);
    pool_adopt(pool, encoder->phases);
}

static bool is_counterexample(void *data, uint32_t example_index) {
    const typed_encoder *const encoder = data;
    return !typed_parser_accepts(encoder->parser,
                                 &encoder->space->space.sample->examples[example_index]);
}

static void finish_batch(void *data) {
    const typed_encoder *const encoder = data;
    protect_basic_category(encoder->phases);
}

const encoder_ops TYPED_ENCODER_OPS = {encode_example, decode_model,    is_counterexample,
                                       finish_batch,   TYPED_MIN_BATCH, TYPED_BATCH_DIVISOR};

solver_answer typed_encoder_solve(typed_encoder *encoder, const rc_sample *extra,
                                  uint64_t conflict_limit, rc_grammar **hypothesis) {
    const literal guard = solver_add_flag(encoder->driver.solver);
    const uint32_t old_negative_count = encoder->negatives.count;
    for (size_t index = 0; index < extra->count; index++) {
        encode_typed_example(encoder, &extra->examples[index], guard);
    }
    const solver_answer result = driver_solve(&encoder->driver, &guard, 1, conflict_limit);
    if (result == ANSWER_YES) {
        *hypothesis = create_typed_hypothesis(encoder->model);
        encoder->model = nullptr;
    }
    driver_drop_soft_constraint(&encoder->driver);
    encoder->negatives.count = old_negative_count;
    ADD_CLAUSE(encoder->driver.solver, negate_literal(guard));
    return result;
}

id_array typed_encoder_extract_core(const typed_encoder *encoder, const rc_sample *extra,
                                    memory_pool *pool) {
    typed_encoder *const core_encoder = typed_encoder_new(pool_get_context(pool), encoder->space);
    const id_array encoded = encoder->driver.encoded;
    literal *const guards = ALLOCATE(get_pool(core_encoder), literal, encoded.count);
    id_array examples = {};
    for (uint32_t index = 0; index < encoded.count; index++) {
        PUSH(pool, examples, encoded.items[index]);
        guards[index] = solver_add_flag(core_encoder->driver.solver);
        encode_typed_example(core_encoder, &encoder->space->space.sample->examples[LAST(examples)],
                             guards[index]);
    }
    for (size_t index = 0; index < extra->count; index++) {
        encode_typed_example(core_encoder, &extra->examples[index], TRUE_LITERAL);
    }
    extract_core(pool_get_context(pool), core_encoder->driver.solver, guards, &examples,
                 UNLIMITED_CONFLICTS, TYPED_CORE_CONFLICTS);
    rc_free(core_encoder);
    return examples;
}
