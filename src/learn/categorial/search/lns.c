/* Large neighborhood search (Shaw, 1998) from a local search that exceeds some bounds.
 *
 * The frequent entries of the local search are mostly right, but it misses rare types that only
 * unification finds. So a new search assumes the frequent entries. Their types have no variables,
 * which decomposes the problem into small parts. Whenever the assumptions conflict, the rarest of
 * those in the core are dropped. */
#include "base/call.h"
#include "base/heap.h"
#include "base/tuning.h"
#include "learn/categorial/search/state.h"

typedef struct lns_state {
    categorial_search *search;
    id_array assumptions; /* literals, the most used entry's first */
    pair_map use_counts;  /* from an assumption and 0; 0 once it is dropped */
} lns_state;

/* The entry fills its word's next slot, if there is one. */
static void assume_entry(lns_state *state, rc_symbol word, term type, uint32_t use_count) {
    categorial_search *const search = state->search;
    slot_set *const slots = get_word_slots(search, word);
    if (slots->unbounded || slots->slots.count == slots->bound) {
        return;
    }
    const literal assumption = solver_add_flag(search->driver.solver);
    const slot_choice assignment =
        slots_assign_token(search->driver.solver, slots, assumption, type);
    ADD_CLAUSE(search->driver.solver, negate_literal(assumption),
               get_option_literal(assignment.choice, assignment.options - 1));
    PUSH(search->pool, state->assumptions, assumption);
    *map_get_or_insert(&state->use_counts, assumption, 0) = use_count;
}

static void assume_frequent_entries(lns_state *state, const local_search_summary *summary) {
    categorial_search *const search = state->search;
    const rc_grammar *const grammar = summary->grammar;
    const uint32_t *const use_counts = summary->uses.items;
    const term *const types =
        encode_categorial_types(search->pool, search->driver.solver, grammar, true);
    set_phase_grammar(search, grammar);
    heap by_frequency = {};
    for (uint32_t entry = 0; entry < grammar->entry_count; entry++) {
        heap_push(search->pool, &by_frequency, UINT32_MAX - use_counts[entry], entry);
    }
    while (by_frequency.count) {
        const uint32_t entry = heap_pop(&by_frequency).id;
        get_preferred_slot(search, entry);
        if (use_counts[entry] >= LNS_MIN_FIXED_USES) {
            assume_entry(state, grammar->entries[entry].word, types[grammar->entries[entry].type],
                         use_counts[entry]);
        }
    }
}

static void drop_rarest_assumptions(lns_state *state) {
    const id_array *const core = solver_get_core(state->search->driver.solver);
    uint32_t min_use_count = UINT32_MAX;
    for (uint32_t index = 0; index < core->count; index++) {
        const uint32_t use_count = map_get(&state->use_counts, core->items[index], 0);
        min_use_count = use_count < min_use_count ? use_count : min_use_count;
    }
    for (uint32_t index = 0; index < core->count; index++) {
        uint32_t *const use_count = map_get_or_insert(&state->use_counts, core->items[index], 0);
        if (*use_count == min_use_count) {
            *use_count = 0;
            ADD_CLAUSE(state->search->driver.solver, negate_literal(core->items[index]));
        }
    }
    uint32_t kept_count = 0;
    for (uint32_t index = 0; index < state->assumptions.count; index++) {
        if (map_get(&state->use_counts, state->assumptions.items[index], 0)) {
            state->assumptions.items[kept_count++] = state->assumptions.items[index];
        }
    }
    state->assumptions.count = kept_count;
}

categorial_search *run_lns(rc_context *context, const corpus *indexed,
                           const local_search_summary *summary, uint64_t conflict_limit) {
    categorial_search *const search =
        search_new(context, indexed->sample, &indexed->grammars, (search_options){.closed = true});
    lns_state state = {search, .use_counts.pool = search->pool};
    assume_frequent_entries(&state, summary);
    solver_answer answer = ANSWER_UNKNOWN;
    while (driver_get_effort(&search->driver) < conflict_limit) {
        answer = search_solve_directly(search, state.assumptions.items, state.assumptions.count,
                                       conflict_limit - driver_get_effort(&search->driver));
        if (answer != ANSWER_NO || !solver_get_core(search->driver.solver)->count) {
            break;
        }
        drop_rarest_assumptions(&state);
    }
    if (answer == ANSWER_YES) {
        return search;
    }
    rc_free(search);
    return nullptr;
}
