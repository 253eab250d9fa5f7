/* The chart parser's form of an automaton or a context-free grammar: its rules, binarised into
 * steps of at most two parts.
 *
 * A rule with a long body becomes a chain of steps through helper states, one for each prefix of
 * the body, which rules share. So derivations by steps and by rules correspond one to one. */
#ifndef GRAMMAR_PARSE_TABLE_H
#define GRAMMAR_PARSE_TABLE_H

#include "base/groups.h"
#include "roughcat/cfg.h"

/* left right -> target. A step of one part has no left, and an empty rule has no right either. */
typedef struct parse_step {
    rc_state left;
    rc_state right;
    rc_state target;
    rc_symbol symbol; /* of the automaton's rule; RC_PHRASE for a prefix or a production */
} parse_step;

/* An object. The automaton's states, or the nonterminals, keep their numbers and come first: they
 * are the categories. Helper states follow. */
typedef struct parse_table {
    bool context_free;
    uint32_t category_count;
    uint32_t state_count;
    uint32_t symbol_count; /* the keys of by_word */
    const bool *final;     /* for each category */
    const parse_step *steps;
    const uint32_t
        *empty_step; /* for each state: a step that derives the empty string, or RC_NONE */
    const rc_state *word_states; /* of a grammar: the helper for each word in a longer body */
    groups by_word;              /* states */
    groups by_left;              /* steps of two parts, sorted by the right one */
    groups by_only_part;         /* steps in which all other parts, if any, can be empty */
    groups by_target;            /* all steps */
} parse_table;

parse_table *parse_table_of_automaton(rc_context *context, const rc_automaton *automaton);
parse_table *parse_table_of_cfg(rc_context *context, const rc_cfg *grammar);

/* Whether it is `pa`, of any arity from 2 up: a node of a p-structure. */
bool is_phrase_symbol(const rc_context *context, rc_symbol symbol);
rc_symbol intern_phrase_symbol(rc_context *context, uint32_t arity);

/* A -> 'w', which goes into by_word and makes no step. */
static inline bool is_lexical(const rc_cfg *grammar, const rc_production *production) {
    return production->length == 1 && rc_production_get_body(grammar, production)->terminal;
}

static inline bool is_category(const parse_table *table, rc_state state) {
    return state < table->category_count;
}

static inline bool can_be_empty(const parse_table *table, rc_state state) {
    return table->empty_step[state] != RC_NONE;
}

static inline bool table_has_word(const parse_table *table, rc_symbol word) {
    return word < table->symbol_count &&
           table->by_word.start[word] < table->by_word.start[word + 1];
}

#endif
