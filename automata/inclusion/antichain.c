/* Decides inclusion by upward antichains; antichain.h describes the algorithm. Subsumption checks
 * scan a short chain, and use watch lists on the members of the sets in a long one. */
#include "automata/inclusion/antichain.h"

#include "base/budget.h"
#include "base/call.h"
#include "base/tuning.h"

#include <assert.h>

constexpr uint64_t NODE_COST = 1;
constexpr uint64_t WORD_COST = UINT64_C(1) << 32;

/* In a search for the smallest witness, a pair subsumes only pairs of at least its cost. */
static inline bool is_within_cost(const antichain *search, uint64_t cost, uint64_t other) {
    return !search->smallest || cost <= other;
}

static bool is_refutation(const antichain *search, const pair *entry) {
    return is_final(search->first, entry->state) &&
           !search->second->sets.items[entry->set].accepting;
}

static bool has_cheaper_empty_pair(const antichain *search, rc_state state, uint64_t cost) {
    const uint32_t id = search->summaries[state].empty_pair;
    return id != UNIT_PAIR && is_within_cost(search, search->pairs.items[id].cost, cost);
}

static bool is_long_chain(const antichain *search, rc_state state, set_id set) {
    return search->chains[state].count / ANTICHAIN_WATCH_RATIO >
           search->second->sets.items[set].size;
}

static id_array list_members(antichain *search, set_id set) {
    search->members.count = 0;
    append_states(search->second, set, search->pool, &search->members);
    budget_add_ticks(pool_get_context(search->pool), 8 * (size_t)search->members.count);
    return search->members;
}

/* Adds a pair to the watch list of one member of its set, if possible a member that is in no other
 * set of the chain. Returns whether there is such a member: then the chain has no superset. */
static bool index_pair(antichain *search, uint32_t id) {
    pair *const entry = &search->pairs.items[id];
    const id_array members = list_members(search, entry->set);
    rc_state watched = RC_NONE;
    for (uint32_t index = 0; index < members.count; index++) {
        uint32_t *const head =
            map_get_or_insert(&search->watch_lists, entry->state, members.items[index]);
        if (*head == RC_NONE) {
            *head = UNIT_PAIR;
            watched = members.items[index];
        }
    }
    if (members.count) {
        uint32_t *const head =
            map_get_or_insert(&search->watch_lists, entry->state,
                              watched == RC_NONE ? members.items[id % members.count] : watched);
        entry->next_watcher = *head;
        *head = id;
    }
    return watched != RC_NONE;
}

static bool has_watched_subset(antichain *search, rc_state state, set_id set, uint64_t cost) {
    const id_array members = list_members(search, set);
    for (uint32_t index = 0; index < members.count; index++) {
        uint32_t id = map_get(&search->watch_lists, state, members.items[index]);
        for (; id != RC_NONE && id != UNIT_PAIR; id = search->pairs.items[id].next_watcher) {
            const pair *const entry = &search->pairs.items[id];
            budget_add_ticks(pool_get_context(search->pool), 1);
            if (!entry->dropped && is_subset(search->second, entry->set, set) &&
                is_within_cost(search, entry->cost, cost)) {
                return true;
            }
        }
    }
    return false;
}

static bool is_subsumed(antichain *search, rc_state state, set_id set, uint64_t cost) {
    if (search->summaries[state].indexed && is_long_chain(search, state, set)) {
        return has_cheaper_empty_pair(search, state, cost) ||
               has_watched_subset(search, state, set, cost);
    }
    const chain *const links = &search->chains[state];
    budget_add_ticks(pool_get_context(search->pool), links->count);
    for (uint32_t index = 0; index < links->count; index++) {
        const chain_link link = links->items[index];
        if (is_subset(search->second, link.set, set) &&
            is_within_cost(search, search->pairs.items[link.pair].cost, cost)) {
            return true;
        }
    }
    return false;
}

static void drop_subsumed(antichain *search, const pair *added) {
    chain *const links = &search->chains[added->state];
    assert(search->pairs.items || !links->count);
    budget_add_ticks(pool_get_context(search->pool), links->count);
    uint32_t kept_count = 0;
    for (uint32_t index = 0; index < links->count; index++) {
        const chain_link link = links->items[index];
        if (is_subset(search->second, added->set, link.set) &&
            is_within_cost(search, added->cost, search->pairs.items[link.pair].cost)) {
            search->pairs.items[link.pair].dropped = true;
        } else {
            links->items[kept_count++] = link;
        }
    }
    links->count = kept_count;
}

static void add_pair(antichain *search, pair added) {
    const uint32_t id = search->pairs.count;
    const chain *const links = &search->chains[added.state];
    if (search->merging && links->count) {
        added.set = intersect_sets(search->second, added.set, links->items[0].set);
    }
    PUSH(search->pool, search->pairs, added);
    chain_summary *const summary = &search->summaries[added.state];
    if (!links->count || added.cost < summary->min_cost) {
        summary->min_cost = added.cost;
    }
    if (added.set == EMPTY_SET) {
        summary->empty_pair = id;
    }
    if (!summary->indexed && is_long_chain(search, added.state, added.set)) {
        summary->indexed = true;
        for (uint32_t index = 0; index < links->count; index++) {
            index_pair(search, links->items[index].pair);
        }
    }
    if (!summary->indexed || !index_pair(search, id)) {
        drop_subsumed(search, &added);
    }
    PUSH(search->pool, search->chains[added.state], (chain_link){id, added.set});
    const uint64_t size = search->second->sets.items[added.set].size;
    const uint64_t by_size = size << 32 | added.cost >> 32;
    heap_push(search->pool, &search->queue, search->smallest ? added.cost : by_size, id);
    if (!search->smallest && search->refutation == RC_NONE && is_refutation(search, &added)) {
        search->refutation = id;
    }
}

/* Adds the pair that the step derives from `left` and `right` to each target, unless subsumed. */
static inline void derive_pairs(antichain *search, const step *item, uint32_t left, uint32_t right,
                                set_id reached) {
    const uint64_t step_cost = left == UNIT_PAIR ? WORD_COST + NODE_COST : NODE_COST;
    const uint64_t cost = saturating_add(
        saturating_add(search->pairs.items[left].cost, search->pairs.items[right].cost), step_cost);
    for (uint32_t index = item->first_target; index < item->end_target; index++) {
        const rc_state state = search->first->targets[index];
        /* A dead state needs no more than one pair, and the invariant needs that one. */
        const set_id set = search->first->live[state] ? reached : EMPTY_SET;
        const uint64_t key = (uint64_t)state << 32 | set;
        uint64_t *const cache_slot = &search->cache[hash_step(0, key) >> 32 & search->cache_mask];
        if (*cache_slot != key || search->smallest) {
            *cache_slot = key;
            if (!is_subsumed(search, state, set, cost)) {
                add_pair(search, (pair){state, set, item->symbol, left, right, .cost = cost});
            }
        }
    }
}

/* Whether pairs with the empty set subsume all that the step can derive from the pair `id` and a
 * pair of `other_state`. */
static bool is_step_subsumed(const antichain *search, const step *item, uint32_t id,
                             rc_state other_state) {
    const uint64_t min_cost = saturating_add(
        saturating_add(search->pairs.items[id].cost, search->summaries[other_state].min_cost),
        NODE_COST);
    for (uint32_t index = item->first_target; index < item->end_target; index++) {
        if (!has_cheaper_empty_pair(search, search->first->targets[index], min_cost)) {
            return false;
        }
    }
    return true;
}

/* Applies the step to the pair `id` on one side and each expanded pair on the other. */
static inline void apply_step(antichain *search, const step *item, uint32_t id, bool is_left) {
    const rc_state other_state = is_left ? item->right : item->left;
    const chain *const others = &search->chains[other_state];
    if (!search->summaries[other_state].expanded_count ||
        (others->count > 1 && is_step_subsumed(search, item, id, other_state))) {
        return;
    }
    const set_id set = search->pairs.items[id].set;
    /* Adding a pair can modify `others`, so the results are listed first. */
    search->candidates.count = 0;
    RESERVE(search->pool, search->candidates, others->count);
    for (uint32_t index = 0; index < others->count; index++) {
        const chain_link other = others->items[index];
        if (search->pairs.items[other.pair].expanded) {
            const set_id reached = get_post(search->second, item->symbol, is_left ? set : other.set,
                                            is_left ? other.set : set);
            search->candidates.items[search->candidates.count++] =
                (chain_link){other.pair, reached};
        }
    }
    budget_add_ticks(pool_get_context(search->pool), 1 + 4 * (size_t)others->count);
    for (uint32_t index = 0; index < search->candidates.count; index++) {
        const chain_link result = search->candidates.items[index];
        derive_pairs(search, item, is_left ? id : result.pair, is_left ? result.pair : id,
                     result.set);
    }
}

static bool is_pair_needed(const antichain *search, uint32_t id) {
    return search->refutation == RC_NONE && !search->pairs.items[id].dropped;
}

static void expand_pair(antichain *search, uint32_t id) {
    const steps *const form = search->first;
    const rc_state state = search->pairs.items[id].state;
    search->pairs.items[id].expanded = true;
    search->summaries[state].expanded_count++;
    for (uint32_t index = form->start[state];
         index < form->start[state + 1] && is_pair_needed(search, id); index++) {
        apply_step(search, &form->items[index], id, true);
    }
    const groups uses = search->by_right;
    for (uint32_t index = uses.start[state];
         index < uses.start[state + 1] && is_pair_needed(search, id); index++) {
        apply_step(search, &form->items[uses.values[index]], id, false);
    }
}

static void reset_cache(antichain *search, size_t size) {
    search->cache = pool_resize(search->pool, search->cache, size, sizeof *search->cache);
    search->cache_mask = size - 1;
    memset(search->cache, 0xFF, size * sizeof *search->cache);
}

/* Constants are added by ascending set size, so that none is subsumed by a later one. */
static void add_constants(antichain *search) {
    const steps *const form = search->first;
    const uint32_t first = form->start[form->unit];
    const uint32_t count = form->start[form->unit + 1] - first;
    memory_pool *const scratch = pool_new(pool_get_context(search->pool));
    key_value *const sizes = ALLOCATE(scratch, key_value, count);
    uint32_t largest = 0;
    for (uint32_t index = 0; index < count; index++) {
        const set_id set =
            get_post(search->second, form->items[first + index].symbol, UNIT_SET, UNIT_SET);
        sizes[index] = (key_value){search->second->sets.items[set].size, first + index};
        largest = sizes[index].key > largest ? sizes[index].key : largest;
    }
    const groups by_size = group_by_key(scratch, sizes, count, largest + 1);
    for (uint32_t index = 0; index < count && search->refutation == RC_NONE; index++) {
        apply_step(search, &form->items[by_size.values[index]], UNIT_PAIR, true);
    }
    pool_free(scratch);
}

/* Starts a search with the operands and the mode that `search` has. */
static void start_search(antichain *search) {
    search->chains = ALLOCATE(search->pool, chain, search->first->state_count);
    search->summaries = ALLOCATE(search->pool, chain_summary, search->first->state_count);
    search->watch_lists.pool = search->pool;
    search->refutation = RC_NONE;
    reset_cache(search, ANTICHAIN_INITIAL_CACHE);
    add_pair(search, (pair){.state = search->first->unit, .set = UNIT_SET, .expanded = true});
    search->summaries[search->first->unit].expanded_count = 1;
    heap_pop(&search->queue);
    add_constants(search);
}

/* Returns whether the search ended with at most `max_pairs` pairs. */
static bool run_search(antichain *search, uint64_t max_pairs) {
    for (uint32_t iteration = 1; search->queue.count && search->refutation == RC_NONE;
         iteration++) {
        if (search->pairs.count > max_pairs) {
            return false;
        }
        if (search->pairs.count > search->cache_mask / 2) {
            reset_cache(search, 4 * (search->cache_mask + 1));
        }
        const uint32_t id = heap_pop(&search->queue).id;
        if (is_refutation(search, &search->pairs.items[id])) {
            search->refutation = id;
        }
        expand_pair(search, id);
        if (iteration % 1024 == 0) {
            report_progress(pool_get_context(search->pool), "inclusion: %u pairs, %u queued",
                            search->pairs.count, search->queue.count);
        }
    }
    return true;
}

antichain search_antichain(memory_pool *pool, const steps *first, groups by_right,
                           subset_table *second, rc_witness_choice choice) {
    antichain exact = {pool, first, by_right, second, .smallest = choice == RC_SMALLEST_WITNESS};
    start_search(&exact);
    if (run_search(&exact, (uint64_t)first->state_count + ANTICHAIN_EXTRA_PAIRS)) {
        return exact;
    }
    antichain merged = {pool, first, by_right, second, .merging = true};
    start_search(&merged);
    run_search(&merged, UINT64_MAX);
    if (merged.refutation == RC_NONE) {
        return merged;
    }
    run_search(&exact, UINT64_MAX);
    return exact;
}
