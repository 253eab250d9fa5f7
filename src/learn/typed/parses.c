/* Encodes a positive example as choices and equations: Algorithm 1 with a packed table.
 *
 * Algorithm 1 keeps a cell for every parse of a span, with that parse's equations. Here a span has
 * one constituent for each semantic type, which chooses among its reductions, so the size is
 * polynomial in the length of the sentence. A chosen reduction equates the functor's comma with a
 * slash, and the commas of the argument with those that the functor expects. */
#include "base/call.h"
#include "learn/core/disjunction.h"
#include "learn/typed/encoder.h"
#include "parse/forest.h"

rc_state intern_type_state(typed_encoder *encoder, rc_symbol type) {
    uint32_t *const state = map_get_or_insert(&encoder->type_states, 0, type);
    if (*state == RC_NONE) {
        *state = get_type_state(&encoder->types, type);
    }
    return *state;
}

/* The rules are rebuilt only when an extra example has a new type. */
static void update_rules(typed_encoder *encoder) {
    if (encoder->rules && encoder->rules->category_count == encoder->types.types.count) {
        return;
    }
    rc_context *const context = get_context(encoder);
    rc_free(encoder->chart);
    rc_free(encoder->rules);
    rc_automaton *const automaton = builder_finish(build_type_rules(&encoder->types));
    encoder->rules = parse_table_of_automaton(context, automaton);
    rc_free(automaton);
    encoder->chart = token_chart_new(context, encoder->rules);
    pool_adopt(get_pool(encoder), encoder->rules);
    pool_adopt(get_pool(encoder), encoder->chart);
}

/* The sentence that is being encoded. Items are those of its packed forest. */
typedef struct sentence_encoding {
    typed_encoder *encoder;
    cdcl_solver *solver;
    memory_pool *scratch;
    typed_tokens tokens;
    pair_map token_ids; /* from a position and a state to an index into `tokens` */
    packed_forest *forest;
    edge_array edges;
    id_array first_edge;   /* for each item, and then the end */
    const uint32_t *order; /* the items, longest first */
    uint32_t *constituent_ids;
    id_array *parent_options; /* for each item: the options that have it as a part */
} sentence_encoding;

static void parse_types(sentence_encoding *sentence, const rc_expression *expression) {
    typed_encoder *const encoder = sentence->encoder;
    list_typed_tokens(sentence->scratch, &sentence->tokens, &encoder->space->words, expression);
    key_value_array states = {};
    for (uint32_t index = 0; index < sentence->tokens.count; index++) {
        const typed_token token = sentence->tokens.items[index];
        const rc_state state = intern_type_state(encoder, token.type);
        PUSH(sentence->scratch, states, (key_value){token.position, state});
        *map_get_or_insert(&sentence->token_ids, token.position, state) = index;
    }
    update_rules(encoder);
    token_chart_fill(encoder->chart, expression, &states);
    sentence->forest = forest_new(encoder->chart->chart);
    pool_adopt(sentence->scratch, sentence->forest);
    for (uint32_t item = 0; item < sentence->forest->items.count; item++) {
        PUSH(sentence->scratch, sentence->first_edge, sentence->edges.count);
        forest_append_edges(sentence->forest, item, &sentence->edges);
    }
    PUSH(sentence->scratch, sentence->first_edge, sentence->edges.count);
}

static void sort_items(sentence_encoding *sentence, uint32_t word_count) {
    const packed_forest *const forest = sentence->forest;
    const uint32_t count = forest->items.count;
    key_value *const items = ALLOCATE(sentence->scratch, key_value, count);
    for (uint32_t item = 0; item < count; item++) {
        const uint32_t length = get_end_word(forest, item) - get_first_word(forest, item);
        items[item] = (key_value){word_count - length, item};
    }
    sentence->order = group_by_key(sentence->scratch, items, count, word_count).values;
    sentence->constituent_ids = ALLOCATE(sentence->scratch, uint32_t, count);
    sentence->parent_options = ALLOCATE(sentence->scratch, id_array, count);
    const uint32_t first_id = sentence->encoder->constituents.count;
    for (uint32_t index = 0; index < count; index++) {
        sentence->constituent_ids[sentence->order[index]] = first_id + index;
    }
}

/* `count` options, of which one is true if the guard is, and none otherwise. */
static literal add_choice(cdcl_solver *solver, literal guard, uint32_t count) {
    return count == 1 ? guard : solver_add_choice(solver, guard, count);
}

static void encode_token(sentence_encoding *sentence, uint32_t item, constituent *node,
                         literal guard) {
    cdcl_solver *const solver = sentence->solver;
    const packed_forest *const forest = sentence->forest;
    const typed_token token = sentence->tokens.items[map_get(
        &sentence->token_ids, get_first_word(forest, item), forest->items.items[item].state)];
    id_array *const options = &sentence->parent_options[item];
    node->present =
        token.is_ambiguous ? add_disjunction(solver, sentence->scratch, options) : guard;
    node->item = intern_item(sentence->encoder, token.word, token.type);
    choose_slot(sentence->encoder, node, token.type);
    if (item < forest->root_count) {
        solver_equate(solver, node->present, node->category,
                      solver_add_constant(solver, RC_SENTENCE));
    }
}

static void encode_phrase(sentence_encoding *sentence, uint32_t item, constituent *node) {
    typed_encoder *const encoder = sentence->encoder;
    cdcl_solver *const solver = sentence->solver;
    const packed_forest *const forest = sentence->forest;
    const forest_edge *const edges = &sentence->edges.items[sentence->first_edge.items[item]];
    const rc_type id =
        item < forest->root_count ? RC_PRINCIPAL_TYPE : forest->items.items[item].state;
    const rc_type_node type = encoder->types.types.items[id];
    node->category = type.kind == RC_TYPE_ATOM ? solver_add_constant(solver, type.name) : RC_NONE;
    node->present = add_disjunction(solver, sentence->scratch, &sentence->parent_options[item]);
    node->option_count = sentence->first_edge.items[item + 1] - sentence->first_edge.items[item];
    node->first_option = add_choice(solver, node->present, node->option_count);
    uint32_t leftmost = 0;
    for (uint32_t index = 0; index < node->option_count; index++) {
        const forest_edge edge = edges[index];
        const rc_symbol slash = encoder->rules->steps[edge.step].symbol;
        const uint32_t parts[] = {sentence->constituent_ids[edge.left],
                                  sentence->constituent_ids[edge.right]};
        PUSH(get_pool(encoder), encoder->reductions,
             (reduction){slash, parts[slash != RC_FORWARD], parts[slash == RC_FORWARD]});
        const literal option = get_option_literal(node->first_option, index);
        PUSH(sentence->scratch, sentence->parent_options[edge.left], option);
        PUSH(sentence->scratch, sentence->parent_options[edge.right], option);
        if (get_end_word(forest, edge.left) < get_end_word(forest, edges[leftmost].left)) {
            leftmost = index;
        }
    }
    if (leftmost) { /* by default a verb takes its object before its subject */
        solver_set_phase(solver, get_option_literal(node->first_option, leftmost));
    }
}

/* The category that the functor of each of its reductions has, or RC_NONE if they differ. */
static term find_common_functor(const typed_encoder *encoder, const constituent *parent) {
    const reduction *const steps = &encoder->reductions.items[parent->first_reduction];
    const term functor = encoder->constituents.items[steps[0].functor].category;
    for (uint32_t index = 1; index < parent->option_count; index++) {
        if (encoder->constituents.items[steps[index].functor].category != functor) {
            return RC_NONE;
        }
    }
    return functor;
}

/* Gives a variable to each phrase whose type is not basic. All results of one functor are one
 * category, so they share one. */
static void add_result_variables(sentence_encoding *sentence, uint32_t first) {
    const typed_encoder *const encoder = sentence->encoder;
    pair_map results = {.pool = sentence->scratch};
    for (uint32_t index = encoder->constituents.count; index-- > first;) {
        constituent *const parent = &encoder->constituents.items[index];
        if (parent->category != RC_NONE) {
            continue;
        }
        const term functor = find_common_functor(encoder, parent);
        term *const shared =
            functor == RC_NONE ? &parent->category : map_get_or_insert(&results, functor, 0);
        if (*shared == RC_NONE) {
            *shared = solver_add_variable(sentence->solver);
        }
        parent->category = *shared;
    }
}

typedef struct equation {
    term functor;
    rc_symbol slash;
    term argument;
    term result;
} equation;

/* Reductions with the same equation share one guard. Then what the solver learns about an equation
 * holds for all the parses that have it. */
static void encode_equations(sentence_encoding *sentence, uint32_t first) {
    const typed_encoder *const encoder = sentence->encoder;
    cdcl_solver *const solver = sentence->solver;
    const constituent *const nodes = encoder->constituents.items;
    interner equations = {.pool = sentence->scratch};
    ARRAY(id_array) guards = {};
    for (uint32_t parent = first; parent < encoder->constituents.count; parent++) {
        const constituent node = nodes[parent];
        for (uint32_t option = 0; node.item == RC_NONE && option < node.option_count; option++) {
            const reduction step = encoder->reductions.items[node.first_reduction + option];
            const equation key = {nodes[step.functor].category, step.slash,
                                  nodes[step.argument].category, node.category};
            const uint32_t id = intern_bytes(&equations, &key, sizeof key);
            EXTEND_TO(equations.pool, guards, id, (id_array){});
            PUSH(equations.pool, guards.items[id], get_option_literal(node.first_option, option));
        }
    }
    for (uint32_t id = 0; id < guards.count; id++) {
        const equation *const key = equations.keys.items[id].bytes;
        const term functor = add_functor_term(solver, key->slash, key->argument, key->result);
        const literal guard = add_disjunction(solver, equations.pool, &guards.items[id]);
        solver_equate(solver, guard, key->functor, functor);
    }
}

sentence_roots encode_positive(typed_encoder *encoder, const rc_expression *expression,
                               literal guard) {
    memory_pool *const scratch = pool_new(get_context(encoder));
    sentence_encoding sentence = {encoder, encoder->driver.solver, scratch,
                                  .token_ids.pool = scratch};
    parse_types(&sentence, expression);
    sort_items(&sentence, rc_expression_count_words(expression));
    const literal roots = add_choice(sentence.solver, guard, sentence.forest->root_count);
    for (uint32_t root = 0; root < sentence.forest->root_count; root++) {
        PUSH(scratch, sentence.parent_options[root], get_option_literal(roots, root));
    }
    const uint32_t first = encoder->constituents.count;
    for (uint32_t index = 0; index < sentence.forest->items.count; index++) {
        const uint32_t item = sentence.order[index];
        constituent node = {.first_reduction = encoder->reductions.count, .item = RC_NONE};
        if (sentence.edges.items[sentence.first_edge.items[item]].step == RC_NONE) {
            encode_token(&sentence, item, &node, guard);
        } else {
            encode_phrase(&sentence, item, &node);
        }
        PUSH(get_pool(encoder), encoder->constituents, node);
    }
    add_result_variables(&sentence, first);
    encode_equations(&sentence, first);
    const sentence_roots result = {first, sentence.forest->root_count};
    pool_free(scratch);
    return result;
}
