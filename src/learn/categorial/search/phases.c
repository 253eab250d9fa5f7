/* Sets the solver's phases from the derivations of a phase grammar. If that grammar is a
 * hypothesis, the search has no conflict. */
#include "base/call.h"
#include "grammar/grammar.h"
#include "learn/categorial/search/state.h"

/* Entries get a word's slots in the order of their first tokens, as the symmetry breaking requires.
 * A known word's entries are its slots. */
uint32_t get_preferred_slot(categorial_search *encoder, uint32_t entry) {
    const rc_entry *const entries = encoder->phase_parser->grammar->entries;
    const uint32_t word = corpus_find(&encoder->corpus, entries[entry].word);
    uint32_t *const slot = &encoder->entry_slots[entry];
    EXTEND_TO(encoder->pool, encoder->phase_slot_counts, word, 0);
    if (*slot == RC_NONE && encoder->corpus.words.items[word].first_known != RC_NONE) {
        for (*slot = 0; *slot < entry && entries[entry - *slot - 1].word == entries[entry].word;) {
            ++*slot;
        }
    } else if (*slot == RC_NONE) {
        *slot = encoder->phase_slot_counts.items[word]++;
    }
    return *slot;
}

static void prefer_option(categorial_search *encoder, span_literals literals, uint32_t option) {
    if (literals.options > 1 && option < literals.options) {
        solver_set_phase(encoder->driver.solver, get_option_literal(literals.choice, option));
    }
}

/* Walks the derivation and the spans together, in the derivation's order. */
static void prefer_brackets(categorial_search *encoder, const span_literals *literals) {
    const span_chart *const chart = &encoder->spans;
    const derived_node *node = encoder->phase_parser->nodes.items;
    id_array *const stack = &encoder->span_types;
    stack->count = 0;
    PUSH(encoder->pool, *stack, chart->spans.count - 1);
    for (; stack->count; node++) {
        const uint32_t id = POP(*stack);
        const span parent = chart->spans.items[id];
        solver_set_phase(encoder->driver.solver, literals[id].active);
        for (uint32_t index = 0; index < parent.split_count; index++) {
            const span_split split = chart->splits.items[parent.first_split + index];
            if (chart->spans.items[split.right].first_word == node[1].first_word) {
                const bool is_second = count_directions(parent) == 2 && node->symbol == RC_BACKWARD;
                prefer_option(encoder, literals[id], index * count_directions(parent) + is_second);
                PUSH(encoder->pool, *stack, split.left);
                PUSH(encoder->pool, *stack, split.right);
            }
        }
    }
}

static void prefer_slots(categorial_search *encoder, const span_literals *literals) {
    const derived_node *node =
        encoder->phase_parser->nodes.items + encoder->phase_parser->nodes.count;
    for (uint32_t id = 0; id < encoder->spans.spans.count; id++) {
        if (encoder->spans.spans.items[id].split_count) {
            continue;
        }
        do {
            node--;
        } while (node->entry == RC_NONE);
        prefer_option(encoder, literals[id], get_preferred_slot(encoder, node->entry));
    }
}

void set_example_phases(categorial_search *encoder, uint32_t encoded_index) {
    const rc_expression *const example =
        get_example(encoder, encoder->driver.encoded.items[encoded_index]);
    if (!encoder->phase_parser || !derive_expression(encoder->phase_parser, example)) {
        return;
    }
    find_spans(&encoder->spans, example);
    const span_literals *const literals =
        &encoder->literals.items[encoder->first_spans.items[encoded_index]];
    for (uint32_t id = 0; id < encoder->spans.spans.count; id++) {
        solver_set_phase(encoder->driver.solver, negate_literal(literals[id].active));
    }
    prefer_brackets(encoder, literals);
    prefer_slots(encoder, literals);
}

void set_phase_grammar(categorial_search *encoder, const rc_grammar *phase_grammar) {
    rc_context *const context = get_context(encoder);
    rc_grammar *const copy = grammar_new(context, phase_grammar);
    rc_free(encoder->phase_parser);
    encoder->phase_parser = deriver_new(context, copy);
    pool_adopt(encoder->pool, encoder->phase_parser);
    pool_adopt(get_pool(encoder->phase_parser), copy);
    encoder->entry_slots = pool_allocate_none(get_pool(encoder->phase_parser), copy->entry_count);
    encoder->phase_slot_counts.count = 0;
    for (uint32_t index = 0; index < encoder->driver.encoded.count; index++) {
        set_example_phases(encoder, index);
    }
}

void search_start_from(categorial_search *encoder, const rc_grammar *phase_grammar) {
    set_phase_grammar(encoder, phase_grammar);
    encoder->has_initial_phases = true;
}
