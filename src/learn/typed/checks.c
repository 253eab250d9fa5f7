/* The typed encoder's checks on a model: negative examples, and the limit on the order. */
#include "base/call.h"
#include "learn/typed/model.h"

void encode_negative(typed_encoder *encoder, const rc_expression *expression, literal guard) {
    PUSH(get_pool(encoder), encoder->negatives, (guarded_negative){expression, guard});
    for (uint32_t index = 0; index < expression->length; index++) {
        *map_get_or_insert(&encoder->negative_words, expression->nodes[index].symbol, 0) = 0;
    }
}

typedef struct parsed_negative {
    cdcl_solver *solver;
    const typed_parser *parser;
} parsed_negative;

/* Explains the entry that gives the leaf its type, and returns that entry's category. */
static term explain_entry(const void *data, derived_node leaf) {
    const parsed_negative *const negative = data;
    const typed_grammar *const model = negative->parser->grammar;
    const word_token token = negative->parser->tokens.items[leaf.first_word];
    const typed_entry *entry = &model->entries.items[map_get(&model->latest_entry, token.word, 0)];
    while (entry->category != leaf.type || !entry_matches_token(get_context(model), entry, token)) {
        entry = &model->entries.items[entry->next];
    }
    solver_explain_literal(negative->solver, entry->source.used);
    if (entry->is_inferred && token.type != RC_NONE) {
        put_category_type(&(buffer){.pool = get_pool(model)}, negative->solver, entry->source.type,
                          true);
    }
    return entry->source.type;
}

void check_typed_negatives(cdcl_solver *solver, void *data) {
    typed_encoder *const encoder = data;
    if (encoder->negatives.count == 0) {
        return;
    }
    typed_grammar *const model = decode_typed_model(encoder, &encoder->negative_words);
    typed_parser *const parser = typed_parser_new(get_context(encoder), model);
    derived_nodes nodes = {};
    for (uint32_t index = 0; index < encoder->negatives.count; index++) {
        const guarded_negative negative = encoder->negatives.items[index];
        if (solver_holds(solver, negative.guard) &&
            typed_parser_accepts(parser, negative.expression)) {
            solver_explain_literal(solver, negative.guard);
            extract_derivation(get_pool(parser), parser->chart->chart, negative.expression, &nodes);
            explain_derivation(get_pool(parser), solver, &CATEGORY_OPS, &nodes, explain_entry,
                               &(parsed_negative){solver, parser});
            solver_reject_model(solver);
        }
    }
    rc_free(parser);
    rc_free(model);
}

void check_typed_order(cdcl_solver *solver, void *data) {
    typed_encoder *const encoder = data;
    typed_grammar *const model = decode_typed_model(encoder, nullptr);
    const rc_grammar grammar = lexicon_get_view(&model->categories);
    search_slot *const slots = ALLOCATE(get_pool(model), search_slot, model->entries.count);
    for (uint32_t index = 0; index < model->entries.count; index++) {
        slots[index] = model->entries.items[index].source;
    }
    check_type_orders(get_pool(model), solver, &CATEGORY_OPS, &grammar, slots,
                      encoder->space->grammars.max_order);
    rc_free(model);
}
