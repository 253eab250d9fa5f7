/* Extracts one derivation of an expression from the parse chart of a categorial grammar. */
#ifndef LEARN_CORE_DERIVER_H
#define LEARN_CORE_DERIVER_H

#include "parse/forest.h"

typedef struct derived_node {
    rc_symbol symbol; /* a word, RC_FORWARD or RC_BACKWARD */
    rc_type type;     /* of a word; RC_NONE for a bracket */
    uint32_t entry;   /* likewise; only derive_expression sets it */
    uint32_t first_word;
} derived_node;

/* Root first and right part before left: postfix order, reversed. */
typedef ARRAY(derived_node) derived_nodes;

/* Replaces `nodes`, which are in `pool`, by a derivation from a chart that accepts. */
void extract_derivation(memory_pool *pool, parse_chart *chart, const rc_expression *expression,
                        derived_nodes *nodes);

/* The table is freed with `pool`. */
parse_table *build_grammar_parse_table(memory_pool *pool, const rc_grammar *grammar);

/* An object. It points to its grammar. */
typedef struct deriver {
    const rc_grammar *grammar;
    derived_nodes nodes; /* the last derivation */

    parse_chart *chart;
    pair_map entry_ids;
} deriver;

deriver *deriver_new(rc_context *context, const rc_grammar *grammar);

bool deriver_accepts(deriver *parser, const rc_expression *expression);

/* The same, but it fills `nodes` if there is a derivation. */
bool derive_expression(deriver *parser, const rc_expression *expression);

#endif
