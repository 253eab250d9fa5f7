/* Reconstructs the edges of a forest item from the chart's rows: each step into the item's
 * state, at each split where the chart has both parts. */
#include "parse/forest.h"

#include "base/budget.h"
#include "base/call.h"
#include "base/sort.h"
#include "base/tuning.h"

/* The state's row in the node's column, or RC_NONE. A column is indexed on first use. */
static uint32_t find_row(packed_forest *forest, uint32_t node, rc_state state) {
    if (!forest->indexed[node]) {
        const chart_column *const column = &forest->chart->columns.items[node];
        for (uint32_t row = column->first_row; row < column->end_row; row++) {
            *map_get_or_insert(&forest->rows, node, forest->chart->states.items[row]) = row;
        }
        forest->indexed[node] = true;
    }
    return map_get(&forest->rows, node, state);
}

static const uint64_t *find_starts(packed_forest *forest, uint32_t node, rc_state state) {
    const uint32_t row = find_row(forest, node, state);
    return row == RC_NONE ? nullptr
                          : get_row_starts(forest->chart, &forest->chart->columns.items[node], row);
}

static bool chart_has_item(packed_forest *forest, forest_item item) {
    if (item.last == RC_NONE) {
        return can_be_empty(forest->chart->table, item.state);
    }
    const uint64_t *const starts = find_starts(forest, item.last, item.state);
    return starts && bit_test(starts, item.start);
}

static bool is_one_part(const parse_chart *chart, forest_item item) {
    return item.last != RC_NONE && item.start == chart->columns.items[item.last].position;
}

/* Maps a bracket as a part of its parent to the span of all its own parts, so both are one item. */
static forest_item canonicalize_item(packed_forest *forest, forest_item item) {
    const parse_chart *const chart = forest->chart;
    if (is_one_part(chart, item) && chart->nodes.items[item.last].parts > 1 &&
        is_category(chart->table, item.state)) {
        return (forest_item){item.state, 0, chart_get_last_part(chart, item.last)};
    }
    return item;
}

static uint32_t intern_item(packed_forest *forest, forest_item item) {
    item = canonicalize_item(forest, item);
    const uint32_t key =
        item.last == RC_NONE ? item.state : find_row(forest, item.last, item.state);
    RESERVE(get_pool(forest), forest->items, 1);
    uint32_t *const id = map_get_or_insert(&forest->item_ids, key, item.start);
    if (*id == RC_NONE) {
        *id = forest->items.count;
        forest->items.items[forest->items.count++] = item;
    }
    return *id;
}

static void add_root(packed_forest *forest, forest_item item) {
    const parse_table *const table = forest->chart->table;
    if (is_category(table, item.state) && table->final[item.state] &&
        chart_has_item(forest, item)) {
        intern_item(forest, item);
        forest->root_count++;
    }
}

static forest_item make_empty_item(rc_state state) {
    return (forest_item){state, RC_NONE, RC_NONE};
}

packed_forest *forest_new(const parse_chart *chart) {
    packed_forest *const forest = NEW_OBJECT(get_context(chart), packed_forest);
    forest->chart = chart;
    forest->item_ids.pool = get_pool(forest);
    forest->rows.pool = get_pool(forest);
    forest->indexed = ALLOCATE(get_pool(forest), bool, chart->length);
    if (chart->length == 0) {
        for (rc_state state = 0; state < chart->table->category_count; state++) {
            add_root(forest, make_empty_item(state));
        }
        return forest;
    }
    const chart_column *const root = &chart->columns.items[chart->length - 1];
    for (uint32_t row = root->first_row; row < root->end_row; row++) {
        add_root(forest, (forest_item){chart->states.items[row], 0, chart->length - 1});
    }
    return forest;
}

/* Adds the edge if the chart has its parts. A part that the step lacks has the state RC_NONE. */
static void try_edge(packed_forest *forest, edge_array *edges, uint32_t step, forest_item left,
                     forest_item right) {
    if ((left.state != RC_NONE && !chart_has_item(forest, left)) ||
        (right.state != RC_NONE && !chart_has_item(forest, right))) {
        return;
    }
    forest_edge edge = {step, RC_NONE, RC_NONE};
    edge.left = left.state == RC_NONE ? RC_NONE : intern_item(forest, left);
    edge.right = right.state == RC_NONE ? RC_NONE : intern_item(forest, right);
    PUSH(get_pool(forest), *edges, edge);
}

static void add_word_edge(packed_forest *forest, edge_array *edges, forest_item item) {
    const groups by_word = forest->chart->table->by_word;
    const rc_symbol word = forest->chart->nodes.items[item.last].symbol;
    for (uint32_t index = by_word.start[word]; index < by_word.start[word + 1]; index++) {
        if (by_word.values[index] == item.state) {
            PUSH(get_pool(forest), *edges, (forest_edge){RC_NONE, RC_NONE, RC_NONE});
            return;
        }
    }
}

/* The edges of a step in which both parts have words. */
static void add_splits(packed_forest *forest, edge_array *edges, forest_item item,
                       uint32_t step_id) {
    const parse_chart *const chart = forest->chart;
    const parse_step step = chart->table->steps[step_id];
    const chart_column *const column = &chart->columns.items[item.last];
    const uint64_t *const starts = find_starts(forest, item.last, step.right);
    const bool whole =
        item.start == 0 && column->position + 1 == chart->nodes.items[column->bracket].parts;
    if (!starts || (whole && !step_fits(chart, step, column->bracket))) {
        return;
    }
    budget_add_ticks(get_context(forest), 16 * (size_t)(column->position - item.start));
    for (uint32_t split = item.start + 1; split <= column->position; split++) {
        if (bit_test(starts, split)) {
            const uint32_t before = chart_get_part(chart, column->bracket, split - 1);
            try_edge(forest, edges, step_id, (forest_item){step.left, item.start, before},
                     (forest_item){step.right, split, item.last});
        }
    }
}

static void add_step_edges(packed_forest *forest, edge_array *edges, forest_item item,
                           uint32_t step_id) {
    const parse_chart *const chart = forest->chart;
    const parse_step step = chart->table->steps[step_id];
    if (item.last == RC_NONE) {
        try_edge(forest, edges, step_id, make_empty_item(step.left), make_empty_item(step.right));
        return;
    }
    if (step.right == RC_NONE) {
        return;
    }
    if (hides_unit_steps(chart)) {
        const forest_item left = {step.left, item.start, item.last};
        const forest_item right = {step.right, item.start, item.last};
        try_edge(forest, edges, step_id, make_empty_item(step.left), right);
        if (step.left != RC_NONE && can_be_empty(chart->table, step.right)) {
            try_edge(forest, edges, step_id, left, make_empty_item(step.right));
        }
    }
    if (!is_one_part(chart, item)) {
        if (step.left != RC_NONE) {
            add_splits(forest, edges, item, step_id);
        }
    } else if (chart->nodes.items[item.last].parts == 1 && step_fits(chart, step, item.last)) {
        const forest_item below = {step.right, 0, chart_get_last_part(chart, item.last)};
        try_edge(forest, edges, step_id, make_empty_item(RC_NONE), below);
    }
}

/* Appends the steps from the left state and one of the item's last column to the item's state. */
static void search_steps(packed_forest *forest, rc_state left, forest_item item) {
    const parse_chart *const chart = forest->chart;
    const parse_table *const table = chart->table;
    const chart_column *const column = &chart->columns.items[item.last];
    const uint32_t *const steps = table->by_left.values;
    const uint32_t end = table->by_left.start[left + 1];
    for (uint32_t row = column->first_row; row < column->end_row; row++) {
        const rc_state right = chart->states.items[row];
        for (uint32_t index = find_first_with_right(table, table->by_left.start[left], end, right);
             index < end && table->steps[steps[index]].right == right; index++) {
            if (table->steps[steps[index]].target == item.state) {
                PUSH(get_pool(forest), forest->steps, steps[index]);
            }
        }
    }
}

/* In a large lexicon S is the target of thousands of steps, and the chart has the parts of few.
 * This lists those few, unless it takes longer than to try all `step_count`. */
static bool list_candidate_steps(packed_forest *forest, forest_item item, uint32_t step_count) {
    const parse_chart *const chart = forest->chart;
    const parse_table *const table = chart->table;
    if (step_count < CHART_SEARCH_COST || item.last == RC_NONE ||
        table->by_only_part.start[table->state_count]) {
        return false;
    }
    const chart_column *const columns = chart->columns.items;
    const chart_column *const last = &columns[item.last];
    size_t cost = 0;
    forest->steps.count = 0;
    for (uint32_t position = item.start; position < last->position; position++) {
        const chart_column *const before = &columns[chart_get_part(chart, last->bracket, position)];
        cost += (size_t)CHART_SEARCH_COST * (before->end_row - before->first_row) *
                (last->end_row - last->first_row);
        if (cost > step_count) {
            return false;
        }
        for (uint32_t row = before->first_row; row < before->end_row; row++) {
            search_steps(forest, chart->states.items[row], item);
        }
    }
    sort_ids(forest->steps.items, forest->steps.count);
    return true;
}

void forest_append_edges(packed_forest *forest, uint32_t item, edge_array *edges) {
    const parse_chart *const chart = forest->chart;
    const forest_item entry = forest->items.items[item];
    if (is_one_part(chart, entry) && chart->nodes.items[entry.last].parts == 0) {
        add_word_edge(forest, edges, entry);
    }
    const groups by_target = chart->table->by_target;
    const uint32_t *steps = by_target.values + by_target.start[entry.state];
    uint32_t count = get_group_size(by_target, entry.state);
    if (list_candidate_steps(forest, entry, count)) {
        steps = forest->steps.items;
        count = forest->steps.count;
    }
    budget_add_ticks(get_context(forest), 16 + 8 * (size_t)count);
    for (uint32_t index = 0; index < count; index++) {
        if (!index || steps[index] != steps[index - 1]) {
            add_step_edges(forest, edges, entry, steps[index]);
        }
    }
}

uint32_t get_first_word(const packed_forest *forest, uint32_t item) {
    const forest_item entry = forest->items.items[item];
    if (entry.last == RC_NONE) {
        return 0;
    }
    const chart_column *const columns = forest->chart->columns.items;
    return columns[chart_get_part(forest->chart, columns[entry.last].bracket, entry.start)]
        .first_word;
}

uint32_t get_end_word(const packed_forest *forest, uint32_t item) {
    const uint32_t last = forest->items.items[item].last;
    return last == RC_NONE ? 0 : forest->chart->columns.items[last].end_word;
}
