/* Encodes the bracketings of an example, and the slots of its rules.
 *
 * Two measures avoid pigeonhole reasoning in the solver. Every word needs a rule, so its first rule
 * has a reserved slot. And the spare slots are interchangeable, so they are used in order. */
#include "base/budget.h"
#include "base/call.h"
#include "learn/phrase_structure/encoding.h"

literal add_rule_choice(rule_encoding *encoding, literal guard, uint32_t count) {
    const literal choice = solver_add_choice(encoding->solver, guard, count);
    if (count) {
        PUSH(get_pool(encoding), encoding->choices, choice);
    }
    return choice;
}

static void reserve_slot(rule_encoding *encoding, uint32_t key, term rule_term) {
    PUSH(get_pool(encoding), encoding->slots, rule_term);
    uint32_t *const latest = map_get_or_insert(&encoding->reserved, key, 0);
    EXTEND_TO(get_pool(encoding), encoding->next_reserved, encoding->slots.count - 1, *latest);
    *latest = encoding->slots.count - 1;
}

/* A node may use a spare slot only if an earlier node uses the slot before it. */
static void break_spare_slot_symmetry(rule_encoding *encoding, literal options) {
    cdcl_solver *const solver = encoding->solver;
    for (uint32_t slot = encoding->spare.count; slot-- > 0;) {
        const literal option = get_option_literal(options, slot);
        const literal was_used = encoding->is_spare_used.items[slot];
        const literal is_used = solver_add_flag(solver);
        ADD_CLAUSE(solver, negate_literal(option),
                   slot ? encoding->is_spare_used.items[slot - 1] : TRUE_LITERAL);
        ADD_CLAUSE(solver, negate_literal(is_used), was_used, option);
        ADD_CLAUSE(solver, negate_literal(was_used), is_used);
        ADD_CLAUSE(solver, negate_literal(option), is_used);
        encoding->is_spare_used.items[slot] = is_used;
    }
}

static void encode_slot_choice(rule_encoding *encoding, constituent *node, uint32_t key,
                               term rule_term) {
    uint32_t slot = map_get(&encoding->reserved, key, 0);
    if (slot == RC_NONE && key != START_CODE) {
        reserve_slot(encoding, key, rule_term);
        node->reserved = TRUE_LITERAL;
        return;
    }
    encoding->stack.count = 0;
    for (; slot != RC_NONE; slot = encoding->next_reserved.items[slot]) {
        PUSH(get_pool(encoding), encoding->stack, encoding->slots.items[slot]);
    }
    const uint32_t reserved_count = encoding->stack.count;
    if (encoding->spare.count < encoding->max_spare_slots) {
        PUSH(get_pool(encoding), encoding->spare, solver_add_variable(encoding->solver));
        PUSH(get_pool(encoding), encoding->is_spare_used, FALSE_LITERAL);
        PUSH(get_pool(encoding), encoding->slots, LAST(encoding->spare));
    }
    const uint32_t count = reserved_count + encoding->spare.count;
    const literal choice = add_rule_choice(encoding, node->present, count);
    for (uint32_t index = 0; index < count; index++) {
        solver_equate(encoding->solver, get_option_literal(choice, index), rule_term,
                      index < reserved_count ? encoding->stack.items[index]
                                             : encoding->spare.items[index - reserved_count]);
    }
    node->reserved = reserved_count ? choice : FALSE_LITERAL;
    node->spare = get_option_literal(choice, reserved_count);
    node->spare_count = encoding->spare.count;
    break_spare_slot_symmetry(encoding, node->spare);
}

static term add_rule_term(const rule_encoding *encoding, term head, term body, term contexts) {
    const term core = solver_add_pair(encoding->solver, PAIR, head, body);
    return encoding->problem->grammars.max_context
               ? solver_add_pair(encoding->solver, PAIR, core, contexts)
               : core;
}

/* Whether every bracketing has the span: it is a word or a written bracket. */
static bool *find_fixed_spans(memory_pool *scratch, const span_chart *chart,
                              const rc_expression *expression) {
    bool *const is_fixed = ALLOCATE(scratch, bool, chart->spans.count);
    uint32_t end = 0;
    for (uint32_t index = 0; index < expression->length; index++) {
        const uint32_t parts = expression->nodes[index].parts;
        end += parts ? parts * (parts - 1) / 2 : 1;
        is_fixed[end - 1] = true;
    }
    return is_fixed;
}

/* A span is present just when it is the root, or a part of a split that is chosen. */
static void encode_bracketings(rule_encoding *encoding, memory_pool *scratch) {
    cdcl_solver *const solver = encoding->solver;
    constituent *const nodes = encoding->nodes.items;
    id_array *const clauses = ALLOCATE(scratch, id_array, encoding->nodes.count);
    for (uint32_t index = 0; index < encoding->nodes.count; index++) {
        PUSH(scratch, clauses[index], negate_literal(nodes[index].present));
    }
    for (uint32_t parent = encoding->nodes.count; parent-- > 0;) {
        const span words = encoding->chart.spans.items[parent];
        constituent *const node = &nodes[parent];
        node->splits = words.split_count > 1
                           ? add_rule_choice(encoding, node->present, words.split_count)
                           : node->present;
        for (uint32_t index = 0; index < words.split_count; index++) {
            const span_split split = encoding->chart.splits.items[words.first_split + index];
            const literal option = get_option_literal(node->splits, index);
            solver_equate(solver, option, node->body,
                          solver_add_pair(solver, PAIR, nodes[split.left].nonterminal,
                                          nodes[split.right].nonterminal));
            ADD_CLAUSE(solver, negate_literal(option), nodes[split.left].present);
            ADD_CLAUSE(solver, negate_literal(option), nodes[split.right].present);
            PUSH(scratch, clauses[split.left], option);
            PUSH(scratch, clauses[split.right], option);
        }
    }
    for (uint32_t child = 0; child + 1 < encoding->nodes.count; child++) {
        solver_add_clause(solver, clauses[child].items, clauses[child].count);
    }
}

/* The example's structure must lack some bracket of each negative example with the same words.
 * check_rule_negatives implies this, but would derive it again for every partition of the rules. */
static void exclude_negative_bracketings(rule_encoding *encoding, uint32_t yield,
                                         memory_pool *scratch) {
    const groups negatives = encoding->problem->negatives_by_yield;
    pair_map presence = {.pool = scratch};
    span_chart negative_chart = {.pool = scratch};
    for (uint32_t index = 0; index < encoding->chart.spans.count; index++) {
        const span words = encoding->chart.spans.items[index];
        *map_get_or_insert(&presence, words.first_word, words.end_word) =
            encoding->nodes.items[index].present;
    }
    for (uint32_t member = negatives.start[yield]; member < negatives.start[yield + 1]; member++) {
        const rc_expression *const negative =
            encoding->problem->negatives.items[negatives.values[member]].expression;
        find_spans(&negative_chart, negative);
        const bool *const is_fixed = find_fixed_spans(scratch, &negative_chart, negative);
        encoding->stack.count = 0;
        for (uint32_t index = 0; index < negative_chart.spans.count; index++) {
            const span words = negative_chart.spans.items[index];
            const literal present = map_get(&presence, words.first_word, words.end_word);
            if (is_fixed[index]) {
                PUSH(get_pool(encoding), encoding->stack,
                     present == RC_NONE ? TRUE_LITERAL : negate_literal(present));
            }
        }
        solver_add_clause(encoding->solver, encoding->stack.items, encoding->stack.count);
    }
}

/* The key of the span's rule in `reserved`. */
static uint32_t get_slot_key(span node) {
    return node.split_count ? START_CODE : encode_word(node.symbol);
}

void encode_derivations(rule_encoding *encoding, example positive) {
    cdcl_solver *const solver = encoding->solver;
    memory_pool *const scratch = pool_new(get_context(encoding));
    find_spans(&encoding->chart, positive.expression);
    const span *const spans = encoding->chart.spans.items;
    const bool *const is_fixed = find_fixed_spans(scratch, &encoding->chart, positive.expression);
    encoding->nodes.count = 0;
    for (uint32_t index = 0; index < encoding->chart.spans.count; index++) {
        constituent node = {.present = is_fixed[index] ? TRUE_LITERAL : solver_add_flag(solver)};
        node.nonterminal = solver_add_variable(solver);
        node.body = spans[index].split_count
                        ? solver_add_variable(solver)
                        : solver_add_constant(solver, get_slot_key(spans[index]));
        PUSH(get_pool(encoding), encoding->nodes, node);
    }
    solver_equate(solver, TRUE_LITERAL, LAST(encoding->nodes).nonterminal,
                  solver_add_constant(solver, START_CODE));
    encode_bracketings(encoding, scratch);
    exclude_negative_bracketings(encoding, positive.yield, scratch);
    if (encoding->problem->grammars.max_context) {
        encode_contexts(encoding);
    }
    for (uint32_t index = 0; index < encoding->nodes.count; index++) {
        const constituent node = encoding->nodes.items[index];
        encode_slot_choice(encoding, &encoding->nodes.items[index], get_slot_key(spans[index]),
                           add_rule_term(encoding, node.nonterminal, node.body, node.contexts));
    }
    pool_free(scratch);
}

/* `variables` has a term for each nonterminal. */
static term add_symbol_term(cdcl_solver *solver, const term *variables, uint32_t code) {
    return decode_symbol(code).terminal ? solver_add_constant(solver, code)
                                        : variables[decode_symbol(code).id];
}

static term prepend_symbol(cdcl_solver *solver, const term *variables, uint32_t code, term rest) {
    return solver_add_pair(solver, decode_symbol(code).terminal ? WORD_THEN : NONTERMINAL_THEN,
                           add_symbol_term(solver, variables, code), rest);
}

static void reserve_given_rules(rule_encoding *encoding, const rule_set *given) {
    cdcl_solver *const solver = encoding->solver;
    term *const variables = ALLOCATE(get_pool(encoding), term, given->last_variable + 1);
    variables[0] = solver_add_constant(solver, START_CODE);
    for (uint32_t index = 1; index <= given->last_variable; index++) {
        variables[index] = solver_add_variable(solver);
    }
    for (uint32_t index = 0; index < given->rules.count; index++) {
        const rule next = given->rules.items[index];
        const uint32_t middle = next.context + next.widths.left;
        term left = solver_add_constant(solver, NIL);
        term right = left;
        for (uint32_t offset = next.context; offset < middle; offset++) {
            left = prepend_symbol(solver, variables, given->contexts.items[offset], left);
        }
        for (uint32_t offset = middle + next.widths.right; offset-- > middle;) {
            right = prepend_symbol(solver, variables, given->contexts.items[offset], right);
        }
        term body = add_symbol_term(solver, variables, next.first);
        if (next.second != RC_NONE) {
            body = solver_add_pair(solver, PAIR, body,
                                   add_symbol_term(solver, variables, next.second));
        }
        const uint32_t key = next.second == RC_NONE ? next.first : START_CODE;
        encoding->max_spare_slots -=
            key == START_CODE || map_get(&encoding->reserved, key, 0) != RC_NONE;
        const term contexts = solver_add_pair(solver, PAIR, left, right);
        const term head = add_symbol_term(solver, variables, next.head);
        reserve_slot(encoding, key, add_rule_term(encoding, head, body, contexts));
    }
}

rule_encoding *rule_encoding_new(rc_context *context, const rule_problem *problem,
                                 const rule_set *given) {
    rule_encoding *const encoding = NEW_OBJECT(context, rule_encoding);
    memory_pool *const pool = get_pool(encoding);
    *encoding = (rule_encoding){problem, solver_new(pool), .reserved.pool = pool,
                                .max_spare_slots = problem->grammars.rules - problem->word_count,
                                .chart.pool = pool};
    if (given) {
        reserve_given_rules(encoding, given);
    }
    return encoding;
}
