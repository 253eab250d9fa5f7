/* The hypothesis space of a class of rule grammars. Extra examples can have new words, which change
 * the number of spare slots, so each query has its own solver. */
#include "base/call.h"
#include "base/tuning.h"
#include "grammar/language.h"
#include "grammar/parse_table.h"
#include "learn/phrase_structure/learn.h"
#include "learn/phrase_structure/problem.h"

typedef struct rule_space {
    rc_space space;
    rc_rule_class grammars;
    const rc_language *hint;
} rule_space;

typedef struct rule_searcher {
    const rule_space *space;
} rule_searcher;

static void *open_searcher(rc_context *context, const rc_space *space) {
    rule_searcher *const searcher = NEW_OBJECT(context, rule_searcher);
    searcher->space = (const rule_space *)space;
    return searcher;
}

/* A new language for the hint's grammar if that is consistent with `extra`; otherwise NULL. */
static rc_language *try_hint(rc_context *context, const rc_language *hint, const rc_sample *extra) {
    const rc_csg *const csg = rc_language_get_csg(hint);
    rc_language *const language =
        csg ? language_of_csg(context, csg) : language_of_cfg(context, rc_language_get_cfg(hint));
    rc_parser *const parser = create_parser(language);
    for (size_t index = 0; index < extra->count; index++) {
        if (parser_accepts(parser, &extra->examples[index]) == extra->examples[index].negative) {
            rc_free(language);
            return nullptr;
        }
    }
    return language;
}

static bool try_find_hypothesis(void *searcher, const rc_sample *extra, uint64_t conflict_limit,
                                rc_language **hypothesis) {
    const rule_space *const space = ((rule_searcher *)searcher)->space;
    rc_context *const context = get_context(searcher);
    *hypothesis = space->hint ? try_hint(context, space->hint, extra) : nullptr;
    if (*hypothesis) {
        return true;
    }
    rule_problem *const problem =
        rule_problem_new(context, space->space.sample, extra, space->grammars);
    const bool is_decided =
        search_rules(context, problem, RULES_CONFLICTS_BEFORE_GREEDY, hypothesis) !=
            ANSWER_UNKNOWN ||
        search_greedy_first(context, problem, conflict_limit, hypothesis) != ANSWER_UNKNOWN;
    rc_free(problem);
    return is_decided;
}

static void extract_space_core(void *searcher, const rc_sample *extra, memory_pool *pool,
                               id_array *examples) {
    const rule_space *const space = ((rule_searcher *)searcher)->space;
    *examples = extract_rule_core(space->space.sample, extra, space->grammars, pool);
}

static void list_members(rc_context *context, const rc_space *space, listing *members) {
    rule_problem *const problem =
        rule_problem_new(context, space->sample, nullptr, ((const rule_space *)space)->grammars);
    list_rules(context, problem, members);
    rc_free(problem);
}

static bool is_in_class(rc_context *, const rc_space *space, rc_language *hypothesis) {
    const rc_rule_class grammars = ((const rule_space *)space)->grammars;
    const rc_cfg *const skeleton = language_get_productions(hypothesis);
    const rc_csg *const sensitive = rc_language_get_csg(hypothesis);
    const uint32_t max_width = grammars.sensitive ? grammars.max_context : 0;
    bool fits = skeleton && skeleton->production_count <= grammars.rules;
    for (uint32_t index = 0; fits && index < skeleton->production_count; index++) {
        const rc_production *const production = &skeleton->productions[index];
        const rc_cfg_symbol *const body = rc_production_get_body(skeleton, production);
        fits = is_lexical(skeleton, production) ||
               (production->length == 2 && !body[0].terminal && !body[1].terminal);
        fits &= !sensitive || (sensitive->widths[index].left <= max_width &&
                               sensitive->widths[index].right <= max_width);
    }
    return fits;
}

static const space_methods METHODS = {open_searcher, try_find_hypothesis, extract_space_core,
                                      list_members, .in_class = is_in_class};

rc_space *rule_space_new(rc_context *context, const rc_sample *sample, rc_rule_class grammars,
                         const rc_language *hint) {
    SCOPE(context);
    reject_terms(context, sample);
    if (!grammars.rules) {
        raise_error(context, RC_BAD_ARGUMENT, "a space needs a class with rules > 0");
    }
    rule_space *const space = NEW_OBJECT(context, rule_space);
    *space = (rule_space){{&METHODS, sample}, grammars, hint};
    return keep_result(context, space);
}
