/* The fragments of a partial parse. A node that has a category is one fragment. The parts of any
 * other node are covered by the fewest spans that have one, a shortest path through its columns. */
#include "base/budget.h"
#include "base/call.h"
#include "parse/parser.h"

/* The parts of one bracket from the position `start` to the node `last`. */
typedef struct part_span {
    uint32_t start;
    uint32_t last;
} part_span;

typedef struct fragment_finder {
    rc_context *context;
    rc_parser *parser;
    const parse_chart *chart;
    rc_fragments *result;
    ARRAY(rc_fragment) fragments;
    ARRAY(part_span) agenda; /* the leftmost is on top */
    uint32_t *min_count;  /* for each node: the fewest fragments that cover its bracket up to it */
    uint32_t *best_start; /* for each node: the start of the last of those */
} fragment_finder;

static bool row_covers(const parse_chart *chart, const chart_column *column, uint32_t row,
                       uint32_t start) {
    return is_category(chart->table, chart->states.items[row]) &&
           bit_test(get_row_starts(chart, column, row), start);
}

static uint32_t count_categories(const parse_chart *chart, part_span range) {
    const chart_column *const column = &chart->columns.items[range.last];
    uint32_t count = 0;
    for (uint32_t row = column->first_row; row < column->end_row; row++) {
        count += row_covers(chart, column, row, range.start);
    }
    return count;
}

static void add_fragment(fragment_finder *finder, part_span range, uint32_t label_count) {
    const parse_chart *const chart = finder->chart;
    const chart_column *const column = &chart->columns.items[range.last];
    const char **const labels = ALLOCATE(get_pool(finder->result), const char *, label_count);
    for (uint32_t row = column->first_row, index = 0; row < column->end_row; row++) {
        if (row_covers(chart, column, row, range.start)) {
            labels[index++] = get_state_label(finder->parser, chart->states.items[row]);
        }
    }
    const uint32_t first =
        chart->columns.items[chart_get_part(chart, column->bracket, range.start)].first_word;
    PUSH(get_pool(finder->result), finder->fragments,
         (rc_fragment){first, column->end_word - first, label_count, labels});
}

static void find_last_fragment(fragment_finder *finder, uint32_t bracket, uint32_t position) {
    const parse_chart *const chart = finder->chart;
    const uint32_t last = chart_get_part(chart, bracket, position);
    const chart_column *const column = &chart->columns.items[last];
    finder->min_count[last] = UINT32_MAX;
    for (uint32_t start = 0; start <= position; start++) {
        budget_add_ticks(finder->context, 1 + column->end_row - column->first_row);
        const uint32_t before =
            start ? finder->min_count[chart_get_part(chart, bracket, start - 1)] : 0;
        if (before + 1 < finder->min_count[last] &&
            (start == position || count_categories(chart, (part_span){start, last}))) {
            finder->min_count[last] = before + 1;
            finder->best_start[last] = start;
        }
    }
}

static void split_bracket(fragment_finder *finder, uint32_t bracket) {
    const uint32_t parts = finder->chart->nodes.items[bracket].parts;
    for (uint32_t position = 0; position < parts; position++) {
        find_last_fragment(finder, bracket, position);
    }
    for (uint32_t end = parts; end > 0; end = LAST(finder->agenda).start) {
        const uint32_t last = chart_get_part(finder->chart, bracket, end - 1);
        PUSH(get_scratch(finder->context), finder->agenda,
             (part_span){finder->best_start[last], last});
    }
}

rc_fragments *forest_find_fragments(const rc_forest *parsed) {
    rc_context *const context = get_context(parsed);
    SCOPE(context);
    const parse_chart *const chart = parsed->packed->chart;
    fragment_finder finder = {context, parsed->parser, chart,
                              .result = NEW_OBJECT(context, rc_fragments)};
    finder.min_count = ALLOCATE(get_scratch(context), uint32_t, chart->length);
    finder.best_start = ALLOCATE(get_scratch(context), uint32_t, chart->length);
    split_bracket(&finder, chart->length);
    while (finder.agenda.count) {
        const part_span range = POP(finder.agenda);
        const uint32_t label_count = count_categories(chart, range);
        if (label_count || chart->nodes.items[range.last].parts == 0) {
            add_fragment(&finder, range, label_count);
        } else {
            split_bracket(&finder, range.last);
        }
    }
    *finder.result = (rc_fragments){finder.fragments.items, finder.fragments.count,
                                    parser_get_csg(parsed->parser) != nullptr};
    return keep_result(context, finder.result);
}
