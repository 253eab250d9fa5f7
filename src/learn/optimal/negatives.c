/* Reverts merges that generate a negative example. A substitution only enlarges a language, so the
 * merges of a round are checked together, and bisection finds the first merge after which an
 * example is generated. */
#include "learn/optimal/negatives.h"

#include "base/budget.h"
#include "base/call.h"
#include "grammar/language.h"
#include "parse/parser.h"

typedef struct merge_checker {
    entry_counts *table;
    merge_list *merges;
    uint32_t *trail_before; /* for each applied merge, and for the next */
    uint32_t applied_count;
    uint32_t *first_entry; /* for each word */
} merge_checker;

/* Applies or undoes merges so that exactly the first `count` are applied. */
static void apply_merge_prefix(merge_checker *state, uint32_t count) {
    unifier *const types = &state->table->types;
    if (count < state->applied_count) {
        unifier_undo(types, (unifier_mark){types->terms.count, state->trail_before[count]});
        state->applied_count = count;
    }
    while (state->applied_count < count) {
        const term_pair pair = state->merges->items[state->applied_count];
        unify_unchecked(types, pair.first,
                        pair.second); /* cannot fail: it succeeded with more merges applied */
        state->trail_before[++state->applied_count] = types->trail.count;
    }
}

/* The current grammar, restricted to the words of `examples`. */
static rc_grammar *restrict_grammar(const merge_checker *state, memory_pool *temporary,
                                    rc_sample examples) {
    const entry_counts *const table = state->table;
    pair_map seen = {.pool = temporary};
    typed_words entries = {};
    for (size_t index = 0; index < examples.count; index++) {
        for (uint32_t node = 0; node < examples.examples[index].length; node++) {
            const rc_symbol word = examples.examples[index].nodes[node].symbol;
            const uint32_t first = state->first_entry[word];
            if (first == RC_NONE || map_get(&seen, word, 0) != RC_NONE) {
                continue;
            }
            *map_get_or_insert(&seen, word, 0) = first;
            for (uint32_t entry = first, end = find_word_end(table, first); entry < end; entry++) {
                PUSH(temporary, entries, (typed_word){word, table->entries.items[entry].type});
            }
        }
    }
    return unifier_build_grammar(&table->types, entries.items, entries.count);
}

/* Counts the generated examples, and stores their indices in `indices` unless it is NULL. */
static uint32_t find_generated(const merge_checker *state, rc_sample examples, uint32_t *indices) {
    rc_context *const context = pool_get_context(state->table->pool);
    memory_pool *const temporary = pool_new(context);
    rc_grammar *const grammar = restrict_grammar(state, temporary, examples);
    rc_language *const language = language_of_grammar(context, grammar);
    rc_parser *const parser = parser_new(context, language, RC_LEVEL_F);
    uint32_t count = 0;
    for (uint32_t index = 0; index < examples.count; index++) {
        const bool generated = parser_accepts(parser, &examples.examples[index]);
        if (generated && indices) {
            indices[count] = index;
        }
        count += generated;
    }
    rc_free(parser);
    rc_free(language);
    rc_free(grammar);
    pool_free(temporary);
    return count;
}

static void revert_offending_merge(merge_checker *state, rc_sample example) {
    merge_list *const merges = state->merges;
    uint32_t low = 0;
    for (uint32_t high = merges->count; low + 1 < high;) {
        const uint32_t middle = low + (high - low) / 2;
        apply_merge_prefix(state, middle);
        *(find_generated(state, example, nullptr) ? &high : &low) = middle;
    }
    apply_merge_prefix(state, low);
    PUSH(state->table->pool, state->table->rejected_merges, merges->items[low]);
    memmove(merges->items + low, merges->items + low + 1,
            (--merges->count - low) * sizeof *merges->items);
    apply_merge_prefix(state, merges->count);
}

static merge_checker create_merge_checker(entry_counts *table) {
    const uint32_t symbol_count = rc_count_symbols(pool_get_context(table->pool));
    const merge_checker state = {.table = table,
                                 .first_entry = pool_allocate_none(table->pool, symbol_count)};
    for (uint32_t index = 0; index < table->entries.count; index = find_word_end(table, index)) {
        state.first_entry[table->entries.items[index].word] = index;
    }
    return state;
}

bool generates_negative(entry_counts *table, const rc_sample *negatives) {
    const merge_checker state = create_merge_checker(table);
    return find_generated(&state, *negatives, nullptr) > 0;
}

void undo_violating_merges(entry_counts *table, const rc_sample *negatives, merge_list *merges) {
    if (!negatives->count || !merges->count) {
        return;
    }
    memory_pool *const memory = table->pool;
    merge_checker state = create_merge_checker(table);
    state.merges = merges;
    state.trail_before = ALLOCATE(memory, uint32_t, (size_t)merges->count + 1);
    unifier_undo(&table->types, (unifier_mark){table->types.terms.count, 0});
    apply_merge_prefix(&state, merges->count);
    uint32_t *const generated = ALLOCATE(memory, uint32_t, negatives->count);
    const uint32_t count = find_generated(&state, *negatives, generated);
    for (uint32_t index = 0; index < count; index++) {
        const rc_sample example = {&negatives->examples[generated[index]], 1};
        while (find_generated(&state, example, nullptr)) {
            revert_offending_merge(&state, example);
        }
    }
}
