/* The store of clauses, and its reduction by glue (Audemard and Simon). */
#include "base/tuning.h"
#include "solver/state.h"

#include <assert.h>
#include <stdlib.h>

constexpr uint32_t HEADER_WORDS = sizeof(clause) / sizeof(literal);

static void watch_clause(cdcl_solver *solver, const literal *literals, clause_id id) {
    PUSH(solver->pool, solver->watches.items[literals[0]], (watch){literals[1], id});
    PUSH(solver->pool, solver->watches.items[literals[1]], (watch){literals[0], id});
}

reason attach_clause(cdcl_solver *solver, const literal *literals, uint32_t size, uint32_t glue) {
    assert(size >= 2);
    if (size == 2) {
        watch_clause(solver, literals, RC_NONE);
        return (reason){RC_NONE, literals[1]};
    }
    RESERVE(solver->pool, solver->arena, HEADER_WORDS + size);
    const clause_id id = solver->arena.count;
    solver->arena.count += HEADER_WORDS + size;
    clause *const added = get_clause(solver, id);
    *added = (clause){.size = size, .glue = glue & 0x3FFFFFFFU, .used = true};
    memcpy(added->literals, literals, size * sizeof *literals);
    watch_clause(solver, literals, id);
    return (reason){id, RC_NONE};
}

void order_by_level(const cdcl_solver *solver, literal *literals, uint32_t size) {
    for (uint32_t position = 0; position < 2; position++) {
        for (uint32_t index = position + 1; index < size; index++) {
            const literal candidate = literals[index];
            if (get_level(solver, candidate) > get_level(solver, literals[position])) {
                literals[index] = literals[position];
                literals[position] = candidate;
            }
        }
    }
}

static clause_id get_next_clause(const cdcl_solver *solver, clause_id id) {
    return id + HEADER_WORDS + get_clause(solver, id)->size;
}

static int compare_ranks(const void *first, const void *second) {
    const uint64_t left = *(const uint64_t *)first;
    const uint64_t right = *(const uint64_t *)second;
    return (left > right) - (left < right);
}

/* Marks the half with the highest glue of the clauses that no recent conflict used. Among equal
 * glue, older clauses are marked first. */
static void mark_garbage(cdcl_solver *solver) {
    ARRAY(uint64_t) ranks = {};
    RESERVE(solver->pool, ranks, 1);
    for (clause_id id = 0; id < solver->arena.count; id = get_next_clause(solver, id)) {
        clause *const learned = get_clause(solver, id);
        if (learned->glue > SOLVER_KEPT_GLUE && !learned->used) {
            PUSH(solver->pool, ranks, (uint64_t)(UINT32_MAX - learned->glue) << 32 | id);
        }
        learned->used = false;
    }
    qsort(ranks.items, ranks.count, sizeof *ranks.items, compare_ranks);
    for (uint32_t index = 0; index < ranks.count / 2; index++) {
        get_clause(solver, (clause_id)ranks.items[index])->garbage = true;
    }
    pool_release(solver->pool, ranks.items);
}

static void keep_open_binary_watches(cdcl_solver *solver, literal watched) {
    watch_list *const list = &solver->watches.items[watched];
    uint32_t kept = 0;
    for (uint32_t index = 0; index < list->count && is_open(solver, watched); index++) {
        if (list->items[index].watched == RC_NONE && is_open(solver, list->items[index].blocker)) {
            list->items[kept++] = list->items[index];
        }
    }
    list->count = kept;
}

/* Attaches the clause again without its false literals, unless it is satisfied. */
static void reattach_clause(cdcl_solver *solver, clause *old) {
    uint32_t size = 0;
    for (uint32_t index = 0; index < old->size; index++) {
        if (is_true(solver, old->literals[index])) {
            return;
        }
        if (is_open(solver, old->literals[index])) {
            old->literals[size++] = old->literals[index];
        }
    }
    if (size == 1) {
        assign_literal(solver, old->literals[0], 0, DECIDED);
    } else if (size == 0) {
        solver->inconsistent = true;
    } else {
        const clause_id id = attach_clause(solver, old->literals, size, old->glue).forcing;
        if (id != RC_NONE) {
            get_clause(solver, id)->used = false;
        }
    }
}

void reduce_clauses(cdcl_solver *solver) {
    assert(solver->levels.count == 0 && solver->propagated == solver->trail.count);
    mark_garbage(solver);
    for (literal watched = 0; watched < solver->watches.count; watched++) {
        keep_open_binary_watches(solver, watched);
    }
    const id_array old = solver->arena;
    solver->arena = (id_array){};
    for (uint32_t offset = 0; offset < old.count;) {
        clause *const stored = (clause *)&old.items[offset];
        offset += HEADER_WORDS + stored->size;
        if (!stored->garbage) {
            reattach_clause(solver, stored);
        }
    }
    pool_release(solver->pool, old.items);
}
