/* The product of two automata, without its useless part.
 *
 * The first pass is bottom-up and only marks the reachable pairs of states. The second is
 * top-down from the final pairs, through the pairs of rules whose children are all marked. So
 * only the rules of the result are stored. Both passes join the rules of two states from the
 * smaller side. */
#include "automata/algebra/meet.h"

#include "automata/algebra/occurrences.h"
#include "automata/automata.h"
#include "automata/builder.h"
#include "automata/index.h"
#include "base/bits.h"
#include "base/budget.h"
#include "base/call.h"
#include "base/map.h"
#include "base/tuning.h"

/* The key is a state of the first automaton, and the value one of the second. */
typedef key_value state_pair;

/* An array of two has an element for each operand; its index is called `side`. */
typedef struct product {
    rc_context *context;
    memory_pool *pool;
    const rc_automaton *operands[2];
    uint64_t *reached_matrix; /* NULL if it is too large; then `reached_table` is used */
    pair_map reached_table;
    ARRAY(state_pair) reached;
    id_array *partners[2]; /* for each state: the other operand's states in its reached pairs */
    occurrences uses[2];
    ARRAY(rule_run) candidates;
    ARRAY(state_pair) useful; /* the states of the result */
    pair_map useful_ids;
    id_array children;
    automaton_builder *builder;
} product;

static inline bool is_reached(const product *pairs, rc_state first, rc_state second) {
    return pairs->reached_matrix
               ? bit_test(pairs->reached_matrix,
                          (size_t)first * pairs->operands[1]->state_count + second)
               : map_get(&pairs->reached_table, first, second) != RC_NONE;
}

static void mark_reached(product *pairs, rc_state first, rc_state second) {
    if (is_reached(pairs, first, second)) {
        return;
    }
    if (pairs->reached_matrix) {
        bit_set(pairs->reached_matrix, (size_t)first * pairs->operands[1]->state_count + second);
    } else {
        *map_get_or_insert(&pairs->reached_table, first, second) = 0;
    }
    PUSH(pairs->pool, pairs->partners[0][first], second);
    PUSH(pairs->pool, pairs->partners[1][second], first);
    PUSH(pairs->pool, pairs->reached, (state_pair){first, second});
}

static inline bool are_children_reached(const product *pairs, const rc_rule *first,
                                        const rc_rule *second) {
    const rc_state *const left = rc_rule_get_children(pairs->operands[0], first);
    const rc_state *const right = rc_rule_get_children(pairs->operands[1], second);
    for (uint32_t position = 0; position < first->arity; position++) {
        if (!is_reached(pairs, left[position], right[position])) {
            return false;
        }
    }
    return true;
}

static rc_state intern_useful_pair(product *pairs, rc_state first, rc_state second) {
    uint32_t *const id = map_get_or_insert(&pairs->useful_ids, first, second);
    if (*id == RC_NONE) {
        *id = pairs->useful.count;
        PUSH(pairs->pool, pairs->useful, (state_pair){first, second});
    }
    return *id;
}

static void add_rule(product *pairs, const rc_rule *first, const rc_rule *second, rc_state target) {
    const rc_state *const left = rc_rule_get_children(pairs->operands[0], first);
    const rc_state *const right = rc_rule_get_children(pairs->operands[1], second);
    pairs->children.count = 0;
    for (uint32_t position = 0; position < first->arity; position++) {
        PUSH(pairs->pool, pairs->children,
             intern_useful_pair(pairs, left[position], right[position]));
    }
    builder_add_rule(pairs->builder, first->symbol, pairs->children.items, target);
}

/* Pairs `rule`, of the operand `side`, with each rule of the other operand's `run`. `target` is
 * RC_NONE in the bottom-up pass, and otherwise the state of the result whose rules are added. */
[[gnu::always_inline]] static inline void
match_run(product *pairs, size_t side, const rc_rule *rule, const rule_run *run, rc_state target) {
    budget_add_ticks(pairs->context, run->count);
    for (uint32_t index = 0; index < run->count; index++) {
        const rc_rule *const other = &pairs->operands[1 - side]->rules[run->rules[index]];
        const rc_rule *const first = side ? other : rule;
        const rc_rule *const second = side ? rule : other;
        if (target == RC_NONE) {
            if (are_children_reached(pairs, first, second)) {
                mark_reached(pairs, first->target, second->target);
            }
        } else if (other->target == (side ? pairs->useful.items[target].key
                                          : pairs->useful.items[target].value) &&
                   are_children_reached(pairs, first, second)) {
            add_rule(pairs, first, second, target);
        }
    }
}

/* Lists in `candidates` the other operand's runs for the partners of one child of `rule`. Returns
 * false if no child makes that cheaper than `max_cost`. */
static bool find_candidates(product *pairs, size_t side, const rc_rule *rule, size_t max_cost) {
    const rc_state *const children = rc_rule_get_children(pairs->operands[side], rule);
    for (size_t limit = (size_t)MEET_LIMIT_GROWTH * MEET_SEARCH_COST; limit < max_cost;
         limit *= MEET_LIMIT_GROWTH) {
        for (uint32_t position = 0; position < rule->arity; position++) {
            const id_array partners = pairs->partners[side][children[position]];
            size_t cost = (size_t)partners.count * MEET_SEARCH_COST;
            pairs->candidates.count = 0;
            for (uint32_t index = 0; index < partners.count && cost < limit; index++) {
                const rule_run *const run =
                    find_run(pairs->uses[1 - side], partners.items[index], rule->symbol, position);
                if (run) {
                    cost += run->count;
                    PUSH(pairs->pool, pairs->candidates, *run);
                }
            }
            if (cost < limit) {
                return true;
            }
        }
    }
    return false;
}

/* Pairs the rules of `outer`, of the operand `side`, with those of `inner`. If `inner` is long, as
 * for a frequent word in a sample, they are looked up by a rarer child instead. */
[[gnu::always_inline]] static inline void join_runs(product *pairs, size_t side,
                                                    const rule_run *outer, const rule_run *inner,
                                                    rc_state target) {
    for (uint32_t index = 0; index < outer->count; index++) {
        const rc_rule *const rule = &pairs->operands[side]->rules[outer->rules[index]];
        const bool has_candidates = inner->count > MEET_LIMIT_GROWTH * MEET_SEARCH_COST &&
                                    find_candidates(pairs, side, rule, inner->count);
        const rule_run *const runs = has_candidates ? pairs->candidates.items : inner;
        for (uint32_t run = 0; run < (has_candidates ? pairs->candidates.count : 1); run++) {
            match_run(pairs, side, rule, &runs[run], target);
        }
    }
}

/* Skips the runs with a key below `key`, of which `run` is one. A long list is searched. */
static inline const rule_run *skip_runs(const rule_run *run, const rule_run *end, uint64_t key) {
    return end - run > MEET_SEARCH_COST && get_run_key(run + MEET_SEARCH_COST) < key
               ? find_first_run(run, end, key)
               : run + 1;
}

/* Joins the runs in which the two states occur with the same symbol and position. */
[[gnu::always_inline]] static inline void join_states(product *pairs, const occurrences index[2],
                                                      state_pair states, rc_state target) {
    const rule_run *left = index[0].runs + index[0].start[states.key];
    const rule_run *right = index[1].runs + index[1].start[states.value];
    const rule_run *const left_end = index[0].runs + index[0].start[states.key + 1];
    const rule_run *const right_end = index[1].runs + index[1].start[states.value + 1];
    size_t step_count = 1;
    for (; left < left_end && right < right_end; step_count++) {
        if (get_run_key(left) < get_run_key(right)) {
            left = skip_runs(left, left_end, get_run_key(right));
        } else if (get_run_key(right) < get_run_key(left)) {
            right = skip_runs(right, right_end, get_run_key(left));
        } else if (left->count / (MEET_LIMIT_GROWTH * MEET_SEARCH_COST) > right->count) {
            join_runs(pairs, 1, right++, left++, target);
        } else {
            join_runs(pairs, 0, left++, right++, target);
        }
    }
    budget_add_ticks(pairs->context, 2 * step_count);
}

static void mark_reachable_pairs(product *pairs) {
    const rc_automaton *const first = pairs->operands[0];
    const rc_automaton *const second = pairs->operands[1];
    const groups rules_of = group_rules_by_symbol(pairs->pool, second);
    for (uint32_t index = 0; index < first->rule_count; index++) {
        const rc_rule *const rule = &first->rules[index];
        for (uint32_t other = rules_of.start[rule->symbol];
             rule->arity == 0 && other < rules_of.start[rule->symbol + 1]; other++) {
            mark_reached(pairs, rule->target, second->rules[rules_of.values[other]].target);
            budget_add_ticks(pairs->context, 1);
        }
    }
    for (uint32_t head = 0; head < pairs->reached.count; head++) {
        join_states(pairs, pairs->uses, pairs->reached.items[head], RC_NONE);
    }
}

static void add_useful_rules(product *pairs) {
    for (uint32_t index = 0; index < pairs->reached.count; index++) {
        const state_pair pair = pairs->reached.items[index];
        if (pairs->operands[0]->final[pair.key] && pairs->operands[1]->final[pair.value]) {
            builder_add_state(pairs->builder, intern_useful_pair(pairs, pair.key, pair.value),
                              true);
        }
    }
    const occurrences by_target[] = {index_target_occurrences(pairs->pool, pairs->operands[0]),
                                     index_target_occurrences(pairs->pool, pairs->operands[1])};
    for (rc_state state = 0; state < pairs->useful.count; state++) {
        join_states(pairs, by_target, pairs->useful.items[state], state);
    }
}

static product explore_product(memory_pool *pool, const rc_automaton *first,
                               const rc_automaton *second) {
    const uint64_t pair_count = (uint64_t)first->state_count * second->state_count;
    product pairs = {
        .context = pool_get_context(pool),
        .pool = pool,
        .operands = {first, second},
        .reached_matrix = pair_count <= MEET_MAX_MATRIX
                              ? ALLOCATE(pool, uint64_t, count_bit_words(pair_count))
                              : nullptr,
        .reached_table.pool = pool,
        .useful_ids.pool = pool,
        .builder = builder_new(pool_get_context(pool)),
    };
    for (size_t side = 0; side < LENGTH(pairs.operands); side++) {
        builder_copy_alphabet(pairs.builder, pairs.operands[side]);
        pairs.partners[side] = ALLOCATE(pool, id_array, pairs.operands[side]->state_count);
        pairs.uses[side] = index_child_occurrences(pool, pairs.operands[side]);
    }
    mark_reachable_pairs(&pairs);
    add_useful_rules(&pairs);
    return pairs;
}

groups find_useful_pairs(memory_pool *pool, const rc_automaton *first, const rc_automaton *second) {
    memory_pool *const scratch = pool_new(pool_get_context(pool));
    const product pairs = explore_product(scratch, first, second);
    const groups partners =
        group_by_key(pool, pairs.useful.items, pairs.useful.count, first->state_count);
    rc_free(pairs.builder);
    pool_free(scratch);
    return partners;
}

rc_automaton *automaton_meet(rc_context *context, const rc_automaton *first,
                             const rc_automaton *second) {
    SCOPE(context);
    return keep_result(
        context, builder_finish(explore_product(get_scratch(context), first, second).builder));
}
