/* A parallel loop on POSIX threads, which take items from an atomic counter. */
#include "base/parallel.h"

#include "base/call.h"

#include <math.h>
#include <pthread.h>

typedef struct parallel_loop {
    parallel_job *job;
    void *data;
    size_t items;
    atomic_size_t next_item;
    atomic_bool failed;
    const rc_context *failed_context; /* the worker that failed first */
} parallel_loop;

typedef struct worker_thread {
    rc_context context;
    parallel_loop *loop;
    unsigned index;
    pthread_t thread;
} worker_thread;

unsigned parallel_count_threads(const rc_context *context, size_t items) {
    const unsigned allowed =
        context->cancelled || context->tick_limit ? 1 : context->shared->budget.threads;
    const unsigned useful = items < allowed ? (unsigned)items : allowed;
    return useful ? useful : 1;
}

static void run_job(rc_context *context, const parallel_loop *loop, unsigned thread, size_t item) {
    SCOPE(context);
    loop->job(context, thread, item, loop->data);
}

static void *run_worker(void *argument) {
    worker_thread *const worker = argument;
    parallel_loop *const loop = worker->loop;
    while (!atomic_load(&loop->failed)) {
        const size_t item = atomic_fetch_add(&loop->next_item, 1);
        if (item >= loop->items) {
            break;
        }
        if (TRY(&worker->context, run_job(&worker->context, loop, worker->index, item)) != RC_OK &&
            !atomic_exchange(&loop->failed, true)) {
            loop->failed_context = &worker->context;
        }
    }
    return nullptr;
}

static void free_worker(void *resource) {
    const worker_thread *const worker = resource;
    if (worker->context.root) {
        pool_free(worker->context.root);
    }
}

static void init_worker(rc_context *context, memory_pool *pool, parallel_loop *loop,
                        worker_thread *worker, unsigned thread_index) {
    worker->loop = loop;
    worker->index = thread_index;
    worker->context.shared = context->shared;
    worker->context.cancelled = &loop->failed;
    /* Only the first worker runs on the caller's thread, so only it reports progress. */
    worker->context.next_progress = thread_index == 0 ? context->next_progress : INFINITY;
    pool_defer(pool, free_worker, worker);
    worker->context.root = pool_new_root(&worker->context);
    if (!worker->context.root) {
        raise_error(context, RC_OUT_OF_MEMORY, "out of memory");
    }
}

void serial_for(rc_context *context, size_t items, parallel_job *job, void *data) {
    const parallel_loop loop = {.job = job, .data = data};
    for (size_t item = 0; item < items; item++) {
        run_job(context, &loop, 0, item);
    }
}

void parallel_for(rc_context *context, size_t items, parallel_job *job, void *data) {
    parallel_loop loop = {.job = job, .data = data, .items = items};
    const unsigned count = parallel_count_threads(context, items);
    if (count == 1) {
        serial_for(context, items, job, data);
        return;
    }
    memory_pool *const pool = pool_new(context);
    worker_thread *const workers = ALLOCATE(pool, worker_thread, count);
    for (unsigned thread_index = 0; thread_index < count; thread_index++) {
        init_worker(context, pool, &loop, &workers[thread_index], thread_index);
    }
    /* If pthread_create fails, the threads that did start process all items. */
    unsigned started = 1;
    while (started < count &&
           pthread_create(&workers[started].thread, nullptr, run_worker, &workers[started]) == 0) {
        started++;
    }
    run_worker(&workers[0]);
    for (unsigned thread_index = 1; thread_index < started; thread_index++) {
        pthread_join(workers[thread_index].thread, nullptr);
    }
    if (loop.failed_context) {
        context->error = loop.failed_context->error;
        reraise_error(context);
    }
    context->next_progress = workers[0].context.next_progress;
    for (unsigned thread_index = 0; thread_index < started; thread_index++) {
        pool_take_children(get_scratch(context), workers[thread_index].context.root);
    }
    pool_free(pool);
}
