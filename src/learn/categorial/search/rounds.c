/* Finds the first model. Four methods run in rounds of growing length (portfolio.c): local search,
 * large neighborhood search, refutation by relaxation, and the solver on the whole problem. The
 * first two only set the solver's phases, so every answer is the solver's. A local search that
 * satisfies the bounds also gives the reduced grammar. */
#include "base/tuning.h"
#include "learn/categorial/search/state.h"

static void refine_if_within_bounds(categorial_search *encoder, bool is_within_bounds) {
    if (is_within_bounds) {
        local_search_refine(encoder->local_search);
        encoder->stage = LOCAL_SEARCH_REFINED;
    }
}

static void refine_or_flatten(categorial_search *encoder, bool is_within_bounds) {
    refine_if_within_bounds(encoder, is_within_bounds);
    if (!is_within_bounds && local_search_try_flat_types(encoder->local_search)) {
        encoder->stage = LOCAL_SEARCH_REFINED;
    }
}

/* Returns false if the local search cannot derive every example. */
static bool renew_local_search(categorial_search *encoder) {
    rc_free(encoder->local_search);
    encoder->local_search =
        local_search_new(&encoder->corpus, encoder->options.seed + encoder->local_search_count++);
    encoder->stage = encoder->local_search ? LOCAL_SEARCH_OVER_BOUNDS : LOCAL_SEARCH_IMPOSSIBLE;
    if (encoder->local_search) {
        pool_adopt(encoder->pool, encoder->local_search);
    }
    return encoder->local_search;
}

static bool run_short_local_search(const categorial_search *encoder) {
    return local_search_improve(encoder->local_search,
                                local_search_estimate_work(encoder->local_search));
}

static void set_local_search_phases(categorial_search *encoder,
                                    const local_search_state *local_search) {
    rc_grammar *const phase_grammar = local_search_build_grammar(local_search);
    set_phase_grammar(encoder, phase_grammar);
    rc_free(phase_grammar);
}

/* The most general grammar with the structures of the refined local search, and with its slots as
 * far as the negative examples allow. NULL if that exceeds REDUCTION_CONFLICTS. */
static rc_grammar *generalize_local_search(categorial_search *encoder) {
    rc_sample *const structures = local_search_build_sample(encoder->local_search);
    categorial_search *const generalizer =
        search_new(get_context(encoder), structures, &encoder->corpus.grammars, (search_options){});
    pool_adopt(generalizer->pool, structures);
    set_local_search_phases(generalizer, encoder->local_search);
    const solver_answer answer =
        search_solve_directly(generalizer, nullptr, 0, REDUCTION_CONFLICTS);
    rc_grammar *const grammar = answer == ANSWER_YES ? search_build_grammar(generalizer) : nullptr;
    rc_free(generalizer);
    return grammar;
}

rc_grammar *search_build_reduced_grammar(categorial_search *encoder) {
    if (encoder->stage == LOCAL_SEARCH_UNSTARTED && renew_local_search(encoder)) {
        refine_if_within_bounds(encoder, run_short_local_search(encoder));
    }
    /* The state of the old local search depends on thread scheduling. */
    if (encoder->stage == LOCAL_SEARCH_OVER_BOUNDS && renew_local_search(encoder)) {
        refine_if_within_bounds(
            encoder, local_search_adopt(encoder->local_search, get_model_parser(encoder->model)));
    }
    rc_grammar *const reduced =
        encoder->stage == LOCAL_SEARCH_REFINED ? generalize_local_search(encoder) : nullptr;
    return reduced ? reduced : search_build_grammar(encoder);
}

/* Runs until there is an answer, the local search satisfies the bounds, or `request` has no
 * conflicts left. */
static solver_answer run_portfolio(categorial_search *encoder, portfolio_round *request) {
    if (encoder->stage == LOCAL_SEARCH_UNSTARTED && renew_local_search(encoder)) {
        refine_or_flatten(encoder, run_short_local_search(encoder));
        if (encoder->stage == LOCAL_SEARCH_OVER_BOUNDS) {
            set_local_search_phases(encoder, encoder->local_search);
        }
    }
    while (encoder->stage == LOCAL_SEARCH_OVER_BOUNDS && request->conflict_limit) {
        encoder->round_conflicts += PORTFOLIO_FIRST_CONFLICTS + encoder->round_conflicts / 2;
        portfolio_round next = *request;
        next.conflict_limit = encoder->round_conflicts < request->conflict_limit
                                  ? encoder->round_conflicts
                                  : request->conflict_limit;
        /* Easy samples end sooner without threads. */
        next.is_threaded &= encoder->round_conflicts > PORTFOLIO_FIRST_CONFLICTS;
        request->conflict_limit -= next.conflict_limit;
        bool is_within_bounds = false;
        const solver_answer answer = run_portfolio_round(encoder, next, &is_within_bounds);
        if (answer != ANSWER_UNKNOWN) {
            return answer;
        }
        refine_or_flatten(encoder, is_within_bounds);
    }
    return ANSWER_UNKNOWN;
}

/* Without phases the solver seldom finds a first model of a large sample. */
solver_answer search_solve(categorial_search *encoder, const literal *conditions, uint32_t count,
                           uint64_t conflict_limit) {
    portfolio_round request = {conditions, count, conflict_limit, false};
    if (!encoder->has_initial_phases && !encoder->refuted &&
        encoder->stage != LOCAL_SEARCH_REFINED) {
        const solver_answer answer = run_portfolio(encoder, &request);
        if (answer != ANSWER_UNKNOWN) {
            return answer;
        }
        if (encoder->stage == LOCAL_SEARCH_REFINED) {
            set_local_search_phases(encoder, encoder->local_search);
        }
    }
    return search_solve_directly(encoder, conditions, count, request.conflict_limit);
}

/* The local search ignores negative examples. If its grammar generates one, and the solver does not
 * repair that within a limit, it restarts. Sets `*reduced` if a local search gives the grammar. */
static solver_answer find_with_restarts(categorial_search *encoder, uint64_t conflict_limit,
                                        rc_grammar **reduced) {
    portfolio_round request = {.conflict_limit = conflict_limit, .is_threaded = true};
    solver_answer answer = run_portfolio(encoder, &request);
    while (answer == ANSWER_UNKNOWN && encoder->stage == LOCAL_SEARCH_REFINED) {
        *reduced = generalize_local_search(encoder);
        if (*reduced) {
            return ANSWER_YES;
        }
        set_local_search_phases(encoder, encoder->local_search);
        const uint64_t repair_limit = (uint64_t)REDUCTION_CONFLICTS * encoder->local_search_count;
        if (request.conflict_limit <= repair_limit) {
            break;
        }
        request.conflict_limit -= repair_limit;
        answer = search_solve_directly(encoder, nullptr, 0, repair_limit);
        if (answer == ANSWER_UNKNOWN) {
            encoder->stage = LOCAL_SEARCH_UNSTARTED;
            encoder->round_conflicts = 0;
            answer = run_portfolio(encoder, &request);
        }
    }
    return answer == ANSWER_UNKNOWN
               ? search_solve_directly(encoder, nullptr, 0, request.conflict_limit)
               : answer;
}

/* Whether the encoding has no choice, so that every hypothesis is an instance of the model.
 * Reducing it would then change nothing, at ten times the cost for a large rigid sample. */
static bool is_forced(const categorial_search *encoder) {
    for (uint32_t word = 0; word < encoder->slots.count; word++) {
        if (encoder->slots.items[word].slots.count > 1) {
            return false;
        }
    }
    for (uint32_t index = 0; index < encoder->literals.count; index++) {
        if (encoder->literals.items[index].options > 1) {
            return false;
        }
    }
    return true;
}

static bool has_long_string(const corpus *indexed) {
    for (uint32_t index = 0; index < indexed->positives.count; index++) {
        const rc_expression *const example =
            &indexed->sample->examples[indexed->positives.items[index]];
        for (uint32_t node = 0; node < example->length; node++) {
            if (example->nodes[node].parts > LONG_STRING_PARTS) {
                return true;
            }
        }
    }
    return false;
}

solver_answer search_find(categorial_search *encoder, uint64_t conflict_limit,
                          rc_grammar **reduced) {
    *reduced = nullptr;
    /* A k that is far too small is refuted before the first conflict, without a local search. But a
     * local search may avoid the cubic encoding of long strings. */
    solver_answer answer = has_long_string(&encoder->corpus)
                               ? ANSWER_UNKNOWN
                               : search_solve_directly(encoder, nullptr, 0, 0);
    if (answer == ANSWER_UNKNOWN) {
        answer = find_with_restarts(encoder, conflict_limit, reduced);
    }
    if (answer == ANSWER_YES && !*reduced) {
        *reduced = is_forced(encoder) ? search_build_grammar(encoder)
                                      : search_build_reduced_grammar(encoder);
    }
    return answer;
}
