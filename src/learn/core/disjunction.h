/* A literal that stands for a disjunction, by Tseitin's clauses. */
#ifndef LEARN_CORE_DISJUNCTION_H
#define LEARN_CORE_DISJUNCTION_H

#include "solver/solver.h"

/* True exactly if one of the literals is. The array is in the pool, and may grow. */
literal add_disjunction(cdcl_solver *solver, memory_pool *pool, id_array *literals);

/* The same for two literals. It adds no variable if one of them is equivalent to the result. */
literal add_binary_disjunction(cdcl_solver *solver, literal first, literal second);

#endif
