/* The methods of a categorial space.
 *
 * The token encoding (search.h) encodes examples lazily, so it answers easy questions at once. A
 * question that it does not answer within a few conflicts goes to the slot encoding, which costs
 * more to build and is much better at proofs; from then on that takes all the questions that it
 * can. */
#include "learn/version_space/hypothesis_enumeration/categorial.h"

#include "base/call.h"
#include "base/tuning.h"
#include "grammar/grammar.h"
#include "grammar/language.h"
#include "learn/categorial/search/search.h"
#include "learn/core/class.h"
#include "learn/typed/typed.h"
#include "learn/version_space/slots/slot_search.h"
#include "learn/version_space/version_space.h"

typedef struct categorial_searcher {
    categorial_space space;     /* a copy, which gets the first hypothesis if it has no hint */
    categorial_search *encoder; /* made on first use */
    id_array conditions;
    slot_encoding *slots; /* made for the first hard question */
    bool has_exact_circuits;
    uint64_t token_conflict_limit; /* before a question goes to the slot encoding */
} categorial_searcher;

/* Restricts the search to models that contain an instance of `pattern`. */
static void require_pattern(categorial_search *encoder, const rc_grammar *pattern) {
    const term *const terms =
        encode_categorial_types(get_pool(encoder), search_get_solver(encoder), pattern, false);
    for (uint32_t index = 0; index < pattern->entry_count; index++) {
        const rc_entry entry = pattern->entries[index];
        search_keep(encoder, search_require_type(encoder, entry.word, terms[entry.type]));
    }
}

categorial_search *search_of_space(memory_pool *pool, const categorial_space *space) {
    categorial_search *const encoder = search_new(pool_get_context(pool), space->space.sample,
                                                  &space->grammars, (search_options){});
    pool_adopt(pool, encoder);
    if (space->pattern) {
        require_pattern(encoder, space->pattern);
    }
    if (space->hint) {
        search_start_from(encoder, space->hint);
    }
    return encoder;
}

static bool has_exact_circuits(const rc_sample *sample) {
    size_t index = 0;
    while (index < sample->count &&
           (sample->examples[index].negative || has_exact_circuit(&sample->examples[index]))) {
        index++;
    }
    return index == sample->count;
}

static void *open_searcher(rc_context *context, const rc_space *space) {
    categorial_searcher *const searcher = NEW_OBJECT(context, categorial_searcher);
    searcher->space = *(const categorial_space *)space;
    searcher->has_exact_circuits = has_exact_circuits(space->sample);
    /* An easy question can need a conflict for each node of a long example. */
    searcher->token_conflict_limit = TOKEN_ENCODING_CONFLICT_LIMIT;
    for (size_t index = 0; index < space->sample->count; index++) {
        if (space->sample->examples[index].length > searcher->token_conflict_limit) {
            searcher->token_conflict_limit = space->sample->examples[index].length;
        }
    }
    return searcher;
}

static solver_answer solve_with_tokens(categorial_searcher *searcher, const rc_sample *extra,
                                       uint64_t conflicts) {
    if (!searcher->encoder) {
        searcher->encoder = search_of_space(get_pool(searcher), &searcher->space);
    }
    for (size_t index = 0; index < extra->count; index++) {
        const rc_expression *const example = &extra->examples[index];
        PUSH(get_pool(searcher), searcher->conditions,
             (example->negative ? search_forbid : search_require)(searcher->encoder, example));
    }
    return search_solve(searcher->encoder, searcher->conditions.items, searcher->conditions.count,
                        conflicts);
}

static void drop_conditions(categorial_searcher *searcher) {
    while (searcher->conditions.count) {
        search_drop(searcher->encoder, POP(searcher->conditions));
    }
}

static solver_answer solve_question(categorial_searcher *searcher, const rc_sample *extra,
                                    uint64_t conflicts, rc_grammar **grammar) {
    rc_context *const context = get_context(searcher);
    if (!can_assume_examples(searcher->slots, extra)) {
        const bool can_switch = conflicts > searcher->token_conflict_limit &&
                                searcher->space.hint && searcher->has_exact_circuits;
        const solver_answer result = solve_with_tokens(
            searcher, extra, can_switch ? searcher->token_conflict_limit : conflicts);
        *grammar = result == ANSWER_YES ? search_build_grammar(searcher->encoder) : nullptr;
        drop_conditions(searcher);
        if (result != ANSWER_UNKNOWN || !can_switch) {
            return result;
        }
    }
    if (!searcher->slots) {
        slot_encoding *const slots = slot_encoding_new(context, &searcher->space, false);
        pool_adopt(get_pool(searcher), slots);
        searcher->slots = slots;
    }
    return solve_with_slots(context, &searcher->space, searcher->slots, extra, conflicts, grammar);
}

static bool try_find_hypothesis(void *state, const rc_sample *extra, uint64_t conflicts,
                                rc_language **hypothesis) {
    categorial_searcher *const searcher = state;
    rc_context *const context = get_context(searcher);
    if (!extra->count && searcher->space.hint) {
        *hypothesis = language_of_grammar(context, searcher->space.hint);
        return true;
    }
    rc_grammar *grammar = nullptr;
    const solver_answer outcome = solve_question(searcher, extra, conflicts, &grammar);
    if (grammar && !extra->count) {
        searcher->space.hint = grammar_new(context, grammar);
        pool_adopt(get_pool(searcher), searcher->space.hint);
    }
    *hypothesis = grammar ? wrap_grammar_as_hypothesis(context, grammar) : nullptr;
    return outcome != ANSWER_UNKNOWN;
}

static void extract_space_core(void *state, const rc_sample *extra, memory_pool *pool,
                               id_array *examples) {
    categorial_searcher *const searcher = state;
    if (searcher->slots) {
        extract_slot_core(&searcher->space, extra, pool, examples);
        return;
    }
    solve_with_tokens(searcher, extra, UNLIMITED_CONFLICTS);
    const rc_conflict *const conflict = search_extract_conflict(searcher->encoder);
    for (size_t index = 0; index < conflict->example_count; index++) {
        PUSH(pool, *examples, (uint32_t)conflict->examples[index]);
    }
    rc_free(conflict);
    drop_conditions(searcher);
}

static bool is_in_class(rc_context *context, const rc_space *space, rc_language *hypothesis) {
    const rc_grammar *const grammar = rc_language_get_grammar(hypothesis);
    return grammar && class_allows(context, &((const categorial_space *)space)->grammars, grammar);
}

static const space_methods CATEGORIAL_METHODS = {
    .open = open_searcher,
    .try_find = try_find_hypothesis,
    .extract_core = extract_space_core,
    .list = list_categorial,
    .in_class = is_in_class,
};

const rc_class *space_get_class(const rc_space *space) {
    return space->methods == &CATEGORIAL_METHODS ? &((const categorial_space *)space)->grammars
                                                 : nullptr;
}

rc_space *space_new(rc_context *context, const rc_sample *sample, const rc_class *grammars,
                    const rc_grammar *hint) {
    SCOPE(context);
    if (!grammars->k) {
        raise_error(context, RC_BAD_ARGUMENT,
                    "a space needs a class with a k; rc_learn finds the least");
    }
    if (is_typed_problem(sample, grammars)) {
        return keep_result(context, create_typed_space(context, sample, grammars));
    }
    reject_terms(context, sample);
    categorial_space *const space = NEW_OBJECT(context, categorial_space);
    *space = (categorial_space){
        .space = {&CATEGORIAL_METHODS, sample}, .grammars = *grammars, .hint = hint};
    return keep_result(context, space);
}
