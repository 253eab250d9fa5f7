/* The product of an automaton with the subset construction of the unknown grammar, as inductive
 * definitions.
 *
 * The types of an f-structure all come from the slots of its head word. So the states are split by
 * head into phrase classes, and the subset of a phrase is a mask over its head's candidate types.
 * There are two kinds of fact:
 *
 * - lacks(class, mask): some tree of the class has none of the candidates in the mask;
 * - avoids(state, terms): some tree of the state has no type equal to one of the terms.
 *
 * Below a smallest phrase without a type, every phrase keeps a candidate, so masks are proper
 * subsets. Facts are defined on demand, from the goal downwards. */
#include "learn/version_space/slots/head_query.h"

#include "base/budget.h"
#include "base/call.h"
#include "learn/version_space/slots/fact_store.h"

/* The trees of one state that have the same candidate types. */
typedef struct phrase_class {
    rc_state state;
    uint32_t candidates; /* a term set */
    uint32_t first_application;
    uint32_t end_application;
    uint32_t last_goal; /* the last goal that visited it */
} phrase_class;

/* A rule of the automaton, for one class of its functor. */
typedef struct application {
    uint32_t functor;
    uint32_t result;
    rc_state argument;
    /* For each candidate of the functor: its argument, and its bit in a mask of the result. The
     * bit is 0 if the candidate cannot have the rule's direction. */
    term argument_types[MAX_HEAD_SLOTS];
    uint8_t result_bits[MAX_HEAD_SLOTS];
} application;

typedef enum fact_kind : uint8_t {
    FACT_LACKS,
    FACT_AVOIDS,
} fact_kind;

typedef struct undefined_fact {
    fact_kind kind;
    uint32_t subject; /* a class or a state */
    uint32_t set;     /* a mask or a term set */
    literal fact;
} undefined_fact;

struct head_query {
    memory_pool *pool;
    slot_encoding *encoding;
    const rc_automaton *outer;
    fact_store store;
    ARRAY(phrase_class) classes;
    pair_map class_ids;
    pair_map word_classes;
    ARRAY(application) applications;
    groups members[2]; /* by fact_kind: the applications of a result, and the classes of a state */
    pair_map facts[2];
    ARRAY(undefined_fact) undefined;
    id_array operands;
    id_array bodies;
    uint32_t goal_count;
};

static term_range get_class_candidates(const head_query *query, uint32_t class_id) {
    return get_term_set(&query->store, query->classes.items[class_id].candidates);
}

/* The class of the state whose candidates are the store's pending terms. */
static uint32_t intern_class(head_query *query, rc_state state) {
    const uint32_t candidates = intern_term_set(&query->store);
    uint32_t *const id = map_get_or_insert(&query->class_ids, state, candidates);
    if (*id == RC_NONE) {
        *id = query->classes.count;
        PUSH(query->pool, query->classes, (phrase_class){.state = state, .candidates = candidates});
    }
    return *id;
}

static void add_application(head_query *query, uint32_t functor, const rc_rule *rule) {
    const term_range candidates = get_class_candidates(query, functor);
    application step = {.functor = functor,
                        .argument = rc_rule_get_children(query->outer, rule)[1 - rule->symbol]};
    functor_parts parts[MAX_HEAD_SLOTS];
    for (uint32_t slot = 0; slot < candidates.count; slot++) {
        parts[slot] =
            get_functor_parts(query->encoding->circuit, candidates.terms[slot], rule->symbol);
        if (parts[slot].test != FALSE_LITERAL) {
            PUSH(query->pool, query->store.terms, parts[slot].result);
        }
    }
    step.result = intern_class(query, rule->target);
    const term_range results = get_class_candidates(query, step.result);
    for (uint32_t slot = 0; slot < candidates.count; slot++) {
        step.argument_types[slot] = parts[slot].argument;
        for (uint32_t index = 0; parts[slot].test != FALSE_LITERAL && index < results.count;
             index++) {
            if (results.terms[index] == solver_get_root(query->store.solver, parts[slot].result)) {
                step.result_bits[slot] = (uint8_t)(1U << index);
            }
        }
    }
    PUSH(query->pool, query->applications, step);
    budget_add_ticks(pool_get_context(query->pool), 50);
}

static void add_word_class(head_query *query, const rc_rule *rule) {
    const term_range slots = get_slot_types(query->encoding, rule->symbol);
    for (uint32_t slot = 0; slot < slots.count; slot++) {
        PUSH(query->pool, query->store.terms, slots.terms[slot]);
    }
    *map_get_or_insert(&query->word_classes, rule->symbol, 0) = intern_class(query, rule->target);
}

static void split_states_by_head(head_query *query) {
    const rc_automaton *const outer = query->outer;
    key_value_array rules = {};
    for (uint32_t index = 0; index < outer->rule_count; index++) {
        const rc_rule *const rule = &outer->rules[index];
        if (rule->arity) {
            PUSH(query->pool, rules,
                 (key_value){rc_rule_get_children(outer, rule)[rule->symbol], index});
        } else {
            add_word_class(query, rule);
        }
    }
    const groups by_functor =
        group_by_key(query->pool, rules.items, rules.count, outer->state_count);
    key_value_array classes = {};
    key_value_array applications = {};
    for (uint32_t id = 0; id < query->classes.count; id++) {
        const rc_state state = query->classes.items[id].state;
        PUSH(query->pool, classes, (key_value){state, id});
        query->classes.items[id].first_application = query->applications.count;
        for (uint32_t index = by_functor.start[state]; index < by_functor.start[state + 1];
             index++) {
            add_application(query, id, &outer->rules[by_functor.values[index]]);
            PUSH(query->pool, applications,
                 (key_value){LAST(query->applications).result, applications.count});
        }
        query->classes.items[id].end_application = query->applications.count;
    }
    query->members[FACT_LACKS] =
        group_by_key(query->pool, applications.items, applications.count, classes.count);
    query->members[FACT_AVOIDS] =
        group_by_key(query->pool, classes.items, classes.count, outer->state_count);
}

head_query *head_query_new(slot_encoding *encoding, const rc_automaton *outer) {
    head_query *const query = NEW_OBJECT(pool_get_context(encoding->pool), head_query);
    memory_pool *const pool = get_pool(query);
    *query = (head_query){pool,
                          encoding,
                          outer,
                          fact_store_new(pool, encoding->solver),
                          .class_ids.pool = pool,
                          .word_classes.pool = pool,
                          .facts = {{.pool = pool}, {.pool = pool}}};
    solver_propagate(encoding->solver);
    split_states_by_head(query);
    return query;
}

static literal get_fact(head_query *query, fact_kind kind, uint32_t subject, uint32_t set) {
    const uint32_t *const start = query->members[kind].start;
    if (start[subject] == start[subject + 1]) {
        return FALSE_LITERAL;
    }
    literal *const fact = map_get_or_insert(&query->facts[kind], subject, set);
    if (*fact == RC_NONE) {
        *fact = create_fact(&query->store);
        PUSH(query->pool, query->undefined, (undefined_fact){kind, subject, set, *fact});
    }
    return solver_simplify_literal(query->store.solver, *fact);
}

static literal get_lacks_fact(head_query *query, uint32_t class_id, uint32_t mask) {
    return mask ? get_fact(query, FACT_LACKS, class_id, mask) : TRUE_LITERAL;
}

/* Adds the conjunction of `operands` and lacks(class, mask) to `bodies`. */
static void add_body(head_query *query, uint32_t class_id, uint32_t mask) {
    if (solver_fold_operands(query->store.solver, &query->operands, true) != FALSE_LITERAL) {
        PUSH(query->pool, query->operands, get_lacks_fact(query, class_id, mask));
        PUSH(query->pool, query->bodies, intern_fact(&query->store, &query->operands, true));
    }
    query->operands.count = 0;
    budget_add_ticks(pool_get_context(query->pool), 20);
}

/* A class of words alone lacks no candidate, so its only mask is 0. */
static uint32_t count_masks(const head_query *query, uint32_t class_id) {
    const uint32_t *const start = query->members[FACT_LACKS].start;
    const uint32_t proper_count = (1U << get_class_candidates(query, class_id).count) - 1;
    return start[class_id] == start[class_id + 1] ? 1 : proper_count;
}

/* The ways in which a tree of the class avoids the terms: each candidate is lacking or differs. */
static void add_avoiding_bodies(head_query *query, uint32_t class_id, term_range avoided) {
    const term_range candidates = get_class_candidates(query, class_id);
    for (uint32_t mask = 0; mask < count_masks(query, class_id); mask++) {
        for (uint32_t slot = 0; slot < candidates.count; slot++) {
            if (!(mask >> slot & 1U)) {
                append_disequalities(&query->store, candidates.terms[slot], avoided,
                                     &query->operands);
            }
        }
        add_body(query, class_id, mask);
    }
}

/* The ways in which the application lacks the results in `result_mask`: each candidate that gives
 * one is lacking in the functor, or the argument avoids the type that it takes. */
static void add_lacking_bodies(head_query *query, const application *step, uint32_t result_mask) {
    uint32_t failing = 0;
    for (uint32_t slot = 0; slot < MAX_HEAD_SLOTS; slot++) {
        failing |= step->result_bits[slot] & result_mask ? 1U << slot : 0;
    }
    for (uint32_t mask = 0; mask < count_masks(query, step->functor); mask++) {
        if (mask & ~failing) {
            continue;
        }
        for (uint32_t slot = 0; slot < MAX_HEAD_SLOTS; slot++) {
            if ((failing & ~mask) >> slot & 1U) {
                PUSH(query->pool, query->store.terms, step->argument_types[slot]);
            }
        }
        if (mask != failing) {
            PUSH(query->pool, query->operands,
                 get_fact(query, FACT_AVOIDS, step->argument, intern_term_set(&query->store)));
        }
        add_body(query, step->functor, mask);
    }
}

static void define_facts(head_query *query) {
    while (query->undefined.count) {
        const undefined_fact next = POP(query->undefined);
        const groups members = query->members[next.kind];
        query->bodies.count = 0;
        for (uint32_t index = members.start[next.subject]; index < members.start[next.subject + 1];
             index++) {
            if (next.kind == FACT_LACKS) {
                add_lacking_bodies(query, &query->applications.items[members.values[index]],
                                   next.set);
            } else {
                add_avoiding_bodies(query, members.values[index],
                                    get_term_set(&query->store, next.set));
            }
        }
        solver_define_fact(query->store.solver, next.fact, &query->bodies, false);
    }
}

literal encode_head_failure(head_query *query, rc_symbol word) {
    const uint32_t word_class = map_get(&query->word_classes, word, 0);
    if (word_class == RC_NONE) {
        return FALSE_LITERAL;
    }
    solver_propagate(query->store.solver);
    query->bodies.count = 0;
    query->goal_count++;
    id_array spine = {};
    for (PUSH(query->pool, spine, word_class); spine.count;) {
        const uint32_t class_id = POP(spine);
        phrase_class *const phrase = &query->classes.items[class_id];
        if (phrase->last_goal == query->goal_count) {
            continue;
        }
        phrase->last_goal = query->goal_count;
        if (query->outer->final[phrase->state]) {
            add_avoiding_bodies(query, class_id,
                                (term_range){&query->encoding->circuit->sentence, 1});
        }
        for (uint32_t index = phrase->first_application; index < phrase->end_application; index++) {
            add_lacking_bodies(query, &query->applications.items[index], UINT32_MAX);
            PUSH(query->pool, spine, query->applications.items[index].result);
        }
    }
    const literal goal = intern_fact(&query->store, &query->bodies, false);
    define_facts(query);
    return goal;
}

void head_query_close(head_query *query) {
    retire_facts(&query->store);
    rc_free(query);
}
