/* The loop that all exact learners share: counterexample-guided encoding of a sample.
 *
 * Most examples follow from a few others, so an example is encoded only after a model has
 * misclassified it. Each round solves, decodes the model and encodes a batch of counterexamples.
 * Batches grow geometrically. A family of grammars supplies an encoder: its state and its ops. */
#ifndef LEARN_CORE_DRIVER_H
#define LEARN_CORE_DRIVER_H

#include "solver/solver.h"

/* The encoder defines what an `example_index` refers to. */
typedef struct encoder_ops {
    /* Adds the constraints under which every model classifies the example correctly. */
    void (*encode_example)(void *encoder, uint32_t example_index);
    /* Replaces the encoder's current grammar by that of the solver's model. */
    void (*decode_model)(void *encoder);
    /* Whether the current grammar misclassifies the example. */
    bool (*is_counterexample)(void *encoder, uint32_t example_index);
    /* Optional. Called after each batch that is not empty. */
    void (*finish_batch)(void *encoder);

    /* A batch has at most min_batch_size + (encoded examples) / batch_divisor examples. */
    uint32_t min_batch_size;
    uint32_t batch_divisor;
} encoder_ops;

typedef struct learning_driver {
    memory_pool *pool;
    cdcl_solver *solver;
    const encoder_ops *ops;
    void *encoder;
    id_array pending;         /* examples that are not encoded, in the order of testing */
    id_array encoded;         /* in the order of encoding */
    uint64_t encoding_effort; /* set by the encoder: the cost of its encoding, in conflicts */
    literal soft_constraint;  /* FALSE_LITERAL if there is none */
} learning_driver;

/* The caller fills `pending`. */
learning_driver driver_create(memory_pool *pool, cdcl_solver *solver, const encoder_ops *ops,
                              void *encoder);

/* Encodes an example that is not in `pending`. */
void driver_encode_example(learning_driver *driver, uint32_t example_index);

/* The solver's conflict count plus `encoding_effort`. */
uint64_t driver_get_effort(const learning_driver *driver);

/* Searches for a model without counterexamples, until the effort has grown by `conflict_limit`.
 * After ANSWER_YES the encoder's current grammar is that model's. */
solver_answer driver_solve(learning_driver *driver, const literal *assumptions,
                           uint32_t assumption_count, uint64_t conflict_limit);

/* Replaces the soft constraint, and returns the guard of the new one. The solver makes the guard
 * true where it can. The driver drops it when a round needs more than a few conflicts. */
literal driver_add_soft_constraint(learning_driver *driver);
void driver_drop_soft_constraint(learning_driver *driver);

#endif
