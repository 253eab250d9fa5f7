/* Downward inclusion checking (Holík, Lengál, Šimáček and Vojnar) against an unknown grammar, by
 * model-based quantifier instantiation.
 *
 * avoids(state, terms) says that some tree of the state has no type equal to one of the terms. If a
 * bracket avoids A, then for every type B its functor avoids A/B or its argument avoids B. The
 * query holds only some instances of that rule, so it is a relaxation. A model that satisfies it
 * and still generates the whole automaton has a proof of that inclusion, whose instances are then
 * added. */
#include "learn/version_space/slots/instance_query.h"

#include "automata/index.h"
#include "base/budget.h"
#include "base/call.h"
#include "learn/version_space/slots/fact_store.h"
#include "learn/version_space/slots/model_types.h"

typedef struct avoids_fact {
    literal fact;
    rc_state state;
    uint32_t avoided;    /* a term set */
    bool is_leftmost;    /* the tree starts with a selected word */
    uint32_t first_tail; /* RC_NONE until it is defined */
    uint32_t last_round;
} avoids_fact;

/* One case of a bracket: the term sets that its two parts avoid. */
typedef struct avoidance_case {
    uint32_t avoided[2];
} avoidance_case;

struct instance_query {
    memory_pool *pool;
    slot_encoding *encoding;
    const rc_automaton *outer;
    const bool *is_selected;
    groups rules; /* by target */
    fact_store store;
    literal goal;
    uint32_t goal_fact_count;
    ARRAY(avoids_fact) facts;
    pair_map fact_ids;
    /* For each fact and each of its rules: the undefined fact that ends its chain of instances.
     */
    id_array tails;
    pair_map instances; /* the keys are a tail's index and a conjunct */
    model_types *model;
    uint32_t round;
    id_array unrefuted; /* facts that are false in the model */
    ARRAY(avoidance_case) cases;
    id_array operands;
    id_array bodies;
};

static uint32_t intern_avoids_fact(instance_query *query, rc_state state, uint32_t avoided,
                                   bool is_leftmost) {
    uint32_t *const id = map_get_or_insert(&query->fact_ids, state, 2 * avoided + is_leftmost);
    if (*id == RC_NONE) {
        *id = query->facts.count;
        PUSH(query->pool, query->facts,
             (avoids_fact){create_fact(&query->store), state, avoided, is_leftmost, RC_NONE, 0});
    }
    return *id;
}

instance_query *instance_query_new(slot_encoding *encoding, const rc_automaton *outer,
                                   const bool *is_selected) {
    instance_query *const query = NEW_OBJECT(pool_get_context(encoding->pool), instance_query);
    memory_pool *const pool = get_pool(query);
    *query = (instance_query){pool,
                              encoding,
                              outer,
                              is_selected,
                              group_rules_by_target(pool, outer),
                              fact_store_new(pool, encoding->solver),
                              .fact_ids.pool = pool,
                              .instances.pool = pool};
    solver_propagate(encoding->solver);
    PUSH(pool, query->store.terms, encoding->circuit->sentence);
    const uint32_t sentence = intern_term_set(&query->store);
    for (rc_state state = 0; state < outer->state_count; state++) {
        if (outer->final[state]) {
            intern_avoids_fact(query, state, sentence, is_selected != nullptr);
            PUSH(pool, query->bodies, LAST(query->facts).fact);
        }
    }
    query->goal_fact_count = query->facts.count;
    query->goal = intern_fact(&query->store, &query->bodies, false);
    return query;
}

literal get_instance_goal(const instance_query *query) {
    return query->goal;
}

/* A word avoids the terms if all its slots differ from them. A bracket has no constraints yet. */
static void define_avoids_fact(instance_query *query, avoids_fact *defined) {
    const term_range avoided = get_term_set(&query->store, defined->avoided);
    defined->first_tail = query->tails.count;
    for (uint32_t index = query->rules.start[defined->state];
         index < query->rules.start[defined->state + 1]; index++) {
        const rc_rule *const rule = &query->outer->rules[query->rules.values[index]];
        if (rule->arity) {
            PUSH(query->pool, query->tails, create_fact(&query->store));
            PUSH(query->pool, query->bodies, LAST(query->tails));
        } else if (!defined->is_leftmost || query->is_selected[rule->symbol]) {
            const term_range slots = get_slot_types(query->encoding, rule->symbol);
            for (uint32_t slot = 0; slot < slots.count; slot++) {
                append_disequalities(&query->store, slots.terms[slot], avoided, &query->operands);
            }
            PUSH(query->pool, query->bodies, intern_fact(&query->store, &query->operands, true));
        }
    }
    solver_define_fact(query->store.solver, defined->fact, &query->bodies, false);
    query->bodies.count = 0;
}

static uint32_t add_to_term_set(instance_query *query, uint32_t set, term added) {
    const term_range members = get_term_set(&query->store, set);
    for (uint32_t index = 0; index < members.count; index++) {
        PUSH(query->pool, query->store.terms, members.terms[index]);
    }
    PUSH(query->pool, query->store.terms, added);
    return intern_term_set(&query->store);
}

/* A disjunction of facts that is false in the model, and that holds if the rule avoids the terms.
 * If the model has trees for both parts of a case, the case is split on an application between
 * their types. */
static literal instantiate_rule(instance_query *query, const rc_rule *rule, avoids_fact whole) {
    const rc_state *const parts = rc_rule_get_children(query->outer, rule);
    const uint32_t empty = intern_term_set(&query->store);
    for (PUSH(query->pool, query->cases, (avoidance_case){{empty, empty}}); query->cases.count;) {
        const avoidance_case next = POP(query->cases);
        term_range types[2];
        uint32_t side = 0;
        while (side < 2 &&
               find_avoiding_types(query->model, parts[side],
                                   get_term_set(&query->store, next.avoided[side]), &types[side])) {
            side++;
        }
        if (side < 2) {
            const uint32_t id = intern_avoids_fact(query, parts[side], next.avoided[side],
                                                   whole.is_leftmost && side == 0);
            PUSH(query->pool, query->unrefuted, id);
            PUSH(query->pool, query->bodies, query->facts.items[id].fact);
            continue;
        }
        term instance[2];
        choose_application(query->model, rule, types, get_term_set(&query->store, whole.avoided),
                           instance);
        for (side = 0; side < 2; side++) {
            avoidance_case split = next;
            split.avoided[side] = add_to_term_set(query, next.avoided[side], instance[side]);
            PUSH(query->pool, query->cases, split);
        }
        budget_add_ticks(pool_get_context(query->pool), 100);
    }
    return intern_fact(&query->store, &query->bodies, false);
}

static void add_instance(instance_query *query, uint32_t tail_index, literal conjunct) {
    uint32_t *const known = map_get_or_insert(&query->instances, tail_index, conjunct);
    if (*known == RC_NONE) {
        *known = 0;
        literal *const tail = &query->tails.items[tail_index];
        literal operands[] = {conjunct, create_fact(&query->store)};
        const literal next_tail = operands[1];
        solver_define_fact(query->store.solver, *tail, &(id_array){operands, 2, 2}, true);
        *tail = next_tail;
    }
}

static void refute_fact(instance_query *query, uint32_t id) {
    query->facts.items[id].last_round = query->round;
    if (query->facts.items[id].first_tail == RC_NONE) {
        define_avoids_fact(query, &query->facts.items[id]);
    }
    const avoids_fact whole = query->facts.items[id];
    uint32_t tail_index = whole.first_tail;
    for (uint32_t index = query->rules.start[whole.state];
         index < query->rules.start[whole.state + 1]; index++) {
        const rc_rule *const rule = &query->outer->rules[query->rules.values[index]];
        if (rule->arity &&
            solver_simplify_literal(query->store.solver, whole.fact) != FALSE_LITERAL) {
            add_instance(query, tail_index++, instantiate_rule(query, rule, whole));
        }
    }
}

void refine_instance_query(instance_query *query) {
    query->model = model_types_new(query->encoding, query->outer);
    query->round++;
    for (uint32_t id = 0; id < query->goal_fact_count; id++) {
        PUSH(query->pool, query->unrefuted, id);
    }
    while (query->unrefuted.count) {
        const uint32_t id = POP(query->unrefuted);
        if (query->facts.items[id].last_round != query->round) {
            refute_fact(query, id);
        }
    }
    rc_free(query->model);
}

void instance_query_close(instance_query *query) {
    retire_facts(&query->store);
    rc_free(query);
}
