/* GF(D), the general form of a grammar for D (Buszkowski §4): each structure gets S, each argument
 * a variable of its own, and each functor the type that the rules (fl) and (fr) then give it. */
#include "learn/core/general_form.h"

#include "base/budget.h"
#include "base/call.h"

#include <inttypes.h>

bool is_f_structure(const rc_expression *expression) {
    uint32_t mismatches = expression->bare || !expression->length;
    for (uint32_t index = 0; index < expression->length; index++) {
        const rc_node node = expression->nodes[index];
        mismatches |= node.parts ^ (node.symbol <= RC_BACKWARD ? 2U : 0U);
    }
    return !mismatches;
}

void require_f_structure(rc_context *context, const rc_expression *example, const char *operation) {
    if (!is_f_structure(example)) {
        raise_error(
            context, RC_BAD_ARGUMENT,
            "%s needs f-structures, in which every bracket has two parts and an index, but line "
            "%" PRIu64 " is not one",
            operation, example->line);
    }
}

/* Visits the nodes in reverse postfix order: from the root down and from right to left. */
void append_general_form(unifier *types, const rc_expression *structure, typed_words *tokens) {
    const uint32_t word_count = structure->length / 2 + 1;
    RESERVE(types->pool, *tokens, word_count);
    typed_word *next = tokens->items + tokens->count + word_count;
    id_array *const pending = &types->stack;
    pending->count = 0;
    PUSH(types->pool, *pending, SENTENCE_TERM);
    for (uint32_t index = structure->length; index-- > 0;) {
        const rc_node node = structure->nodes[index];
        const term type = POP(*pending);
        if (!node.parts) {
            *--next = (typed_word){node.symbol, type};
            continue;
        }
        const bool forward = node.symbol == RC_FORWARD;
        const term argument = term_new_variable(types);
        const term functor =
            term_new_functor(types, forward ? RC_TYPE_FORWARD : RC_TYPE_BACKWARD, type, argument);
        PUSH(types->pool, *pending, forward ? functor : argument);
        PUSH(types->pool, *pending, forward ? argument : functor);
    }
    tokens->count += word_count;
    budget_add_ticks(pool_get_context(types->pool), structure->length);
}

rc_grammar *build_general_form(rc_context *context, const rc_sample *sample) {
    SCOPE(context);
    unifier types = unifier_new(get_scratch(context));
    typed_words tokens = {};
    for (size_t index = 0; index < sample->count; index++) {
        if (!sample->examples[index].negative) {
            require_f_structure(context, &sample->examples[index], "the general form");
            append_general_form(&types, &sample->examples[index], &tokens);
        }
    }
    return keep_result(context, unifier_build_grammar(&types, tokens.items, tokens.count));
}
