/* The packed forest of a filled chart, expanded top-down on demand.
 * Every item is part of some derivation of the whole expression.
 *
 * Items are numbered as they are discovered, so this loop visits the whole forest:
 *
 *     for (uint32_t item = 0; item < forest->items.count; item++) {
 *         forest_append_edges(forest, item, &edges);
 *     }
 *
 * With binary rules alone, an edge's parts have fewer words than its item. With unit or empty rules
 * the forest can have cycles. */
#ifndef PARSE_FOREST_H
#define PARSE_FOREST_H

#include "base/map.h"
#include "parse/chart.h"

/* A state over the parts of one bracket from the position `start` to the node `last`. An item
 * that covers no word has RC_NONE for both, and stands for all positions. */
typedef struct forest_item {
    rc_state state;
    uint32_t start;
    uint32_t last;
} forest_item;

/* One way to derive an item: a step of the table, and items for the parts that the step has. An
 * edge with RC_NONE for all three takes the state from the word at the item's node. */
typedef struct forest_edge {
    uint32_t step;
    uint32_t left;
    uint32_t right;
} forest_edge;

typedef ARRAY(forest_edge) edge_array;

/* An object. Its chart stays as it is while the forest is in use. */
typedef struct packed_forest {
    const parse_chart *chart;
    ARRAY(forest_item) items;
    uint32_t root_count; /* the first items: the whole expression in each final state that it has */

    /* The rest is forest.c's. */
    pair_map item_ids;
    pair_map rows;
    bool *indexed;
    id_array steps;
} packed_forest;

packed_forest *forest_new(const parse_chart *chart);

/* Appends the item's edges. The array belongs to the forest's pool. */
void forest_append_edges(packed_forest *forest, uint32_t item, edge_array *edges);

/* The item's words are those from the first up to the end; none if it is empty. */
uint32_t get_first_word(const packed_forest *forest, uint32_t item);
uint32_t get_end_word(const packed_forest *forest, uint32_t item);

#endif
