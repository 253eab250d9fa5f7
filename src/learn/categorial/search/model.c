/* Converts between categorial types and terms, and rejects models that violate a check. */
#include "learn/categorial/search/model.h"

#include "base/budget.h"
#include "base/call.h"

static term create_functor(cdcl_solver *solver, rc_type_kind kind, term result, term argument) {
    return solver_add_pair(solver, kind, result, argument);
}

/* A constant counts as a variable: read_entries names the atoms beforehand. */
static type_shape get_shape(const cdcl_solver *solver, term type) {
    const term_shape shape = solver_get_shape(solver, type);
    return (type_shape){shape.left == RC_NONE ? RC_TYPE_VARIABLE : (rc_type_kind)shape.label,
                        RC_NONE, shape.left, shape.right};
}

static void explain_functor(cdcl_solver *solver, term type) {
    solver_explain_shape(solver, type);
}

const type_ops CATEGORIAL_TYPE_OPS = {create_functor, get_shape, explain_functor};

/* `data` points to a bool: whether a variable becomes a constant, whose label is no symbol. */
static term encode_leaf(cdcl_solver *solver, rc_type type, rc_type_node node, const void *data) {
    if (type == RC_PRINCIPAL_TYPE) {
        return solver_add_constant(solver, RC_SENTENCE);
    }
    if (node.kind == RC_TYPE_ATOM && node.name != RC_SENTENCE) {
        return solver_add_constant(solver, node.name);
    }
    const bool *const is_ground = data;
    return *is_ground ? solver_add_constant(solver, RC_NONE - type) : solver_add_variable(solver);
}

term *encode_categorial_types(memory_pool *pool, cdcl_solver *solver, const rc_grammar *grammar,
                              bool is_ground) {
    return encode_types(pool, solver, &CATEGORIAL_TYPE_OPS, grammar, encode_leaf, &is_ground);
}

/* Maps the constants to the atoms of the known lexicon, and to the principal type. */
static void decode_atoms(type_decoder *decoder, const rc_grammar *known, const term *known_types) {
    cdcl_solver *const solver = decoder->solver;
    for (rc_type type = 0; known && type < known->type_count; type++) {
        if (known->types[type].kind == RC_TYPE_ATOM) {
            const rc_type atom = lexicon_intern_atom(decoder->lexicon, known->types[type].name);
            *map_get_or_insert(&decoder->types, solver_get_value(solver, known_types[type]), 0) =
                atom;
            if (type == RC_PRINCIPAL_TYPE) {
                decoder->lexicon->principal = atom;
            }
        }
    }
    const term principal = solver_get_value(solver, solver_add_constant(solver, RC_SENTENCE));
    *map_get_or_insert(&decoder->types, principal, 0) = decoder->lexicon->principal;
}

/* Skips duplicate entries, as lexicon_finish would, so that the entries keep their indices. */
decoded_model *read_entries(memory_pool *pool, cdcl_solver *solver, const rc_grammar *known,
                            const term *known_types, const key_value_array *entries) {
    rc_context *const context = pool_get_context(pool);
    decoded_model *const model = NEW_OBJECT(context, decoded_model);
    lexicon decoded = lexicon_new(pool);
    type_decoder decoder = {solver, &CATEGORIAL_TYPE_OPS, &decoded, .types.pool = pool};
    decode_atoms(&decoder, known, known_types);
    id_array last_words = {}; /* for each type: the last word that has it */
    for (uint32_t index = 0; index < entries->count; index++) {
        const key_value entry = entries->items[index];
        const rc_type type = decode_type(&decoder, entry.value);
        EXTEND_TO(pool, last_words, type, RC_NONE);
        if (last_words.items[type] != entry.key) {
            last_words.items[type] = entry.key;
            lexicon_add(&decoded, entry.key, type);
            /* An unused slot is a variable, so no explanation needs to name `used`. */
            PUSH(get_pool(model), model->slots, (search_slot){entry.value, TRUE_LITERAL});
        }
    }
    budget_add_ticks(context, 50 * (size_t)entries->count);
    model->grammar = lexicon_finish(&decoded);
    pool_adopt(get_pool(model), model->grammar);
    return model;
}

deriver *get_model_parser(decoded_model *model) {
    if (!model->parser) {
        model->parser = deriver_new(get_context(model), model->grammar);
        pool_adopt(get_pool(model), model->parser);
    }
    return model->parser;
}

void reject_high_orders(const decoded_model *model, cdcl_solver *solver, uint32_t max_order) {
    check_type_orders(get_pool(model), solver, &CATEGORIAL_TYPE_OPS, model->grammar,
                      model->slots.items, max_order);
}

static term get_entry_term(const void *data, derived_node leaf) {
    const decoded_model *const model = data;
    return model->slots.items[leaf.entry].type;
}

void reject_derivation(decoded_model *model, cdcl_solver *solver, const rc_expression *expression,
                       literal guard) {
    if (derive_expression(get_model_parser(model), expression)) {
        solver_explain_literal(solver, guard);
        explain_derivation(get_pool(model), solver, &CATEGORIAL_TYPE_OPS, &model->parser->nodes,
                           get_entry_term, model);
        solver_reject_model(solver);
    }
}
