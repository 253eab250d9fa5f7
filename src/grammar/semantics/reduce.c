/* Beta reduction to normal form, by Krivine's machine continued under binders.
 *
 * There is no substitution: a variable is looked up in the environment of its closure, and each
 * binder of the result gets a new variable. So no variable is captured. */
#include "base/budget.h"
#include "base/call.h"
#include "grammar/semantics/lambda.h"

/* A term in its environment. With RC_NONE for the node, the second field is a variable of the
 * result. */
typedef struct closure {
    uint32_t node;
    uint32_t environment;
} closure;

typedef struct binding {
    uint32_t variable;
    closure value;
    uint32_t outer;
} binding;

/* Reduces a closure or, if `builds` is set, builds a node from the top of the results. */
typedef struct task {
    bool builds;
    closure reduced;
    lambda_kind kind;
    uint32_t name;
} task;

typedef struct krivine_machine {
    lambda_terms *terms;
    memory_pool *pool;
    ARRAY(binding) bindings;
    ARRAY(closure) arguments; /* of the current head, the first on top */
    ARRAY(task) tasks;
    id_array results;
    uint64_t steps;
} krivine_machine;

void lambda_push(lambda_terms *terms, id_array *stack, lambda_kind kind, uint32_t name) {
    lambda_node node = {kind, name, RC_NONE, RC_NONE};
    node.right = kind >= LAMBDA_ABSTRACTION ? POP(*stack) : RC_NONE;
    node.left = kind >= LAMBDA_APPLICATION ? POP(*stack) : RC_NONE;
    PUSH(terms->pool, *stack, terms->nodes.count);
    PUSH(terms->pool, terms->nodes, node);
}

static void count_step(krivine_machine *machine) {
    budget_add_ticks(pool_get_context(machine->pool), 8);
    if (++machine->steps > RC_REDUCTION_LIMIT) {
        raise_error(pool_get_context(machine->pool), RC_TOO_LARGE,
                    "the logical form is not reduced after %d steps", RC_REDUCTION_LIMIT);
    }
}

static uint32_t bind_variable(krivine_machine *machine, uint32_t variable, closure value,
                              uint32_t outer) {
    PUSH(machine->pool, machine->bindings, (binding){variable, value, outer});
    return machine->bindings.count - 1;
}

static closure look_up_variable(const krivine_machine *machine, uint32_t variable,
                                uint32_t environment) {
    while (machine->bindings.items[environment].variable != variable) {
        budget_add_ticks(pool_get_context(machine->pool), 1);
        environment = machine->bindings.items[environment].outer;
    }
    return machine->bindings.items[environment].value;
}

/* Reduces until the head is no redex, and leaves its arguments on their stack. */
static closure find_head(krivine_machine *machine, closure head) {
    while (head.node != RC_NONE) {
        count_step(machine);
        const lambda_node node = machine->terms->nodes.items[head.node];
        if (node.kind == LAMBDA_APPLICATION) {
            PUSH(machine->pool, machine->arguments, (closure){node.right, head.environment});
            head.node = node.left;
        } else if (node.kind == LAMBDA_ABSTRACTION && machine->arguments.count) {
            head = (closure){node.right, bind_variable(machine, node.name, POP(machine->arguments),
                                                       head.environment)};
        } else if (node.kind == LAMBDA_VARIABLE) {
            head = look_up_variable(machine, node.name, head.environment);
        } else {
            break;
        }
    }
    return head;
}

static void push_build_task(krivine_machine *machine, lambda_kind kind, uint32_t name) {
    PUSH(machine->pool, machine->tasks, (task){.builds = true, .kind = kind, .name = name});
}

static void push_reduce_task(krivine_machine *machine, uint32_t node, uint32_t environment) {
    if (node != RC_NONE) {
        PUSH(machine->pool, machine->tasks, (task){.reduced = {node, environment}});
    }
}

static void reduce_closure(krivine_machine *machine, closure reduced) {
    closure head = find_head(machine, reduced);
    for (uint32_t index = 0; index < machine->arguments.count; index++) {
        push_build_task(machine, LAMBDA_APPLICATION, RC_NONE);
        PUSH(machine->pool, machine->tasks, (task){.reduced = machine->arguments.items[index]});
    }
    machine->arguments.count = 0;
    if (head.node == RC_NONE) {
        push_build_task(machine, LAMBDA_VARIABLE, head.environment);
        return;
    }
    lambda_terms *const terms = machine->terms;
    lambda_node node = terms->nodes.items[head.node];
    if (is_binder(node.kind)) {
        const closure new_variable = {RC_NONE, terms->names.count};
        PUSH(terms->pool, terms->names, terms->names.items[node.name]);
        head.environment = bind_variable(machine, node.name, new_variable, head.environment);
        node.name = new_variable.environment;
    }
    push_build_task(machine, node.kind, node.name);
    push_reduce_task(machine, node.right, head.environment);
    push_reduce_task(machine, node.left, head.environment);
}

uint32_t normalize_term(lambda_terms *terms, uint32_t root) {
    krivine_machine machine = {.terms = terms, .pool = pool_new(pool_get_context(terms->pool))};
    push_reduce_task(&machine, root, RC_NONE);
    while (machine.tasks.count) {
        const task next = POP(machine.tasks);
        if (next.builds) {
            lambda_push(terms, &machine.results, next.kind, next.name);
        } else {
            reduce_closure(&machine, next.reduced);
        }
    }
    pool_free(machine.pool);
    pool_release(terms->pool, machine.results.items);
    return terms->nodes.count - 1;
}
