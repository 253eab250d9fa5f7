/* The types of the local search, the counts of its entries, and its results. */
#include "base/budget.h"
#include "base/call.h"
#include "base/heap.h"
#include "base/tuning.h"
#include "learn/categorial/local_search/state.h"

#include <string.h>

constexpr int MAX_ATOMS = 1 << 20;

static rc_type update_type_infos(local_search_state *state, rc_type newest) {
    for (rc_type type = state->type_infos.count; type <= newest; type++) {
        const rc_type_node node = state->types.types.items[type];
        type_info info = {.atom_count = 1, .target = type};
        if (rc_type_is_functor(node)) {
            const type_info result = state->type_infos.items[node.result];
            const type_info argument = state->type_infos.items[node.argument];
            const uint32_t atoms = result.atom_count + argument.atom_count;
            info.atom_count = atoms < MAX_ATOMS ? atoms : MAX_ATOMS;
            info.order = result.order > argument.order ? result.order : argument.order + 1;
            info.target = result.target;
        }
        PUSH(state->pool, state->type_infos, info);
    }
    return newest;
}

/* Number 0 is S. */
rc_type intern_atom_type(local_search_state *state, uint32_t number) {
    return update_type_infos(state, number ? lexicon_intern_variable(&state->types, number)
                                           : RC_PRINCIPAL_TYPE);
}

rc_type intern_functor_type(local_search_state *state, rc_type_kind kind, rc_type result,
                            rc_type argument) {
    return update_type_infos(state, lexicon_intern_functor(&state->types, kind, result, argument));
}

rc_type *import_types(local_search_state *state, const rc_grammar *grammar) {
    rc_type *const types = ALLOCATE(state->pool, rc_type, grammar->type_count);
    const bool is_known = grammar == state->corpus->grammars.known;
    for (rc_type type = 1; type < grammar->type_count; type++) {
        const rc_type_node node = grammar->types[type];
        if (rc_type_is_functor(node)) {
            types[type] =
                intern_functor_type(state, node.kind, types[node.result], types[node.argument]);
        } else if (node.kind == RC_TYPE_ATOM && node.name != RC_SENTENCE) {
            types[type] = update_type_infos(state, lexicon_intern_atom(&state->types, node.name));
        } else if (is_known) {
            types[type] = intern_atom_type(state, type);
        }
    }
    return types;
}

void count_example(local_search_state *state, uint32_t example, int32_t delta) {
    type_info *const infos = state->type_infos.items;
    for (uint32_t node = state->first_node[example]; node < state->first_node[example + 1];
         node++) {
        const derivation_node token = state->nodes[node];
        if (token.word == RC_NONE) {
            continue;
        }
        word_state *const word = &state->words[token.word];
        const uint32_t entry = find_entry(word, token.type);
        EXTEND_TO(state->pool, word->entries, entry, ((counted_entry){token.type, 0}));
        word->entries.items[entry].count += (uint32_t)delta;
        if (word->entries.items[entry].count == 0) {
            word->entries.items[entry] = POP(word->entries);
        }
        infos[infos[token.type].target].use_count += (uint32_t)delta;
    }
}

/* A known entry starts with count 1, so that it is never removed. */
static void reset_word(local_search_state *state, uint32_t id) {
    word_state *const word = &state->words[id];
    const corpus_word info = state->corpus->words.items[id];
    word->entries.count = 0;
    word->is_known = info.first_known != RC_NONE;
    word->penalty = 0;
    for (uint32_t index = 0; word->is_known && index < info.bound; index++) {
        const rc_entry entry = state->corpus->grammars.known->entries[info.first_known + index];
        PUSH(state->pool, word->entries, (counted_entry){state->known_types[entry.type], 1});
    }
}

void clear_counts(local_search_state *state) {
    for (rc_type type = 0; type < state->type_infos.count; type++) {
        state->type_infos.items[type].use_count = 0;
    }
    for (uint32_t word = 0; word < state->word_count; word++) {
        reset_word(state, word);
    }
}

void recount_entries(local_search_state *state) {
    budget_add_ticks(pool_get_context(state->pool), 4 * (size_t)count_derivation_nodes(state));
    clear_counts(state);
    state->active_count = state->corpus->positives.count;
    for (uint32_t example = 0; example < state->active_count; example++) {
        count_example(state, example, 1);
    }
}

uint32_t count_excess_entries(const local_search_state *state) {
    uint32_t excess = 0;
    for (uint32_t word = 0; word < state->word_count; word++) {
        excess += count_word_excess(state, word);
    }
    return excess;
}

/* The model: each occurrence of an atom selects one of the entries that have it as their target,
 * with a probability proportional to the entry's count. */
double compute_description_length(const local_search_state *state) {
    double length = 0;
    for (rc_type type = 0; type < state->type_infos.count; type++) {
        length += compute_n_log_n(state->type_infos.items[type].use_count);
    }
    for (uint32_t word = 0; word < state->word_count; word++) {
        for (uint32_t index = 0; index < state->words[word].entries.count; index++) {
            const counted_entry entry = state->words[word].entries.items[index];
            length += ENTRY_DESCRIPTION_LENGTH + state->type_infos.items[entry.type].atom_count;
            length -= compute_n_log_n(entry.count);
        }
    }
    return length;
}

best_derivations best_derivations_new(const local_search_state *state) {
    return (best_derivations){ALLOCATE(state->pool, derivation_node, count_derivation_nodes(state)),
                              INFINITY};
}

bool keep_if_shorter(const local_search_state *state, best_derivations *best) {
    const double length = compute_description_length(state);
    if (length >= best->length) {
        return false;
    }
    best->length = length;
    memcpy(best->nodes, state->nodes, count_derivation_nodes(state) * sizeof *state->nodes);
    return true;
}

void restore_best(local_search_state *state, const best_derivations *best) {
    memcpy(state->nodes, best->nodes, count_derivation_nodes(state) * sizeof *state->nodes);
    recount_entries(state);
}

rc_grammar *local_search_build_grammar(const local_search_state *state) {
    lexicon words = state->types;
    words.pool = pool_new(pool_get_context(state->pool));
    for (uint32_t word = 0; word < state->word_count; word++) {
        for (uint32_t index = 0; index < state->words[word].entries.count; index++) {
            lexicon_add(&words, state->corpus->words.items[word].symbol,
                        state->words[word].entries.items[index].type);
        }
    }
    rc_grammar *const grammar = lexicon_finish(&words);
    pool_free(words.pool);
    return grammar;
}

static rc_expression build_structure(const local_search_state *state, uint32_t example,
                                     rc_node *nodes) {
    const uint32_t end = state->first_node[example + 1];
    const uint32_t length = end - state->first_node[example];
    for (uint32_t index = 0; index < length; index++) {
        const derivation_node node = state->nodes[end - 1 - index];
        nodes[index] = node.word == RC_NONE
                           ? (rc_node){node.slash, 2}
                           : (rc_node){state->corpus->words.items[node.word].symbol, 0};
    }
    return (rc_expression){.nodes = nodes, .length = length};
}

rc_sample *local_search_build_sample(const local_search_state *state) {
    const corpus *const corpus_data = state->corpus;
    rc_sample *const sample = NEW_OBJECT(pool_get_context(state->pool), rc_sample);
    rc_expression *const examples =
        ALLOCATE(get_pool(sample), rc_expression, corpus_data->sample->count);
    rc_node *const nodes = ALLOCATE(get_pool(sample), rc_node, count_derivation_nodes(state));
    for (uint32_t index = 0; index < corpus_data->positives.count; index++) {
        examples[corpus_data->positives.items[index]] =
            build_structure(state, index, nodes + state->first_node[index]);
    }
    for (uint32_t index = 0; index < corpus_data->negatives.count; index++) {
        examples[corpus_data->negatives.items[index]] =
            corpus_data->sample->examples[corpus_data->negatives.items[index]];
    }
    for (size_t index = 0; index < corpus_data->sample->count; index++) {
        if (examples[index].length) {
            examples[sample->count++] = examples[index];
        }
    }
    sample->examples = examples;
    return sample;
}

local_search_summary summarize_local_search(const local_search_state *state, memory_pool *pool) {
    local_search_summary summary = {.grammar = local_search_build_grammar(state)};
    pool_adopt(pool, summary.grammar);
    heap by_violations = {};
    for (uint32_t id = 0; id < state->word_count; id++) {
        const word_state *const word = &state->words[id];
        for (uint32_t index = 0; index < word->entries.count; index++) {
            PUSH(pool, summary.uses, word->entries.items[index].count);
        }
        if (word->violation_count) {
            heap_push(pool, &by_violations, UINT32_MAX - word->violation_count, id);
        }
    }
    while (by_violations.count) {
        PUSH(pool, summary.most_violated, heap_pop(&by_violations).id);
    }
    return summary;
}
