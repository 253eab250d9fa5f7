/* The semantic types that a sample and its meanings give to each word. */
#ifndef LEARN_TYPED_VOCABULARY_H
#define LEARN_TYPED_VOCABULARY_H

#include "base/groups.h"
#include "roughcat/typed.h"

/* Immutable, so threads share it. */
typedef struct vocabulary {
    rc_symbol word_limit;     /* exclusive upper bound of the words */
    groups types;             /* for each word: its distinct types */
    const bool *in_positives; /* for each word: whether a positive example has it */
} vocabulary;

vocabulary vocabulary_new(memory_pool *pool, const rc_sample *sample, const rc_meanings *meanings);

typedef struct type_list {
    const rc_symbol *types;
    uint32_t count;
} type_list;

type_list get_given_types(const vocabulary *words, rc_symbol word);

/* One occurrence of a word. */
typedef struct word_token {
    rc_symbol word;
    rc_symbol type; /* the token's annotation, or RC_NONE */
} word_token;

typedef ARRAY(word_token) word_tokens;

/* Replaces the contents of `tokens` with the expression's words, in order. */
void list_tokens(memory_pool *pool, word_tokens *tokens, const rc_expression *expression);

/* The types that the token can have, or RC_NONE alone if nothing is known. The list may point into
 * the token. */
type_list get_possible_types(const vocabulary *words, const word_token *token);

/* A token with one of its possible types. */
typedef struct typed_token {
    uint32_t position;
    rc_symbol word;
    rc_symbol type;
    bool is_ambiguous; /* the token has other possible types */
} typed_token;

typedef ARRAY(typed_token) typed_tokens;

/* Replaces the contents of `tokens` with every possible type of every token, by position. */
void list_typed_tokens(memory_pool *pool, typed_tokens *tokens, const vocabulary *words,
                       const rc_expression *expression);

#endif
