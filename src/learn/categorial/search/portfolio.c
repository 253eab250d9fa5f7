/* One round of the portfolio of four methods that search for a first hypothesis, in parallel if
 * there are enough threads. They share only immutable data. The first that succeeds, in a fixed
 * order, decides the round, and the results of the later ones are discarded. So the result does not
 * depend on the number of threads. */
#include "base/call.h"
#include "base/parallel.h"
#include "base/tuning.h"
#include "learn/categorial/search/state.h"

enum {
    METHOD_RELAXATION,
    METHOD_SOLVER,
    METHOD_LOCAL_SEARCH,
    METHOD_LNS,
    METHOD_COUNT
};

typedef struct round_state {
    categorial_search *encoder;
    portfolio_round round;
    local_search_summary summary;
    atomic_bool succeeded[METHOD_COUNT];
    categorial_search *refuted;
    solver_answer answer;
    categorial_search *lns_result;
} round_state;

static bool run_method(rc_context *worker, size_t method, round_state *state) {
    categorial_search *const encoder = state->encoder;
    const portfolio_round round = state->round;
    const uint64_t subproblem_limit = round.conflict_limit * SUBPROBLEM_CONFLICT_RATIO;
    switch (method) {
    case METHOD_RELAXATION:
        state->refuted = keep_result(worker, refute_by_relaxing(worker, &encoder->corpus,
                                                                &state->summary, subproblem_limit));
        return state->refuted;
    case METHOD_SOLVER:
        pool_lend(encoder->pool, worker);
        state->answer =
            search_solve_directly(encoder, round.conditions, round.count, round.conflict_limit);
        return state->answer != ANSWER_UNKNOWN;
    case METHOD_LOCAL_SEARCH:
        pool_lend(get_pool(encoder->local_search), worker);
        return local_search_improve(encoder->local_search,
                                    round.conflict_limit * LOCAL_WORK_PER_CONFLICT);
    default:
        state->lns_result = keep_result(
            worker, run_lns(worker, &encoder->corpus, &state->summary, subproblem_limit));
        return state->lns_result;
    }
}

static void run_method_if_needed(rc_context *worker, unsigned, size_t method, void *data) {
    round_state *const state = data;
    for (size_t earlier = 0; earlier < method; earlier++) {
        if (atomic_load(&state->succeeded[earlier])) {
            return;
        }
    }
    atomic_store(&state->succeeded[method], run_method(worker, method, state));
}

solver_answer run_portfolio_round(categorial_search *encoder, portfolio_round round,
                                  bool *is_within_bounds) {
    rc_context *const context = get_context(encoder);
    memory_pool *const scratch = pool_new(context);
    round_state state = {encoder, round, summarize_local_search(encoder->local_search, scratch),
                         .answer = ANSWER_UNKNOWN};
    pool_adopt(scratch, encoder->local_search); /* so that the two can be lent separately */
    (round.is_threaded ? parallel_for : serial_for)(context, METHOD_COUNT, run_method_if_needed,
                                                    &state);
    pool_adopt(encoder->pool, encoder->local_search);
    if (state.refuted) {
        pool_adopt(encoder->pool, state.refuted);
        encoder->refuted = state.refuted;
        solver_add_clause(encoder->driver.solver, nullptr, 0);
        state.answer = search_solve_directly(encoder, round.conditions, round.count, 0);
    }
    *is_within_bounds =
        state.answer == ANSWER_UNKNOWN &&
        (atomic_load(&state.succeeded[METHOD_LOCAL_SEARCH]) ||
         (state.lns_result &&
          local_search_adopt(encoder->local_search, get_model_parser(state.lns_result->model))));
    rc_free(state.lns_result);
    pool_free(scratch);
    return state.answer;
}
