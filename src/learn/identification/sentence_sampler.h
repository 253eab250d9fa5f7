/* Sentences of a grammar: a few that use all its entries, and random ones. */
#ifndef LEARN_IDENTIFICATION_SENTENCE_SAMPLER_H
#define LEARN_IDENTIFICATION_SENTENCE_SAMPLER_H

#include "learn/identification/examples.h"
#include "roughcat/categorial.h"
#include "roughcat/census.h"

/* To draw from any automaton, set all fields but `cover` and `enumerations`. */
typedef struct sentence_sampler {
    memory_pool *pool;
    const rc_automaton *automaton;
    rc_level level;
    const rc_sample *cover; /* for each useful entry, a shortest sentence that uses it */
    uint32_t min_words;
    uint32_t max_words;
    ARRAY(rc_enumeration *) enumerations; /* by the bound on the length; NULL until it is needed */
} sentence_sampler;

/* Draws f-structures. It lives in `pool`, and does not point to `grammar`.
 * With a `max_words` of 0: two more than the longest sentence of the cover has. */
sentence_sampler *sentence_sampler_new(memory_pool *pool, const rc_grammar *grammar,
                                       uint32_t max_words);

/* Draws a bound on the length, and then one of the sentences within it, both uniformly. So every
 * sentence of up to max_words words comes sooner or later, and the short ones are not outnumbered
 * by the long. It is valid until the next call. The language has such a sentence. */
const rc_expression *sample_sentence(sentence_sampler *sampler, uint64_t *seed);

#endif
