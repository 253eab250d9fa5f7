/* Lexical items and their slots. Slots are interchangeable, so to break the symmetry a token may
 * use a slot only if an earlier token uses the slot before it. */
#include "base/call.h"
#include "learn/core/disjunction.h"
#include "learn/typed/encoder.h"

/* An atom of the known lexicon is a basic type if the sample has one of that name. Any other, such
 * as CN, is a functional type whose comma gets no slash. */
static term encode_known_atom(cdcl_solver *solver, rc_type type, rc_type_node node,
                              const void *data) {
    const typed_encoder *const encoder = data;
    if (type == RC_PRINCIPAL_TYPE) {
        return solver_add_constant(solver, RC_SENTENCE);
    }
    if (node.kind == RC_TYPE_VARIABLE) {
        return add_named_category(solver, FIRST_ANONYMOUS + node.number);
    }
    const bool is_basic = map_get(&encoder->types.ids[RC_TYPE_ATOM], node.name, 0) != RC_NONE;
    return is_basic ? solver_add_constant(solver, node.name)
                    : add_named_category(solver, node.name);
}

static void encode_known_lexicon(typed_encoder *encoder, const rc_grammar *known) {
    const term *const categories = encode_types(get_pool(encoder), encoder->driver.solver,
                                                &CATEGORY_OPS, known, encode_known_atom, encoder);
    for (uint32_t index = 0; index < known->entry_count; index++) {
        const uint32_t item = intern_item(encoder, known->entries[index].word, RC_NONE);
        PUSH(get_pool(encoder), encoder->items.items[item].categories.slots,
             categories[known->entries[index].type]);
        PUSH(get_pool(encoder), encoder->items.items[item].used, TRUE_LITERAL);
    }
}

/* Interns the items in the order of the sample, which becomes the order of the grammar's words. */
static void intern_sample_items(typed_encoder *encoder) {
    const rc_sample *const sample = encoder->space->space.sample;
    typed_tokens tokens = {};
    for (size_t example = 0; example < sample->count; example++) {
        list_typed_tokens(get_pool(encoder), &tokens, &encoder->space->words,
                          &sample->examples[example]);
        for (uint32_t index = 0; !sample->examples[example].negative && index < tokens.count;
             index++) {
            intern_type_state(encoder, tokens.items[index].type);
            intern_item(encoder, tokens.items[index].word, tokens.items[index].type);
        }
    }
    pool_release(get_pool(encoder), tokens.items);
}

typed_encoder *typed_encoder_new(rc_context *context, const typed_space *space) {
    typed_encoder *const encoder = NEW_OBJECT(context, typed_encoder);
    memory_pool *const pool = get_pool(encoder);
    encoder->space = space;
    encoder->driver = driver_create(pool, solver_new(pool), &TYPED_ENCODER_OPS, encoder);
    encoder->item_ids.pool = encoder->negative_words.pool = encoder->type_states.pool = pool;
    encoder->types = lexicon_new(pool);
    intern_type_state(encoder, space->entity);
    intern_sample_items(encoder);
    if (space->grammars.known) {
        encode_known_lexicon(encoder, space->grammars.known);
    }
    if (space->grammars.limits_order) {
        solver_add_check(encoder->driver.solver, check_typed_order, encoder);
    }
    solver_add_check(encoder->driver.solver, check_typed_negatives, encoder);
    return encoder;
}

static bool contains_type(type_list list, rc_symbol type) {
    for (uint32_t index = 0; index < list.count; index++) {
        if (list.types[index] == type) {
            return true;
        }
    }
    return false;
}

bool is_basic_item(const typed_encoder *encoder, const lexical_item *item) {
    return item->type != RC_NONE && *rc_symbol_get_name(get_context(encoder), item->type) != '<';
}

static lexical_item create_item(const typed_encoder *encoder, rc_symbol word, rc_symbol type) {
    const typed_space *const space = encoder->space;
    const type_list given = get_given_types(&space->words, word);
    const uint32_t bound_index = map_get(&space->bounds, word, 0);
    const uint32_t known_count = map_get(&space->known_counts, word, 0);
    lexical_item item = {
        word,
        type,
        .is_known = known_count != RC_NONE,
        .matches_untyped = type == RC_NONE || given.count == 0 || contains_type(given, type),
        .categories.pool = get_pool(encoder),
        .categories.bound =
            bound_index == RC_NONE ? space->grammars.k : space->grammars.bounds[bound_index].types};
    if (item.is_known) {
        item.categories.bound = known_count;
    } else if (item.categories.bound > 1 && is_basic_item(encoder, &item)) {
        item.categories.bound = 1;
    }
    return item;
}

uint32_t intern_item(typed_encoder *encoder, rc_symbol word, rc_symbol type) {
    const vocabulary *const words = &encoder->space->words;
    const bool is_untyped = word < words->word_limit && words->in_positives[word] &&
                            get_given_types(words, word).count == 0;
    type =
        is_untyped || map_get(&encoder->space->known_counts, word, 0) != RC_NONE ? RC_NONE : type;
    uint32_t *const id = map_get_or_insert(&encoder->item_ids, word, type);
    if (*id == RC_NONE) {
        *id = encoder->items.count;
        PUSH(get_pool(encoder), encoder->items, create_item(encoder, word, type));
    }
    return *id;
}

/* The tokens of a rigid item share one category, so that their equations can be shared too. */
static term create_token_category(typed_encoder *encoder, lexical_item *item, rc_symbol type) {
    if (type == item->type && item->categories.bound == 1) {
        EXTEND_TO(get_pool(encoder), item->categories.slots, 0,
                  solver_add_variable(encoder->driver.solver));
        return item->categories.slots.items[0];
    }
    return add_variable_category(encoder->driver.solver, get_pool(encoder),
                                 type == item->type ? RC_NONE : type);
}

void choose_slot(typed_encoder *encoder, constituent *token, rc_symbol type) {
    cdcl_solver *const solver = encoder->driver.solver;
    lexical_item *const item = &encoder->items.items[token->item];
    token->category = create_token_category(encoder, item, type);
    const slot_choice assignment =
        slots_assign_token(solver, &item->categories, token->present, token->category);
    token->first_option = assignment.choice;
    token->option_count = assignment.options;
    if (item->used.count < assignment.options) {
        PUSH(get_pool(encoder), item->used, FALSE_LITERAL);
        solver_equate(solver, TRUE_LITERAL, LAST(item->categories.slots),
                      add_variable_category(solver, get_pool(encoder), item->type));
    }
    literal *const used = item->used.items;
    for (uint32_t index = assignment.options; index--;) {
        const literal option = get_option_literal(assignment.choice, index);
        if (index > 0) {
            ADD_CLAUSE(solver, negate_literal(option), used[index - 1]);
        }
        used[index] = add_binary_disjunction(solver, used[index], option);
    }
}
