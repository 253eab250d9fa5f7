/* The main loop of the local search. A sweep derives each example again. The penalty of a word
 * grows while it exceeds its bound, as constraint weights do in Morris's breakout method, and
 * decays otherwise. */
#include "base/budget.h"
#include "base/call.h"
#include "base/heap.h"
#include "base/tuning.h"
#include "learn/categorial/local_search/state.h"
#include "solver/luby.h"

constexpr int MODIFIER_SETTING_COUNT = 4; /* the values of `modifiers` */

/* Copies the examples into one block in the order of the sweeps, with the words' indices. */
static void copy_examples(local_search_state *state) {
    const corpus *const corpus_data = state->corpus;
    const uint32_t count = corpus_data->positives.count;
    state->first_node = ALLOCATE(state->pool, uint32_t, count + 1);
    state->first_input_node = ALLOCATE(state->pool, uint32_t, count + 1);
    for (uint32_t index = 0; index < count; index++) {
        const rc_expression *const example =
            &corpus_data->sample->examples[corpus_data->positives.items[index]];
        require_parsable_length(pool_get_context(state->pool), example);
        for (uint32_t position = 0; position < example->length; position++) {
            rc_node node = example->nodes[position];
            node.symbol = node.parts ? node.symbol : corpus_find(corpus_data, node.symbol);
            PUSH(state->pool, state->input_nodes, node);
        }
        const uint32_t word_count = rc_expression_count_words(example);
        state->token_count += word_count;
        if (state->token_count > INT32_MAX) {
            raise_error(pool_get_context(state->pool), RC_TOO_LARGE,
                        "the sample has more than 2^31 words");
        }
        state->first_node[index + 1] = state->first_node[index] + 2 * word_count - 1;
        state->first_input_node[index + 1] = state->input_nodes.count;
    }
    state->nodes = ALLOCATE(state->pool, derivation_node, count_derivation_nodes(state));
}

/* Derives further examples, the shortest first, until `count` are active. Returns false if one has
 * no derivation; that one keeps its previous derivation. */
static bool activate_examples(local_search_state *state, uint32_t count) {
    state->temperature = ANNEAL_TEMPERATURE;
    bool is_derived = true;
    for (; state->active_count < count && !is_every_example_active(state); state->active_count++) {
        is_derived &= rederive_example(state, state->active_count);
        count_example(state, state->active_count, 1);
    }
    return is_derived;
}

static bool reset_derivations(local_search_state *state, uint32_t count) {
    clear_counts(state);
    state->active_count = 0;
    return activate_examples(state, count);
}

local_search_state *local_search_new(const corpus *corpus_data, uint64_t seed) {
    local_search_state *const state =
        NEW_OBJECT(pool_get_context(corpus_data->pool), local_search_state);
    memory_pool *const pool = get_pool(state);
    *state = (local_search_state){pool, corpus_data, lexicon_new(pool), .random = seed,
                                  .spans.pool = pool};
    state->word_count = corpus_data->words.count;
    state->words = ALLOCATE(pool, word_state, state->word_count);
    intern_atom_type(state, 0);
    if (corpus_data->grammars.known) {
        state->known_types = import_types(state, corpus_data->grammars.known);
    }
    for (uint32_t index = 0; index < NOISE_SAMPLES; index++) {
        state->noise[index] = logf(-logf(((float)index + 0.5F) / NOISE_SAMPLES));
    }
    copy_examples(state);
    if (!reset_derivations(state, corpus_data->positives.count)) {
        rc_free(state);
        return nullptr;
    }
    state->sweep_work = state->work;
    return state;
}

uint64_t local_search_estimate_work(const local_search_state *state) {
    const uint64_t bracketed =
        (uint64_t)ANNEAL_TYPICAL_SWEEPS * ANNEAL_WORK_PER_NODE * count_derivation_nodes(state);
    const uint64_t max_work = bracketed > ANNEAL_FALLBACK_WORK ? bracketed : ANNEAL_FALLBACK_WORK;
    return state->sweep_work < max_work / ANNEAL_TYPICAL_SWEEPS
               ? ANNEAL_TYPICAL_SWEEPS * state->sweep_work
               : max_work;
}

/* A derivation that the chart does not find again stays as it is. */
static void revisit_example(local_search_state *state, uint32_t example) {
    count_example(state, example, -1);
    rederive_example(state, example);
    count_example(state, example, 1);
}

void run_sweep(local_search_state *state, float temperature) {
    state->temperature = temperature;
    for (uint32_t example = 0; example < state->active_count; example++) {
        revisit_example(state, example);
    }
}

/* Prefers the examples that use a rare entry of a word that exceeds its bound. */
static bool should_visit(local_search_state *state, uint32_t example) {
    for (uint32_t index = state->first_node[example]; index < state->first_node[example + 1];
         index++) {
        const derivation_node token = state->nodes[index];
        if (token.word == RC_NONE || !count_word_excess(state, token.word)) {
            continue;
        }
        const word_state *const word = &state->words[token.word];
        const uint32_t count = word->entries.items[find_entry(word, token.type)].count;
        if (random_below(&state->random, count) < ANNEAL_RARE_COUNT) {
            return true;
        }
    }
    return random_below(&state->random, ANNEAL_SKIP_ODDS) == 0;
}

static void adjust_penalties(local_search_state *state) {
    for (uint32_t id = 0; id < state->word_count; id++) {
        word_state *const word = &state->words[id];
        const uint32_t excess = count_word_excess(state, id);
        word->violation_count += excess;
        word->penalty = excess ? fminf(word->penalty * PENALTY_GROWTH + 1, MAX_PENALTY)
                               : word->penalty * PENALTY_DECAY;
    }
}

bool raise_penalties(local_search_state *state, uint64_t work, float temperature) {
    const uint64_t start = state->work;
    state->temperature = temperature;
    uint32_t excess = count_excess_entries(state);
    while (excess && state->work - start < work) {
        adjust_penalties(state);
        for (uint32_t example = 0; example < state->active_count; example++) {
            if (should_visit(state, example)) {
                revisit_example(state, example);
            }
        }
        state->work += (state->first_node[state->active_count] + state->word_count) / 16 + 1;
        excess = count_excess_entries(state);
        report_progress(pool_get_context(state->pool), "local search: %u entries too many", excess);
    }
    return !excess;
}

/* A few sweeps without penalties reinforce the frequent entries. Their work sets `next_restart`. */
static void run_warmup(local_search_state *state) {
    const uint64_t start = state->work;
    for (uint32_t word = 0; word < state->word_count; word++) {
        state->words[word].penalty = 0;
    }
    for (uint32_t index = 0; index < ANNEAL_WARMUP_SWEEPS; index++) {
        run_sweep(state, ANNEAL_TEMPERATURE);
    }
    const uint64_t sweeps = ANNEAL_RESTART_UNIT * get_luby_term(state->restart_count);
    state->next_restart = state->work + (state->work - start) / ANNEAL_WARMUP_SWEEPS * sweeps + 1;
}

/* The first examples decide whether stacked functors are modifiers, and in a large sample no later
 * move changes that. So each value of `modifiers` gets a sweep, and the shortest description
 * wins. */
static void choose_modifiers(local_search_state *state) {
    best_derivations best = best_derivations_new(state);
    uint32_t chosen = 0;
    for (state->modifiers = 0; state->modifiers < MODIFIER_SETTING_COUNT; state->modifiers++) {
        if (state->modifiers) {
            reset_derivations(state, state->corpus->positives.count);
        }
        run_sweep(state, ANNEAL_TEMPERATURE);
        chosen = keep_if_shorter(state, &best) ? state->modifiers : chosen;
    }
    state->modifiers = chosen;
    restore_best(state, &best);
    pool_release(state->pool, best.nodes);
}

/* Long strings are slow to derive, and seldom escape a local minimum. So a run on strings starts
 * with the shortest few, and doubles their number each time the bounds are satisfied. */
static void restart_search(local_search_state *state) {
    const bool has_strings =
        state->sweep_work > ANNEAL_WORK_PER_NODE * (uint64_t)count_derivation_nodes(state);
    if (state->restart_count || has_strings) {
        state->modifiers = state->restart_count % MODIFIER_SETTING_COUNT;
        reset_derivations(state,
                          has_strings ? ANNEAL_FIRST_STRINGS : state->corpus->positives.count);
    } else {
        choose_modifiers(state);
    }
    state->restart_count++;
    run_warmup(state);
}

bool local_search_improve(local_search_state *state, uint64_t cell_limit) {
    const uint64_t work_limit = saturating_add(state->work, cell_limit);
    do {
        if (state->work >= state->next_restart) {
            restart_search(state);
        }
        const uint64_t end = work_limit < state->next_restart ? work_limit : state->next_restart;
        if (!raise_penalties(state, end > state->work ? end - state->work : 0,
                             ANNEAL_TEMPERATURE)) {
            continue;
        }
        if (is_every_example_active(state)) {
            return true;
        }
        activate_examples(state, 2 * state->active_count);
        run_warmup(state);
    } while (state->work < work_limit);
    return false;
}

bool local_search_try_flat_types(local_search_state *state) {
    const corpus *const corpus_data = state->corpus;
    if (state->has_tried_flat_types || state->work < ANNEAL_FALLBACK_WORK ||
        corpus_data->negatives.count || corpus_data->grammars.known) {
        return false;
    }
    state->has_tried_flat_types = true;
    best_derivations saved = best_derivations_new(state);
    keep_if_shorter(state, &saved);
    const uint32_t modifiers = state->modifiers;
    state->modifiers = 0;
    for (uint32_t example = 0; example < corpus_data->positives.count; example++) {
        derive_right_branching(state, example);
    }
    state->modifiers = modifiers;
    recount_entries(state);
    const bool fits = !count_excess_entries(state);
    if (!fits) {
        restore_best(state, &saved);
    }
    pool_release(state->pool, saved.nodes);
    return fits;
}

bool local_search_adopt(local_search_state *state, deriver *hypothesis) {
    const corpus *const corpus_data = state->corpus;
    const rc_entry *const entries = hypothesis->grammar->entries;
    rc_type *const types = import_types(state, hypothesis->grammar);
    for (uint32_t example = 0; example < corpus_data->positives.count; example++) {
        derive_expression(hypothesis,
                          &corpus_data->sample->examples[corpus_data->positives.items[example]]);
        derivation_node *const nodes = &state->nodes[state->first_node[example]];
        for (uint32_t index = 0; index < hypothesis->nodes.count; index++) {
            const derived_node node = hypothesis->nodes.items[index];
            nodes[index] = node.entry == RC_NONE
                               ? (derivation_node){RC_NONE, RC_NONE, node.symbol}
                               : (derivation_node){corpus_find(corpus_data, node.symbol),
                                                   types[entries[node.entry].type], RC_NONE};
        }
    }
    pool_release(state->pool, types);
    recount_entries(state);
    return !count_excess_entries(state);
}
