/* The categorial encoder: creates a search, and connects it to the driver (core/driver.h). */
#include "base/call.h"
#include "base/tuning.h"
#include "grammar/grammar.h"
#include "learn/categorial/search/state.h"

#include <assert.h>

static void encode_example(void *data, uint32_t example_index) {
    categorial_search *const encoder = data;
    PUSH(encoder->pool, encoder->first_spans, encoder->literals.count);
    encode_expression(encoder, get_example(encoder, example_index), TRUE_LITERAL);
    set_example_phases(encoder, encoder->first_spans.count - 1);
}

static void decode_model(void *data) {
    categorial_search *const encoder = data;
    rc_free(encoder->model);
    encoder->model = decode_search_model(encoder, nullptr);
    pool_adopt(encoder->pool, encoder->model);
}

static bool is_counterexample(void *data, uint32_t example_index) {
    const categorial_search *const encoder = data;
    return !deriver_accepts(get_model_parser(encoder->model), get_example(encoder, example_index));
}

static const encoder_ops ENCODER_OPS = {encode_example, decode_model, is_counterexample,
                                        .min_batch_size = CATEGORIAL_MIN_BATCH,
                                        .batch_divisor = CATEGORIAL_BATCH_DIVISOR};

categorial_search *search_new(rc_context *context, const rc_sample *sample,
                              const rc_class *grammars, search_options options) {
    assert(grammars->k > 0);
    categorial_search *const encoder = NEW_OBJECT(context, categorial_search);
    memory_pool *const pool = get_pool(encoder);
    *encoder = (categorial_search){pool, options, corpus_new(pool, sample, grammars),
                                   driver_create(pool, solver_new(pool), &ENCODER_OPS, encoder),
                                   .spans.pool = pool};
    solver_add_constant(encoder->driver.solver, RC_SENTENCE);
    if (grammars->known) {
        encoder->known_types =
            encode_categorial_types(pool, encoder->driver.solver, grammars->known, true);
    }
    if (encoder->corpus.words.count) {
        get_word_slots(encoder, LAST(encoder->corpus.words).symbol);
    }
    for (uint32_t index = 0; index < encoder->corpus.positives.count; index++) {
        PUSH(pool, encoder->driver.pending, encoder->corpus.positives.items[index]);
    }
    for (uint32_t index = 0; index < encoder->corpus.negatives.count; index++) {
        const uint32_t example = encoder->corpus.negatives.items[index];
        PUSH(pool, encoder->constraints, (constraint){sample->examples[example], TRUE_LITERAL});
    }
    add_checks(encoder);
    return encoder;
}

solver_answer search_solve_directly(categorial_search *encoder, const literal *conditions,
                                    uint32_t count, uint64_t conflict_limit) {

    const solver_answer result = driver_solve(&encoder->driver, conditions, count, conflict_limit);
    encoder->has_initial_phases |= result == ANSWER_YES;
    return result;
}

cdcl_solver *search_get_solver(categorial_search *encoder) {
    return encoder->driver.solver;
}

rc_grammar *search_build_grammar(categorial_search *encoder) {
    return grammar_new(get_context(encoder), encoder->model->grammar);
}
