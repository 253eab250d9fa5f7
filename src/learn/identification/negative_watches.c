/* RG(D) changes by gaining words and by substitution. So a negative example waits until RG(D) has
 * its words, and after that needs a new test only when a substitution has changed an old type. An
 * f-structure that clashes with RG(D) needs none again. */
#include "learn/identification/negative_watches.h"

#include "learn/core/deriver.h"
#include "learn/rigid/learner.h"

typedef enum watch_status {
    NOT_GENERATED,
    NEVER_GENERATED,
    GENERATED,
} watch_status;

/* One for each example. */
typedef struct negative_constraint {
    uint32_t known_nodes;  /* RG(D) has the words among this many, from the first on */
    uint32_t next_waiting; /* for the same word, or RC_NONE */
} negative_constraint;

/* Makes the example wait for the first of its words that RG(D) lacks, or else opens it. */
static void schedule_example(negative_watches *state, uint32_t example_index) {
    const id_array type_of = state->rigid->type_of;
    const rc_expression *const example = &state->all->examples.items[example_index];
    for (negative_constraint *const constraint = &state->watches.items[example_index];
         constraint->known_nodes < example->length; constraint->known_nodes++) {
        const rc_node node = example->nodes[constraint->known_nodes];
        if (!node.parts &&
            (node.symbol >= type_of.count || type_of.items[node.symbol] == RC_NONE)) {
            EXTEND_TO(get_pool(state->all), state->waiting, node.symbol, RC_NONE);
            constraint->next_waiting = state->waiting.items[node.symbol];
            state->waiting.items[node.symbol] = example_index;
            return;
        }
    }
    PUSH(get_pool(state->all), state->open, example_index);
}

/* RG(D) generates it if its general form unifies with RG(D) and changes nothing there. */
static watch_status test_structure(rigid_learner *rigid, const rc_expression *structure) {
    unifier *const types = &rigid->types;
    const unifier_mark before = unifier_get_mark(types);
    typed_words tokens = {};
    append_general_form(types, structure, &tokens);
    bool unified = true;
    for (uint32_t index = 0; unified && index < tokens.count; index++) {
        const typed_word token = tokens.items[index];
        unified = unify_unchecked(types, token.type, rigid->type_of.items[token.word]);
    }
    const watch_status result = !unified                                 ? NEVER_GENERATED
                                : unifier_has_specialized(types, before) ? NOT_GENERATED
                                                                         : GENERATED;
    unifier_undo(types, before);
    pool_release(types->pool, tokens.items);
    return result;
}

/* Builds a grammar of only the example's words. */
static watch_status test_by_parsing(const rigid_learner *rigid, const rc_expression *example) {
    memory_pool *const pool = pool_new(pool_get_context(rigid->types.pool));
    typed_words entries = {};
    for (const rc_node *node = example->nodes; node < example->nodes + example->length; node++) {
        if (!node->parts) {
            PUSH(pool, entries, (typed_word){node->symbol, rigid->type_of.items[node->symbol]});
        }
    }
    const rc_grammar *const grammar =
        unifier_build_grammar(&rigid->types, entries.items, entries.count);
    deriver *const parser = deriver_new(pool_get_context(pool), grammar);
    const bool generated = deriver_accepts(parser, example);
    rc_free(parser);
    rc_free(grammar);
    pool_free(pool);
    return generated ? GENERATED : NOT_GENERATED;
}

/* Tests the open examples from `first` on. */
static bool test_open_examples(negative_watches *state, uint32_t first) {
    for (uint32_t index = state->open.count; index-- > first;) {
        const rc_expression *const example = &state->all->examples.items[state->open.items[index]];
        const watch_status result = is_f_structure(example)
                                        ? test_structure(state->rigid, example)
                                        : test_by_parsing(state->rigid, example);
        if (result == GENERATED) {
            return false;
        }
        if (result == NEVER_GENERATED) {
            state->open.items[index] = POP(state->open);
        }
    }
    return true;
}

bool add_negative_watch(negative_watches *state, const rc_expression *example) {
    const uint32_t next = state->all->examples.count;
    const uint32_t first = state->open.count;
    if (add_example(state->all, example) == next) {
        PUSH(get_pool(state->all), state->watches, (negative_constraint){});
        schedule_example(state, next);
    }
    return test_open_examples(state, first);
}

bool check_negative_watches(negative_watches *state, bool specialized) {
    const uint32_t first = specialized ? 0 : state->open.count;
    while (state->words_seen < state->rigid->words.count) {
        const rc_symbol word = state->rigid->words.items[state->words_seen++];
        while (word < state->waiting.count && state->waiting.items[word] != RC_NONE) {
            const uint32_t example_index = state->waiting.items[word];
            state->waiting.items[word] = state->watches.items[example_index].next_waiting;
            schedule_example(state, example_index);
        }
    }
    return test_open_examples(state, first);
}
