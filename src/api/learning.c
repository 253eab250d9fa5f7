/* The entry points of the version spaces, the semantics, and the learners of a single family. */
#include "api/learning.h"

#include "api/entry_point.h"
#include "formats/format.h"
#include "grammar/semantics/lambda.h"
#include "learn/core/space.h"
#include "learn/identification/online.h"
#include "learn/identification/target.h"
#include "learn/optimal/optimal.h"
#include "learn/typed/typed.h"
#include "learn/version_space/trace.h"
#include "learn/version_space/version_space.h"

/* ---- semantics.h ---- */

FUNCTION(rc_meanings_read, meanings_read, rc_meanings *, rc_context *, const rc_input *)
FUNCTION(rc_build_logical_form, build_logical_form, rc_logical_form *, rc_context *,
         const rc_meanings *, const rc_expression *)

/* ---- learn.h ---- */

FUNCTION(rc_bounds_read, bounds_read, rc_bounds *, rc_context *, const rc_input *)
FUNCTION(rc_optimal_grammar, learn_optimal_lexicon, rc_optimal, rc_context *, const rc_sample *,
         uint32_t)
FUNCTION(rc_online_add, online_add, rc_online_update, rc_online *, const rc_expression *)
FUNCTION(rc_online_get_grammar, online_get_grammar, const rc_grammar *, rc_online *)
FUNCTION(rc_find_telltale, find_telltale, rc_sample *, rc_context *, const rc_target *, uint64_t)
FUNCTION(rc_measure_convergence, measure_convergence, rc_convergence *, rc_context *,
         const rc_target *, const rc_convergence_options *)

rc_status rc_online_new(rc_context *context, const rc_class *grammars, uint32_t effort,
                        rc_online **learner) {
    return TRY(context,
               *learner = online_new(context, require_categorial(context, grammars), effort));
}

rc_status rc_target_new(rc_context *context, rc_language *language, rc_level level,
                        const rc_class *grammars, rc_target **target) {
    return TRY(context, *target = target_new(context, language, level,
                                             require_categorial(context, grammars)));
}

rc_status rc_trace_learning(rc_context *context, const rc_sample *sample, const rc_class *grammars,
                            const rc_grammar *hypothesis, uint32_t max_candidates,
                            rc_trace_visitor *visit, void *user) {
    return TRY(context,
               is_typed_problem(sample, require_categorial(context, grammars))
                   ? trace_typed_learning(context, sample, grammars, max_candidates, visit, user)
                   : trace_unification(context, sample, grammars, hypothesis, visit, user));
}

/* ---- space.h ---- */

FUNCTION(rc_compute_upper_approximation, compute_upper_approximation, rc_language *, rc_context *,
         const rc_space *, rc_language *, rc_level, uint32_t)
FUNCTION(rc_measure_boundary, measure_boundary, rc_boundary *, rc_context *, const rc_space *,
         rc_language *, rc_boundary_options)
PROCEDURE(rc_classify, classify_queries, rc_context *, const rc_space *, const rc_sample *,
          rc_region *)

typedef struct member_checker {
    const rc_space *space;
    const rc_list_options *options;
    rc_list_result *result;
} member_checker;

static bool check_and_visit_member(void *user, rc_language *member) {
    const member_checker *const checker = user;
    const rc_list_options *const options = checker->options;
    if (options->visit) {
        space_check(get_context(member), checker->space, member);
    }
    checker->result->count++;
    return !options->visit || options->visit(options->user, member);
}

rc_status rc_space_list(rc_context *context, const rc_space *space, const rc_list_options *options,
                        rc_list_result *result) {
    member_checker checker = {space, options, result};
    *result = (rc_list_result){.decided = true};
    if (!options->minimal) {
        return TRY(context, space_list(context, space, check_and_visit_member, &checker));
    }
    return TRY(context,
               result->decided = space_list_minimal(context, space, options->level, options->choice,
                                                    check_and_visit_member, &checker));
}

typedef struct evidence_checker {
    rc_context *context;
    const rc_space *space;
    rc_evidence_visitor *visit;
    void *user;
} evidence_checker;

static void check_and_visit_evidence(void *user, size_t query, rc_region region,
                                     const rc_evidence *evidence) {
    const evidence_checker *const checker = user;
    if (region == RC_POSSIBLE) {
        space_check(checker->context, checker->space, evidence->generating);
        space_check(checker->context, checker->space, evidence->missing);
    }
    checker->visit(checker->user, query, region, evidence);
}

rc_status rc_explain(rc_context *context, const rc_space *space, const rc_sample *queries,
                     rc_evidence_visitor *visit, void *user) {
    evidence_checker checker = {context, space, visit, user};
    return TRY(context,
               explain_queries(context, space, queries, check_and_visit_evidence, &checker));
}

/* ---- typed.h ---- */

static rc_type_parses *parse_with_figures(rc_type_parser *parser, const rc_expression *expression,
                                          uint32_t max_figures, bool variables) {
    rc_context *const context = get_context(parser);
    SCOPE(context);
    rc_type_parses *const parses = type_parser_parse(parser, expression);
    ARRAY(rc_type_figure) figures = {};
    for (const rc_type_figure *figure;
         figures.count < max_figures && (figure = type_parses_next(parses, variables));) {
        pool_adopt(get_pool(parses), figure);
        PUSH(get_pool(parses), figures, *figure);
    }
    parses->figures = figures.items;
    parses->figure_count = figures.count;
    return keep_result(context, parses);
}

FUNCTION(rc_type_parser_new, type_parser_new, rc_type_parser *, rc_context *, const rc_sample *,
         const rc_meanings *)
FUNCTION(rc_type_parse, parse_with_figures, rc_type_parses *, rc_type_parser *,
         const rc_expression *, uint32_t, bool)
