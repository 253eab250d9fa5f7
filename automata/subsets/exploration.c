/* The eager subset construction. Sets are visited in the order of their smallest trees, as in
 * Dijkstra's algorithm.
 *
 * Most pairs of sets have no step in common, so a new set is combined only with the visited sets
 * that contain a sibling of one of its states in some step. */
#include "automata/subsets/exploration.h"

#include "base/budget.h"
#include "base/call.h"
#include "base/heap.h"
#include "base/sort.h"

typedef struct exploration {
    rc_context *context;
    memory_pool *scratch;
    subset_exploration result;
    uint64_t max_words;
    groups by_right;
    id_array *containing_sets; /* for each state: the visited sets that contain it, in order */
    id_array members;
    key_value_array siblings;   /* (symbol, state on the other side) */
    ARRAY(uint64_t) last_round; /* for each set: the round in which it was last a partner */
    uint64_t round;
    ARRAY(uint64_t) words; /* for each set: of its smallest tree so far */
    heap frontier;
} exploration;

bool is_deterministic(rc_context *context, const rc_automaton *automaton) {
    interner left_sides = {.pool = pool_new(context)};
    id_array key = {};
    bool distinct = true;
    for (uint32_t index = 0; distinct && index < automaton->rule_count; index++) {
        const rc_rule *const rule = &automaton->rules[index];
        budget_add_ticks(context, 16);
        for (key.count = 0; key.count < rule->arity;) {
            PUSH(left_sides.pool, key, rc_rule_get_children(automaton, rule)[key.count]);
        }
        PUSH(left_sides.pool, key, rule->symbol);
        distinct = intern_bytes(&left_sides, key.items, key.count * sizeof *key.items) == index;
    }
    pool_free(left_sides.pool);
    return distinct;
}

void consume_effort(subset_exploration *result, uint64_t effort) {
    if (effort > result->remaining_effort) {
        raise_error(
            pool_get_context(result->table.pool), RC_TOO_LARGE,
            "this needs a deterministic automaton, which is too large: it had %u states and was "
            "still growing",
            result->table.sets.count);
    }
    result->remaining_effort -= effort;
}

static void list_siblings(exploration *search, bool is_left) {
    const steps *const form = &search->result.table.form;
    const uint32_t *const start = is_left ? form->start : search->by_right.start;
    memory_pool *const scratch = pool_new(search->context);
    pair_map listed = {.pool = scratch};
    search->siblings.count = 0;
    for (uint32_t member = 0; member < search->members.count; member++) {
        const rc_state state = search->members.items[member];
        budget_add_ticks(search->context, start[state + 1] - start[state]);
        for (uint32_t index = start[state]; index < start[state + 1]; index++) {
            const step *const item = &form->items[is_left ? index : search->by_right.values[index]];
            const rc_state other = is_left ? item->right : item->left;
            uint32_t *const seen = search->containing_sets[other].count
                                       ? map_get_or_insert(&listed, item->symbol, other)
                                       : nullptr;
            if (seen && *seen == RC_NONE) {
                *seen = 0;
                PUSH(search->scratch, search->siblings, (key_value){item->symbol, other});
            }
        }
    }
    pool_free(scratch);
    sort_distinct_pairs(search->siblings.items, search->siblings.count);
}

static void relax_set(exploration *search, set_id set, uint64_t words) {
    /* UINT64_MAX is reserved for sets that have no tree yet. */
    words -= words == UINT64_MAX;
    EXTEND_TO(search->scratch, search->words, set, UINT64_MAX);
    EXTEND_TO(search->scratch, search->last_round, set, 0);
    if (words < search->words.items[set]) {
        consume_effort(&search->result, get_set_effort(&search->result.table, set));
        search->words.items[set] = words;
        heap_push(search->scratch, &search->frontier, words, set);
    }
}

static void try_step(exploration *search, transition next, uint64_t words) {
    consume_effort(&search->result, get_rule_effort(&search->result.table, next.left));
    next.target = compute_post(&search->result.table, next.symbol, next.left, next.right);
    if (next.target != EMPTY_SET) {
        PUSH(search->result.table.pool, search->result.transitions, next);
        relax_set(search, next.target, words);
    }
}

static void try_partners(exploration *search, set_id set, bool is_left) {
    list_siblings(search, is_left);
    for (uint32_t index = 0; index < search->siblings.count; index++) {
        const key_value sibling = search->siblings.items[index];
        search->round += index == 0 || sibling.key != search->siblings.items[index - 1].key;
        const id_array *const partners = &search->containing_sets[sibling.value];
        budget_add_ticks(search->context, partners->count);
        for (uint32_t next = 0; next < partners->count; next++) {
            const set_id partner = partners->items[next];
            if (search->last_round.items[partner] == search->round ||
                (partner == set && !is_left)) {
                continue;
            }
            search->last_round.items[partner] = search->round;
            const uint64_t words = set == UNIT_SET ? 1
                                                   : saturating_add(search->words.items[set],
                                                                    search->words.items[partner]);
            if (words > search->max_words) {
                break;
            }
            try_step(search,
                     (transition){sibling.key, is_left ? set : partner, is_left ? partner : set,
                                  EMPTY_SET},
                     words);
        }
    }
}

static void visit_set(exploration *search, set_id set) {
    search->members.count = 0;
    append_states(&search->result.table, set, search->scratch, &search->members);
    for (uint32_t index = 0; index < search->members.count; index++) {
        PUSH(search->scratch, search->containing_sets[search->members.items[index]], set);
    }
    try_partners(search, set, true);
    try_partners(search, set, false);
    report_progress(search->context, "determinising: %u sets, %u rules",
                    search->result.table.sets.count, search->result.transitions.count);
}

subset_exploration explore_subsets(memory_pool *pool, const rc_automaton *automaton,
                                   exploration_bounds bounds) {
    memory_pool *const scratch = pool_new(pool_get_context(pool));
    exploration search = {
        .context = pool_get_context(pool),
        .scratch = scratch,
        .result.table = subset_table_new(pool, automaton),
        .result.remaining_effort = (uint64_t)bounds.rules * RULE_EFFORT,
        .max_words = bounds.words,
    };
    search.by_right = group_steps_by_right(scratch, &search.result.table.form);
    search.containing_sets = ALLOCATE(scratch, id_array, search.result.table.form.state_count);
    relax_set(&search, UNIT_SET, bounds.unary_words);
    while (search.frontier.count) {
        const heap_item next = heap_pop(&search.frontier);
        if (next.cost == search.words.items[next.id]) {
            visit_set(&search, next.id);
        }
    }
    pool_free(scratch);
    return search.result;
}
