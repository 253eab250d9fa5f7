/* Decodes the typed grammar of a model, and parses typed expressions with it. */
#include "learn/typed/model.h"

#include "base/budget.h"
#include "base/call.h"

/* Gives the same sort to categories whose arguments and results have the same sorts. */
static void assign_sorts(typed_grammar *model, type_decoder *decoder) {
    id_array *const sorts = &model->sorts;
    pair_map sort_ids = {.pool = decoder->types.pool};
    EXTEND_TO(get_pool(model), *sorts, model->categories.types.count, sorts->count);
    for (uint32_t index = 0; index < decoder->decoded.count; index++) {
        const type_shape shape = get_category_shape(decoder->solver, decoder->decoded.items[index]);
        if (shape.result != RC_NONE) {
            const rc_type category = decode_type(decoder, decoder->decoded.items[index]);
            const rc_type argument = decode_type(decoder, shape.argument);
            const rc_type result = decode_type(decoder, shape.result);
            uint32_t *const sort =
                map_get_or_insert(&sort_ids, sorts->items[argument], sorts->items[result]);
            sorts->items[category] = *sort = *sort == RC_NONE ? category : *sort;
        }
    }
}

static void add_entry(typed_grammar *model, type_decoder *decoder, const lexical_item *item,
                      uint32_t item_id, uint32_t position) {
    const search_slot source = get_item_slot(item, position);
    typed_entry entry = {item->word,
                         decode_type(decoder, source.type),
                         .matches_untyped = item->matches_untyped,
                         .is_inferred = item->type == RC_NONE,
                         .item = item_id,
                         .position = position,
                         .source = source,
                         .next = map_get(&model->latest_entry, item->word, 0)};
    buffer text = {.pool = get_pool(model)};
    if (!entry.is_inferred) {
        entry.semantic_type = rc_symbol_get_name(get_context(model), item->type);
    } else if (put_category_type(&text, decoder->solver, source.type, false)) {
        entry.semantic_type = buffer_get_string(&text);
    }
    *map_get_or_insert(&model->latest_entry, item->word, 0) = model->entries.count;
    PUSH(get_pool(model), model->entries, entry);
    lexicon_add(&model->categories, entry.word, entry.category);
}

typed_grammar *decode_typed_model(typed_encoder *encoder, const pair_map *words) {
    rc_context *const context = get_context(encoder);
    typed_grammar *const model = NEW_OBJECT(context, typed_grammar);
    model->categories = lexicon_new(get_pool(model));
    model->latest_entry.pool = get_pool(model);
    type_decoder decoder = {encoder->driver.solver, &CATEGORY_OPS, &model->categories,
                            .types.pool = pool_new(context)};
    budget_add_ticks(context, encoder->items.count);
    for (uint32_t index = 0; index < encoder->items.count; index++) {
        const lexical_item *const item = &encoder->items.items[index];
        const bool is_selected = !words || map_get(words, item->word, 0) != RC_NONE;
        for (uint32_t position = 0; is_selected && position < item->used.count; position++) {
            if (solver_holds(encoder->driver.solver, item->used.items[position])) {
                add_entry(model, &decoder, item, index, position);
            }
        }
    }
    assign_sorts(model, &decoder);
    pool_free(decoder.types.pool);
    const rc_grammar grammar = lexicon_get_view(&model->categories);
    model->rules = build_grammar_parse_table(get_pool(model), &grammar);
    return model;
}

/* The public rc_grammar has no field for a subtype. So a hypothesis is recognised by its layout:
 * its `types` are stored in the same object, after a tag. */
typedef struct typed_hypothesis {
    rc_grammar grammar;
    const type_ops *tag;
    const typed_grammar *model;
    rc_type_node types[];
} typed_hypothesis;

rc_grammar *create_typed_hypothesis(typed_grammar *model) {
    const rc_grammar *const grammar = lexicon_finish(&model->categories);
    const size_t size = grammar->type_count * sizeof *grammar->types;
    typed_hypothesis *const hypothesis = object_new(get_context(model), sizeof *hypothesis + size);
    pool_adopt(get_pool(hypothesis), grammar);
    pool_adopt(get_pool(hypothesis), model);
    hypothesis->grammar = *grammar;
    hypothesis->grammar.types = memcpy(hypothesis->types, grammar->types, size);
    hypothesis->tag = &CATEGORY_OPS;
    hypothesis->model = model;
    return &hypothesis->grammar;
}

const typed_grammar *find_typed_model(const rc_grammar *grammar) {
    if (!grammar ||
        (uintptr_t)grammar->types != (uintptr_t)grammar + offsetof(typed_hypothesis, types)) {
        return nullptr;
    }
    const typed_hypothesis *const hypothesis = (const typed_hypothesis *)grammar;
    return hypothesis->tag == &CATEGORY_OPS ? hypothesis->model : nullptr;
}

bool entry_matches_token(const rc_context *context, const typed_entry *entry, word_token token) {
    if (token.type == RC_NONE) {
        return entry->matches_untyped;
    }
    return entry->semantic_type &&
           strcmp(entry->semantic_type, rc_symbol_get_name(context, token.type)) == 0;
}

typed_parser *typed_parser_new(rc_context *context, const typed_grammar *grammar) {
    typed_parser *const parser = NEW_OBJECT(context, typed_parser);
    parser->grammar = grammar;
    parser->chart = token_chart_new(context, grammar->rules);
    pool_adopt(get_pool(parser), parser->chart);
    return parser;
}

bool typed_parser_accepts(typed_parser *parser, const rc_expression *expression) {
    const typed_grammar *const grammar = parser->grammar;
    memory_pool *const pool = get_pool(parser);
    list_tokens(pool, &parser->tokens, expression);
    parser->states.count = 0;
    for (uint32_t position = 0; position < parser->tokens.count; position++) {
        const word_token token = parser->tokens.items[position];
        const uint32_t old_count = parser->states.count;
        for (uint32_t index = map_get(&grammar->latest_entry, token.word, 0); index != RC_NONE;
             index = grammar->entries.items[index].next) {
            if (entry_matches_token(pool_get_context(pool), &grammar->entries.items[index],
                                    token)) {
                PUSH(pool, parser->states,
                     (key_value){position, grammar->entries.items[index].category});
            }
        }
        if (parser->states.count == old_count) {
            return false;
        }
    }
    token_chart_fill(parser->chart, expression, &parser->states);
    return chart_accepts(parser->chart->chart);
}
