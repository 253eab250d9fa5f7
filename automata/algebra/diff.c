/* Difference and complement, by a subset construction of B that is guided by A.
 *
 * A state of A - B is a state p of A with the set of B's states that the same tree reaches,
 * restricted to those that form a useful pair with p. The children of each rule of A are chosen
 * from left to right. Once they exclude every rule of B, the remaining children are
 * unconstrained states of A. So a missing rule of arity n costs a few rules, where a sink state
 * would cost a power of n.
 *
 * If few of the m choices for a child continue a rule of B, as with a sample, those are found by
 * an index. The other choices are covered by the states of a segment tree, in O(log m) rules per
 * gap.
 *
 * The complement is the difference from the universal automaton. */
#include "automata/algebra/meet.h"
#include "automata/automata.h"
#include "automata/builder.h"
#include "automata/subsets/subsets.h"
#include "base/budget.h"
#include "base/call.h"
#include "base/sort.h"
#include "base/symbols.h"
#include "base/tuning.h"

typedef struct tracked_state {
    rc_state state;
    set_id set;
    uint32_t rank; /* among the tracked states of `state` */
} tracked_state;

/* A rule of A with its first `length` children chosen. */
typedef struct prefix {
    uint32_t rule;
    uint32_t length;
    uint32_t parent; /* the prefix without the last child */
    rc_state last;   /* that child, a state of the result */
    set_id set;      /* of B's binary form */
} prefix;

/* Each of these prefixes is extended by each of these tracked states. */
typedef struct join_bucket {
    id_array prefixes;
    id_array states;
} join_bucket;

/* The result has A's states, for unconstrained children, then the tracked states, and then the
 * inner nodes of the segment trees. */
typedef struct difference {
    rc_context *context;
    memory_pool *pool;
    const rc_automaton *first;
    subset_table table;
    groups steps_by_right;
    set_id *partners; /* for each state of A */
    ARRAY(tracked_state) tracked;
    pair_map tracked_ids;
    pair_map intersections;
    ARRAY(prefix) prefixes;
    ARRAY(join_bucket) buckets; /* one for each state of A, and then those of the index */
    pair_map bucket_ids;        /* by a state of A and one of B; RC_NONE stands for the empty set */
    uint32_t *rule_counts; /* for each state of A: the rules into its nonempty tracked states */
    id_array indexed_prefixes;
    pair_map indexed_matches;      /* the (prefix, tracked state) pairs that the index has joined */
    key_value_array matched_ranks; /* the same pairs, as (prefix, rank) */
    id_array members;
    id_array children;
    automaton_builder *builder;
    uint64_t effort;
} difference;

static void add_effort(difference *diff, uint64_t effort) {
    diff->effort += effort;
    if (diff->effort > RC_RULE_LIMIT * (uint64_t)RULE_EFFORT) {
        raise_error(
            diff->context, RC_TOO_LARGE,
            "the result is too large: it needs a deterministic automaton, which had %u states "
            "and was still growing; `include` finds one difference without it",
            diff->tracked.count);
    }
}

static rc_state intern_tracked_state(difference *diff, rc_state state, set_id set) {
    set_id *const useful = map_get_or_insert(&diff->intersections, set, diff->partners[state]);
    if (*useful == RC_NONE) {
        *useful = intersect_sets(&diff->table, set, diff->partners[state]);
    }
    uint32_t *const id = map_get_or_insert(&diff->tracked_ids, state, *useful);
    if (*id == RC_NONE) {
        diff->effort += get_set_effort(&diff->table, *useful);
        *id = diff->first->state_count + diff->tracked.count;
        PUSH(diff->pool, diff->tracked, (tracked_state){state, *useful, 0});
        builder_add_state(diff->builder, *id,
                          diff->first->final[state] && !diff->table.sets.items[*useful].accepting);
    }
    return *id;
}

static void add_rule(difference *diff, prefix chosen) {
    const rc_rule *const rule = &diff->first->rules[chosen.rule];
    const rc_state target = intern_tracked_state(diff, rule->target, chosen.set);
    diff->rule_counts[rule->target] += chosen.set != EMPTY_SET;
    RESERVE(diff->pool, diff->children, rule->arity);
    for (uint32_t position = chosen.length; position < rule->arity; position++) {
        diff->children.items[position] = rc_rule_get_children(diff->first, rule)[position];
    }
    for (; chosen.length; chosen = diff->prefixes.items[chosen.parent]) {
        diff->children.items[chosen.length - 1] = chosen.last;
    }
    builder_add_rule(diff->builder, rule->symbol, diff->children.items, target);
}

static rc_state get_next_child(const difference *diff, prefix start) {
    return rc_rule_get_children(diff->first, &diff->first->rules[start.rule])[start.length];
}

/* The states of B that can be the right side of the first step of `rule`. */
static set_id get_second_set(const difference *diff, const rc_rule *rule) {
    return rule->arity > 1 ? diff->partners[rc_rule_get_children(diff->first, rule)[1]] : UNIT_SET;
}

static set_id compute_next_set(difference *diff, prefix start, set_id child) {
    const rc_rule *const rule = &diff->first->rules[start.rule];
    if (start.length > 0) {
        return compute_post(&diff->table, rule->symbol, start.set, child);
    }
    const set_id post = get_post(&diff->table, rule->symbol, child, get_second_set(diff, rule));
    return rule->arity == 1 || post == EMPTY_SET ? post : child;
}

static void extend_prefix(difference *diff, uint32_t parent, uint32_t child, bool is_indexed) {
    if (is_indexed) {
        uint32_t *const match = map_get_or_insert(&diff->indexed_matches, parent, child);
        if (*match != RC_NONE) {
            return;
        }
        *match = 0;
        PUSH(diff->pool, diff->matched_ranks, (key_value){parent, diff->tracked.items[child].rank});
    }
    const prefix start = diff->prefixes.items[parent];
    const uint32_t arity = diff->first->rules[start.rule].arity;
    const prefix longer = {start.rule, start.length + 1, parent, diff->first->state_count + child,
                           compute_next_set(diff, start, diff->tracked.items[child].set)};
    add_effort(diff, get_rule_effort(&diff->table, start.length ? start.set : longer.set) + arity);
    if (longer.set == EMPTY_SET || longer.length == arity) {
        add_rule(diff, longer);
    } else {
        PUSH(diff->pool, diff->prefixes, longer);
    }
}

static uint32_t intern_bucket(difference *diff, rc_state first_state, rc_state second_state) {
    uint32_t *const id = map_get_or_insert(&diff->bucket_ids, first_state, second_state);
    if (*id == RC_NONE) {
        *id = diff->buckets.count;
        PUSH(diff->pool, diff->buckets, (join_bucket){});
    }
    return *id;
}

static void insert_prefix(difference *diff, uint32_t bucket_id, uint32_t prefix_id) {
    join_bucket *const bucket = &diff->buckets.items[bucket_id];
    PUSH(diff->pool, bucket->prefixes, prefix_id);
    for (uint32_t index = 0; index < bucket->states.count; index++) {
        extend_prefix(diff, prefix_id, bucket->states.items[index],
                      bucket_id >= diff->first->state_count);
    }
}

static void insert_state(difference *diff, uint32_t bucket_id, uint32_t tracked_id) {
    join_bucket *const bucket = &diff->buckets.items[bucket_id];
    PUSH(diff->pool, bucket->states, tracked_id);
    for (uint32_t index = 0; index < bucket->prefixes.count; index++) {
        extend_prefix(diff, bucket->prefixes.items[index], tracked_id,
                      bucket_id >= diff->first->state_count);
    }
}

/* The number of steps of B below which a prefix that needs `state` next uses the index. */
static int64_t get_index_limit(const difference *diff, rc_state state) {
    return (int64_t)diff->table.sets.items[diff->partners[state]].size / DIFF_INDEX_RATIO -
           DIFF_INDEX_RATIO;
}

/* Inserts the prefix under each state of B that continues it. False if those are too many. */
static bool try_index_prefix(difference *diff, uint32_t prefix_id) {
    const prefix start = diff->prefixes.items[prefix_id];
    const rc_rule *const rule = &diff->first->rules[start.rule];
    const rc_state next = get_next_child(diff, start);
    const set_id known = start.length ? start.set : get_second_set(diff, rule);
    const uint32_t *const bounds =
        start.length ? diff->table.form.start : diff->steps_by_right.start;
    int64_t slack = get_index_limit(diff, next) - diff->table.sets.items[known].size;
    diff->members.count = 0;
    append_states(&diff->table, slack > 0 ? known : EMPTY_SET, diff->pool, &diff->members);
    for (uint32_t index = 0; index < diff->members.count; index++) {
        slack -= bounds[diff->members.items[index] + 1] - bounds[diff->members.items[index]];
    }
    if (slack <= 0) {
        return false;
    }
    for (uint32_t index = 0; index < diff->members.count; index++) {
        const rc_state member = diff->members.items[index];
        for (uint32_t use = bounds[member]; use < bounds[member + 1]; use++) {
            const step item =
                diff->table.form.items[start.length ? use : diff->steps_by_right.values[use]];
            if (item.symbol == rule->symbol) {
                insert_prefix(diff,
                              intern_bucket(diff, next, start.length ? item.right : item.left),
                              prefix_id);
            }
        }
    }
    /* Matching the empty set keeps its many rules out of the segment tree. */
    insert_prefix(diff, intern_bucket(diff, next, RC_NONE), prefix_id);
    intern_tracked_state(diff, rule->target, EMPTY_SET); /* the target of the rules for the gaps */
    PUSH(diff->pool, diff->indexed_prefixes, prefix_id);
    return true;
}

static void process_state(difference *diff, uint32_t tracked_id) {
    const tracked_state tracked = diff->tracked.items[tracked_id];
    diff->tracked.items[tracked_id].rank = diff->buckets.items[tracked.state].states.count;
    insert_state(diff, tracked.state, tracked_id);
    if (get_index_limit(diff, tracked.state) > 0) {
        diff->members.count = 0;
        append_states(&diff->table, tracked.set, diff->pool, &diff->members);
        EXTEND_TO(diff->pool, diff->members, 0, RC_NONE);
        for (uint32_t index = 0; index < diff->members.count; index++) {
            insert_state(diff, intern_bucket(diff, tracked.state, diff->members.items[index]),
                         tracked_id);
        }
    }
    report_progress(diff->context, "subtracting: %u of %u states", tracked_id, diff->tracked.count);
}

static void explore_difference(difference *diff) {
    const rc_automaton *const first = diff->first;
    for (uint32_t index = 0; index < first->rule_count; index++) {
        const rc_rule *const rule = &first->rules[index];
        builder_add_rule(diff->builder, rule->symbol, rc_rule_get_children(first, rule),
                         rule->target);
        if (rule->arity) {
            PUSH(diff->pool, diff->prefixes, (prefix){.rule = index});
        } else {
            add_rule(diff, (prefix){index, .set = get_post(&diff->table, rule->symbol, UNIT_SET,
                                                           UNIT_SET)});
        }
    }
    for (uint32_t prefix_id = 0, tracked_id = 0;
         prefix_id < diff->prefixes.count || tracked_id < diff->tracked.count;) {
        if (prefix_id == diff->prefixes.count) {
            process_state(diff, tracked_id++);
            continue;
        }
        if (!try_index_prefix(diff, prefix_id)) {
            insert_prefix(diff, get_next_child(diff, diff->prefixes.items[prefix_id]), prefix_id);
        }
        prefix_id++;
    }
}

/* The union of the tracked states of one state of A, for ranges of ranks. Node n has the children
 * 2n and 2n + 1, and the leaves start index node `leaves.count`. */
typedef struct segment_tree {
    id_array leaves;
    rc_state base; /* the state of inner node n is base + n; 0 until the tree is built */
} segment_tree;

static rc_state get_node_state(const difference *diff, const segment_tree *tree, uint32_t node) {
    return node < tree->leaves.count
               ? tree->base + node
               : diff->first->state_count + tree->leaves.items[node - tree->leaves.count];
}

/* Extends the prefix by the tracked states with ranks from `low` up to `high`. */
static void cover_gap(difference *diff, const segment_tree *tree, uint32_t parent, uint32_t low,
                      uint32_t high) {
    const prefix start = diff->prefixes.items[parent];
    for (low += tree->leaves.count, high += tree->leaves.count; low < high; low /= 2, high /= 2) {
        while (low < high && (low | high) % 2) {
            const rc_state child = get_node_state(diff, tree, low % 2 ? low++ : --high);
            add_effort(diff, RULE_EFFORT + diff->first->rules[start.rule].arity);
            budget_add_ticks(diff->context, RULE_EFFORT);
            add_rule(diff, (prefix){start.rule, start.length + 1, parent, child, EMPTY_SET});
        }
    }
}

/* Extends each indexed prefix by the tracked states that the index did not match with it. */
static void cover_gaps(difference *diff) {
    const groups ranks =
        group_by_key(diff->pool, diff->matched_ranks.items,
                     sort_distinct_pairs(diff->matched_ranks.items, diff->matched_ranks.count),
                     diff->prefixes.count);
    segment_tree *const trees = ALLOCATE(diff->pool, segment_tree, diff->first->state_count);
    rc_state state_count = diff->first->state_count + diff->tracked.count;
    for (uint32_t index = 0; index < diff->indexed_prefixes.count; index++) {
        const uint32_t prefix_id = diff->indexed_prefixes.items[index];
        const rc_state next = get_next_child(diff, diff->prefixes.items[prefix_id]);
        segment_tree *const tree = &trees[next];
        if (!tree->base) {
            *tree = (segment_tree){diff->buckets.items[next].states, state_count};
            state_count += tree->leaves.count;
            /* The builder copies each rule into a leaf to the leaf's ancestors. */
            add_effort(diff, (uint64_t)RULE_EFFORT * diff->rule_counts[next] *
                                 (uint32_t)(32 - __builtin_clz(tree->leaves.count | 1)));
            for (uint32_t node = 2; node < 2 * tree->leaves.count; node++) {
                builder_add_epsilon(diff->builder, get_node_state(diff, tree, node),
                                    tree->base + node / 2);
            }
        }
        uint32_t low = 0;
        for (uint32_t match = ranks.start[prefix_id]; match < ranks.start[prefix_id + 1]; match++) {
            cover_gap(diff, tree, prefix_id, low, ranks.values[match]);
            low = ranks.values[match] + 1;
        }
        cover_gap(diff, tree, prefix_id, low, tree->leaves.count);
    }
}

static void add_difference(rc_context *context, const rc_automaton *first,
                           const rc_automaton *second, automaton_builder *builder) {
    SCOPE(context);
    memory_pool *const pool = get_scratch(context);
    difference diff = {
        .context = context,
        .pool = pool,
        .first = first,
        .table = subset_table_new(pool, second),
        .partners = ALLOCATE(pool, set_id, first->state_count),
        .rule_counts = ALLOCATE(pool, uint32_t, first->state_count),
        .tracked_ids.pool = pool,
        .intersections.pool = pool,
        .bucket_ids.pool = pool,
        .indexed_matches.pool = pool,
        .builder = builder,
    };
    diff.steps_by_right = group_steps_by_right(pool, &diff.table.form);
    const groups partners = find_useful_pairs(pool, first, second);
    for (rc_state state = 0; state < first->state_count; state++) {
        diff.partners[state] = intern_states(&diff.table, partners.values + partners.start[state],
                                             partners.start[state + 1] - partners.start[state]);
        PUSH(pool, diff.buckets, (join_bucket){});
    }
    explore_difference(&diff);
    cover_gaps(&diff);
}

rc_automaton *automaton_diff(rc_context *context, const rc_automaton *first,
                             const rc_automaton *second) {
    SCOPE(context);
    automaton_builder *const builder = builder_new(context);
    builder_copy_alphabet(builder, first);
    builder_copy_alphabet(builder, second);
    /* An inclusion test keeps only the minimal sets, so it detects an empty result much faster. */
    if (automaton_decide_inclusion(context, first, second, RC_SHORT_WITNESS).verdict == RC_NO) {
        add_difference(context, automaton_reduce(context, first), automaton_reduce(context, second),
                       builder);
    }
    return keep_result(context, automaton_trim(context, builder_finish(builder)));
}

static rc_automaton *build_universal_automaton(rc_context *context, const rc_automaton *automaton) {
    automaton_builder *const builder = builder_new(context);
    builder_add_state(builder, 0, true);
    id_array zeros = {};
    for (uint32_t index = 0; index < automaton->symbol_count; index++) {
        EXTEND_TO(get_scratch(context), zeros,
                  symbol_get_arity(context, automaton->alphabet[index]), 0);
        builder_add_rule(builder, automaton->alphabet[index], zeros.items, 0);
    }
    return builder_finish(builder);
}

rc_automaton *automaton_complement(rc_context *context, const rc_automaton *automaton) {
    SCOPE(context);
    return keep_result(
        context, automaton_diff(context, build_universal_automaton(context, automaton), automaton));
}
