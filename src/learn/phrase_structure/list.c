/* Lists OUT(D) by depth-first search, one example at a time. Most general unifiers compose, so OUT
 * of some examples and one more consists of the extensions, by that one, of the members for the
 * others. A solver lists the extensions of one grammar. A grammar that was visited at the same
 * stage before, up to renaming, is not extended again. */
#include "base/budget.h"
#include "base/call.h"
#include "learn/phrase_structure/encoding.h"

typedef struct extension {
    rule_encoding *encoding;
    uint32_t stage; /* how many examples its models generate */
} extension;

typedef struct rule_lister {
    rc_context *context;
    const rule_problem *problem;
    listing *members;
    memory_pool *scratch;
    variant_set **seen; /* for each stage */
    ARRAY(extension) stack;
} rule_lister;

/* If only minimal languages matter, a grammar need not change for an example that it generates. */
static uint32_t skip_generated_examples(const rule_lister *lister, rc_language *grammar,
                                        uint32_t stage) {
    const example_array positives = lister->problem->positives;
    rc_parser *const parser = lister->members->is_promising ? create_parser(grammar) : nullptr;
    while (parser && stage < positives.count &&
           parser_accepts(parser, positives.items[stage].expression)) {
        stage++;
    }
    return stage;
}

/* Returns whether the listing goes on. */
static bool visit_grammar(rule_lister *lister, rule_set *set, uint32_t stage) {
    listing *const members = lister->members;
    if (!lister->seen[stage]) {
        lister->seen[stage] = variant_set_new(lister->scratch);
    }
    if (!variant_set_add_rules(lister->seen[stage], set)) {
        return true;
    }
    rc_language *const grammar = build_rule_language(set, lister->problem->grammars.sensitive);
    const uint32_t next = skip_generated_examples(lister, grammar, stage);
    if (next == lister->problem->positives.count) {
        return members->take(members, grammar);
    }
    if (!members->is_promising || members->is_promising(members, grammar)) {
        rule_encoding *const encoding = rule_encoding_new(lister->context, lister->problem, set);
        pool_adopt(lister->scratch, encoding);
        solver_add_check(encoding->solver, check_rule_negatives, encoding);
        encode_derivations(encoding, lister->problem->positives.items[next]);
        PUSH(lister->scratch, lister->stack, (extension){encoding, next + 1});
    }
    rc_free(grammar);
    return true;
}

static void forbid_choices(rule_encoding *encoding) {
    encoding->stack.count = 0;
    for (uint32_t index = 0; index < encoding->choices.count; index++) {
        const uint32_t option = solver_get_option(encoding->solver, encoding->choices.items[index]);
        if (option != RC_NONE) {
            PUSH(get_pool(encoding), encoding->stack,
                 negate_literal(get_option_literal(encoding->choices.items[index], option)));
        }
    }
    solver_add_clause(encoding->solver, encoding->stack.items, encoding->stack.count);
}

void list_rules(rc_context *context, const rule_problem *problem, listing *members) {
    if (problem->grammars.rules < problem->min_rules) {
        return;
    }
    memory_pool *const scratch = pool_new(context);
    rule_lister lister = {context, problem, members, scratch,
                          .seen = ALLOCATE(scratch, variant_set *, problem->positives.count + 1)};
    bool should_continue = visit_grammar(&lister, &(rule_set){.pool = scratch}, 0);
    while (should_continue && lister.stack.count) {
        const extension top = LAST(lister.stack);
        if (solver_solve(top.encoding->solver, nullptr, 0, UNLIMITED_CONFLICTS) == ANSWER_NO) {
            rc_free(POP(lister.stack).encoding);
            continue;
        }
        memory_pool *const model = pool_new(context);
        rule_set set = decode_rules(top.encoding, model);
        forbid_choices(top.encoding);
        should_continue = visit_grammar(&lister, &set, top.stage);
        pool_free(model);
    }
    pool_free(scratch);
}
