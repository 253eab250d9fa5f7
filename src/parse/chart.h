/* The packed chart: the states of each span of an expression.
 *
 * Every bracket is parsed as a string of its parts, innermost first. Each part has a column, for
 * the spans of its bracket that end with it. A column has a row for each state of some such
 * span, and the row is the bit set of the positions at which those spans start. No derivation is
 * stored: forest.h reconstructs them from the rows. */
#ifndef PARSE_CHART_H
#define PARSE_CHART_H

#include "base/bits.h"
#include "grammar/parse_table.h"

/* One for each node. The root is the only part of a bracket that is not written. */
typedef struct chart_column {
    uint32_t bracket;    /* the node of which this one is a part */
    uint32_t position;   /* which part, from 0 */
    uint32_t first_part; /* this node's own parts, as an index into the chart's parts */
    uint32_t first_word;
    uint32_t end_word;
    uint32_t first_row;
    uint32_t end_row;
    uint32_t first_bits;
} chart_column;

/* An object. It points to its table, and can be refilled. */
typedef struct parse_chart {
    const parse_table *table;
    bool open; /* the expression is no whole tree, so rules of any symbol may fill it in */
    uint32_t length;
    ARRAY(rc_node) nodes; /* the expression's, and then the bracket around the root */
    ARRAY(chart_column) columns;
    id_array parts;
    id_array states; /* for each row */
    ARRAY(uint64_t) bits;
    size_t ticks; /* of the last chart_fill */

    /* The rest is chart.c's. */
    id_array agenda;
    uint32_t *row_of;
    uint64_t *last_cell;
    uint64_t cell;
} parse_chart;

parse_chart *chart_new(rc_context *context, const parse_table *table);

/* With `as_string`, even a single word stands for all trees that have it as their yield. */
void chart_fill(parse_chart *chart, const rc_expression *expression, bool as_string);

bool chart_accepts(const parse_chart *chart);

/* Whether the step may be the one that joins the parts of this node. */
bool step_fits(const parse_chart *chart, parse_step step, uint32_t node);

/* The first index from `low` up to `high` in by_left whose right part is at least `right`. */
uint32_t find_first_with_right(const parse_table *table, uint32_t low, uint32_t high,
                               rc_state right);

/* Whether a step of one part may stand where the expression shows no node. */
static inline bool hides_unit_steps(const parse_chart *chart) {
    return chart->open || chart->table->context_free;
}

static inline uint32_t chart_get_part(const parse_chart *chart, uint32_t node, uint32_t position) {
    return chart->parts.items[chart->columns.items[node].first_part + position];
}

static inline uint32_t chart_get_last_part(const parse_chart *chart, uint32_t node) {
    return chart_get_part(chart, node, chart->nodes.items[node].parts - 1);
}

static inline uint64_t *get_row_starts(const parse_chart *chart, const chart_column *column,
                                       uint32_t row) {
    return chart->bits.items + column->first_bits +
           (size_t)(row - column->first_row) * count_bit_words(column->position + 1);
}

#endif
