/* The members of a context. The contexts of worker threads (parallel.h) share one shared_state. */
#ifndef BASE_CONTEXT_H
#define BASE_CONTEXT_H

#include "base/array.h"
#include "base/interner.h"

#include <stdatomic.h>

typedef struct shared_state {
    rc_budget budget;
    double deadline;
    atomic_size_t bytes_in_use;
    atomic_bool interrupted;
    interner symbols;
    id_array arities;
} shared_state;

struct rc_context {
    shared_state *shared;
    memory_pool *root;
    struct call_scope *scope;
    struct error_handler *handler;
    int64_t ticks_until_check;
    int64_t tick_count; /* up to the last check */
    int64_t tick_limit; /* on tick_count, from budget_limit_ticks; 0 if there is none */
    double next_progress;
    const atomic_bool *cancelled; /* set for a worker, and only for a worker */
    rc_error error;
};

#endif
