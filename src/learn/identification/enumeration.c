/* The learners of Buszkowski §3, which run through all grammars and mark those that fit the sample.
 *
 * For the example s_n, Kapur's function looks at G_0 to G_n. Any horizon that grows without bound
 * serves the proof, so this one goes on to the end of a size at which some grammar is marked: then
 * there is an answer for every sample that has one. */

#include "automata/enumeration/enumeration.h"
#include "automata/automata.h"
#include "base/budget.h"
#include "base/call.h"
#include "grammar/language.h"
#include "learn/core/class.h"
#include "learn/core/space.h"
#include "learn/identification/enumerator.h"
#include "learn/identification/target.h"
#include "learn/typed/typed.h"
#include "learn/version_space/version_space.h"

#include <inttypes.h>

typedef struct enumeration_search {
    rc_context *context;
    const rc_space *space;
    const rc_class *grammars;
    rc_learning_method method;
    rc_level level;
    uint64_t tested_count;
    ARRAY(hypothesis_tester) marked;
    uint32_t max_words; /* of E_n, the expressions on which membership is compared */
} enumeration_search;

static bool fits_examples(const enumeration_search *search, hypothesis_tester *candidate,
                          bool negative) {
    const rc_sample *const sample = search->space->sample;
    for (size_t index = 0; index < sample->count; index++) {
        if (sample->examples[index].negative == negative &&
            hypothesis_generates(search->space, candidate, &sample->examples[index]) == negative) {
            return false;
        }
    }
    return true;
}

/* Returns whether it is in the class and generates the positive examples. */
static bool mark_if_consistent(enumeration_search *search, const enumerator *sequence) {
    const rc_grammar *const grammar = build_enumerated_grammar(sequence);
    hypothesis_tester candidate = {.language =
                                       wrap_grammar_as_hypothesis(search->context, grammar)};
    const bool generates = fits_examples(search, &candidate, false) &&
                           class_allows_order(search->context, search->grammars, grammar);
    search->tested_count++;
    if (generates && fits_examples(search, &candidate, true)) {
        PUSH(get_scratch(search->context), search->marked, candidate);
    } else {
        rc_free(candidate.language);
    }
    return generates;
}

static bool has_answer(const enumeration_search *search) {
    return search->method == RC_GOLD && search->marked.count;
}

/* If a skeleton's first naming misses a positive example, so do the others. */
static void mark_grammars(enumeration_search *search, enumerator *sequence, uint32_t atoms) {
    start_skeletons(sequence, atoms);
    do {
        report_progress(search->context, "grammars of %u atoms; %" PRIu64 " tested", atoms,
                        search->tested_count);
        const bool is_consistent = mark_if_consistent(search, sequence);
        while (is_consistent && !has_answer(search) && advance_naming(sequence)) {
            mark_if_consistent(search, sequence);
        }
    } while (!has_answer(search) && advance_skeleton(sequence));
}

static bool is_included(const enumeration_search *search, const hypothesis_tester *first,
                        hypothesis_tester *second) {
    rc_context *const context = search->context;
    const rc_automaton *const smaller = language_get_automaton(first->language, search->level);
    if (search->method == RC_KAPUR_INCLUSION) {
        const rc_automaton *const larger = language_get_automaton(second->language, search->level);
        const rc_answer answer =
            automaton_decide_inclusion(context, smaller, larger, RC_SHORT_WITNESS);
        rc_free(answer.witness);
        return answer.verdict == RC_YES;
    }
    const rc_expression *member = nullptr;
    rc_enumeration *const enumeration =
        enumeration_new(context, smaller, search->level, search->max_words);
    do {
        member = enumeration_next(enumeration);
    } while (member && hypothesis_generates(search->space, second, member));
    const bool included = !member;
    rc_free(enumeration);
    return included;
}

/* There is one, since the marked grammars are finitely many. */
static const hypothesis_tester *find_first_minimal(const enumeration_search *search) {
    hypothesis_tester *const end = search->marked.items + search->marked.count;
    hypothesis_tester *first = search->marked.items;
    for (hypothesis_tester *other = first; other < end;) {
        if (is_included(search, other, first) && !is_included(search, first, other)) {
            first++;
            other = search->marked.items;
        } else {
            other++;
        }
    }
    return first;
}

static enumerator create_enumerator(enumeration_search *search) {
    memory_pool *const pool = get_scratch(search->context);
    const rc_sample *const sample = search->space->sample;
    uint32_t *const limits = class_get_type_limits(pool, search->grammars);
    ARRAY(rc_bound) words = {};
    for (const rc_expression *example = sample->examples;
         example < sample->examples + sample->count; example++) {
        const uint32_t length = rc_expression_count_words(example);
        search->max_words = length > search->max_words ? length : search->max_words;
        for (uint32_t index = 0; !example->negative && index < example->length; index++) {
            const rc_symbol word = example->nodes[index].symbol;
            if (!example->nodes[index].parts && limits[word]) {
                PUSH(pool, words, (rc_bound){word, limits[word]});
                limits[word] = 0;
            }
        }
    }
    if (!words.count) {
        raise_error(search->context, RC_BAD_ARGUMENT,
                    "no word of a positive example may have a type");
    }
    return (enumerator){pool, words.items, .word_count = words.count};
}

rc_grammar *learn_by_enumeration(rc_context *context, const rc_sample *sample,
                                 const rc_class *grammars, rc_learning_method method) {
    SCOPE(context);
    if (grammars->known || is_typed_problem(sample, grammars)) {
        raise_error(context, RC_UNSUPPORTED,
                    "enumeration takes no known words and no semantic types");
    }
    rc_space *const space = space_new(context, sample, grammars, nullptr);
    enumeration_search search = {context, space, grammars, method,
                                 .level = rc_sample_get_level(sample)};
    if (method == RC_KAPUR_INCLUSION && search.level == RC_LEVEL_STRING) {
        raise_error(
            context, RC_UNSUPPORTED,
            "inclusion of string languages is undecidable; kapur-membership does not need it");
    }
    enumerator sequence = create_enumerator(&search);
    uint32_t atoms = sequence.word_count;
    while (!has_answer(&search) && (!search.marked.count || search.tested_count < sample->count)) {
        mark_grammars(&search, &sequence, atoms++);
    }
    search.max_words = atoms > search.max_words ? atoms : search.max_words;
    const hypothesis_tester *const chosen =
        method == RC_GOLD ? search.marked.items : find_first_minimal(&search);
    return keep_result(context, (rc_grammar *)rc_language_get_grammar(chosen->language));
}
