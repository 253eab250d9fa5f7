/* A telltale: the finite set D_L of condition (D) (Buszkowski §3 and Proposition 5.1).
 *
 * It starts as one sentence for each entry. A random sentence is added if some hypothesis misses
 * it, which takes one search. When no more are added, LA is computed, and the next round draws from
 * the members that LA lacks. Last, each example that the others make certain is removed, which
 * leaves the hypotheses unchanged. */
#include "automata/automata.h"
#include "base/budget.h"
#include "base/call.h"
#include "base/heap.h"
#include "base/tuning.h"
#include "grammar/language.h"
#include "learn/core/space.h"
#include "learn/identification/sentence_sampler.h"
#include "learn/identification/target.h"
#include "learn/version_space/lower/frequency.h"
#include "learn/version_space/version_space.h"

/* Both are freed with `space`. */
typedef struct searchable_space {
    rc_space *space;
    void *searcher;
} searchable_space;

static searchable_space open_space(rc_context *context, const rc_target *target,
                                   const rc_sample *sample) {
    rc_space *const space = space_new(context, sample, &target->grammars, target->grammar);
    void *const searcher = space->methods->open(context, space);
    pool_adopt(get_pool(space), searcher);
    return (searchable_space){space, searcher};
}

/* `member` is in the target's language, and so in UA. */
static rc_region classify_member(searchable_space hypotheses, rc_expression member) {
    member.negative = true;
    rc_language *missing = nullptr;
    const bool decided = hypotheses.space->methods->try_find(
        hypotheses.searcher, &(rc_sample){&member, 1}, TELLTALE_QUERY_CONFLICTS, &missing);
    const rc_region region = !decided ? RC_REGION_UNKNOWN : missing ? RC_POSSIBLE : RC_CERTAIN;
    rc_free(missing);
    return region;
}

/* `tried` holds the earlier draws, since what is certain stays so. */
static void add_uncertain_draws(const rc_target *target, sentence_sampler *sampler, uint64_t *seed,
                                example_set *tried, example_set *chosen) {
    rc_context *const context = pool_get_context(sampler->pool);
    searchable_space hypotheses = open_space(context, target, &chosen->sample);
    for (uint32_t implied = 0; chosen->sample.count && implied++ < TELLTALE_MAX_IMPLIED;) {
        report_progress(context, "%zu examples so far", chosen->sample.count);
        const uint32_t new_index = tried->examples.count;
        if (add_projection(tried, sample_sentence(sampler, seed), target->level) == new_index &&
            classify_member(hypotheses, LAST(tried->examples)) == RC_POSSIBLE) {
            rc_free(hypotheses.space);
            add_example(chosen, &LAST(tried->examples));
            hypotheses = open_space(context, target, &chosen->sample);
            implied = 0;
        }
    }
    rc_free(hypotheses.space);
}

/* Returns false if LA of `chosen` is the target's language. */
static bool add_members_outside_lower(rc_context *context, const rc_target *target, uint64_t *seed,
                                      example_set *tried, example_set *chosen) {
    SCOPE(context);
    const rc_automaton *const lower =
        compute_target_lower(context, target, &chosen->sample, target->level);
    const rc_expression *const member = find_difference(context, target, target->level, lower);
    if (member) {
        add_example(chosen, member);
        const uint32_t word_count = rc_expression_count_words(member);
        sentence_sampler sampler = {
            get_scratch(context),
            automaton_diff(context, language_get_automaton(target->language, target->level), lower),
            target->level, .min_words = word_count, .max_words = word_count + TELLTALE_EXTRA_WORDS};
        add_uncertain_draws(target, &sampler, seed, tried, chosen);
    }
    return member;
}

/* A word that occurs once is unconstrained without its example. */
static bool has_unique_word(const uint32_t *frequency, const rc_expression *example) {
    bool unique = false;
    for (const rc_node *node = example->nodes; node < example->nodes + example->length; node++) {
        unique |= !node->parts && frequency[node->symbol] == 1;
    }
    return unique;
}

/* A new object, with the shortest examples first. The longest are the first to be removed. */
static rc_sample *remove_implied(rc_context *context, const rc_target *target,
                                 const example_set *chosen) {
    rc_sample *const sample = NEW_OBJECT(context, rc_sample);
    rc_expression *const examples = ALLOCATE(get_pool(sample), rc_expression, chosen->sample.count);
    heap by_length = {};
    for (uint32_t index = 0; index < chosen->examples.count; index++) {
        heap_push(get_scratch(context), &by_length, chosen->examples.items[index].length, index);
    }
    for (sample->examples = examples; by_length.count;) {
        examples[sample->count++] = chosen->examples.items[heap_pop(&by_length).id];
    }
    const uint32_t *const frequency = count_word_frequencies(get_scratch(context), sample);
    for (size_t index = sample->count; index-- > 0;) {
        const rc_expression removed = examples[index];
        if (!target->grammars.known && has_unique_word(frequency, &removed)) {
            continue;
        }
        report_progress(context, "pruning: %zu examples, %zu to try", sample->count, index);
        const size_t tail_size = (--sample->count - index) * sizeof removed;
        memmove(examples + index, examples + index + 1, tail_size);
        const searchable_space hypotheses = open_space(context, target, sample);
        if (classify_member(hypotheses, removed) != RC_CERTAIN) {
            memmove(examples + index + 1, examples + index, tail_size);
            examples[index] = removed;
            sample->count++;
        }
        rc_free(hypotheses.space);
    }
    return sample;
}

rc_sample *find_telltale(rc_context *context, const rc_target *target, uint64_t seed) {
    SCOPE(context);
    if (!target->grammar) {
        raise_error(context, RC_NO_HYPOTHESIS, "a language outside the class has no telltale");
    }
    memory_pool *const pool = get_scratch(context);
    sentence_sampler *const sampler = sentence_sampler_new(pool, target->grammar, 0);
    example_set *const tried = example_set_new(pool);
    example_set *const chosen = example_set_new(pool);
    for (size_t index = 0; index < sampler->cover->count; index++) {
        add_projection(chosen, &sampler->cover->examples[index], target->level);
    }
    add_uncertain_draws(target, sampler, &seed, tried, chosen);
    while (add_members_outside_lower(context, target, &seed, tried, chosen)) {
    }
    rc_sample *const telltale = remove_implied(context, target, chosen);
    if (telltale->count < chosen->sample.count &&
        find_difference(context, target, target->level,
                        compute_target_lower(context, target, telltale, target->level))) {
        raise_error(context, RC_INTERNAL_ERROR, "internal error: pruning has changed LA");
    }
    pool_adopt(get_pool(telltale), chosen);
    return keep_result(context, telltale);
}
