/* Runs independent jobs on the budget's threads. */
#ifndef BASE_PARALLEL_H
#define BASE_PARALLEL_H

#include "roughcat/context.h"

/* A job runs in its own scope in `worker`, a context that shares the caller's symbols and
 * budget. It may read the caller's objects, but not change them without pool_lend, nor intern
 * new symbols. An object that it keeps stays valid for later jobs with the same `thread`, and
 * moves to the caller's scope when all jobs are finished. So such an object must get its context
 * from pool_get_context, and not store it. */
typedef void parallel_job(rc_context *worker, unsigned thread, size_t item, void *data);

/* How many threads parallel_for uses for this many items. It is 1 inside a job, and under
 * budget_limit_ticks, which counts one thread's work. */
unsigned parallel_count_threads(const rc_context *context, size_t items);

/* Runs the job for each item below `items`, starting them in order. The first failure stops the
 * others and becomes the caller's. */
void parallel_for(rc_context *context, size_t items, parallel_job *job, void *data);

/* The same, with the caller's own context as the worker. */
void serial_for(rc_context *context, size_t items, parallel_job *job, void *data);

#endif
