/* Builds the distinct strings of each state and length by dynamic programming, and parses each
 * sentence in the second language. Two prunings keep the sets small. Only the states and lengths
 * that a sentence of the target length can use are built. And a state keeps only an antichain of
 * words: if the second language gives v all the states that it gives w, replacing v by w in a
 * witness gives a witness. */
#include "language/strings/search.h"

#include "automata/automata.h"
#include "base/budget.h"
#include "base/call.h"
#include "base/expression.h"
#include "base/sort.h"
#include "base/tuning.h"
#include "grammar/cfg/binary.h"

#include <stdlib.h>

/* The strings of one state and length. */
typedef struct cell {
    bool nonempty;
    bool needed; /* needed by a sentence of a length that is searched */
    bool built;
    uint32_t first; /* an index into the members */
    uint32_t count;
} cell;

struct string_search {
    rc_context *context;
    memory_pool *pool;
    const parse_table *first;
    parse_chart *second;
    ARRAY(cell *) layers; /* by length, and then by state */
    uint32_t max_length;  /* the greatest length of any state so far */
    interner strings;
    id_array listed_in; /* for each string: where the members of the last cell that has it start */
    id_array members;
    id_array words;
    ARRAY(rc_node) nodes;
    int64_t ticks_left;
};

static cell *get_cell(const string_search *search, rc_state state, uint32_t length) {
    return &search->layers.items[length][state];
}

/* Adds the string in `words` to `set`, the cell being built. False if it is there already. */
static bool add_string(string_search *search, cell *set) {
    const uint32_t id = intern_bytes(&search->strings, search->words.items,
                                     search->words.count * sizeof(rc_symbol));
    EXTEND_TO(search->pool, search->listed_in, id, RC_NONE);
    if (search->listed_in.items[id] == set->first) {
        return false;
    }
    search->listed_in.items[id] = set->first;
    PUSH(search->pool, search->members, id);
    set->count++;
    return true;
}

typedef struct ranked_word {
    rc_state state;
    uint32_t rank; /* how many states it has in the second language */
    rc_symbol word;
} ranked_word;

static int compare_words(const void *first, const void *second) {
    const ranked_word *const left = first;
    const ranked_word *const right = second;
    if (left->state != right->state) {
        return compare_ids(left->state, right->state);
    }
    return left->rank != right->rank ? compare_ids(left->rank, right->rank)
                                     : compare_ids(left->word, right->word);
}

static uint32_t count_word_states(const parse_table *table, rc_symbol word) {
    return table_has_word(table, word) ? get_group_size(table->by_word, word) : 0;
}

/* Whether `set` has a word whose states in the second language are a subset of those of `word`.
 * `marks` is scratch space, with an item for each state. */
static bool is_word_subsumed(const string_search *search, const cell *set, rc_symbol word,
                             rc_symbol *marks) {
    const parse_table *const second = search->second->table;
    if (!set->count) {
        return false;
    }
    for (uint32_t index = 0; index < count_word_states(second, word); index++) {
        marks[second->by_word.values[second->by_word.start[word] + index]] = word;
    }
    budget_add_ticks(search->context, 8 * (size_t)set->count + count_word_states(second, word));
    for (uint32_t member = set->first; member < set->first + set->count; member++) {
        const rc_symbol kept =
            *(const rc_symbol *)search->strings.keys.items[search->members.items[member]].bytes;
        uint32_t left = count_word_states(second, kept);
        while (left &&
               marks[second->by_word.values[second->by_word.start[kept] + left - 1]] == word) {
            left--;
        }
        if (left == 0) {
            return true;
        }
    }
    return false;
}

static void add_minimal_words(string_search *search, const rc_automaton *binary) {
    memory_pool *const scratch = get_scratch(search->context);
    ranked_word *const words = ALLOCATE(scratch, ranked_word, binary->rule_count);
    size_t count = 0;
    for (const rc_rule *rule = binary->rules; rule < binary->rules + binary->rule_count; rule++) {
        if (rule->arity == 0) {
            words[count++] = (ranked_word){
                rule->target, count_word_states(search->second->table, rule->symbol), rule->symbol};
        }
    }
    qsort(words, count, sizeof *words, compare_words);
    rc_symbol *const marks = pool_allocate_none(scratch, search->second->table->state_count);
    for (size_t index = 0; index < count; index++) {
        cell *const set = get_cell(search, words[index].state, 1);
        if (!set->built) {
            *set = (cell){true, true, true, search->members.count, 0};
        }
        if (!is_word_subsumed(search, set, words[index].word, marks)) {
            search->words.count = 0;
            PUSH(search->pool, search->words, words[index].word);
            add_string(search, set);
        }
    }
}

string_search *string_search_new(rc_context *context, const rc_automaton *first,
                                 const parse_table *second) {
    string_search *const search = NEW_OBJECT(context, string_search);
    memory_pool *const pool = get_pool(search);
    *search = (string_search){context, pool, .max_length = 1, .strings.pool = pool};
    rc_automaton *const binary = automaton_trim(
        context,
        build_binary_automaton(context, parse_table_of_automaton(context, first), nullptr));
    search->first = parse_table_of_automaton(context, binary);
    pool_adopt(pool, search->first);
    search->second = chart_new(context, second);
    pool_adopt(pool, search->second);
    EXTEND_TO(pool, search->layers, 1, ALLOCATE(pool, cell, binary->state_count));
    add_minimal_words(search, binary);
    return search;
}

/* A step and a split of the length, which yield strings of the step's target. */
typedef struct split_cursor {
    uint32_t step_index; /* an index into by_target */
    uint32_t left_length;
    cell *left;
    cell *right;
} split_cursor;

static split_cursor start_splits(const string_search *search, rc_state state) {
    return (split_cursor){.step_index = search->first->by_target.start[state]};
}

/* Moves to the next split whose two cells are nonempty. */
static bool next_split(string_search *search, rc_state state, uint32_t length,
                       split_cursor *split) {
    const groups by_target = search->first->by_target;
    for (; split->step_index < by_target.start[state + 1];
         split->step_index++, split->left_length = 0) {
        const parse_step step = search->first->steps[by_target.values[split->step_index]];
        while (++split->left_length < length) {
            split->left = get_cell(search, step.left, split->left_length);
            split->right = get_cell(search, step.right, length - split->left_length);
            if (split->left->nonempty && split->right->nonempty) {
                return true;
            }
        }
        budget_add_ticks(search->context, length);
        search->ticks_left -= length;
    }
    return false;
}

static void add_layers(string_search *search, uint32_t words) {
    for (uint32_t length = search->layers.count; length <= words; length++) {
        PUSH(search->pool, search->layers,
             ALLOCATE(search->pool, cell, search->first->state_count));
        search->ticks_left -= search->first->state_count;
        for (rc_state state = 0; state < search->first->state_count; state++) {
            split_cursor split = start_splits(search, state);
            if (next_split(search, state, length, &split)) {
                get_cell(search, state, length)->nonempty = true;
                search->max_length = length;
            }
        }
    }
}

/* The larger part of a phrase has at least half its words. So if no phrase has more than n words
 * and at most 2n, none has more than n. */
bool string_search_is_exhausted(string_search *search, uint32_t words) {
    while (search->max_length <= words && search->layers.count <= 2 * search->max_length) {
        add_layers(search, search->layers.count);
    }
    return search->max_length <= words;
}

static void mark_needed_cells(string_search *search, uint32_t words) {
    for (uint32_t length = words; length > 1; length--) {
        search->ticks_left -= search->first->state_count;
        for (rc_state state = 0; state < search->first->state_count; state++) {
            cell *const set = get_cell(search, state, length);
            set->needed |= length == words && search->first->final[state];
            split_cursor split = start_splits(search, state);
            while (set->needed && !set->built && next_split(search, state, length, &split)) {
                split.left->needed = true;
                split.right->needed = true;
            }
        }
    }
}

static void append_member(string_search *search, uint32_t member) {
    const interned_key string = search->strings.keys.items[search->members.items[member]];
    RESERVE(search->pool, search->words, string.length / sizeof(rc_symbol));
    memcpy(search->words.items + search->words.count, string.bytes, string.length);
    search->words.count += (uint32_t)(string.length / sizeof(rc_symbol));
}

/* A copy of the string in `words` if the second language lacks it, and else NULL. */
static rc_expression *test_string(string_search *search) {
    const uint32_t count = search->words.count;
    search->nodes.count = 0;
    for (uint32_t index = 0; index < count; index++) {
        PUSH(search->pool, search->nodes, (rc_node){search->words.items[index], 0});
    }
    if (count > 1) {
        PUSH(search->pool, search->nodes, (rc_node){RC_PHRASE, count});
    }
    const rc_expression string = {search->nodes.items, search->nodes.count, .bare = count > 1};
    chart_fill(search->second, &string, true);
    search->ticks_left -= (int64_t)search->second->ticks;
    if (chart_accepts(search->second)) {
        return nullptr;
    }
    rc_expression *const witness = expression_project(search->context, &string, RC_LEVEL_STRING);
    pool_adopt(search->pool, witness);
    return witness;
}

static rc_expression *add_split_strings(string_search *search, cell *set, split_cursor split,
                                        bool is_sentence) {
    const uint64_t pairs = (uint64_t)split.left->count * split.right->count;
    rc_expression *witness = nullptr;
    for (uint64_t pair = 0; pair < pairs && !witness && search->ticks_left >= 0; pair++) {
        search->words.count = 0;
        append_member(search, split.left->first + (uint32_t)(pair / split.right->count));
        append_member(search, split.right->first + (uint32_t)(pair % split.right->count));
        budget_add_ticks(search->context, STRING_TICKS + search->words.count);
        search->ticks_left -= STRING_TICKS + 2 * search->words.count;
        witness = add_string(search, set) && is_sentence ? test_string(search) : nullptr;
    }
    return witness;
}

static rc_expression *build_cell(string_search *search, rc_state state, uint32_t length,
                                 bool is_sentence) {
    cell *const set = get_cell(search, state, length);
    if (!set->needed || set->built) {
        return nullptr;
    }
    set->built = true;
    set->first = search->members.count;
    rc_expression *witness = nullptr;
    for (split_cursor split = start_splits(search, state);
         !witness && next_split(search, state, length, &split);) {
        witness = add_split_strings(search, set, split, is_sentence);
    }
    return witness;
}

static rc_expression *test_words(string_search *search, rc_state state) {
    const cell *const set = get_cell(search, state, 1);
    rc_expression *witness = nullptr;
    for (uint32_t index = 0; index < set->count && !witness; index++) {
        search->words.count = 0;
        append_member(search, set->first + index);
        witness = test_string(search);
    }
    return witness;
}

rc_expression *string_search_try_length(string_search *search, uint32_t words,
                                        int64_t *ticks_left) {
    search->ticks_left = *ticks_left;
    add_layers(search, words);
    mark_needed_cells(search, words);
    rc_expression *witness = nullptr;
    for (uint32_t length = 1; length <= words && search->ticks_left >= 0; length++) {
        for (rc_state state = 0; state < search->first->state_count && !witness; state++) {
            const bool is_sentence = length == words && search->first->final[state];
            witness = length == 1 && is_sentence ? test_words(search, state)
                                                 : build_cell(search, state, length, is_sentence);
        }
    }
    *ticks_left = search->ticks_left;
    return witness;
}
