/* A parse chart in which each token has its own states, since two tokens of one word may be
 * different lexical items. */
#ifndef LEARN_TYPED_TOKEN_CHART_H
#define LEARN_TYPED_TOKEN_CHART_H

#include "automata/builder.h"
#include "grammar/lexicon.h"
#include "parse/chart.h"

/* An object. It points to the table's arrays. */
typedef struct token_chart {
    parse_chart *chart;
    parse_table table; /* a copy, whose words are the positions of the tokens */
    id_array starts;
    id_array states;
    ARRAY(rc_node) nodes;
} token_chart;

token_chart *token_chart_new(rc_context *context, const parse_table *rules);

/* Each key of `states` is the position of a token, and each value one of its states. The keys are
 * in ascending order. */
void token_chart_fill(token_chart *chart, const rc_expression *expression,
                      const key_value_array *states);

/* The rules TF and TB (§3.1) for the types of a lexicon (semantics/types.h), with t final. A
 * variable among them is the unknown type, which combines with anything. */
automaton_builder *build_type_rules(const lexicon *types);

/* The state of a semantic type, or of RC_NONE. */
rc_state get_type_state(lexicon *types, rc_symbol semantic_type);

#endif
