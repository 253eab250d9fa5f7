/* The meaning of a structure, by compositionality: each bracket applies the meaning of its
 * functor to that of its argument. The pass is bottom-up, and a node keeps one reading per type. */
#include "base/budget.h"
#include "base/call.h"
#include "grammar/semantics/lambda.h"
#include "grammar/semantics/types.h"

#include <assert.h>

typedef struct reading {
    rc_type type; /* RC_NONE if it is ill-typed */
    uint32_t term;
} reading;

typedef struct composer {
    rc_context *context;
    const meaning_list *meanings;
    lambda_terms terms;
    lexicon types;
    ARRAY(reading) readings;
    id_array starts; /* a stack: where the readings of each finished part start */
} composer;

static void add_reading(composer *state, uint32_t first, reading added) {
    for (uint32_t index = first; index < state->readings.count; index++) {
        if (state->readings.items[index].type == added.type) {
            return;
        }
    }
    PUSH(state->terms.pool, state->readings, added);
}

/* Only the meanings that are used are copied, so a large lexicon costs nothing here. */
static uint32_t copy_meaning(composer *state, uint32_t meaning) {
    const lambda_terms *const from = &state->meanings->terms;
    const term_extent extent = state->meanings->extents[meaning];
    const uint32_t node_shift = state->terms.nodes.count - extent.first_node;
    const uint32_t name_shift = state->terms.names.count - extent.first_name;
    budget_add_ticks(state->context, extent.end_node - extent.first_node);
    for (uint32_t index = extent.first_name; index < extent.end_name; index++) {
        PUSH(state->terms.pool, state->terms.names, from->names.items[index]);
    }
    for (uint32_t index = extent.first_node; index < extent.end_node; index++) {
        lambda_node node = from->nodes.items[index];
        node.name += node.name == RC_NONE ? 0 : name_shift;
        node.left += node.left == RC_NONE ? 0 : node_shift;
        node.right += node.right == RC_NONE ? 0 : node_shift;
        PUSH(state->terms.pool, state->terms.nodes, node);
    }
    return state->terms.nodes.count - 1;
}

static void read_word(composer *state, rc_symbol word) {
    const meaning_list *const meanings = state->meanings;
    if (word >= meanings->word_limit ||
        meanings->by_word.start[word] == meanings->by_word.start[word + 1]) {
        raise_error(state->context, RC_BAD_ARGUMENT, "no meaning is given for the word \"%s\"",
                    rc_symbol_get_name(state->context, word));
    }
    PUSH(state->terms.pool, state->starts, state->readings.count);
    for (uint32_t index = meanings->by_word.start[word]; index < meanings->by_word.start[word + 1];
         index++) {
        const uint32_t meaning = meanings->by_word.values[index];
        const rc_symbol type = meanings->base.meanings[meaning].semantic_type;
        add_reading(
            state, LAST(state->starts),
            (reading){semantic_type_add(&state->types, type), copy_meaning(state, meaning)});
    }
}

static uint32_t add_application(composer *state, reading functor, reading argument) {
    PUSH(state->terms.pool, state->terms.nodes,
         (lambda_node){LAMBDA_APPLICATION, RC_NONE, functor.term, argument.term});
    return state->terms.nodes.count - 1;
}

static void try_application(composer *state, uint32_t first, reading functor, reading argument) {
    budget_add_ticks(state->context, 8);
    if (functor.type == RC_NONE) {
        return;
    }
    const rc_type_node type = state->types.types.items[functor.type];
    if (rc_type_is_functor(type) && type.argument == argument.type) {
        add_reading(state, first,
                    (reading){type.result, add_application(state, functor, argument)});
    }
}

static void read_bracket(composer *state, rc_symbol symbol) {
    assert(state->starts.count >= 2);
    const uint32_t middle = POP(state->starts);
    const uint32_t start = LAST(state->starts);
    const uint32_t end = state->readings.count;
    for (uint32_t left = start; left < middle; left++) {
        for (uint32_t right = middle; right < end; right++) {
            if (symbol != RC_BACKWARD) {
                try_application(state, end, state->readings.items[left],
                                state->readings.items[right]);
            }
            if (symbol != RC_FORWARD) {
                try_application(state, end, state->readings.items[right],
                                state->readings.items[left]);
            }
        }
    }
    if (state->readings.count == end) {
        const reading functor = state->readings.items[symbol == RC_BACKWARD ? middle : start];
        const reading argument = state->readings.items[symbol == RC_BACKWARD ? start : middle];
        add_reading(state, end, (reading){RC_NONE, add_application(state, functor, argument)});
    }
    const uint32_t count = state->readings.count - end;
    memmove(state->readings.items + start, state->readings.items + end, count * sizeof(reading));
    state->readings.count = start + count;
}

/* A reading of type t if there is one, and otherwise the first. */
static reading compose_readings(composer *state, const rc_expression *structure) {
    for (uint32_t index = 0; index < structure->length; index++) {
        const rc_node node = structure->nodes[index];
        if (node.parts == 0 && !rc_node_is_bracket(node)) {
            read_word(state, node.symbol);
        } else if (node.parts == 2 && rc_node_is_bracket(node)) {
            read_bracket(state, node.symbol);
        } else if (node.parts != 1 || !rc_node_is_bracket(node)) {
            raise_error(state->context, RC_BAD_ARGUMENT,
                        "only a structure of words and brackets of two parts has a logical form");
        }
    }
    if (state->readings.count == 0) {
        raise_error(state->context, RC_BAD_ARGUMENT, "the empty string has no logical form");
    }
    for (uint32_t index = 0; index < state->readings.count; index++) {
        if (state->readings.items[index].type == RC_PRINCIPAL_TYPE) {
            return state->readings.items[index];
        }
    }
    return state->readings.items[0];
}

rc_logical_form *build_logical_form(rc_context *context, const rc_meanings *meanings,
                                    const rc_expression *structure) {
    SCOPE(context);
    memory_pool *const pool = get_scratch(context);
    composer state = {context, (const meaning_list *)meanings, .terms.pool = pool,
                      .types = lexicon_new(pool)};
    const reading whole = compose_readings(&state, structure);
    rc_logical_form *const form = NEW_OBJECT(context, rc_logical_form);
    buffer text = {.pool = get_pool(form)};
    put_lambda(&text, &state.terms, normalize_term(&state.terms, whole.term));
    *form = (rc_logical_form){buffer_get_string(&text), whole.type != RC_NONE};
    return keep_result(context, form);
}
