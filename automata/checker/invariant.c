/* Checks an inductive invariant, a set of pairs (state of A, set of states of B). It proves that
 * B includes A if
 *   1. the set of every pair of a final state of A holds a final state of B, and
 *   2. for every rule f(p1..pn) -> p of A and all pairs (p1, S1)..(pn, Sn), some pair (p, S) has
 *      S within the targets of B's rules f(q1..qn) with each qi in Si.
 * By induction, a tree that reaches p in A then reaches in B all of the set of some pair of p. */
#include "automata/checker/checker.h"
#include "automata/checker/rules.h"
#include "base/budget.h"
#include "base/call.h"
#include "base/groups.h"
#include "base/interner.h"

typedef struct invariant_checker {
    rc_context *context;
    const rc_invariant *invariant;
    groups sets_of;    /* for each state of A */
    rule_finder large; /* of B */
} invariant_checker;

static id_list get_set_members(const invariant_checker *checker, uint32_t set) {
    const uint32_t *const start = checker->invariant->set_start + set;
    return (id_list){checker->invariant->members + start[0], start[1] - start[0]};
}

static id_list get_rule_list(const interner *lists, uint32_t list) {
    const interned_key key = lists->keys.items[list];
    return (id_list){key.bytes, key.length / sizeof(uint32_t)};
}

static void record_rules(const invariant_checker *checker, interner *lists) {
    intern_bytes(lists, checker->large.rules.items, checker->large.rules.count * sizeof(uint32_t));
}

/* For every choice of pairs for the children: the list of B's rules that apply. Choices are made
 * from left to right, and those that leave the same list count once. */
static interner list_applicable_rules(invariant_checker *checker, memory_pool *pool,
                                      const rc_rule *rule, const rc_state *children) {
    interner lists = {.pool = pool};
    if (rule->arity == 0) {
        collect_rules(&checker->large, rule->symbol, NO_CHILD);
        record_rules(checker, &lists);
    }
    for (uint32_t position = 0; position < rule->arity; position++) {
        interner next = {.pool = pool};
        for (uint32_t index = checker->sets_of.start[children[position]];
             index < checker->sets_of.start[children[position] + 1]; index++) {
            const id_list set = get_set_members(checker, checker->sets_of.values[index]);
            if (position == 0) {
                collect_rules(&checker->large, rule->symbol, set);
                record_rules(checker, &next);
                continue;
            }
            mark_states(&checker->large, set);
            for (uint32_t list = 0; list < lists.keys.count; list++) {
                filter_rules(&checker->large, get_rule_list(&lists, list), position);
                record_rules(checker, &next);
            }
        }
        lists = next;
    }
    return lists;
}

/* Whether the set of some pair of `target` lies within the targets of the listed rules. */
static bool is_covered(invariant_checker *checker, rc_state target, id_list rules) {
    rule_finder *const large = &checker->large;
    large->mark++;
    for (size_t index = 0; index < rules.count; index++) {
        large->marks[large->automaton->rules[rules.ids[index]].target] = large->mark;
    }
    const uint32_t *const start = checker->sets_of.start + target;
    budget_add_ticks(checker->context, 1 + rules.count + start[1] - start[0]);
    for (uint32_t index = start[0]; index < start[1]; index++) {
        const id_list set = get_set_members(checker, checker->sets_of.values[index]);
        size_t marked = 0;
        while (marked < set.count && is_marked(large, set.ids[marked])) {
            marked++;
        }
        if (marked == set.count) {
            return true;
        }
    }
    return false;
}

static bool have_same_left_side(const rc_automaton *automaton, const rc_rule *first,
                                const rc_rule *second) {
    return first->symbol == second->symbol &&
           memcmp(rc_rule_get_children(automaton, first), rc_rule_get_children(automaton, second),
                  first->arity * sizeof(rc_state)) == 0;
}

/* Condition 2. */
static bool is_inductive(invariant_checker *checker, const rc_automaton *small) {
    bool covered = true;
    for (uint32_t index = 0; covered && index < small->rule_count;) {
        const rc_rule *const rule = &small->rules[index];
        memory_pool *const scratch = pool_new(checker->context);
        const interner lists =
            list_applicable_rules(checker, scratch, rule, rc_rule_get_children(small, rule));
        for (; index < small->rule_count && have_same_left_side(small, rule, &small->rules[index]);
             index++) {
            for (uint32_t list = 0; covered && list < lists.keys.count; list++) {
                covered =
                    is_covered(checker, small->rules[index].target, get_rule_list(&lists, list));
            }
        }
        pool_free(scratch);
    }
    return covered;
}

/* Condition 1, and that the ids in `pair` are in range. */
static const char *find_pair_flaw(const invariant_checker *checker, const rc_automaton *small,
                                  rc_invariant_pair pair) {
    if (pair.state >= small->state_count || pair.set >= checker->invariant->set_count) {
        return "a pair names a state or a set that does not exist";
    }
    const id_list set = get_set_members(checker, pair.set);
    budget_add_ticks(checker->context, 1 + set.count);
    bool accepted = false;
    for (size_t index = 0; index < set.count; index++) {
        if (set.ids[index] >= checker->large.automaton->state_count) {
            return "a set names a state that does not exist";
        }
        accepted |= checker->large.automaton->final[set.ids[index]];
    }
    return small->final[pair.state] && !accepted ? "a final state is paired with none" : nullptr;
}

const char *find_invariant_flaw(rc_context *context, const rc_invariant *invariant,
                                const rc_automaton *small, const rc_automaton *large) {
    memory_pool *const pool = get_scratch(context);
    invariant_checker checker = {context, invariant, .large = rule_finder_new(pool, large)};
    key_value *const pairs = ALLOCATE(pool, key_value, invariant->pair_count);
    for (uint32_t index = 0; index < invariant->pair_count; index++) {
        const char *const flaw = find_pair_flaw(&checker, small, invariant->pairs[index]);
        if (flaw) {
            return flaw;
        }
        pairs[index] = (key_value){invariant->pairs[index].state, invariant->pairs[index].set};
    }
    checker.sets_of = group_by_key(pool, pairs, invariant->pair_count, small->state_count);
    return is_inductive(&checker, small) ? nullptr : "a rule leads out of the invariant";
}
