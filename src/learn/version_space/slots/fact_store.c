/* Hash-consing of facts and of sets of terms. */
#include "learn/version_space/slots/fact_store.h"

#include "base/sort.h"

fact_store fact_store_new(memory_pool *pool, cdcl_solver *solver) {
    fact_store store = {pool, solver, .term_sets.pool = pool, .definitions.pool = pool};
    RESERVE(pool, store.terms, 1);
    return store;
}

literal create_fact(fact_store *store) {
    PUSH(store->pool, store->facts, solver_add_fact(store->solver));
    return LAST(store->facts);
}

literal intern_fact(fact_store *store, id_array *operands, bool conjunctive) {
    literal fact = solver_fold_operands(store->solver, operands, conjunctive);
    /* A negated atom is no fact, so it is wrapped in one. */
    if (fact == RC_NONE || (fact != FALSE_LITERAL && fact % 2)) {
        PUSH(store->pool, *operands, conjunctive);
        const uint32_t id =
            intern_bytes(&store->definitions, operands->items, operands->count-- * sizeof(literal));
        if (id == store->defined_facts.count) {
            PUSH(store->pool, store->defined_facts, create_fact(store));
            solver_define_fact(store->solver, LAST(store->defined_facts), operands, conjunctive);
        }
        fact = store->defined_facts.items[id];
    }
    operands->count = 0;
    return fact;
}

void retire_facts(fact_store *store) {
    while (store->facts.count) {
        const literal fact = POP(store->facts);
        ADD_CLAUSE(store->solver, negate_literal(fact));
    }
}

uint32_t intern_term_set(fact_store *store) {
    id_array *const terms = &store->terms;
    for (uint32_t index = 0; index < terms->count; index++) {
        terms->items[index] = solver_get_root(store->solver, terms->items[index]);
    }
    sort_distinct_ids(terms);
    const uint32_t set = intern_bytes(&store->term_sets, terms->items, terms->count * sizeof(term));
    terms->count = 0;
    return set;
}

term_range get_term_set(const fact_store *store, uint32_t set) {
    const interned_key key = store->term_sets.keys.items[set];
    return (term_range){key.bytes, (uint32_t)(key.length / sizeof(term))};
}

void append_disequalities(fact_store *store, term type, term_range avoided, id_array *literals) {
    for (uint32_t index = 0; index < avoided.count; index++) {
        PUSH(store->pool, *literals,
             negate_literal(solver_add_equality(store->solver, type, avoided.terms[index])));
    }
}
