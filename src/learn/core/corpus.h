/* A sample and a class, indexed for learning: the distinct examples, and each word's bound. */
#ifndef LEARN_CORE_CORPUS_H
#define LEARN_CORE_CORPUS_H

#include "base/array.h"
#include "base/map.h"
#include "roughcat/learn.h"

typedef struct corpus_word {
    rc_symbol symbol;
    uint32_t bound;
    uint32_t tokens;      /* in the distinct positive examples */
    uint32_t first_known; /* its first entry in the known lexicon, which has `bound`; or RC_NONE */
} corpus_word;

typedef struct corpus {
    memory_pool *pool;
    const rc_sample *sample;
    rc_class grammars;
    id_array positives; /* indices of examples, the shortest first */
    id_array negatives;
    ARRAY(corpus_word) words; /* of the positive examples in order, then of the known lexicon */
    pair_map word_ids;
    pair_map bounds; /* from a word and 0 to an index into the class's bounds */
} corpus;

/* The sample and the known lexicon must outlive it. Fails on a term. */
corpus corpus_new(memory_pool *pool, const rc_sample *sample, const rc_class *grammars);

/* An index into `words`, or RC_NONE. */
static inline uint32_t corpus_find(const corpus *indexed, rc_symbol word) {
    return map_get(&indexed->word_ids, word, 0);
}

/* The same, but a new word is added. */
uint32_t corpus_add_word(corpus *indexed, rc_symbol word);

/* Whether the word's bound is the class's k, and not one of its own. */
static inline bool corpus_follows_k(const corpus *indexed, uint32_t word) {
    return indexed->words.items[word].first_known == RC_NONE &&
           map_get(&indexed->bounds, indexed->words.items[word].symbol, 0) == RC_NONE;
}

/* The indices of the examples of one sign, without duplicates, in ascending order. */
id_array list_distinct_examples(memory_pool *pool, const rc_sample *sample, bool negative);

/* A stable sort of indices into the sample, the shortest example first. */
void sort_by_word_count(rc_context *context, const rc_sample *sample, id_array examples);

/* Fails unless the expression is made of words and brackets. */
void require_structure(rc_context *context, const rc_expression *expression);

#endif
