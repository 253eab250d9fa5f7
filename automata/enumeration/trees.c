/* Converts an automaton to families. In a deterministic automaton each tree has one run, so the
 * trees of a state are the disjoint sum of the products of its rules. To save big-integer
 * multiplications the rules are factored: first the right children of each left child are summed,
 * then the left children of each such sum. */
#include "automata/enumeration/trees.h"

#include "base/budget.h"
#include "base/call.h"
#include "base/sort.h"

#include <stdlib.h>

/* The family id of a set equals its set id. */
typedef struct family_builder {
    memory_pool *scratch;
    families *table;
    id_array parts;
    id_array terms; /* of one set's sum */
} family_builder;

static int compare_transitions(const void *first, const void *second) {
    const transition *const left = first;
    const transition *const right = second;
    if (left->symbol != right->symbol) {
        return compare_ids(left->symbol, right->symbol);
    }
    return left->left != right->left ? compare_ids(left->left, right->left)
                                     : compare_ids(left->right, right->right);
}

/* Sums the right sides of the transitions with one symbol and left side, and swaps the sides.
 * Returns how many are left. */
static uint32_t sum_and_swap_sides(family_builder *builder, transition *transitions,
                                   uint32_t count) {
    qsort(transitions, count, sizeof *transitions, compare_transitions);
    uint32_t kept_count = 0;
    for (uint32_t index = 0; index < count;) {
        const transition first = transitions[index];
        for (builder->parts.count = 0; index < count && transitions[index].symbol == first.symbol &&
                                       transitions[index].left == first.left;
             index++) {
            PUSH(builder->scratch, builder->parts, transitions[index].right);
        }
        const family_id sum =
            describe_family(builder->table, FAMILY_SUM, builder->parts.items, builder->parts.count);
        transitions[kept_count++] = (transition){first.symbol, sum, first.left, first.target};
    }
    return kept_count;
}

static void define_set_family(family_builder *builder, const subset_exploration *reachable,
                              groups by_target, set_id set) {
    transition *const transitions =
        ALLOCATE(builder->scratch, transition, get_group_size(by_target, set));
    uint32_t count = 0;
    builder->terms.count = builder->parts.count = 0;
    for (uint32_t index = by_target.start[set]; index < by_target.start[set + 1]; index++) {
        const transition next = reachable->transitions.items[by_target.values[index]];
        if (next.left == UNIT_SET) {
            PUSH(builder->scratch, builder->parts, next.symbol);
        } else {
            transitions[count++] = next;
        }
    }
    if (builder->parts.count) {
        PUSH(builder->scratch, builder->terms,
             describe_family(builder->table, FAMILY_WORDS, builder->parts.items,
                             builder->parts.count));
    }
    count =
        sum_and_swap_sides(builder, transitions, sum_and_swap_sides(builder, transitions, count));
    for (uint32_t index = 0; index < count; index++) {
        const uint32_t parts[] = {transitions[index].left, transitions[index].right,
                                  is_partial(&reachable->table, set) ? RC_NONE
                                                                     : transitions[index].symbol};
        PUSH(builder->scratch, builder->terms,
             describe_family(builder->table, FAMILY_PRODUCT, parts, 3));
    }
    define_sum(builder->table, set, builder->terms);
    pool_release(builder->scratch, transitions);
}

static family_id define_set_families(family_builder *builder, const subset_exploration *reachable) {
    const uint32_t set_count = reachable->table.sets.count;
    key_value *const targets = ALLOCATE(builder->scratch, key_value, reachable->transitions.count);
    for (uint32_t index = 0; index < reachable->transitions.count; index++) {
        targets[index] = (key_value){reachable->transitions.items[index].target, index};
    }
    const groups by_target =
        group_by_key(builder->scratch, targets, reachable->transitions.count, set_count);
    id_array accepting = {};
    while (builder->table->all.count < set_count) {
        declare_sum(builder->table);
    }
    for (set_id set = UNIT_SET + 1; set < set_count; set++) {
        define_set_family(builder, reachable, by_target, set);
        if (reachable->table.sets.items[set].accepting) {
            PUSH(builder->scratch, accepting, set);
        }
    }
    return describe_family(builder->table, FAMILY_SUM, accepting.items, accepting.count);
}

/* The number of leading parts whose members can have the same length as the family's. */
static uint32_t count_same_length_parts(const families *table, const family *parent) {
    if (parent->kind == FAMILY_PRODUCT) {
        return parent->parts[1] == UNIT_SET && table->all.items[UNIT_SET].shortest == 0;
    }
    return parent->kind == FAMILY_SUM ? parent->part_count : 0;
}

/* Depth-first postorder: each family follows the parts that can have the same length. */
static id_array compute_counting_order(memory_pool *scratch, const families *table) {
    id_array order = {};
    bool *const seen = ALLOCATE(scratch, bool, table->all.count);
    seen[UNIT_SET] = true;
    key_value_array path = {};
    for (family_id start = 0; start < table->all.count; start++) {
        if (!seen[start]) {
            seen[start] = true;
            PUSH(scratch, path, (key_value){start, 0});
        }
        while (path.count) {
            const family *const parent = &table->all.items[LAST(path).key];
            if (LAST(path).value == count_same_length_parts(table, parent)) {
                PUSH(table->pool, order, POP(path).key);
                continue;
            }
            const family_id part = parent->parts[LAST(path).value++];
            if (!seen[part]) {
                seen[part] = true;
                PUSH(scratch, path, (key_value){part, 0});
            }
        }
    }
    return order;
}

static tree_families build_families(memory_pool *scratch, const subset_exploration *reachable,
                                    bool unary_words) {
    family_builder builder = {scratch, .table = families_new(pool_get_context(scratch))};
    tree_families trees = {builder.table, .root = define_set_families(&builder, reachable)};
    trees.table->all.items[UNIT_SET].kind = FAMILY_UNIT;
    count_family(trees.table, UNIT_SET, unary_words);
    trees.order = compute_counting_order(scratch, trees.table);
    return trees;
}

tree_families describe_trees(rc_context *context, const rc_automaton *automaton,
                             exploration_bounds bounds) {
    memory_pool *const scratch = pool_new(context);
    const subset_exploration reachable = explore_subsets(scratch, automaton, bounds);
    const tree_families trees = build_families(scratch, &reachable, bounds.unary_words);
    pool_free(scratch);
    return trees;
}

tree_families describe_runs(rc_context *context, const steps *form, bool unary_words) {
    memory_pool *const scratch = pool_new(context);
    subset_exploration reachable = {.table = subset_table_of_form(scratch, *form)};
    set_id *const singletons = ALLOCATE(scratch, set_id, form->state_count);
    for (rc_state state = 0; state < form->state_count; state++) {
        singletons[state] = intern_states(&reachable.table, &state, 1);
    }
    for (uint32_t index = 0; index < form->count; index++) {
        const step item = form->items[index];
        for (uint32_t next = item.first_target; next < item.end_target; next++) {
            PUSH(scratch, reachable.transitions,
                 (transition){item.symbol, singletons[item.left], singletons[item.right],
                              singletons[form->targets[next]]});
        }
    }
    const tree_families runs = build_families(scratch, &reachable, unary_words);
    pool_free(scratch);
    return runs;
}

void count_trees(tree_families *trees, uint32_t length) {
    while (trees->counted < length) {
        trees->counted++;
        for (uint32_t index = 0; index < trees->order.count; index++) {
            count_family(trees->table, trees->order.items[index], trees->counted);
        }
        report_progress(pool_get_context(trees->table->pool), "counting: %u words", trees->counted);
    }
}
