/* The lemmas replace the examples that they derive, so the constraints grow with the lexicon and
 * not with the sample. A word is closed if it has as many lemmas as its bound allows types, and no
 * hypothesis makes two of them equal: it can then have no other type. */
#include "learn/version_space/boundary/reduced_space.h"

#include "base/call.h"
#include "base/tuning.h"
#include "grammar/grammar.h"
#include "learn/version_space/slots/lemmas.h"
#include "learn/version_space/slots/slot_encoding.h"

static bool are_always_distinct(slot_encoding *encoding, pair_map *verdicts, const rc_entry *lemmas,
                                uint32_t count) {
    for (uint32_t second = 1; second < count; second++) {
        for (uint32_t first = 0; first < second; first++) {
            uint32_t *const verdict =
                map_get_or_insert(verdicts, lemmas[first].type, lemmas[second].type);
            if (*verdict == RC_NONE) {
                const literal equal = solver_add_equality(
                    encoding->solver, encoding->pattern_types[lemmas[first].type],
                    encoding->pattern_types[lemmas[second].type]);
                *verdict = solver_solve(encoding->solver, &equal, 1, LEMMA_CONFLICT_LIMIT);
            }
            if (*verdict != ANSWER_NO) {
                return false;
            }
        }
    }
    return true;
}

/* The lemmas of the closed words, as a new object. */
static rc_grammar *find_closed_words(rc_context *context, const categorial_space *reduced) {
    const rc_grammar *const pattern = reduced->pattern;
    slot_encoding *const encoding = slot_encoding_new(context, reduced, false);
    pair_map verdicts = {.pool = encoding->pool};
    rc_entry *const entries = ALLOCATE(encoding->pool, rc_entry, pattern->entry_count);
    uint32_t entry_count = 0;
    for (uint32_t start = 0; start < pattern->entry_count;) {
        const rc_entry *const lemmas = &pattern->entries[start];
        const uint32_t word = corpus_find(&encoding->corpus, lemmas->word);
        const uint32_t count = encoding->words[word].lemma_count;
        if (count == encoding->corpus.words.items[word].bound &&
            are_always_distinct(encoding, &verdicts, lemmas, count)) {
            memcpy(entries + entry_count, lemmas, count * sizeof *lemmas);
            entry_count += count;
        }
        start += count;
    }
    rc_grammar *const closed = grammar_new(
        context, &(rc_grammar){pattern->type_count, entry_count, pattern->types, entries});
    rc_free(encoding);
    return closed;
}

reduced_space reduce_space(memory_pool *pool, const rc_space *space, rc_language *first) {
    if (!space_get_class(space)) {
        const lexicon none = lexicon_new(pool);
        const rc_grammar *const closed = lexicon_finish(&none);
        pool_adopt(pool, closed);
        return (reduced_space){space, .closed = closed};
    }
    categorial_space *const unlimited = pool_copy(pool, space, 1, sizeof *unlimited);
    unlimited->hint = rc_language_get_grammar(first);
    const categorial_space *const reduced = reduce_by_lemmas(pool_get_context(pool), unlimited);
    const rc_grammar *const closed = find_closed_words(pool_get_context(pool), reduced);
    pool_adopt(pool, reduced);
    pool_adopt(pool, closed);
    *unlimited = *reduced;
    unlimited->grammars.limits_order = false;
    return (reduced_space){&reduced->space, &unlimited->space, closed,
                           !reduced->space.sample->count && !reduced->grammars.limits_order &&
                               closed->entry_count == reduced->pattern->entry_count};
}
