/* How often a sample uses each word. */
#include "learn/version_space/lower/frequency.h"

uint32_t *count_word_frequencies(memory_pool *pool, const rc_sample *sample) {
    uint32_t *const frequency = ALLOCATE(pool, uint32_t, rc_count_symbols(pool_get_context(pool)));
    for (size_t index = 0; index < sample->count; index++) {
        for (uint32_t position = 0; position < sample->examples[index].length; position++) {
            const rc_node node = sample->examples[index].nodes[position];
            frequency[node.symbol] += !node.parts;
        }
    }
    return frequency;
}
