/* From context-free to categorial grammars. A p-language has a categorial grammar exactly when it
 * is binary and of bounded degree (Buszkowski §2). Any other is first rebracketed, by the
 * left-corner transform of Rosenkrantz and Lewis, which keeps the strings.
 *
 * The transform has a state A-B for what is left of an A after a B at its left edge:
 *
 *     A   -> w A-B    for each word w of B
 *     A-B -> C A-D    for each rule D -> B C
 *     A-B -> C        for each rule A -> B C
 *
 * With every functor on the left, a word is never more than two nodes down a functor branch. */
#include "automata/automata.h"
#include "base/budget.h"
#include "base/buffer.h"
#include "base/call.h"
#include "grammar/cfg/binary.h"
#include "grammar/cfg/builder.h"
#include "grammar/cfg/cfg.h"
#include "grammar/grammar.h"
#include "grammar/language.h"

/* The states of the binary automaton keep their numbers, and stand for whole phrases. */
typedef struct left_corner_transform {
    rc_context *context;
    const rc_automaton *binary;
    const parse_table *table;
    automaton_builder *builder;
    interner names; /* a name's id is its state */
    buffer name;
    rc_state *word_state; /* for each state: the one that has its words alone, or RC_NONE */
    rc_state *remainder;  /* for each B: A-B, if B is among the left corners of the present A */
    id_array corners;
} left_corner_transform;

static rc_state add_state(left_corner_transform *transform, const char *first,
                          const char *separator, const char *second) {
    if (transform->names.keys.count > RC_ENTRY_LIMIT) {
        raise_error(transform->context, RC_TOO_LARGE,
                    "a categorial grammar for these strings needs over %d types", RC_ENTRY_LIMIT);
    }
    transform->name.length = 0;
    put_format(&transform->name, "%s%s%s", first, separator, second);
    const rc_state state =
        add_distinct_name(&transform->names, buffer_get_string(&transform->name));
    builder_name_state(transform->builder, state, get_name(&transform->names, state));
    return state;
}

static void add_application(left_corner_transform *transform, rc_state functor, rc_state argument,
                            rc_state target) {
    builder_add_rule(transform->builder, RC_FORWARD, (rc_state[]){functor, argument}, target);
}

static rc_state intern_remainder(left_corner_transform *transform, rc_state goal, rc_state corner) {
    if (transform->remainder[corner] == RC_NONE) {
        transform->remainder[corner] = add_state(transform, transform->binary->names[goal], "-",
                                                 transform->binary->names[corner]);
        PUSH(transform->names.pool, transform->corners, corner);
    }
    return transform->remainder[corner];
}

static void add_goal(left_corner_transform *transform, rc_state goal) {
    const groups by_target = transform->table->by_target;
    intern_remainder(transform, goal, goal);
    for (uint32_t next = 0; next < transform->corners.count; next++) {
        const rc_state corner = transform->corners.items[next];
        if (transform->word_state[corner] != RC_NONE) {
            add_application(transform, transform->word_state[corner], transform->remainder[corner],
                            goal);
        }
        for (uint32_t index = by_target.start[corner]; index < by_target.start[corner + 1];
             index++) {
            budget_add_ticks(transform->context, 64);
            const parse_step step = transform->table->steps[by_target.values[index]];
            const rc_state remainder = intern_remainder(transform, goal, step.left);
            add_application(transform, step.right, transform->remainder[corner], remainder);
            if (corner == goal) {
                builder_add_epsilon(transform->builder, step.right, remainder);
            }
        }
    }
    while (transform->corners.count) {
        transform->remainder[POP(transform->corners)] = RC_NONE;
    }
}

static void add_word(left_corner_transform *transform, rc_rule rule) {
    if (transform->word_state[rule.target] == RC_NONE) {
        transform->word_state[rule.target] =
            add_state(transform, transform->binary->names[rule.target], "_", "word");
    }
    builder_add_rule(transform->builder, rule.symbol, nullptr, rule.target);
    builder_add_rule(transform->builder, rule.symbol, nullptr, transform->word_state[rule.target]);
}

static rc_automaton *apply_left_corner_transform(rc_context *context, const rc_automaton *binary) {
    memory_pool *const pool = get_scratch(context);
    left_corner_transform transform = {context, binary, parse_table_of_automaton(context, binary),
                                       .names.pool = pool, .name.pool = pool};
    transform.word_state = pool_allocate_none(pool, binary->state_count);
    transform.remainder = pool_allocate_none(pool, binary->state_count);
    bool *const is_goal = pool_copy(pool, binary->final, binary->state_count, sizeof(bool));
    transform.builder = builder_new(context);
    for (rc_state state = 0; state < binary->state_count; state++) {
        add_state(&transform, binary->names[state], "", "");
        builder_add_state(transform.builder, state, binary->final[state]);
    }
    for (const rc_rule *rule = binary->rules; rule < binary->rules + binary->rule_count; rule++) {
        if (rule->arity) {
            is_goal[rc_rule_get_children(binary, rule)[1]] = true;
        } else {
            add_word(&transform, *rule);
        }
    }
    for (rc_state state = 0; state < binary->state_count; state++) {
        if (is_goal[state]) {
            add_goal(&transform, state);
        }
    }
    return builder_finish(transform.builder);
}

/* Whether a phrase has over two parts. If none has, the binary form has the same p-language. */
static bool has_long_phrases(rc_context *context, const rc_cfg *grammar) {
    rc_automaton *structures = nullptr;
    const rc_status status = TRY(context, structures = cfg_to_automaton(context, grammar));
    check_status(context, status == RC_TOO_LARGE ? RC_OK : status);
    return !structures || find_max_phrase_arity(context, structures) > 2;
}

rc_grammar *cfg_to_categorial(rc_context *context, const rc_cfg *grammar,
                              rc_equivalence *equivalence) {
    SCOPE(context);
    rc_automaton *const binary = automaton_trim(
        context,
        build_binary_automaton(context, parse_table_of_cfg(context, grammar), grammar->names));
    const bool bounded = automaton_is_categorial(context, binary);
    rc_grammar *const result = automaton_to_grammar(
        context, bounded ? binary : apply_left_corner_transform(context, binary));
    *equivalence = bounded ? RC_SAME_STRUCTURES : RC_WEAK_UNBOUNDED;
    if (has_long_phrases(context, grammar)) {
        *equivalence = RC_WEAK_LONG_RULES;
    }
    return keep_result(context, result);
}
