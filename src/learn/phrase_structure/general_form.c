/* GF(D) for rules (Buszkowski §5): S at each root, a distinct variable at every other node, and the
 * rules of the labeled structures. In a leftmost derivation, the left context of a step consists of
 * words, and its right context of the pending nonterminals. */
#include "base/budget.h"
#include "base/call.h"
#include "base/expression.h"
#include "learn/phrase_structure/learn.h"
#include "learn/phrase_structure/problem.h"

/* The parts of a bracket from `position` on, or a word. */
typedef struct phrase {
    uint32_t label;
    uint32_t node;
    uint32_t position;
} phrase;

typedef struct derivation_state {
    rule_set *set;
    uint32_t max_context;
    id_array words;        /* their codes */
    ARRAY(phrase) pending; /* the leftmost is on top */
    part_index index;
} derivation_state;

static uint32_t clamp_width(uint32_t count, uint32_t limit) {
    return count < limit ? count : limit;
}

static rule create_rule_in_context(derivation_state *state, uint32_t head) {
    rule_set *const set = state->set;
    const rule result = {head, .second = RC_NONE, .context = set->contexts.count,
                         .widths = {clamp_width(state->words.count, state->max_context),
                                    clamp_width(state->pending.count, state->max_context)}};
    budget_add_ticks(pool_get_context(set->pool),
                     16 + (size_t)result.widths.left + result.widths.right);
    for (uint32_t distance = result.widths.left; distance > 0; distance--) {
        PUSH(set->pool, set->contexts, state->words.items[state->words.count - distance]);
    }
    for (uint32_t distance = 1; distance <= result.widths.right; distance++) {
        PUSH(set->pool, set->contexts, state->pending.items[state->pending.count - distance].label);
    }
    return result;
}

static void add_derivation_rules(derivation_state *state, const rc_expression *tree) {
    rule_set *const set = state->set;
    index_parts(set->pool, &state->index, tree);
    state->words.count = 0;
    PUSH(set->pool, state->pending, (phrase){START_CODE, tree->length - 1, 0});
    while (state->pending.count) {
        const phrase next = POP(state->pending);
        const rc_node node = tree->nodes[next.node];
        rule result = create_rule_in_context(state, next.label);
        if (node.parts) {
            const uint32_t *const parts =
                state->index.parts.items + state->index.first_part.items[next.node] + next.position;
            result.first = add_variable(set);
            result.second = add_variable(set);
            PUSH(set->pool, state->pending,
                 next.position + 2 == node.parts
                     ? (phrase){result.second, parts[1], 0}
                     : (phrase){result.second, next.node, next.position + 1});
            PUSH(set->pool, state->pending, (phrase){result.first, parts[0], 0});
        } else {
            result.first = encode_word(node.symbol);
            PUSH(set->pool, state->words, result.first);
        }
        PUSH(set->pool, set->rules, result);
    }
}

rule_set build_general_rules(memory_pool *pool, const rule_problem *problem, uint32_t max_context) {
    rule_set set = {.pool = pool};
    derivation_state state = {.set = &set, .max_context = max_context};
    for (uint32_t index = 0; index < problem->positives.count; index++) {
        add_derivation_rules(&state, problem->positives.items[index].expression);
    }
    return set;
}

rc_language *build_rule_general_form(rc_context *context, const rc_sample *sample,
                                     rc_rule_class grammars) {
    SCOPE(context);
    reject_terms(context, sample);
    const rule_problem *const problem = rule_problem_new(context, sample, nullptr, grammars);
    rule_set set =
        build_general_rules(get_scratch(context), problem, problem->grammars.max_context);
    return keep_result(context, build_rule_language(&set, grammars.sensitive));
}
