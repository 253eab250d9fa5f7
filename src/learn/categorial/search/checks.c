/* The categorial encoder's model, and the checks on it: negative examples and the order limit. */
#include "base/call.h"
#include "learn/categorial/search/state.h"

decoded_model *decode_search_model(categorial_search *encoder, const id_array *words) {
    memory_pool *const scratch = pool_new(get_context(encoder));
    key_value_array entries = {};
    for (uint32_t index = 0; index < (words ? words->count : encoder->slots.count); index++) {
        const uint32_t id = words ? words->items[index] : index;
        const corpus_word word = encoder->corpus.words.items[id];
        const slot_set *const set = &encoder->slots.items[id];
        for (uint32_t slot = 0; slot < set->slots.count; slot++) {
            if (word.first_known != RC_NONE ||
                get_slot_literal(encoder->driver.solver, set, slot) != FALSE_LITERAL) {
                PUSH(scratch, entries, (key_value){word.symbol, set->slots.items[slot]});
            }
        }
    }
    decoded_model *const model =
        read_entries(scratch, encoder->driver.solver, encoder->corpus.grammars.known,
                     encoder->known_types, &entries);
    pool_free(scratch);
    return model;
}

static bool is_forbidden(const categorial_search *encoder, const constraint *condition) {
    return condition->expression.negative && solver_holds(encoder->driver.solver, condition->guard);
}

/* The distinct words of the forbidden expressions that have slots. */
static id_array list_forbidden_words(const categorial_search *encoder, memory_pool *pool) {
    id_array words = {};
    pair_map listed = {.pool = pool};
    for (uint32_t index = 0; index < encoder->constraints.count; index++) {
        const constraint *const condition = &encoder->constraints.items[index];
        const uint32_t length = is_forbidden(encoder, condition) ? condition->expression.length : 0;
        for (uint32_t node = 0; node < length; node++) {
            const uint32_t word =
                corpus_find(&encoder->corpus, condition->expression.nodes[node].symbol);
            if (word < encoder->slots.count && map_get(&listed, word, 0) == RC_NONE) {
                *map_get_or_insert(&listed, word, 0) = 0;
                PUSH(pool, words, word);
            }
        }
    }
    return words;
}

static void check_negative_examples(cdcl_solver *solver, void *data) {
    categorial_search *const encoder = data;
    memory_pool *const scratch = pool_new(get_context(encoder));
    const id_array words = list_forbidden_words(encoder, scratch);
    decoded_model *const model = words.count ? decode_search_model(encoder, &words) : nullptr;
    for (uint32_t index = 0; model && index < encoder->constraints.count; index++) {
        const constraint *const condition = &encoder->constraints.items[index];
        if (is_forbidden(encoder, condition)) {
            reject_derivation(model, solver, &condition->expression, condition->guard);
        }
    }
    rc_free(model);
    pool_free(scratch);
}

static void check_order(cdcl_solver *solver, void *data) {
    categorial_search *const encoder = data;
    decoded_model *const model = decode_search_model(encoder, nullptr);
    reject_high_orders(model, solver, encoder->corpus.grammars.max_order);
    rc_free(model);
}

void add_checks(categorial_search *encoder) {
    if (encoder->corpus.grammars.limits_order) {
        solver_add_early_check(encoder->driver.solver, check_order, encoder);
    }
    solver_add_early_check(encoder->driver.solver, check_negative_examples, encoder);
}
