/* Validates and copies a grammar from a caller's arrays, and computes its measures. */
#include "grammar/grammar.h"

#include "base/call.h"
#include "base/heap.h"
#include "base/symbols.h"
#include "grammar/lexicon.h"

static bool is_word(const rc_context *context, rc_symbol symbol) {
    return symbol < rc_count_symbols(context) && symbol_get_arity(context, symbol) == 0;
}

static rc_type copy_type(lexicon *builder, const rc_type *copies, rc_type type, rc_type_node node) {
    rc_context *const context = pool_get_context(builder->pool);
    if (node.kind == RC_TYPE_ATOM && is_word(context, node.name)) {
        return lexicon_intern_atom(builder, node.name);
    }
    if (node.kind == RC_TYPE_VARIABLE && node.number != RC_NONE) {
        return lexicon_intern_variable(builder, node.number);
    }
    if (!rc_type_is_functor(node) || node.result >= type || node.argument >= type) {
        raise_error(context, RC_BAD_ARGUMENT,
                    "type %u is neither an atom nor made of earlier types", type);
    }
    return lexicon_intern_functor(builder, node.kind, copies[node.result], copies[node.argument]);
}

rc_grammar *grammar_new(rc_context *context, const rc_grammar *parts) {
    SCOPE(context);
    if (parts->type_count == 0 || parts->types[RC_PRINCIPAL_TYPE].kind != RC_TYPE_ATOM) {
        raise_error(context, RC_BAD_ARGUMENT, "the first type of a grammar must be a named atom");
    }
    lexicon builder = lexicon_new(get_scratch(context));
    rc_type *const copies = ALLOCATE(builder.pool, rc_type, parts->type_count);
    for (rc_type type = 0; type < parts->type_count; type++) {
        copies[type] = copy_type(&builder, copies, type, parts->types[type]);
    }
    builder.principal = copies[RC_PRINCIPAL_TYPE];
    for (uint32_t index = 0; index < parts->entry_count; index++) {
        const rc_entry entry = parts->entries[index];
        if (!is_word(context, entry.word) || entry.type >= parts->type_count) {
            raise_error(context, RC_BAD_ARGUMENT, "entry %u lacks a word or a type", index);
        }
        lexicon_add(&builder, entry.word, copies[entry.type]);
    }
    return keep_result(context, lexicon_finish(&builder));
}

static uint32_t get_maximum(uint32_t first, uint32_t second) {
    return first > second ? first : second;
}

uint32_t grammar_get_valence(const rc_grammar *grammar) {
    uint32_t valence = 0;
    uint32_t run = 0;
    for (uint32_t index = 0; index < grammar->entry_count; index++) {
        run =
            index && grammar->entries[index].word == grammar->entries[index - 1].word ? run + 1 : 1;
        valence = get_maximum(valence, run);
    }
    return valence;
}

uint64_t *count_type_atoms(memory_pool *pool, const rc_grammar *grammar) {
    uint64_t *const atoms = ALLOCATE(pool, uint64_t, grammar->type_count);
    for (rc_type type = 0; type < grammar->type_count; type++) {
        const rc_type_node node = grammar->types[type];
        atoms[type] =
            rc_type_is_functor(node) ? saturating_add(atoms[node.result], atoms[node.argument]) : 1;
    }
    return atoms;
}

uint32_t *compute_type_orders(memory_pool *pool, const rc_grammar *grammar) {
    uint32_t *const orders = ALLOCATE(pool, uint32_t, grammar->type_count);
    for (rc_type type = 0; type < grammar->type_count; type++) {
        const rc_type_node node = grammar->types[type];
        if (rc_type_is_functor(node)) {
            orders[type] = get_maximum(orders[node.result], orders[node.argument] + 1);
        }
    }
    return orders;
}

uint32_t grammar_compute_order(rc_context *context, const rc_grammar *grammar) {
    SCOPE(context);
    const uint32_t *const orders = compute_type_orders(get_scratch(context), grammar);
    uint32_t order = 0;
    for (rc_type type = 0; type < grammar->type_count; type++) {
        order = get_maximum(order, orders[type]);
    }
    return order;
}
