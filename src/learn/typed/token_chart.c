/* Fills a chart by replacing each word with its position, and builds the rules for semantic
 * types. */
#include "learn/typed/token_chart.h"

#include "base/call.h"
#include "grammar/semantics/types.h"

/* The symbol that stands for the first token. Lower ones are brackets. */
constexpr int FIRST_POSITION_SYMBOL = RC_PHRASE + 1;

token_chart *token_chart_new(rc_context *context, const parse_table *rules) {
    token_chart *const chart = NEW_OBJECT(context, token_chart);
    chart->table = *rules;
    chart->chart = chart_new(context, &chart->table);
    pool_adopt(get_pool(chart), chart->chart);
    return chart;
}

void token_chart_fill(token_chart *chart, const rc_expression *expression,
                      const key_value_array *states) {
    memory_pool *const pool = get_pool(chart);
    chart->starts.count = chart->states.count = chart->nodes.count = 0;
    EXTEND_TO(pool, chart->starts, FIRST_POSITION_SYMBOL, 0);
    for (uint32_t index = 0, position = 0, state_index = 0; index < expression->length; index++) {
        rc_node node = expression->nodes[index];
        if (node.parts == 0) {
            for (; state_index < states->count && states->items[state_index].key == position;
                 state_index++) {
                PUSH(pool, chart->states, states->items[state_index].value);
            }
            PUSH(pool, chart->starts, chart->states.count);
            node.symbol = FIRST_POSITION_SYMBOL + position++;
        }
        PUSH(pool, chart->nodes, node);
    }
    chart->table.by_word = (groups){chart->starts.items, chart->states.items};
    chart->table.symbol_count = chart->starts.count - 1;
    rc_expression renamed = *expression;
    renamed.nodes = chart->nodes.items;
    chart_fill(chart->chart, &renamed, false);
}

static void add_application_rules(automaton_builder *rules, rc_state functor, rc_state argument,
                                  rc_state result) {
    builder_add_rule(rules, RC_FORWARD, (rc_state[]){functor, argument}, result);
    builder_add_rule(rules, RC_BACKWARD, (rc_state[]){argument, functor}, result);
}

automaton_builder *build_type_rules(const lexicon *types) {
    rc_context *const context = pool_get_context(types->pool);
    automaton_builder *const rules = builder_new(context);
    const rc_state unknown = map_get(&types->ids[RC_TYPE_VARIABLE], 0, 0);
    for (rc_type type = 0; type < types->types.count; type++) {
        const rc_type_node node = types->types.items[type];
        builder_add_state(rules, type, type == RC_PRINCIPAL_TYPE || type == unknown);
        if (rc_type_is_functor(node)) {
            add_application_rules(rules, type, node.argument, node.result);
        }
        if (rc_type_is_functor(node) && unknown != RC_NONE) {
            add_application_rules(rules, type, unknown, node.result);
        }
        if (unknown != RC_NONE) {
            add_application_rules(rules, unknown, type, unknown);
        }
    }
    return rules;
}

rc_state get_type_state(lexicon *types, rc_symbol semantic_type) {
    return semantic_type == RC_NONE ? lexicon_intern_variable(types, 0)
                                    : semantic_type_add(types, semantic_type);
}
