/* Conditions: guarded constraints, whose guards search_solve takes as assumptions. */
#include "learn/categorial/search/state.h"

#include <assert.h>

static literal add_constraint(categorial_search *encoder, const rc_expression *expression,
                              bool negative) {
    require_structure(get_context(encoder), expression);
    constraint added = {*expression, solver_add_flag(encoder->driver.solver)};
    added.expression.negative = negative;
    added.expression.nodes =
        pool_copy(encoder->pool, expression->nodes, expression->length, sizeof(rc_node));
    PUSH(encoder->pool, encoder->constraints, added);
    return added.guard;
}

literal search_require(categorial_search *encoder, const rc_expression *expression) {
    assert(!encoder->options.closed);
    const literal guard = add_constraint(encoder, expression, false);
    encode_expression(encoder, expression, guard);
    return guard;
}

literal search_forbid(categorial_search *encoder, const rc_expression *expression) {
    return add_constraint(encoder, expression, true);
}

literal search_require_type(categorial_search *encoder, rc_symbol word, term type) {
    assert(!encoder->options.closed);
    const literal guard = solver_add_flag(encoder->driver.solver);
    slots_assign_token(encoder->driver.solver, get_word_slots(encoder, word), guard, type);
    return guard;
}

void search_keep(categorial_search *encoder, literal condition) {
    ADD_CLAUSE(encoder->driver.solver, condition);
}

void search_drop(categorial_search *encoder, literal condition) {
    ADD_CLAUSE(encoder->driver.solver, negate_literal(condition));
    for (uint32_t index = encoder->constraints.count; index-- > encoder->corpus.negatives.count;) {
        if (encoder->constraints.items[index].guard == condition) {
            pool_release(encoder->pool, (void *)encoder->constraints.items[index].expression.nodes);
            encoder->constraints.items[index] = POP(encoder->constraints);
            return;
        }
    }
}
