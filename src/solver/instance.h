/* An explanation that several lazy checks use to reject a model. */
#ifndef SOLVER_INSTANCE_H
#define SOLVER_INSTANCE_H

#include "solver/solver.h"

/* Lists the premises under which the tuple `terms` is an instance of its value in the current
 * model. `terms` is allocated in `pool`, and is emptied. */
void explain_instance(cdcl_solver *solver, memory_pool *pool, id_array *terms);

#endif
