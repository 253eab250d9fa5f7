/* The move of the local search: the cheapest derivation of one example, given all the others.
 *
 * A Viterbi chart holds the types that a span can have by the entries in use, and one more item for
 * any type, at the cost of a new entry for the span's head. So no set of types is fixed in advance:
 * the type of a new entry follows from those of its neighbors. The cost of an entry falls with its
 * count. Gumbel noise on the costs makes the move approximate a Gibbs sample. */
#include "base/budget.h"
#include "base/tuning.h"
#include "learn/categorial/local_search/state.h"

static float sample_noise(local_search_state *state) {
    return state->temperature * state->noise[random_below(&state->random, NOISE_SAMPLES)];
}

static float get_type_cost(const local_search_state *state, rc_type type) {
    return NEW_ATOM_COST * (float)state->type_infos.items[type].atom_count;
}

/* The penalty of a word with too many entries is divided among each entry's tokens. */
static void fill_word(local_search_state *state, chart_cell *cell, uint32_t id) {
    const word_state *const word = &state->words[id];
    const uint32_t bound = state->corpus->words.items[id].bound;
    const float penalty = word->entries.count > bound ? word->penalty : 0;
    for (uint32_t index = 0; index < word->entries.count; index++) {
        const counted_entry entry = word->entries.items[index];
        const uint32_t target_count =
            state->type_infos.items[state->type_infos.items[entry.type].target].use_count;
        const float share =
            (float)entry.count * (float)state->token_count / (float)(target_count + 1);
        const float cost = penalty / (float)(entry.count + 1) - logf(share) + sample_noise(state);
        PUSH(state->pool, state->items, (chart_item){.cost = cost, .type = entry.type});
    }
    if (!word->is_known) {
        cell->any_type.cost =
            sample_noise(state) + (word->entries.count >= bound ? word->penalty : 0);
    }
}

/* Keeps the cheapest item of each type, and the cheapest few types. */
static void add_to_beam(local_search_state *state, const chart_cell *cell, chart_item item) {
    chart_item *const items = state->items.items;
    uint32_t worst = cell->first_item;
    for (uint32_t index = cell->first_item; index < state->items.count; index++) {
        if (items[index].type == item.type) {
            items[index] = item.cost < items[index].cost ? item : items[index];
            return;
        }
        worst = items[index].cost > items[worst].cost ? index : worst;
    }
    if (state->items.count - cell->first_item < REDERIVE_BEAM_WIDTH) {
        PUSH(state->pool, state->items, item);
    } else if (item.cost < items[worst].cost) {
        items[worst] = item;
    }
}

/* Returns the least cost of the type in the cell. `*item` is RC_NONE if that needs a new entry. */
static float find_cheapest_item(const local_search_state *state, const chart_cell *cell,
                                rc_type type, uint32_t *item) {
    const float new_entry_cost = cell->any_type.cost + get_type_cost(state, type);
    for (*item = cell->first_item; *item < cell->end_item; ++*item) {
        if (state->items.items[*item].type == type &&
            state->items.items[*item].cost <= new_entry_cost) {
            return state->items.items[*item].cost;
        }
    }
    *item = RC_NONE;
    return new_entry_cost;
}

static void combine_parts(local_search_state *state, chart_cell *cell, uint32_t split,
                          rc_symbol slash) {
    const span_split parts = state->spans.splits.items[split];
    const bool is_forward = slash == RC_FORWARD;
    const chart_cell *const functor = &state->cells.items[is_forward ? parts.left : parts.right];
    const chart_cell *const argument = &state->cells.items[is_forward ? parts.right : parts.left];
    for (uint32_t index = functor->first_item; index < functor->end_item; index++) {
        const rc_type_node type = state->types.types.items[state->items.items[index].type];
        if (type.kind != (is_forward ? RC_TYPE_FORWARD : RC_TYPE_BACKWARD)) {
            continue;
        }
        chart_item item = {
            state->items.items[index].cost, type.result, split, slash, index, RC_NONE};
        item.cost += find_cheapest_item(state, argument, type.argument, &item.argument);
        if (item.cost < INFINITY) {
            add_to_beam(state, cell, item);
        }
    }
    const float cost = functor->any_type.cost + argument->best_cost;
    if (cost < cell->any_type.cost ||
        (cost == cell->any_type.cost && random_below(&state->random, 2))) {
        cell->any_type = (chart_item){cost, RC_NONE, split, slash, RC_NONE, argument->best};
    }
}

static uint32_t get_order_limit(const local_search_state *state) {
    const rc_class *const grammars = &state->corpus->grammars;
    return grammars->limits_order ? grammars->max_order : UINT32_MAX;
}

static void find_best_argument(const local_search_state *state, chart_cell *cell) {
    const uint32_t limit = get_order_limit(state);
    cell->best = RC_NONE;
    cell->best_cost = limit ? cell->any_type.cost + 2 * NEW_ATOM_COST : INFINITY;
    for (uint32_t index = cell->first_item; index < cell->end_item; index++) {
        const chart_item *const item = &state->items.items[index];
        const float cost = item->cost + get_type_cost(state, item->type);
        if (cost < cell->best_cost && state->type_infos.items[item->type].order < limit) {
            cell->best = index;
            cell->best_cost = cost;
        }
    }
}

static void fill_cell(local_search_state *state, span parent) {
    chart_cell cell = {.first_item = state->items.count, .any_type.cost = INFINITY};
    if (!parent.split_count) {
        fill_word(state, &cell, parent.symbol);
    }
    for (uint32_t index = 0; index < parent.split_count; index++) {
        if (parent.symbol != RC_BACKWARD) {
            combine_parts(state, &cell, parent.first_split + index, RC_FORWARD);
        }
        if (parent.symbol != RC_FORWARD) {
            combine_parts(state, &cell, parent.first_split + index, RC_BACKWARD);
        }
    }
    cell.end_item = state->items.count;
    find_best_argument(state, &cell);
    PUSH(state->pool, state->cells, cell);
}

/* The argument type of a new entry, if the argument can have any type: S, or `result` if
 * `modifiers` has the bit for this slash. */
static rc_type choose_free_argument(const local_search_state *state, rc_type result,
                                    rc_symbol slash) {
    const bool is_modifier = (state->modifiers >> slash & 1) &&
                             state->type_infos.items[result].order < get_order_limit(state);
    return is_modifier ? result : RC_PRINCIPAL_TYPE;
}

/* Pushes the two parts of a bracket, and returns its slash. */
static rc_symbol expand_span(local_search_state *state, pending_span parent) {
    const chart_item *const items = state->items.items;
    const chart_item step =
        parent.item == RC_NONE ? state->cells.items[parent.span].any_type : items[parent.item];
    const span_split parts = state->spans.splits.items[step.split];
    const bool is_forward = step.slash == RC_FORWARD;
    pending_span functor = {is_forward ? parts.left : parts.right, step.functor, RC_NONE};
    pending_span argument = {is_forward ? parts.right : parts.left, step.argument, RC_NONE};
    if (step.functor == RC_NONE) {
        argument.type = step.argument == RC_NONE
                            ? choose_free_argument(state, parent.type, step.slash)
                            : items[step.argument].type;
        functor.type = intern_functor_type(state, is_forward ? RC_TYPE_FORWARD : RC_TYPE_BACKWARD,
                                           parent.type, argument.type);
    } else {
        functor.type = items[step.functor].type;
        argument.type = state->types.types.items[functor.type].argument;
    }
    PUSH(state->pool, state->pending, is_forward ? functor : argument);
    PUSH(state->pool, state->pending, is_forward ? argument : functor);
    return step.slash;
}

static void start_chart(local_search_state *state, uint32_t example) {
    const uint32_t first = state->first_input_node[example];
    find_spans(&state->spans,
               &(rc_expression){.nodes = &state->input_nodes.items[first],
                                .length = state->first_input_node[example + 1] - first});
    const uint32_t work = state->spans.spans.count + state->spans.splits.count;
    state->work += work;
    budget_add_ticks(pool_get_context(state->pool), 10 * (size_t)work);
    state->cells.count = 0;
    state->items.count = 0;
}

static void write_derivation(local_search_state *state, uint32_t example, uint32_t root_item) {
    PUSH(state->pool, state->pending,
         (pending_span){state->cells.count - 1, root_item, RC_PRINCIPAL_TYPE});
    for (derivation_node *node = &state->nodes[state->first_node[example]]; state->pending.count;) {
        const pending_span next = POP(state->pending);
        const span parent = state->spans.spans.items[next.span];
        *node++ = parent.split_count
                      ? (derivation_node){RC_NONE, next.type, expand_span(state, next)}
                      : (derivation_node){parent.symbol, next.type, RC_NONE};
    }
}

bool rederive_example(local_search_state *state, uint32_t example) {
    start_chart(state, example);
    for (uint32_t index = 0; index < state->spans.spans.count; index++) {
        fill_cell(state, state->spans.spans.items[index]);
    }
    uint32_t root_item = RC_NONE;
    if (find_cheapest_item(state, &LAST(state->cells), RC_PRINCIPAL_TYPE, &root_item) == INFINITY) {
        return false;
    }
    write_derivation(state, example, root_item);
    return true;
}

void derive_right_branching(local_search_state *state, uint32_t example) {
    start_chart(state, example);
    for (uint32_t index = 0; index < state->spans.spans.count; index++) {
        const span parent = state->spans.spans.items[index];
        const rc_symbol slash = parent.symbol == RC_BACKWARD ? RC_BACKWARD : RC_FORWARD;
        PUSH(state->pool, state->cells,
             (chart_cell){.any_type = {0, RC_NONE, parent.first_split, slash, RC_NONE, RC_NONE}});
    }
    write_derivation(state, example, RC_NONE);
}
