/* Builds the weighted lexicon of a round: applies the substitution, hash-conses the types, and sums
 * the token counts of entries that became equal. A union-find maps tokens to entries. */
#include "learn/optimal/entry_counts.h"

#include "base/budget.h"
#include "base/call.h"
#include "base/groups.h"

#include <assert.h>
#include <stdlib.h>

uint32_t find_word_end(const entry_counts *table, uint32_t first) {
    uint32_t end = first + 1;
    while (end < table->entries.count &&
           table->entries.items[end].word == table->entries.items[first].word) {
        end++;
    }
    return end;
}

static int compare_by_frequency(const void *first, const void *second) {
    const counted_type *const left = first;
    const counted_type *const right = second;
    if (left->tokens != right->tokens) {
        return left->tokens > right->tokens ? -1 : 1;
    }
    return (left->type > right->type) - (left->type < right->type);
}

/* A grammar whose entry i has the substituted type of entry i, followed by the types of the refused
 * pairs. Each has a distinct word, so that none is removed as a duplicate. */
static rc_grammar *apply_substitution(const entry_counts *old) {
    typed_words entries = {};
    for (uint32_t index = 0; index < old->entries.count; index++) {
        PUSH(old->pool, entries, (typed_word){index, old->entries.items[index].type});
    }
    for (uint32_t index = 0; index < old->rejected_merges.count; index++) {
        PUSH(old->pool, entries,
             (typed_word){entries.count, old->rejected_merges.items[index].first});
        PUSH(old->pool, entries,
             (typed_word){entries.count, old->rejected_merges.items[index].second});
    }
    return unifier_build_grammar(&old->types, entries.items, entries.count);
}

void entry_counts_rebuild(entry_counts *table) {
    rc_context *const context = pool_get_context(table->pool);
    const entry_counts old = *table;
    rc_grammar *const grammar = apply_substitution(&old);
    *table = (entry_counts){.pool = pool_new(context),
                            .token_links = old.token_links,
                            .example_types = old.example_types};
    table->types = unifier_new(table->pool);
    const term *const terms = import_grammar_terms(&table->types, grammar);
    uint32_t *const entry_of = pool_allocate_none(old.pool, table->types.terms.count);
    const rc_entry *next = grammar->entries;
    for (uint32_t index = 0; index < old.entries.count;) {
        const uint32_t first = table->entries.count;
        for (const uint32_t end = find_word_end(&old, index); index < end; index++) {
            const term type = terms[next++->type];
            const counted_type old_entry = old.entries.items[index];
            if (entry_of[type] == RC_NONE || entry_of[type] < first) {
                entry_of[type] = table->entries.count;
                table->example_types[old_entry.example] = type;
                PUSH(table->pool, table->entries,
                     (counted_type){old_entry.word, type, 0, old_entry.example});
            }
            counted_type *const new_entry = &table->entries.items[entry_of[type]];
            new_entry->tokens += old_entry.tokens;
            table->token_links[old_entry.example] = new_entry->example;
        }
        qsort(table->entries.items + first, table->entries.count - first, sizeof(counted_type),
              compare_by_frequency);
    }
    for (uint32_t index = 0; index < old.rejected_merges.count; index++, next += 2) {
        PUSH(table->pool, table->rejected_merges,
             (term_pair){terms[next[0].type], terms[next[1].type]});
    }
    assert(next == grammar->entries + grammar->entry_count);
    budget_add_ticks(context, 32 * (size_t)old.entries.count);
    rc_free(grammar);
    pool_free(old.pool);
}

entry_counts entry_counts_new(const unifier *types, const typed_words *tokens) {
    rc_context *const context = pool_get_context(types->pool);
    entry_counts table = {.pool = pool_new(context), .types = *types};
    table.token_links = ALLOCATE(types->pool, uint32_t, tokens->count);
    table.example_types = ALLOCATE(types->pool, term, tokens->count);
    const uint32_t symbol_count = rc_count_symbols(context);
    key_value *const items = ALLOCATE(table.pool, key_value, tokens->count);
    for (uint32_t index = 0; index < tokens->count; index++) {
        items[index] = (key_value){tokens->items[index].word, index};
    }
    const groups occurrences = group_by_key(table.pool, items, tokens->count, symbol_count);
    /* Ties are broken by first occurrence, so the order does not depend on symbol ids. */
    counted_type *const order = ALLOCATE(table.pool, counted_type, symbol_count);
    for (rc_symbol word = 0; word < symbol_count; word++) {
        const uint32_t count = occurrences.start[word + 1] - occurrences.start[word];
        order[word] =
            (counted_type){word, count ? occurrences.values[occurrences.start[word]] : 0, count, 0};
    }
    qsort(order, symbol_count, sizeof *order, compare_by_frequency);
    for (uint32_t rank = 0; rank < symbol_count; rank++) {
        const rc_symbol word = order[rank].word;
        for (uint32_t index = occurrences.start[word]; index < occurrences.start[word + 1];
             index++) {
            PUSH(table.pool, table.entries,
                 (counted_type){word, tokens->items[occurrences.values[index]].type, 1,
                                occurrences.values[index]});
        }
    }
    entry_counts_rebuild(&table);
    return table;
}

term get_token_type(entry_counts *table, uint32_t token) {
    uint32_t *const parents = table->token_links;
    for (; parents[token] != token; token = parents[token]) {
        parents[token] = parents[parents[token]];
    }
    return table->example_types[token];
}

rc_grammar *entry_counts_build_grammar(const entry_counts *table) {
    typed_word *const entries = ALLOCATE(table->pool, typed_word, table->entries.count);
    for (uint32_t index = 0; index < table->entries.count; index++) {
        entries[index] =
            (typed_word){table->entries.items[index].word, table->entries.items[index].type};
    }
    return unifier_build_grammar(&table->types, entries, table->entries.count);
}
