/* The grammar of a solver's model (§4.1), with the lexical item and the slot of each entry. */
#ifndef LEARN_TYPED_MODEL_H
#define LEARN_TYPED_MODEL_H

#include "learn/typed/encoder.h"

typedef struct typed_entry {
    rc_symbol word;
    rc_type category;
    const char *semantic_type; /* NULL if some of it is unknown */
    bool matches_untyped;      /* as in its item */
    bool is_inferred;          /* the item has no type, so this one comes from the category */
    uint32_t item;
    uint32_t position; /* among the item's slots */
    search_slot source;
    uint32_t next; /* of the same word, or RC_NONE */
} typed_entry;

/* An object, which does not point to its encoder. */
typedef struct typed_grammar {
    lexicon categories;
    id_array sorts; /* for each category: a number that those of one semantic type share */
    ARRAY(typed_entry) entries;
    pair_map latest_entry; /* from a word and 0 */
    const parse_table *rules;
} typed_grammar;

/* Decodes the entries of each word for which `words` has the key (word, 0), or of all words if
 * `words` is NULL. */
typed_grammar *decode_typed_model(typed_encoder *encoder, const pair_map *words);

/* The model's ordinary grammar, as a new object that adopts the model. */
rc_grammar *create_typed_hypothesis(typed_grammar *model);

/* The model of a grammar from create_typed_hypothesis; NULL for any other grammar, and for NULL. */
const typed_grammar *find_typed_model(const rc_grammar *grammar);

bool entry_matches_token(const rc_context *context, const typed_entry *entry, word_token token);

/* An object that tests expressions against a grammar, to which it points. */
typedef struct typed_parser {
    const typed_grammar *grammar;
    token_chart *chart;
    word_tokens tokens;
    key_value_array states;
} typed_parser;

typed_parser *typed_parser_new(rc_context *context, const typed_grammar *grammar);

/* If it returns true, `tokens` and `chart` describe the expression. */
bool typed_parser_accepts(typed_parser *parser, const rc_expression *expression);

/* ---- phases.c ---- */

/* An object, which points to its encoder and its model. */
typedef struct typed_phases typed_phases;

typed_phases *typed_phases_new(typed_encoder *encoder, const typed_grammar *model);

/* Sets the solver's phases to a likely parse of the sentence that was encoded last. */
void suggest_parse(typed_phases *phases, sentence_roots roots);

/* Adds the soft constraint that the most frequent basic category stays basic. */
void protect_basic_category(typed_phases *phases);

#endif
