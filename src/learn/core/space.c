/* Operations on any hypothesis space, through its methods: listing, and testing a hypothesis. */
#include "learn/core/space.h"

#include "base/budget.h"
#include "base/call.h"
#include "grammar/language.h"
#include "parse/parser.h"

#include <inttypes.h>

rc_language *find_hypothesis(const rc_space *space, void *searcher, const rc_sample *extra) {
    rc_language *hypothesis = nullptr;
    space->methods->try_find(searcher, extra, UNLIMITED_CONFLICTS, &hypothesis);
    return hypothesis;
}

rc_language *wrap_grammar_as_hypothesis(rc_context *context, const rc_grammar *grammar) {
    rc_language *const hypothesis = language_of_grammar(context, grammar);
    pool_adopt(get_pool(hypothesis), grammar);
    return hypothesis;
}

bool hypothesis_generates(const rc_space *space, hypothesis_tester *hypothesis,
                          const rc_expression *expression) {
    if (space->methods->generates) {
        return space->methods->generates(space, hypothesis->language, expression);
    }
    memory_pool *const pool = get_pool(hypothesis->language);
    rc_context *const context = pool_get_context(pool);
    if (!hypothesis->parser) {
        hypothesis->parser = parser_new(context, hypothesis->language, RC_LEVEL_F);
        pool_adopt(pool, hypothesis->parser);
    }
    return parser_accepts(hypothesis->parser, expression);
}

void reject_terms(rc_context *context, const rc_sample *expressions) {
    for (size_t index = 0; index < expressions->count; index++) {
        if (rc_expression_is_term(&expressions->examples[index])) {
            raise_error(context, RC_BAD_ARGUMENT,
                        "line %" PRIu64 " is a term such as f(a,b), which no grammar generates",
                        expressions->examples[index].line);
        }
    }
}

void space_check(rc_context *context, const rc_space *space, rc_language *hypothesis) {
    SCOPE(context);
    hypothesis_tester tester = {.language = hypothesis};
    for (size_t index = 0; index < space->sample->count; index++) {
        const rc_expression *const example = &space->sample->examples[index];
        if (hypothesis_generates(space, &tester, example) == example->negative) {
            raise_error(context, RC_INTERNAL_ERROR, "the hypothesis misclassifies line %" PRIu64,
                        example->line);
        }
    }
    rc_free(tester.parser);
    if (space->methods->in_class && !space->methods->in_class(context, space, hypothesis)) {
        raise_error(context, RC_INTERNAL_ERROR, "the hypothesis is outside the class");
    }
}

typedef struct visitor_adapter {
    listing members;
    rc_context *context;
    rc_member_visitor *visit;
    void *user;
    uint64_t count;
} visitor_adapter;

static bool forward_member(listing *members, rc_language *member) {
    visitor_adapter *const adapter = (visitor_adapter *)members;
    const bool should_continue = adapter->visit(adapter->user, member);
    rc_free(member);
    report_progress(adapter->context, "%" PRIu64 " members of OUT(D) so far", ++adapter->count);
    return should_continue;
}

void space_list(rc_context *context, const rc_space *space, rc_member_visitor *visit, void *user) {
    SCOPE(context);
    visitor_adapter adapter = {{.take = forward_member}, context, visit, user, 0};
    space->methods->list(context, space, &adapter.members);
}
