/* The p-language of a context-free grammar (Buszkowski §2), as an automaton.
 *
 * A production has a variant for each way of leaving out parts that can be empty. A variant with
 * one part leaves no node, so it is an epsilon rule, and any longer one is a rule for `pa`. The
 * variants are built one part at a time in a trie, which merges equal ones. */
#include "automata/automata.h"
#include "base/budget.h"
#include "base/call.h"
#include "base/map.h"
#include "grammar/cfg/binary.h"
#include "grammar/cfg/cfg.h"

constexpr uint32_t NO_PARTS = 0; /* the root of the trie */

typedef struct variant {
    uint32_t parent;
    rc_state last_part;
    uint32_t length;
    uint32_t round; /* the last one in which it was listed */
} variant;

typedef struct variant_expander {
    rc_context *context;
    const parse_table *table;
    automaton_builder *builder;
    ARRAY(variant) trie;
    pair_map trie_edges;
    id_array current;
    id_array next;
    id_array children;
    uint32_t round;
    size_t extra_rules;
} variant_expander;

static void list_variant(variant_expander *expander, uint32_t id) {
    if (expander->trie.items[id].round != expander->round) {
        expander->trie.items[id].round = expander->round;
        PUSH(expander->trie_edges.pool, expander->next, id);
    }
}

static void append_part(variant_expander *expander, rc_state part) {
    budget_add_ticks(expander->context, 16 * (size_t)expander->current.count);
    expander->round++;
    expander->next.count = 0;
    for (uint32_t index = 0; index < expander->current.count; index++) {
        const uint32_t parent = expander->current.items[index];
        uint32_t *const id = map_get_or_insert(&expander->trie_edges, parent, part);
        if (*id == RC_NONE) {
            *id = expander->trie.count;
            PUSH(expander->trie_edges.pool, expander->trie,
                 (variant){parent, part, expander->trie.items[parent].length + 1, 0});
        }
        list_variant(expander, *id);
        if (can_be_empty(expander->table, part)) {
            list_variant(expander, parent);
        }
    }
    const id_array previous = expander->current;
    expander->extra_rules += expander->next.count - previous.count;
    expander->current = expander->next;
    expander->next = previous;
}

static void add_variant(variant_expander *expander, uint32_t id, rc_nonterminal head) {
    rc_context *const context = expander->context;
    const uint32_t length = expander->trie.items[id].length;
    RESERVE(expander->trie_edges.pool, expander->children, length);
    for (uint32_t position = length; position-- > 0; id = expander->trie.items[id].parent) {
        expander->children.items[position] = expander->trie.items[id].last_part;
    }
    if (length == 1) {
        builder_add_epsilon(expander->builder, expander->children.items[0], head);
    } else if (length > 1) {
        builder_add_rule(expander->builder, intern_phrase_symbol(context, length),
                         expander->children.items, head);
    }
}

static void expand_production(variant_expander *expander, const rc_cfg *grammar,
                              const rc_production *production) {
    const rc_cfg_symbol *const body = rc_production_get_body(grammar, production);
    expander->current.count = 0;
    PUSH(expander->trie_edges.pool, expander->current, NO_PARTS);
    for (uint32_t position = 0; position < production->length; position++) {
        append_part(expander, body[position].terminal
                                  ? expander->table->word_states[body[position].id]
                                  : body[position].id);
        if (expander->extra_rules > RC_CFG_VARIANT_LIMIT) {
            raise_error(
                expander->context, RC_TOO_LARGE,
                "the rules for %s have so many parts that can be empty that the p-language needs "
                "over %d rules; split them, or use level string",
                grammar->names[production->head], RC_CFG_VARIANT_LIMIT);
        }
    }
    for (uint32_t index = 0; index < expander->current.count; index++) {
        add_variant(expander, expander->current.items[index], production->head);
    }
}

rc_automaton *cfg_to_automaton(rc_context *context, const rc_cfg *grammar) {
    SCOPE(context);
    variant_expander expander = {context, parse_table_of_cfg(context, grammar),
                                 .trie_edges.pool = get_scratch(context)};
    expander.builder = start_lexical_builder(context, expander.table, grammar->names);
    PUSH(expander.trie_edges.pool, expander.trie, (variant){});
    for (uint32_t index = 0; index < grammar->production_count; index++) {
        if (!is_lexical(grammar, &grammar->productions[index])) {
            expand_production(&expander, grammar, &grammar->productions[index]);
        }
    }
    return keep_result(context, automaton_trim(context, builder_finish(expander.builder)));
}
