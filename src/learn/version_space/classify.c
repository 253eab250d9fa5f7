/* The regions of Theorems 5.1 and 5.3, without OUT(D). X is in UA if the sample plus X has a
 * hypothesis, and in LA if the sample plus *X has none. Any hypothesis answers one of these two
 * questions by membership alone, so each thread caches the most recently useful ones, and a query
 * takes one search at most. Most members of UA take none: unification extends a cached hypothesis
 * to one that generates them. */
#include "base/budget.h"
#include "base/call.h"
#include "base/parallel.h"
#include "base/tuning.h"
#include "learn/core/class.h"
#include "learn/version_space/hypothesis_enumeration/categorial.h"
#include "learn/version_space/hypothesis_enumeration/extend.h"
#include "learn/version_space/lookup.h"
#include "learn/version_space/version_space.h"

#include <string.h>

typedef struct cached_hypothesis {
    hypothesis_tester tester;
    extender *extender; /* made on first use, and freed with the language */
} cached_hypothesis;

typedef struct classifier {
    const rc_space *space;
    void *searcher;
    uint32_t search_count;
    const uint32_t *type_limits; /* NULL if hypotheses cannot be extended */
    example_list negatives;
    cached_hypothesis cache[CLASSIFY_CACHE_SIZE]; /* the most recently useful first */
    uint32_t cache_count;
} classifier;

/* The hypotheses belong to the classifier. */
typedef struct classification {
    rc_region region;
    rc_language *generating;
    rc_language *missing;
} classification;

static void move_to_front(classifier *state, uint32_t index) {
    const cached_hypothesis moved = state->cache[index];
    memmove(state->cache + 1, state->cache, index * sizeof moved);
    state->cache[0] = moved;
}

static void cache_hypothesis(classifier *state, rc_language *hypothesis) {
    pool_adopt(get_pool(state), hypothesis);
    if (state->cache_count == CLASSIFY_CACHE_SIZE) {
        rc_free(state->cache[--state->cache_count].tester.language);
    }
    state->cache[state->cache_count] = (cached_hypothesis){.tester.language = hypothesis};
    move_to_front(state, state->cache_count++);
}

static void reopen_searcher(classifier *state) {
    rc_free(state->searcher);
    state->searcher = state->space->methods->open(get_context(state), state->space);
    pool_adopt(get_pool(state), state->searcher);
}

static classifier *classifier_new(rc_context *context, const rc_space *space) {
    classifier *const state = NEW_OBJECT(context, classifier);
    state->space = space;
    reopen_searcher(state);
    rc_language *const first = find_hypothesis(space, state->searcher, &(rc_sample){});
    if (!first) {
        raise_error(context, RC_NO_HYPOTHESIS,
                    "there is no hypothesis, and so there are no verdicts");
    }
    cache_hypothesis(state, first);
    return state;
}

/* A known word gets no new entry. Unification would bind a known lexicon's variables. */
static void enable_extension(classifier *state) {
    const rc_class *const grammars = space_get_class(state->space);
    if (!grammars || has_variables(grammars->known)) {
        return;
    }
    uint32_t *const limits = class_get_type_limits(get_pool(state), grammars);
    for (uint32_t index = 0; grammars->known && index < grammars->known->entry_count; index++) {
        limits[grammars->known->entries[index].word] = 0;
    }
    const rc_sample *const sample = state->space->sample;
    for (size_t index = 0; index < sample->count; index++) {
        if (sample->examples[index].negative) {
            PUSH(get_pool(state), state->negatives, &sample->examples[index]);
        }
    }
    state->type_limits = limits;
}

/* Whether an extension of some cached hypothesis is a hypothesis that generates the query. */
static bool extend_cached(classifier *state, const rc_expression *query) {
    for (uint32_t index = 0; state->type_limits && index < state->cache_count; index++) {
        cached_hypothesis *const cached = &state->cache[index];
        if (!cached->extender) {
            cached->extender = extender_new(get_context(state), state->type_limits);
            pool_adopt(get_pool(cached->tester.language), cached->extender);
            extender_load(cached->extender, rc_language_get_grammar(cached->tester.language));
        }
        if (has_admissible_extension(cached->extender, query, state->space, state->negatives)) {
            move_to_front(state, index);
            return true;
        }
    }
    return false;
}

static classification test_cached(classifier *state, const rc_expression *query) {
    classification result = {};
    for (uint32_t index = 0; index < state->cache_count && !result.region; index++) {
        hypothesis_tester *const tester = &state->cache[index].tester;
        rc_language **const witness = hypothesis_generates(state->space, tester, query)
                                          ? &result.generating
                                          : &result.missing;
        *witness = *witness ? *witness : tester->language;
        if (result.generating && result.missing) {
            result.region = RC_POSSIBLE;
            move_to_front(state, index);
        }
    }
    return result;
}

/* The region is RC_REGION_UNKNOWN if the search exceeds `conflict_limit`. */
static classification classify_query(classifier *state, const rc_expression *query,
                                     uint64_t conflict_limit) {
    if (state->type_limits && !hypothesis_generates(state->space, &state->cache[0].tester, query) &&
        extend_cached(state, query)) {
        return (classification){.region = RC_POSSIBLE};
    }
    classification result = test_cached(state, query);
    if (result.region) {
        return result;
    }
    /* Each query leaves variables in the solver, which every later model has to assign. */
    if (++state->search_count % CLASSIFY_SEARCHES_PER_SOLVER == 0) {
        reopen_searcher(state);
    }
    rc_expression constraint = *query;
    constraint.negative = result.generating;
    rc_language *witness = nullptr;
    if (!state->space->methods->try_find(state->searcher, &(rc_sample){&constraint, 1},
                                         conflict_limit, &witness)) {
        return result;
    }
    result.region = witness ? RC_POSSIBLE : result.generating ? RC_CERTAIN : RC_IMPOSSIBLE;
    if (witness) {
        cache_hypothesis(state, witness);
        *(result.generating ? &result.missing : &result.generating) = witness;
    }
    return result;
}

/* `example` is a result of lookup_queries. */
static rc_region get_example_region(const rc_space *space, uint32_t example) {
    if (example == RC_NONE) {
        return RC_REGION_UNKNOWN;
    }
    return space->sample->examples[example].negative ? RC_IMPOSSIBLE : RC_CERTAIN;
}

/* Every query gets a short search before any gets a long one, so that a hard query does not use up
 * the budget of the easy ones after it. */
static const uint64_t ROUND_CONFLICT_LIMITS[] = {CLASSIFY_FIRST_CONFLICTS,
                                                 CLASSIFY_SECOND_CONFLICTS, UNLIMITED_CONFLICTS};

typedef struct classification_job {
    const rc_space *space;
    const rc_sample *queries;
    rc_region *regions;       /* two threads may write one, but the same value */
    classifier **classifiers; /* for each thread */
} classification_job;

static void run_query(rc_context *worker, unsigned thread, size_t item, void *data) {
    const classification_job *const job = data;
    const size_t query = item % job->queries->count;
    if (__atomic_load_n(&job->regions[query], __ATOMIC_RELAXED)) {
        return;
    }
    if (!job->classifiers[thread]) {
        job->classifiers[thread] = keep_result(worker, classifier_new(worker, job->space));
        enable_extension(job->classifiers[thread]);
    }
    report_progress(worker, "query %zu of %zu", query + 1, job->queries->count);
    const classification result =
        classify_query(job->classifiers[thread], &job->queries->examples[query],
                       ROUND_CONFLICT_LIMITS[item / job->queries->count]);
    if (result.region) {
        __atomic_store_n(&job->regions[query], result.region, __ATOMIC_RELAXED);
    }
}

void classify_queries(rc_context *context, const rc_space *space, const rc_sample *queries,
                      rc_region *regions) {
    SCOPE(context);
    for (size_t index = 0; index < queries->count; index++) {
        regions[index] = RC_REGION_UNKNOWN;
    }
    reject_terms(context, queries);
    const uint32_t *const examples = lookup_queries(get_scratch(context), space->sample, queries);
    for (size_t index = 0; index < queries->count; index++) {
        regions[index] = get_example_region(space, examples[index]);
    }
    const size_t item_count = LENGTH(ROUND_CONFLICT_LIMITS) * queries->count;
    classification_job job = {
        space, queries, regions,
        ALLOCATE(get_scratch(context), classifier *, parallel_count_threads(context, item_count))};
    parallel_for(context, item_count, run_query, &job);
}

/* Examples that alone force the query into `region`. */
static rc_sample extract_evidence(const classifier *state, memory_pool *pool, rc_expression query,
                                  rc_region region) {
    const rc_space *const space = state->space;
    id_array core = {};
    if (region != RC_POSSIBLE && space->methods->extract_core) {
        query.negative = region == RC_CERTAIN;
        space->methods->extract_core(state->searcher, &(rc_sample){&query, 1}, pool, &core);
    }
    rc_expression *const lines = ALLOCATE(pool, rc_expression, core.count);
    for (uint32_t index = 0; index < core.count; index++) {
        lines[index] = space->sample->examples[core.items[index]];
    }
    return (rc_sample){lines, core.count};
}

/* The evidence depends on the earlier queries, so this runs on one thread. */
void explain_queries(rc_context *context, const rc_space *space, const rc_sample *queries,
                     rc_evidence_visitor *visit, void *user) {
    SCOPE(context);
    reject_terms(context, queries);
    classifier *const state = classifier_new(context, space);
    const uint32_t *const examples = lookup_queries(get_scratch(context), space->sample, queries);
    for (size_t index = 0; index < queries->count; index++) {
        memory_pool *const pool = pool_new(context);
        const rc_expression *const query = &queries->examples[index];
        const rc_region listed = get_example_region(space, examples[index]);
        const classification result =
            listed ? test_cached(state, query) : classify_query(state, query, UNLIMITED_CONFLICTS);
        const rc_sample lines = listed ? (rc_sample){&space->sample->examples[examples[index]], 1}
                                       : extract_evidence(state, pool, *query, result.region);
        visit(user, index, listed ? listed : result.region,
              &(rc_evidence){result.generating, result.missing, lines});
        pool_free(pool);
    }
}
