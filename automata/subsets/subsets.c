/* The lazy subset construction: computes and memoises the successor of two sets of states. Targets
 * are accumulated in a dense bit set, which is then compressed and hash-consed. */
#include "automata/subsets/subsets.h"

#include "base/budget.h"
#include "base/sort.h"
#include "base/tuning.h"

#include <stdlib.h>

/* Words of `reached` for each flag of `touched`. */
constexpr int WORDS_PER_GROUP = 16;

static size_t count_groups(const subset_table *table) {
    return (count_bit_words(table->form.state_count) + WORDS_PER_GROUP - 1) / WORDS_PER_GROUP;
}

static inline void add_targets(const subset_table *table, uint32_t block, uint64_t states) {
    table->reached[block] |= states;
    table->touched[block / WORDS_PER_GROUP] = true;
}

static state_set decode_set(const subset_table *table, interned_key key, uint32_t block_count) {
    state_set set = {.words = key.bytes, .block_count = block_count};
    set.blocks = (const uint32_t *)(set.words + block_count);
    for (uint32_t index = 0; index < block_count; index++) {
        set.size += count_bits(set.words[index]);
        set.signature |= set.words[index];
        set.accepting |= (set.words[index] & table->final[set.blocks[index]]) != 0;
    }
    return set;
}

/* Interns the set in `table->reached`, and clears that. */
static set_id intern_targets(subset_table *table) {
    const size_t flags = count_groups(table);
    uint32_t *const blocks = (uint32_t *)(table->key + flags * WORDS_PER_GROUP);
    uint32_t count = 0;
    bool *const touched = table->touched;
    for (bool *flag = touched; (flag = memchr(flag, true, flags - (size_t)(flag - touched)));) {
        const uint32_t first = (uint32_t)(flag - touched) * WORDS_PER_GROUP;
        for (uint32_t block = first; block < first + WORDS_PER_GROUP; block++) {
            table->key[count] = table->reached[block];
            blocks[count] = block;
            count += table->reached[block] != 0;
            table->reached[block] = 0;
        }
        *flag++ = false;
    }
    memmove(table->key + count, blocks, count * sizeof *blocks);
    RESERVE(table->pool, table->sets, 1);
    const set_id id =
        intern_bytes(&table->ids, table->key, count * (sizeof *table->key + sizeof *blocks));
    if (id == table->sets.count) {
        PUSH(table->pool, table->sets, decode_set(table, table->ids.keys.items[id], count));
    }
    return id;
}

subset_table subset_table_of_form(memory_pool *pool, steps form) {
    const rc_automaton *const automaton = form.automaton;
    subset_table table = {.pool = pool, .form = form, .ids.pool = pool};
    table.symbol_count = rc_count_symbols(pool_get_context(pool));
    table.constants = pool_allocate_none(pool, table.symbol_count);
    table.memo_of = pool_allocate_none(pool, table.symbol_count);
    table.packed = build_transition_index(pool, &table.form);
    const size_t words = count_groups(&table) * WORDS_PER_GROUP;
    table.right = ALLOCATE(pool, uint64_t, words);
    table.reached = ALLOCATE(pool, uint64_t, words);
    table.touched = ALLOCATE(pool, bool, count_groups(&table));
    table.final = ALLOCATE(pool, uint64_t, words);
    table.key = ALLOCATE(pool, uint64_t, 2 * words);
    table.lefts =
        pool_resize(pool, nullptr, (size_t)table.form.state_count + 1, sizeof *table.lefts);
    for (rc_state state = 0; state < automaton->state_count; state++) {
        table.final[state / 64] |= (uint64_t)automaton->final[state] << state % 64;
    }
    intern_targets(&table);
    add_targets(&table, table.form.unit / 64, UINT64_C(1) << table.form.unit % 64);
    intern_targets(&table);
    return table;
}

static void apply_by_search(const subset_table *table, const packed_transition *first,
                            const packed_transition *end, rc_symbol symbol,
                            const state_set *right) {
    for (uint32_t index = 0; index < right->block_count; index++) {
        for (uint64_t bits = right->words[index]; bits; bits &= bits - 1) {
            const rc_state state = right->blocks[index] * 64 + find_lowest_bit(bits);
            first = find_transition(first, end, symbol, state);
            for (; first < end && first->symbol == symbol && first->right == state; first++) {
                add_targets(table, first->block, first->targets);
            }
        }
    }
}

static inline void apply_transitions(const subset_table *table, transition_range range,
                                     rc_symbol symbol, const state_set *right) {
    const packed_transition *first = table->packed.items + range.first;
    const packed_transition *end = first + range.count;
    if (range.count > POST_MAX_SCAN) {
        first = find_transition(first, end, symbol, 0);
        end = find_transition(first, end, symbol + 1, 0);
        if ((size_t)(end - first) > (size_t)right->size * POST_SEARCH_RATIO) {
            apply_by_search(table, first, end, symbol, right);
            return;
        }
    }
    for (; first < end; first++) {
        const uint64_t hit = (first->symbol == symbol) & bit_test(table->right, first->right);
        add_targets(table, first->block, first->targets & -hit);
    }
}

/* Lists in `table->lefts` the states of `set` that may have a transition with `symbol`. */
static uint32_t list_left_states(const subset_table *table, const state_set *set,
                                 rc_symbol symbol) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < set->block_count; index++) {
        for (uint64_t bits = set->words[index]; bits; bits &= bits - 1) {
            const rc_state state = set->blocks[index] * 64 + find_lowest_bit(bits);
            table->lefts[count] = state;
            count += bit_test(&table->packed.of_state[state].symbols, symbol % 64);
        }
    }
    return count;
}

static set_id *get_memo_slot(subset_table *table, rc_symbol symbol, set_id left, set_id right) {
    if (left == UNIT_SET) {
        return &table->constants[symbol];
    }
    if (table->memo_of[symbol] == RC_NONE) {
        PUSH(table->pool, table->memos, (pair_map){.pool = table->pool});
        table->memo_of[symbol] = table->memos.count - 1;
    }
    return map_get_or_insert(&table->memos.items[table->memo_of[symbol]], left, right);
}

/* The word of the bit set for the states from 64 * `block`. */
static uint64_t find_word(const state_set *set, uint32_t block) {
    const uint32_t *const match =
        bsearch(&block, set->blocks, set->block_count, sizeof block, compare_id_items);
    return match ? set->words[match - set->blocks] : 0;
}

static bool has_state(const state_set *set, rc_state state) {
    return find_word(set, state / 64) >> state % 64 & 1;
}

/* Searches `right` for each transition of the `count` states in `table->lefts`, and returns false
 * unless that is cheaper than scattering `right`. */
static bool try_post_by_lookup(const subset_table *table, rc_symbol symbol, uint32_t count,
                               const state_set *right) {
    const size_t max_cost = right->block_count / POST_MAX_SCAN;
    size_t cost = count;
    for (uint32_t index = 0; index < count && cost < max_cost; index++) {
        cost += table->packed.of_state[table->lefts[index]].count;
    }
    for (uint32_t index = 0; index < count && cost < max_cost; index++) {
        const transition_range range = table->packed.of_state[table->lefts[index]];
        for (uint32_t offset = 0; offset < range.count; offset++) {
            const packed_transition *const item = &table->packed.items[range.first + offset];
            if (item->symbol == symbol && has_state(right, item->right)) {
                add_targets(table, item->block, item->targets);
            }
        }
    }
    return cost < max_cost;
}

/* Iterates over the steps of the right set, and returns false unless they are far fewer than the
 * states of `left`. Otherwise a word with n types and n arguments takes n^2 time. */
static bool try_post_from_right(subset_table *table, rc_symbol symbol, const state_set *left,
                                set_id right) {
    if (left->size < POST_LARGE_SET ||
        table->sets.items[right].size > left->size / POST_SEARCH_RATIO) {
        return false;
    }
    const steps *const form = &table->form;
    if (!table->by_right.start) {
        table->by_right = group_steps_by_right(table->pool, form);
    }
    const uint32_t *const start = table->by_right.start;
    table->rights.count = 0;
    append_states(table, right, table->pool, &table->rights);
    size_t cost = table->rights.count;
    for (uint32_t index = 0; index < table->rights.count; index++) {
        cost += start[table->rights.items[index] + 1] - start[table->rights.items[index]];
    }
    if (cost > left->size / POST_SEARCH_RATIO) {
        return false;
    }
    budget_add_ticks(pool_get_context(table->pool), 16 * cost);
    for (uint32_t index = 0; index < table->rights.count; index++) {
        const rc_state state = table->rights.items[index];
        for (uint32_t use = start[state]; use < start[state + 1]; use++) {
            const step *const item = &form->items[table->by_right.values[use]];
            const bool fires = item->symbol == symbol && has_state(left, item->left);
            for (uint32_t next = item->first_target; fires && next < item->end_target; next++) {
                const rc_state target = form->targets[next];
                add_targets(table, target / 64, (uint64_t)form->live[target] << target % 64);
            }
        }
    }
    return true;
}

set_id compute_post(subset_table *table, rc_symbol symbol, set_id left, set_id right) {
    const state_set lefts = table->sets.items[left];
    const state_set rights = table->sets.items[right];
    if (try_post_from_right(table, symbol, &lefts, right)) {
        return intern_targets(table);
    }
    const uint32_t count = list_left_states(table, &lefts, symbol);
    const bool is_done = try_post_by_lookup(table, symbol, count, &rights);
    budget_add_ticks(pool_get_context(table->pool),
                     4 * (size_t)lefts.size + (is_done ? 0 : rights.block_count) + 16);
    if (is_done) {
        return intern_targets(table);
    }
    for (uint32_t index = 0; index < rights.block_count; index++) {
        table->right[rights.blocks[index]] = rights.words[index];
    }
    for (uint32_t index = 0; index < count; index++) {
        apply_transitions(table, table->packed.of_state[table->lefts[index]], symbol, &rights);
    }
    for (uint32_t index = 0; index < rights.block_count; index++) {
        table->right[rights.blocks[index]] = 0;
    }
    return intern_targets(table);
}

set_id memoize_post(subset_table *table, rc_symbol symbol, set_id left, set_id right) {
    const set_id result = compute_post(table, symbol, left, right);
    *get_memo_slot(table, symbol, left, right) = result;
    return result;
}

set_id intersect_sets(subset_table *table, set_id first, set_id second) {
    const state_set *const source = &table->sets.items[first];
    const state_set *const mask = &table->sets.items[second];
    for (uint32_t index = 0; index < source->block_count; index++) {
        add_targets(table, source->blocks[index],
                    source->words[index] & find_word(mask, source->blocks[index]));
    }
    return intern_targets(table);
}

bool blocks_included(const state_set *small, const state_set *large) {
    uint32_t other = 0;
    for (uint32_t index = 0; index < small->block_count; index++, other++) {
        while (other < large->block_count && large->blocks[other] < small->blocks[index]) {
            other++;
        }
        if (other == large->block_count || large->blocks[other] != small->blocks[index] ||
            small->words[index] & ~large->words[other]) {
            return false;
        }
    }
    return true;
}

void append_states(const subset_table *table, set_id set, memory_pool *pool, id_array *states) {
    const state_set *const members = &table->sets.items[set];
    RESERVE(pool, *states, members->size);
    for (uint32_t index = 0; index < members->block_count; index++) {
        for (uint64_t bits = members->words[index]; bits; bits &= bits - 1) {
            states->items[states->count++] = members->blocks[index] * 64 + find_lowest_bit(bits);
        }
    }
}

set_id intern_states(subset_table *table, const rc_state *states, uint32_t count) {
    for (uint32_t index = 0; index < count; index++) {
        add_targets(table, states[index] / 64, UINT64_C(1) << states[index] % 64);
    }
    return intern_targets(table);
}
