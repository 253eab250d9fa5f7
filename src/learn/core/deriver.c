/* Parses with a categorial grammar, and reads the first derivation from the parse forest. */
#include "learn/core/deriver.h"

#include "base/call.h"
#include "grammar/grammar.h"

parse_table *build_grammar_parse_table(memory_pool *pool, const rc_grammar *grammar) {
    rc_automaton *const automaton = grammar_to_automaton(pool_get_context(pool), grammar);
    parse_table *const table = parse_table_of_automaton(pool_get_context(pool), automaton);
    rc_free(automaton);
    pool_adopt(pool, table);
    return table;
}

deriver *deriver_new(rc_context *context, const rc_grammar *grammar) {
    deriver *const parser = NEW_OBJECT(context, deriver);
    memory_pool *const pool = get_pool(parser);
    *parser =
        (deriver){grammar, .chart = chart_new(context, build_grammar_parse_table(pool, grammar)),
                  .entry_ids.pool = pool};
    pool_adopt(pool, parser->chart);
    return parser;
}

bool deriver_accepts(deriver *parser, const rc_expression *expression) {
    chart_fill(parser->chart, expression, false);
    return chart_accepts(parser->chart);
}

static uint32_t find_entry_id(deriver *parser, rc_symbol word, rc_type type) {
    if (!parser->entry_ids.count) {
        for (uint32_t index = 0; index < parser->grammar->entry_count; index++) {
            const rc_entry entry = parser->grammar->entries[index];
            *map_get_or_insert(&parser->entry_ids, entry.word, entry.type) = index;
        }
    }
    return map_get(&parser->entry_ids, word, type);
}

void extract_derivation(memory_pool *pool, parse_chart *chart, const rc_expression *expression,
                        derived_nodes *nodes) {
    packed_forest *const forest = forest_new(chart);
    edge_array edges = {};
    id_array stack = {};
    nodes->count = 0;
    PUSH(get_pool(forest), stack, 0);
    while (stack.count) {
        const uint32_t id = POP(stack);
        const forest_item item = forest->items.items[id];
        edges.count = 0;
        forest_append_edges(forest, id, &edges);
        const forest_edge edge = edges.items[0];
        derived_node node = {0, RC_NONE, RC_NONE, get_first_word(forest, id)};
        if (edge.step == RC_NONE) {
            node.symbol = expression->nodes[item.last].symbol;
            node.type = item.state;
        } else {
            node.symbol = chart->table->steps[edge.step].symbol;
            PUSH(get_pool(forest), stack, edge.left);
            PUSH(get_pool(forest), stack, edge.right);
        }
        PUSH(pool, *nodes, node);
    }
    rc_free(forest);
}

bool derive_expression(deriver *parser, const rc_expression *expression) {
    if (!deriver_accepts(parser, expression)) {
        return false;
    }
    extract_derivation(get_pool(parser), parser->chart, expression, &parser->nodes);
    for (uint32_t index = 0; index < parser->nodes.count; index++) {
        derived_node *const node = &parser->nodes.items[index];
        node->entry =
            node->type == RC_NONE ? RC_NONE : find_entry_id(parser, node->symbol, node->type);
    }
    return true;
}
