/* How often a sample uses each word. */
#ifndef LEARN_VERSION_SPACE_LOWER_FREQUENCY_H
#define LEARN_VERSION_SPACE_LOWER_FREQUENCY_H

#include "base/memory.h"

/* Indexed by symbol, for all current symbols of the context. Negative examples count too. */
uint32_t *count_word_frequencies(memory_pool *pool, const rc_sample *sample);

#endif
