/* Hash-consed facts and sets of terms, for head_query and instance_query. */
#ifndef LEARN_VERSION_SPACE_SLOTS_FACT_STORE_H
#define LEARN_VERSION_SPACE_SLOTS_FACT_STORE_H

#include "learn/version_space/slots/phrase_circuit.h"

typedef struct fact_store {
    memory_pool *pool;
    cdcl_solver *solver;
    id_array facts;
    interner term_sets;
    id_array terms; /* the set under construction */
    interner definitions;
    id_array defined_facts;
} fact_store;

fact_store fact_store_new(memory_pool *pool, cdcl_solver *solver);

/* A new fact without a definition. */
literal create_fact(fact_store *store);

/* The fact with this definition, or a constant or an operand that is equivalent. It empties
 * `operands`. */
literal intern_fact(fact_store *store, id_array *operands, bool conjunctive);

/* Falsifies all the facts, so that the solver drops their clauses. */
void retire_facts(fact_store *store);

/* The id of the set of the class roots of `terms`, which it empties. */
uint32_t intern_term_set(fact_store *store);

term_range get_term_set(const fact_store *store, uint32_t set);

/* Appends the literals that say that `type` equals no term of `avoided`. */
void append_disequalities(fact_store *store, term type, term_range avoided, id_array *literals);

#endif
