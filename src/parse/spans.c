/* Lists the spans and splits of an expression, with a triangular table for each bracket. */
#include "parse/spans.h"

#include "base/budget.h"
#include "base/call.h"
#include "roughcat/parse.h"

#include <inttypes.h>

void require_parsable_length(rc_context *context, const rc_expression *expression) {
    for (uint32_t index = 0; index < expression->length; index++) {
        const uint32_t parts = expression->nodes[index].parts;
        if (parts > RC_SENTENCE_LIMIT) {
            raise_error(context, RC_TOO_LARGE,
                        "line %" PRIu64
                        " has %u words in a row without brackets, and the limit is %d; put "
                        "each sentence on a line of its own, or bracket some of its parts",
                        expression->line ? expression->line : 1, parts, RC_SENTENCE_LIMIT);
        }
    }
}

/* The spans of one bracket, by their number of parts and then by their first. */
typedef struct span_triangle {
    const uint32_t *parts;
    uint32_t count;
    uint32_t first_span;
} span_triangle;

static uint32_t get_span_id(span_triangle cells, uint32_t start, uint32_t length) {
    if (length == 1) {
        return cells.parts[start];
    }
    const uint32_t shorter = (length - 2) * cells.count - (length - 2) * (length - 1) / 2;
    return cells.first_span + shorter + start;
}

static void add_span(span_chart *chart, span_triangle cells, uint32_t start, uint32_t length) {
    budget_add_ticks(pool_get_context(chart->pool), length);
    const span new_span = {
        .symbol = RC_PHRASE,
        .first_word = chart->spans.items[cells.parts[start]].first_word,
        .end_word = chart->spans.items[cells.parts[start + length - 1]].end_word,
        .first_split = chart->splits.count,
        .split_count = length - 1,
    };
    for (uint32_t left = 1; left < length; left++) {
        PUSH(chart->pool, chart->splits,
             (span_split){get_span_id(cells, start, left),
                          get_span_id(cells, start + left, length - left)});
    }
    PUSH(chart->pool, chart->spans, new_span);
}

static void add_bracket(span_chart *chart, rc_node bracket) {
    chart->stack.count -= bracket.parts;
    const span_triangle cells = {chart->stack.items + chart->stack.count, bracket.parts,
                                 chart->spans.count};
    for (uint32_t length = 2; length <= cells.count; length++) {
        for (uint32_t start = 0; start + length <= cells.count; start++) {
            add_span(chart, cells, start, length);
        }
    }
    LAST(chart->spans).symbol = bracket.symbol;
}

void find_spans(span_chart *chart, const rc_expression *expression) {
    require_parsable_length(pool_get_context(chart->pool), expression);
    chart->spans.count = chart->splits.count = chart->stack.count = 0;
    uint32_t words = 0;
    for (uint32_t index = 0; index < expression->length; index++) {
        const rc_node node = expression->nodes[index];
        if (node.parts) {
            add_bracket(chart, node);
        } else {
            PUSH(chart->pool, chart->spans, (span){node.symbol, words, words + 1, 0, 0});
            words++;
        }
        PUSH(chart->pool, chart->stack, chart->spans.count - 1);
    }
}
