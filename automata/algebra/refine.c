/* Partition refinement in O(m log n), after Valmari and Lehtinen's algorithm for partial word
 * automata.
 *
 * A rule with one child left open is a letter, with a transition from that child to the rule's
 * target. Two states are equivalent in the tree automaton exactly when they are in this word
 * automaton. Blocks of states and blocks of transitions (splitters) refine each other
 * alternately, and only the smaller half of a split block is processed again. */
#include "automata/algebra/refine.h"

#include "base/budget.h"
#include "base/call.h"
#include "base/groups.h"
#include "base/map.h"

/* The members of a part are contiguous in `members`, the marked ones first. */
typedef struct partition {
    uint32_t count;
    uint32_t *members;
    uint32_t *position; /* of each member */
    uint32_t *part_of;
    uint32_t *first; /* of each part */
    uint32_t *end;
    uint32_t *marked;
    uint32_t *touched; /* the parts with marks */
    uint32_t touched_count;
} partition;

/* One part for each key in use. The values are 0, 1, 2 and so on. */
static partition partition_by_key(memory_pool *pool, key_value_array items, uint32_t key_count) {
    const groups grouped = group_by_key(pool, items.items, items.count, key_count);
    partition parts = {.members = pool_copy(pool, grouped.values, items.count, sizeof(uint32_t))};
    uint32_t **const arrays[] = {&parts.position, &parts.part_of, &parts.first,
                                 &parts.end,      &parts.marked,  &parts.touched};
    for (size_t index = 0; index < LENGTH(arrays); index++) {
        *arrays[index] = ALLOCATE(pool, uint32_t, (size_t)items.count + 1);
    }
    for (uint32_t key = 0; key < key_count; key++) {
        parts.first[parts.count] = grouped.start[key];
        parts.end[parts.count] = grouped.start[key + 1];
        for (uint32_t index = grouped.start[key]; index < grouped.start[key + 1]; index++) {
            parts.position[parts.members[index]] = index;
            parts.part_of[parts.members[index]] = parts.count;
        }
        parts.count += grouped.start[key] < grouped.start[key + 1];
    }
    return parts;
}

/* The member is not marked yet. */
static void mark_member(partition *parts, uint32_t member) {
    const uint32_t part = parts->part_of[member];
    const uint32_t from = parts->position[member];
    const uint32_t to = parts->first[part] + parts->marked[part];
    parts->members[from] = parts->members[to];
    parts->position[parts->members[from]] = from;
    parts->members[to] = member;
    parts->position[member] = to;
    if (parts->marked[part]++ == 0) {
        parts->touched[parts->touched_count++] = part;
    }
}

/* Splits each touched part into its marked and unmarked members. The smaller half is the new
 * part. */
static void split_marked(partition *parts) {
    while (parts->touched_count) {
        const uint32_t part = parts->touched[--parts->touched_count];
        const uint32_t boundary = parts->first[part] + parts->marked[part];
        parts->marked[part] = 0;
        if (boundary == parts->end[part]) {
            continue;
        }
        const uint32_t new_part = parts->count++;
        if (boundary - parts->first[part] <= parts->end[part] - boundary) {
            parts->first[new_part] = parts->first[part];
            parts->end[new_part] = parts->first[part] = boundary;
        } else {
            parts->end[new_part] = parts->end[part];
            parts->first[new_part] = parts->end[part] = boundary;
        }
        for (uint32_t index = parts->first[new_part]; index < parts->end[new_part]; index++) {
            parts->part_of[parts->members[index]] = new_part;
        }
    }
}

typedef struct word_automaton {
    id_array origins;
    key_value_array letters; /* (letter, transition) */
    key_value_array targets; /* (target, transition) */
    uint32_t letter_count;
} word_automaton;

static uint32_t intern_pair(pair_map *ids, uint32_t first, uint32_t second) {
    uint32_t *const id = map_get_or_insert(ids, first, second);
    if (*id == RC_NONE) {
        *id = (uint32_t)ids->count;
    }
    return *id;
}

/* A letter is identified by the prefix before its open position and the suffix after it. These
 * are interned one child at a time, so a rule takes time linear in its arity. */
static word_automaton list_transitions(memory_pool *pool, const rc_automaton *automaton) {
    memory_pool *const tables = pool_new(pool_get_context(pool));
    pair_map prefixes = {.pool = tables};
    pair_map suffixes = {.pool = tables};
    pair_map letters = {.pool = tables};
    id_array suffix_stack = {};
    word_automaton transitions = {};
    for (uint32_t index = 0; index < automaton->rule_count; index++) {
        const rc_rule *const rule = &automaton->rules[index];
        const rc_state *const children = rc_rule_get_children(automaton, rule);
        budget_add_ticks(pool_get_context(pool), 16 * (size_t)rule->arity);
        suffix_stack.count = 0;
        PUSH(tables, suffix_stack, 0);
        for (uint32_t position = rule->arity; position > 1; position--) {
            PUSH(tables, suffix_stack,
                 intern_pair(&suffixes, LAST(suffix_stack), children[position - 1]));
        }
        uint32_t prefix = 0;
        for (uint32_t position = 0; position < rule->arity; position++) {
            prefix =
                intern_pair(&prefixes, prefix, position ? children[position - 1] : rule->symbol);
            const uint32_t letter = intern_pair(&letters, prefix, POP(suffix_stack));
            PUSH(pool, transitions.letters, (key_value){letter, transitions.origins.count});
            PUSH(pool, transitions.targets, (key_value){rule->target, transitions.origins.count});
            PUSH(pool, transitions.origins, children[position]);
        }
    }
    transitions.letter_count = (uint32_t)letters.count + 1;
    pool_free(tables);
    return transitions;
}

static partition partition_by_finality(memory_pool *pool, const rc_automaton *automaton) {
    key_value_array states = {};
    for (rc_state state = 0; state < automaton->state_count; state++) {
        PUSH(pool, states, (key_value){automaton->final[state], state});
    }
    return partition_by_key(pool, states, 2);
}

rc_state *find_equivalent_states(memory_pool *pool, const rc_automaton *automaton) {
    rc_context *const context = pool_get_context(pool);
    memory_pool *const scratch = pool_new(context);
    const word_automaton transitions = list_transitions(scratch, automaton);
    const groups by_target = group_by_key(scratch, transitions.targets.items,
                                          transitions.targets.count, automaton->state_count);
    partition blocks = partition_by_finality(scratch, automaton);
    partition splitters = partition_by_key(scratch, transitions.letters, transitions.letter_count);
    /* Block 0 is skipped: the other blocks imply its splits. */
    for (uint32_t splitter = 0, block = 1; splitter < splitters.count; splitter++) {
        budget_add_ticks(context,
                         4 * (size_t)(splitters.end[splitter] - splitters.first[splitter]));
        for (uint32_t index = splitters.first[splitter]; index < splitters.end[splitter]; index++) {
            mark_member(&blocks, transitions.origins.items[splitters.members[index]]);
        }
        split_marked(&blocks);
        for (; block < blocks.count; block++) {
            for (uint32_t index = blocks.first[block]; index < blocks.end[block]; index++) {
                const rc_state state = blocks.members[index];
                for (uint32_t incoming = by_target.start[state];
                     incoming < by_target.start[state + 1]; incoming++) {
                    mark_member(&splitters, by_target.values[incoming]);
                }
            }
            split_marked(&splitters);
        }
    }
    rc_state *const representatives = ALLOCATE(pool, rc_state, automaton->state_count);
    for (rc_state state = 0; state < automaton->state_count; state++) {
        representatives[state] = blocks.members[blocks.first[blocks.part_of[state]]];
    }
    pool_free(scratch);
    return representatives;
}
