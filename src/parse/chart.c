/* Fills the chart by the Cocke-Kasami-Younger algorithm, one column at a time and each from its
 * shortest span to its longest. A complete span is joined to all spans that end just before it
 * by an OR of two rows, which handles 64 start positions per instruction. */
#include "parse/chart.h"

#include "base/budget.h"
#include "base/call.h"
#include "base/tuning.h"
#include "parse/spans.h"

parse_chart *chart_new(rc_context *context, const parse_table *table) {
    parse_chart *const chart = NEW_OBJECT(context, parse_chart);
    chart->table = table;
    chart->row_of = ALLOCATE(get_pool(chart), uint32_t, table->state_count);
    chart->last_cell = ALLOCATE(get_pool(chart), uint64_t, table->state_count);
    return chart;
}

bool step_fits(const parse_chart *chart, parse_step step, uint32_t node) {
    const rc_symbol symbol = chart->nodes.items[node].symbol;
    if (symbol == RC_PHRASE) {
        return chart->open || step.symbol <= RC_PHRASE;
    }
    if (chart->table->context_free) {
        return is_phrase_symbol(get_context(chart), symbol);
    }
    return step.symbol == symbol;
}

/* The state's row in the column being filled. row_of is never cleared: it is checked instead. */
static inline uint64_t *get_or_add_row(parse_chart *chart, chart_column *column, rc_state state) {
    uint32_t row = chart->row_of[state];
    if (row < column->first_row || row >= column->end_row || chart->states.items[row] != state) {
        const uint32_t width = (uint32_t)count_bit_words(column->position + 1);
        RESERVE(get_pool(chart), chart->bits, width);
        for (uint32_t word = 0; word < width; word++) {
            chart->bits.items[chart->bits.count++] = 0;
        }
        PUSH(get_pool(chart), chart->states, state);
        row = column->end_row++;
        chart->row_of[state] = row;
    }
    return get_row_starts(chart, column, row);
}

static void seed_word(parse_chart *chart, chart_column *column, rc_symbol word) {
    if (!table_has_word(chart->table, word)) {
        return;
    }
    const groups by_word = chart->table->by_word;
    for (uint32_t index = by_word.start[word]; index < by_word.start[word + 1]; index++) {
        bit_set(get_or_add_row(chart, column, by_word.values[index]), column->position);
    }
}

static void seed_unary_term(parse_chart *chart, uint32_t node, rc_state below) {
    chart_column *const column = &chart->columns.items[node];
    const groups units = chart->table->by_only_part;
    for (uint32_t index = units.start[below]; index < units.start[below + 1]; index++) {
        const parse_step step = chart->table->steps[units.values[index]];
        if (step_fits(chart, step, node)) {
            bit_set(get_or_add_row(chart, column, step.target), column->position);
        }
    }
}

/* Gives a node, as a part of its bracket, the categories that span all its own parts. */
static void seed_bracket(parse_chart *chart, uint32_t node) {
    chart_column *const column = &chart->columns.items[node];
    const chart_column *const last = &chart->columns.items[chart_get_last_part(chart, node)];
    for (uint32_t row = last->first_row; row < last->end_row; row++) {
        const rc_state state = chart->states.items[row];
        if (!is_category(chart->table, state) || !bit_test(get_row_starts(chart, last, row), 0)) {
            continue;
        }
        if (last->position == 0) {
            seed_unary_term(chart, node, state);
        } else {
            bit_set(get_or_add_row(chart, column, state), column->position);
        }
    }
}

/* A term shows all its parts, so no category groups just some of them. */
static bool excludes_categories(const parse_chart *chart, const chart_column *column,
                                uint32_t start) {
    const rc_node bracket = chart->nodes.items[column->bracket];
    return !rc_node_is_bracket(bracket) && start < column->position &&
           (start > 0 || column->position + 1 < bracket.parts);
}

static inline void enter_cell(parse_chart *chart, rc_state state) {
    chart->last_cell[state] = chart->cell;
    PUSH(get_pool(chart), chart->agenda, state);
}

static void close_under_units(parse_chart *chart, chart_column *column, uint32_t start) {
    const parse_table *const table = chart->table;
    const groups units = table->by_only_part;
    const bool is_excluded = excludes_categories(chart, column, start);
    for (uint32_t next = 0; next < chart->agenda.count; next++) {
        const rc_state state = chart->agenda.items[next];
        for (uint32_t index = units.start[state]; index < units.start[state + 1]; index++) {
            const rc_state target = table->steps[units.values[index]].target;
            if (chart->last_cell[target] != chart->cell &&
                !(is_excluded && is_category(table, target))) {
                bit_set(get_or_add_row(chart, column, target), start);
                enter_cell(chart, target);
            }
        }
    }
}

/* Lists on the agenda, and marks in last_cell, the states of the span from `start`. */
static void complete_cell(parse_chart *chart, chart_column *column, uint32_t start) {
    const parse_table *const table = chart->table;
    const bool is_excluded = excludes_categories(chart, column, start);
    chart->cell++;
    chart->agenda.count = 0;
    for (uint32_t row = column->first_row; row < column->end_row; row++) {
        uint64_t *const starts = get_row_starts(chart, column, row);
        if (is_excluded && is_category(table, chart->states.items[row])) {
            bit_clear(starts, start);
        } else if (bit_test(starts, start)) {
            enter_cell(chart, chart->states.items[row]);
        }
    }
    if (hides_unit_steps(chart) && table->by_only_part.start[table->state_count]) {
        close_under_units(chart, column, start);
    }
}

static inline void apply_step(parse_chart *chart, chart_column *column, const chart_column *before,
                              uint32_t left_row, parse_step step) {
    uint64_t *const starts = get_or_add_row(chart, column, step.target);
    const uint64_t *const left_starts = get_row_starts(chart, before, left_row);
    const bool is_mismatch = column->position + 1 == chart->nodes.items[column->bracket].parts &&
                             !step_fits(chart, step, column->bracket);
    starts[0] |= left_starts[0] & ~(uint64_t)is_mismatch;
    for (size_t word = 1; word < count_bit_words(before->position + 1); word++) {
        starts[word] |= left_starts[word];
    }
}

uint32_t find_first_with_right(const parse_table *table, uint32_t low, uint32_t high,
                               rc_state right) {
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (table->steps[table->by_left.values[middle]].right < right) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static void join_by_search(parse_chart *chart, chart_column *column, const chart_column *before,
                           uint32_t row) {
    const parse_table *const table = chart->table;
    const uint32_t *const bounds = &table->by_left.start[chart->states.items[row]];
    chart->ticks += (size_t)CHART_SEARCH_COST * chart->agenda.count;
    for (uint32_t next = 0; next < chart->agenda.count; next++) {
        const rc_state right = chart->agenda.items[next];
        for (uint32_t index = find_first_with_right(table, bounds[0], bounds[1], right);
             index < bounds[1] && table->steps[table->by_left.values[index]].right == right;
             index++) {
            apply_step(chart, column, before, row, table->steps[table->by_left.values[index]]);
        }
    }
}

/* Joins the completed cell to every span of the column `before`. The steps of a state are
 * searched if they far outnumber the cell's states, and otherwise scanned. */
static void join_cell(parse_chart *chart, chart_column *column, const chart_column *before) {
    const groups by_left = chart->table->by_left;
    const parse_step *const steps = chart->table->steps;
    const uint64_t *const last_cell = chart->last_cell;
    const uint64_t cell = chart->cell;
    for (uint32_t row = before->first_row; row < before->end_row; row++) {
        const uint32_t first = by_left.start[chart->states.items[row]];
        const uint32_t end = by_left.start[chart->states.items[row] + 1];
        if ((end - first) / CHART_SEARCH_COST > chart->agenda.count) {
            join_by_search(chart, column, before, row);
            continue;
        }
        chart->ticks += 1 + end - first;
        for (uint32_t index = first; index < end; index++) {
            if (last_cell[steps[by_left.values[index]].right] == cell) {
                apply_step(chart, column, before, row, steps[by_left.values[index]]);
            }
        }
    }
}

static void fill_column(rc_context *context, parse_chart *chart, uint32_t node) {
    chart_column *const column = &chart->columns.items[node];
    column->first_row = chart->states.count;
    column->end_row = chart->states.count;
    column->first_bits = chart->bits.count;
    if (chart->nodes.items[node].parts) {
        seed_bracket(chart, node);
    } else {
        seed_word(chart, column, chart->nodes.items[node].symbol);
    }
    for (uint32_t start = column->position + 1; start-- > 0;) {
        const size_t ticks_before = chart->ticks;
        complete_cell(chart, column, start);
        if (chart->agenda.count && start > 0) {
            const uint32_t before = chart_get_part(chart, column->bracket, start - 1);
            join_cell(chart, column, &chart->columns.items[before]);
        }
        chart->ticks += 4 + (size_t)(column->end_row - column->first_row);
        budget_add_ticks(context, chart->ticks - ticks_before);
    }
}

/* Adds a node whose parts are on top of the agenda, and replaces them by it. */
static void add_node(parse_chart *chart, rc_node node) {
    memory_pool *const pool = get_pool(chart);
    const uint32_t id = chart->nodes.count;
    const uint32_t words = id ? LAST(chart->columns).end_word : 0;
    chart_column column = {.first_part = chart->parts.count, .first_word = words};
    column.end_word = words + (node.parts == 0);
    chart->agenda.count -= node.parts;
    for (uint32_t position = node.parts; position-- > 0;) {
        chart_column *const part =
            &chart->columns.items[chart->agenda.items[chart->agenda.count + position]];
        part->bracket = id;
        part->position = position;
        column.first_word = part->first_word;
    }
    for (uint32_t position = 0; position < node.parts; position++) {
        PUSH(pool, chart->parts, chart->agenda.items[chart->agenda.count + position]);
    }
    PUSH(pool, chart->nodes, node);
    PUSH(pool, chart->columns, column);
    PUSH(pool, chart->agenda, id);
}

static void init_columns(parse_chart *chart, const rc_expression *expression) {
    chart->length = expression->length;
    chart->ticks = 8 * (size_t)expression->length;
    chart->nodes.count = chart->columns.count = chart->parts.count = 0;
    chart->states.count = chart->bits.count = chart->agenda.count = 0;
    for (uint32_t index = 0; index < expression->length; index++) {
        add_node(chart, expression->nodes[index]);
    }
    add_node(chart, (rc_node){RC_PHRASE, expression->length > 0});
}

void chart_fill(parse_chart *chart, const rc_expression *expression, bool as_string) {
    rc_context *const context = get_context(chart);
    require_parsable_length(context, expression);
    chart->open = as_string || rc_expression_get_level(expression) == RC_LEVEL_STRING;
    init_columns(chart, expression);
    for (uint32_t node = 0; node < chart->nodes.count; node++) {
        for (uint32_t position = 0; position < chart->nodes.items[node].parts; position++) {
            fill_column(context, chart, chart_get_part(chart, node, position));
        }
    }
}

bool chart_accepts(const parse_chart *chart) {
    const parse_table *const table = chart->table;
    bool accepted = false;
    if (chart->length == 0) {
        for (rc_state state = 0; state < table->category_count; state++) {
            accepted |= table->final[state] && can_be_empty(table, state);
        }
        return accepted;
    }
    const chart_column *const root = &chart->columns.items[chart->length - 1];
    for (uint32_t row = root->first_row; row < root->end_row; row++) {
        const rc_state state = chart->states.items[row];
        accepted |= is_category(table, state) && table->final[state];
    }
    return accepted;
}
