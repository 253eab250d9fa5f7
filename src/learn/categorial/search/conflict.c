/* Explains why there is no hypothesis. The encoded examples conflict; a new search encodes each
 * under a guard, and extracts a core. Then the bound of each word is removed in turn, and stays
 * removed if the conflict remains. */
#include "base/call.h"
#include "base/tuning.h"
#include "learn/categorial/search/state.h"
#include "learn/core/unsat_core.h"

typedef ARRAY(rc_expression) expression_array;

static literal encode_guarded(categorial_search *trial, const rc_expression *example) {
    return example->negative ? search_forbid(trial, example) : search_require(trial, example);
}

/* Shrinks `examples`, which have no hypothesis that also fits the expressions in `conditions`. */
static void shrink_examples(const categorial_search *encoder, expression_array conditions,
                            id_array *examples) {
    rc_context *const context = get_context(encoder);
    static const rc_sample EMPTY = {};
    categorial_search *const trial =
        search_new(context, &EMPTY, &encoder->corpus.grammars, (search_options){});
    for (uint32_t index = 0; index < conditions.count; index++) {
        search_keep(trial, encode_guarded(trial, &conditions.items[index]));
    }
    literal *const guards = ALLOCATE(trial->pool, literal, examples->count);
    for (uint32_t index = 0; index < examples->count; index++) {
        guards[index] = encode_guarded(trial, get_example(encoder, examples->items[index]));
    }
    extract_core(context, trial->driver.solver, guards, examples,
                 CORE_CONFLICT_FACTOR *
                     (solver_count_conflicts(encoder->driver.solver) + CORE_TRIAL_CONFLICTS),
                 CORE_TRIAL_CONFLICTS);
    rc_free(trial);
}

/* Whether the corpus has no hypothesis even if the words marked in `is_unbounded` have any types.
 */
static bool is_refuted(const corpus *indexed, const bool *is_unbounded) {
    categorial_search *const trial =
        search_new(pool_get_context(indexed->pool), indexed->sample, &indexed->grammars,
                   (search_options){.closed = true});
    for (uint32_t word = 0; word < indexed->words.count; word++) {
        if (is_unbounded[word]) {
            trial->corpus.words.items[word].first_known = RC_NONE;
            trial->corpus.words.items[word].bound = RC_UNBOUNDED;
            trial->slots.items[word] = (slot_set){trial->pool, RC_UNBOUNDED, .unbounded = true};
        }
    }
    const solver_answer result = search_solve_directly(trial, nullptr, 0, CORE_TRIAL_CONFLICTS);
    rc_free(trial);
    return result == ANSWER_NO;
}

static void find_conflicting_words(const corpus *core, rc_conflict *conflict) {
    bool *const is_unbounded = ALLOCATE(core->pool, bool, core->words.count);
    rc_bound *const words = ALLOCATE(get_pool(conflict), rc_bound, core->words.count);
    for (uint32_t id = 0; id < core->words.count; id++) {
        const corpus_word word = core->words.items[id];
        is_unbounded[id] = true;
        const bool is_known_relevant = word.tokens || core->negatives.count || !core->sample->count;
        const bool is_candidate =
            word.first_known == RC_NONE ? word.tokens > word.bound : is_known_relevant;
        if (is_candidate && !is_refuted(core, is_unbounded)) {
            is_unbounded[id] = false;
            words[conflict->word_count++] = (rc_bound){word.symbol, word.bound};
        }
    }
    conflict->words = words;
}

rc_conflict *search_extract_conflict(categorial_search *encoder) {
    rc_conflict *const conflict = NEW_OBJECT(get_context(encoder), rc_conflict);
    memory_pool *const scratch = pool_new(get_context(encoder));
    const categorial_search *const refuted = encoder->refuted ? encoder->refuted : encoder;
    id_array examples = {};
    expression_array conditions = {};
    for (uint32_t index = 0; index < refuted->corpus.negatives.count; index++) {
        PUSH(scratch, examples, refuted->corpus.negatives.items[index]);
    }
    for (uint32_t index = 0; index < refuted->driver.encoded.count; index++) {
        PUSH(scratch, examples, refuted->driver.encoded.items[index]);
    }
    if (encoder->refuted) {
        shrink_examples(refuted, conditions, &examples);
    }
    for (uint32_t index = encoder->corpus.negatives.count; index < encoder->constraints.count;
         index++) {
        PUSH(scratch, conditions, encoder->constraints.items[index].expression);
    }
    shrink_examples(encoder, conditions, &examples);
    *conflict = create_conflict(get_pool(conflict), examples);
    for (uint32_t index = 0; index < examples.count; index++) {
        PUSH(scratch, conditions, *get_example(encoder, examples.items[index]));
    }
    const rc_sample sample = {conditions.items, conditions.count};
    const corpus core = corpus_new(scratch, &sample, &encoder->corpus.grammars);
    find_conflicting_words(&core, conflict);
    pool_free(scratch);
    return conflict;
}
