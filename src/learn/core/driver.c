/* Counterexample-guided encoding: see driver.h. */
#include "learn/core/driver.h"

#include "base/budget.h"
#include "base/heap.h"
#include "base/tuning.h"

#include <inttypes.h>

learning_driver driver_create(memory_pool *pool, cdcl_solver *solver, const encoder_ops *ops,
                              void *encoder) {
    return (learning_driver){pool, solver, ops, encoder, .soft_constraint = FALSE_LITERAL};
}

void driver_encode_example(learning_driver *driver, uint32_t example_index) {
    PUSH(driver->pool, driver->encoded, example_index);
    driver->ops->encode_example(driver->encoder, example_index);
}

uint64_t driver_get_effort(const learning_driver *driver) {
    return solver_count_conflicts(driver->solver) + driver->encoding_effort;
}

literal driver_add_soft_constraint(learning_driver *driver) {
    driver_drop_soft_constraint(driver);
    driver->soft_constraint = solver_add_flag(driver->solver);
    solver_prioritize(driver->solver, driver->soft_constraint);
    return driver->soft_constraint;
}

void driver_drop_soft_constraint(learning_driver *driver) {
    ADD_CLAUSE(driver->solver, negate_literal(driver->soft_constraint));
    driver->soft_constraint = FALSE_LITERAL;
}

/* Decodes the model and encodes a batch of its counterexamples. Returns false if it has none. */
static bool encode_counterexamples(learning_driver *driver) {
    const encoder_ops *const ops = driver->ops;
    id_array *const pending = &driver->pending;
    const uint32_t old_count = driver->encoded.count;
    const uint32_t max_count = old_count + ops->min_batch_size + old_count / ops->batch_divisor;
    ops->decode_model(driver->encoder);
    uint32_t kept_count = 0;
    for (uint32_t index = 0; index < pending->count; index++) {
        const uint32_t example_index = pending->items[index];
        if (driver->encoded.count < max_count &&
            ops->is_counterexample(driver->encoder, example_index)) {
            driver_encode_example(driver, example_index);
        } else {
            pending->items[kept_count++] = example_index;
        }
    }
    pending->count = kept_count;
    if (driver->encoded.count > old_count && ops->finish_batch) {
        ops->finish_batch(driver->encoder);
    }
    return driver->encoded.count > old_count;
}

/* Solves for the encoded examples alone, until the effort exceeds `max_effort`. */
static solver_answer solve_encoded(learning_driver *driver, const literal *assumptions,
                                   uint32_t assumption_count, uint64_t max_effort) {
    uint64_t interval = FIRST_REPORT_INTERVAL;
    while (driver_get_effort(driver) <= max_effort) {
        report_progress(pool_get_context(driver->pool),
                        "searching: %u examples encoded, %" PRIu64 " conflicts",
                        driver->encoded.count, solver_count_conflicts(driver->solver));
        const bool is_constrained = driver->soft_constraint != FALSE_LITERAL;
        const uint64_t remaining = max_effort - driver_get_effort(driver);
        const uint64_t step = is_constrained ? SOFT_CONSTRAINT_CONFLICTS : interval;
        const solver_answer result = solver_solve(driver->solver, assumptions, assumption_count,
                                                  remaining < step ? remaining : step);
        if (result != ANSWER_UNKNOWN || remaining <= step) {
            return result;
        }
        if (is_constrained) {
            driver_drop_soft_constraint(driver);
        }
        interval += interval / 4;
    }
    return ANSWER_UNKNOWN;
}

solver_answer driver_solve(learning_driver *driver, const literal *assumptions,
                           uint32_t assumption_count, uint64_t conflict_limit) {
    const uint64_t max_effort = saturating_add(driver_get_effort(driver), conflict_limit);
    solver_answer result = ANSWER_UNKNOWN;
    do {
        result = solve_encoded(driver, assumptions, assumption_count, max_effort);
    } while (result == ANSWER_YES && encode_counterexamples(driver));
    return result;
}
