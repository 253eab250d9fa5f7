/* Searches for a hypothesis whose language is a subset of the current one and lacks a given member.
 *
 * The subset constraint is learned from counterexamples: a structure that a candidate has and the
 * current language lacks becomes a negative example. So every smaller hypothesis fits the sample
 * and these, and generates their lower approximation. Only members outside that are tried, and when
 * none is left the language is minimal. */
#include "learn/version_space/descent.h"

#include "automata/automata.h"
#include "base/budget.h"
#include "base/call.h"
#include "base/tuning.h"
#include "grammar/language.h"
#include "learn/version_space/hypothesis_enumeration/categorial.h"
#include "learn/version_space/version_space.h"

typedef struct descent {
    rc_context *context;
    memory_pool *pool;
    const rc_space *space;
    rc_level level;
    void *searcher;
    rc_language *current;
    ARRAY(rc_expression) examples; /* the sample, and then the new negative ones */
} descent;

static rc_answer decide_inclusion(const descent *state, rc_language *first,
                                  const rc_automaton *second) {
    return automaton_decide_inclusion(state->context, language_get_automaton(first, state->level),
                                      second, RC_SMALLEST_WITNESS);
}

static void add_negative_example(descent *state, const rc_expression *structure) {
    pool_adopt(state->pool, structure);
    PUSH(state->pool, state->examples, *structure);
    LAST(state->examples).negative = true;
}

static rc_language *find_candidate(const descent *state) {
    const size_t sample_count = state->space->sample->count;
    const rc_sample extra = {state->examples.items + sample_count,
                             state->examples.count - sample_count};
    report_progress(state->context, "looking for a smaller language; %zu structures excluded",
                    extra.count);
    return find_hypothesis(state->space, state->searcher, &extra);
}

/* Whether some smaller hypothesis lacks `member`. If so, it becomes the current one. */
static rc_verdict drop_member(descent *state, const rc_expression *member) {
    const uint32_t member_index = state->examples.count;
    add_negative_example(state, member);
    for (rc_language *candidate = find_candidate(state); candidate;
         candidate = find_candidate(state)) {
        const rc_answer inclusion = decide_inclusion(
            state, candidate, language_get_automaton(state->current, state->level));
        if (inclusion.verdict == RC_YES) {
            rc_free(state->current);
            state->current = candidate;
            return RC_YES;
        }
        rc_free(candidate);
        if (!inclusion.witness) {
            return RC_UNKNOWN;
        }
        add_negative_example(state, inclusion.witness);
    }
    state->examples.items[member_index] = LAST(state->examples);
    state->examples.count--;
    return RC_NO;
}

static rc_automaton *compute_required_members(const descent *state) {
    const rc_sample sample = {state->examples.items, state->examples.count};
    rc_space *const narrowed = space_new(state->context, &sample, space_get_class(state->space),
                                         rc_language_get_grammar(state->current));
    rc_automaton *const lower = compute_lower_approximation(
        state->context, narrowed, state->current, (rc_lower_options){.level = state->level});
    rc_free(narrowed);
    return lower;
}

/* The union of `automaton`, which may be NULL and is freed, and the positive `members`. */
static rc_automaton *join_members(const descent *state, const rc_automaton *automaton,
                                  const rc_sample *members) {
    rc_language *const finite = language_of_sample(state->context, members);
    const rc_automaton *const added = language_get_automaton(finite, state->level);
    rc_automaton *const result =
        automaton_join(state->context, automaton ? automaton : added, added);
    rc_free(finite);
    rc_free(automaton);
    return result;
}

/* `required` accepts only structures that every smaller hypothesis generates. */
static bool drop_members(descent *state, const rc_automaton *required) {
    for (uint32_t required_count = 0;;) {
        const rc_answer inclusion = decide_inclusion(state, state->current, required);
        const rc_verdict dropped =
            inclusion.witness ? drop_member(state, inclusion.witness) : RC_UNKNOWN;
        if (dropped == RC_UNKNOWN) {
            return inclusion.verdict == RC_YES;
        }
        if (dropped == RC_NO && ++required_count % DESCENT_QUERIES_PER_LA == 0) {
            rc_free(required);
            required = compute_required_members(state);
        } else if (dropped == RC_NO) {
            required = join_members(state, required, &(rc_sample){inclusion.witness, 1});
        }
    }
}

bool descend_to_minimal(rc_context *context, const rc_space *space, rc_level level,
                        rc_language **hypothesis) {
    if (!space_get_class(space)) {
        return false;
    }
    descent state = {context, pool_new(context), space, level, .current = *hypothesis};
    state.searcher = space->methods->open(context, space);
    pool_adopt(state.pool, state.searcher);
    rc_expression *const structures = ALLOCATE(state.pool, rc_expression, space->sample->count);
    size_t count = 0;
    for (size_t index = 0; index < space->sample->count; index++) {
        structures[count] = space->sample->examples[index];
        PUSH(state.pool, state.examples, structures[count]);
        count += rc_expression_get_level(&structures[count]) <= level;
    }
    const bool minimal =
        drop_members(&state, join_members(&state, nullptr, &(rc_sample){structures, count}));
    *hypothesis = state.current;
    pool_free(state.pool);
    return minimal;
}
