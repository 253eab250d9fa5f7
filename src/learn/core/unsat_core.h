/* Unsatisfiable cores: small sets of examples that have no hypothesis. */
#ifndef LEARN_CORE_UNSAT_CORE_H
#define LEARN_CORE_UNSAT_CORE_H

#include "roughcat/learn.h"
#include "solver/solver.h"

typedef struct core_minimizer {
    /* Whether the examples have a hypothesis. With ANSWER_NO it may remove those that the
     * refutation does not use; the rest keep their order. */
    solver_answer (*solve_subset)(void *data, id_array *examples);
    void *data;
    uint32_t first_chunk_size;  /* how many examples to delete at once; it is halved down to 1 */
    uint32_t max_unknown_count; /* it stops after this many times ANSWER_UNKNOWN */
} core_minimizer;

/* Shrinks `examples`, which have no hypothesis, and sorts them. */
void minimize_core(rc_context *context, core_minimizer minimizer, id_array *examples);

/* The same for a solver in which examples->items[i] is encoded under guards[i]. It has
 * `first_limit` conflicts to refute them all, and `trial_limit` for each deletion. */
void extract_core(rc_context *context, cdcl_solver *solver, const literal *guards,
                  id_array *examples, uint64_t first_limit, uint64_t trial_limit);

/* A conflict without words, whose array is in `pool`. */
rc_conflict create_conflict(memory_pool *pool, id_array examples);

#endif
