/* Hash-consed gates in Tseitin's encoding, and the definitions of facts. decide.c justifies a true
 * disjunction by choosing an operand, so a model assigns only the part of a circuit that it needs.
 */
#include "solver/state.h"

#include "base/sort.h"

literal solver_simplify_literal(const cdcl_solver *solver, literal queried) {
    if (is_open(solver, queried) || get_level(solver, queried)) {
        return queried;
    }
    return is_true(solver, queried) ? TRUE_LITERAL : FALSE_LITERAL;
}

literal solver_fold_operands(const cdcl_solver *solver, id_array *operands, bool conjunctive) {
    const literal neutral = conjunctive ? TRUE_LITERAL : FALSE_LITERAL;
    uint32_t kept = 0;
    for (uint32_t index = 0; index < operands->count; index++) {
        const literal operand = solver_simplify_literal(solver, operands->items[index]);
        if (operand == negate_literal(neutral)) {
            operands->count = 0;
            return operand;
        }
        operands->items[kept] = operand;
        kept += operand != neutral;
    }
    operands->count = kept;
    sort_distinct_ids(operands);
    return operands->count > 1 ? RC_NONE : operands->count ? operands->items[0] : neutral;
}

static void set_operands(cdcl_solver *solver, literal output, const id_array *operands,
                         bool conjunctive) {
    choice_state *const gate = get_choice(solver, output);
    gate->conjunctive = conjunctive;
    gate->first_operand = solver->operands.count;
    gate->operand_count = operands->count;
    for (uint32_t index = 0; index < operands->count; index++) {
        PUSH(solver->pool, solver->operands, operands->items[index]);
    }
}

/* States that `output` implies the conjunction or the disjunction. If `sign` is 1, `output` and the
 * operands are negated.
 */
static void add_implication(cdcl_solver *solver, literal output, const id_array *operands,
                            bool conjunctive, uint32_t sign) {
    id_array *const literals = &solver->stack;
    literals->count = 0;
    PUSH(solver->pool, *literals, negate_literal(output ^ sign));
    for (uint32_t index = 0; index < operands->count; index++) {
        PUSH(solver->pool, *literals, operands->items[index] ^ sign);
        if (conjunctive) {
            solver_add_clause(solver, literals->items, literals->count--);
        }
    }
    if (!conjunctive) {
        solver_add_clause(solver, literals->items, literals->count);
    }
}

static literal intern_gate(cdcl_solver *solver, id_array *operands, bool conjunctive) {
    const literal folded = solver_fold_operands(solver, operands, conjunctive);
    if (folded != RC_NONE) {
        return folded;
    }
    solver->stack.count = 0;
    for (uint32_t index = 0; index < operands->count; index++) {
        PUSH(solver->pool, solver->stack, operands->items[index]);
    }
    PUSH(solver->pool, solver->stack, conjunctive);
    const uint32_t id =
        intern_bytes(&solver->gates, solver->stack.items, solver->stack.count * sizeof(literal));
    if (id == solver->gate_outputs.count) {
        const literal output = solver_add_auxiliary(solver);
        PUSH(solver->pool, solver->gate_outputs, output);
        set_operands(solver, output, operands, conjunctive);
        add_implication(solver, output, operands, conjunctive, 0);
        add_implication(solver, output, operands, !conjunctive, 1);
    }
    return solver_simplify_literal(solver, solver->gate_outputs.items[id]);
}

literal solver_add_conjunction(cdcl_solver *solver, id_array *operands) {
    return intern_gate(solver, operands, true);
}

literal solver_add_disjunction(cdcl_solver *solver, id_array *operands) {
    return intern_gate(solver, operands, false);
}

void solver_define_fact(cdcl_solver *solver, literal fact, id_array *operands, bool conjunctive) {
    backtrack(solver, 0);
    solver->support.epoch++;
    const literal folded = solver_fold_operands(solver, operands, conjunctive);
    conjunctive = operands->count ? conjunctive : folded == TRUE_LITERAL;
    set_operands(solver, fact, operands, conjunctive);
    add_implication(solver, fact, operands, conjunctive, 0);
}
