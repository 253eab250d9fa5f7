/* Well-founded support for inductively defined facts: a fact that supports only itself, around a
 * cycle, is false.
 *
 * Every true fact keeps an acyclic tree of source pointers to operands that are not false. Where a
 * search finds none, the facts that it visited are an unfounded set, and its loop formula is the
 * conflict (Gebser, Kaufmann and Schaub, "Conflict-driven answer set solving"). */
#include "solver/state.h"

#include "base/budget.h"

static fact_node *get_fact(const cdcl_solver *solver, literal defined) {
    const uint32_t index = get_variable(solver, defined)->fact;
    return index == RC_NONE ? nullptr : &solver->support.facts.items[index];
}

static bool is_founded(const cdcl_solver *solver, const fact_node *fact) {
    return !fact || fact->founded_epoch == solver->support.epoch;
}

literal solver_add_fact(cdcl_solver *solver) {
    const literal added = solver_add_auxiliary(solver);
    get_variable(solver, added)->fact = solver->support.facts.count;
    get_choice(solver, added)->conjunctive = true;
    PUSH(solver->pool, solver->support.facts, (fact_node){.head = added, .source = RC_NONE});
    return added;
}

void notify_support(cdcl_solver *solver, literal assigned) {
    if (assigned % 2 == 0) {
        PUSH(solver->pool, solver->support.true_facts, assigned);
    } else if (is_founded(solver, get_fact(solver, assigned))) {
        solver->support.epoch++;
    }
}

/* Counts one operand of the fact as supported, and passes completed support on to the waiters. */
static void support_operand(cdcl_solver *solver, fact_node *fact, literal operand) {
    support_theory *const theory = &solver->support;
    if (is_founded(solver, fact) || --fact->missing_count) {
        return;
    }
    fact->source = operand;
    fact->founded_epoch = theory->epoch;
    PUSH(solver->pool, theory->supported, fact->head);
}

static void wake_waiters(cdcl_solver *solver) {
    support_theory *const theory = &solver->support;
    while (theory->supported.count) {
        const literal operand = POP(theory->supported);
        for (uint32_t index = get_fact(solver, operand)->first_waiter; index != RC_NONE;
             index = theory->waiters.items[index].next) {
            support_operand(solver, &theory->facts.items[theory->waiters.items[index].fact],
                            operand);
        }
    }
}

static void visit_fact(cdcl_solver *solver, fact_node *fact) {
    support_theory *const theory = &solver->support;
    if (fact->last_search != theory->search_id) {
        fact->last_search = theory->search_id;
        fact->first_waiter = RC_NONE;
        fact->missing_count = fact->explored_count = 0;
    }
    if (!fact->missing_count) {
        PUSH(solver->pool, theory->unexplored, fact->head);
    }
}

static void explore_operand(cdcl_solver *solver, fact_node *fact, literal operand) {
    support_theory *const theory = &solver->support;
    fact_node *const operand_fact = get_fact(solver, operand);
    if (is_founded(solver, operand_fact)) {
        support_operand(solver, fact, operand);
        return;
    }
    visit_fact(solver, operand_fact);
    PUSH(solver->pool, theory->waiters,
         (waiter){get_variable(solver, fact->head)->fact, operand_fact->first_waiter});
    operand_fact->first_waiter = theory->waiters.count - 1;
}

/* The search is depth first. A disjunction explores one operand at a time, cyclically from its
 * previous source, and is pushed on the stack again below that operand. */
static void explore_fact(cdcl_solver *solver, fact_node *fact) {
    const choice_state *const definition = get_choice(solver, fact->head);
    const literal_span operands = get_operands(solver, definition);
    budget_add_ticks(solver->context, 8);
    if (definition->conjunctive && !fact->missing_count) {
        fact->missing_count = operands.count + 1;
        for (uint32_t index = 0; index < operands.count; index++) {
            explore_operand(solver, fact, operands.items[index]);
        }
        support_operand(solver, fact, RC_NONE);
    }
    while (!definition->conjunctive && fact->explored_count < operands.count) {
        fact->missing_count = 1;
        fact->cursor = fact->explored_count++ ? fact->cursor + 1 : fact->cursor;
        fact->cursor = fact->cursor < operands.count ? fact->cursor : 0;
        if (!is_false(solver, operands.items[fact->cursor])) {
            PUSH(solver->pool, solver->support.unexplored, fact->head);
            explore_operand(solver, fact, operands.items[fact->cursor]);
            break;
        }
    }
    wake_waiters(solver);
}

static bool find_support(cdcl_solver *solver, fact_node *root) {
    support_theory *const theory = &solver->support;
    theory->search_id++;
    theory->waiters.count = theory->unexplored.count = 0;
    visit_fact(solver, root);
    while (!is_founded(solver, root) && theory->unexplored.count) {
        fact_node *const next = get_fact(solver, POP(theory->unexplored));
        if (!is_founded(solver, next)) {
            explore_fact(solver, next);
        }
    }
    return is_founded(solver, root);
}

/* Whether the conjunction has an operand in the unfounded set. */
static bool is_internal(const cdcl_solver *solver, literal body) {
    const choice_state *const definition = get_choice(solver, body);
    const literal_span operands = get_operands(solver, definition);
    for (uint32_t index = 0; definition->conjunctive && index < operands.count; index++) {
        const fact_node *const operand = get_fact(solver, operands.items[index]);
        if (operand && operand->last_search == solver->support.search_id) {
            return true;
        }
    }
    return false;
}

/* The loop formula: the root is false, or some operand from outside the unfounded set is true. */
static void report_unfounded_set(cdcl_solver *solver, fact_node *root) {
    support_theory *const theory = &solver->support;
    id_array *const conflict = &solver->conflict;
    conflict->count = 0;
    root->last_search = ++theory->search_id;
    PUSH(solver->pool, theory->unexplored, root->head);
    while (theory->unexplored.count) {
        const literal member = POP(theory->unexplored);
        const choice_state *const definition = get_choice(solver, member);
        const literal_span operands = get_operands(solver, definition);
        if (is_internal(solver, member)) {
            continue;
        }
        for (uint32_t index = 0; index < operands.count; index++) {
            fact_node *const operand = get_fact(solver, operands.items[index]);
            if (is_false(solver, operands.items[index])) {
                PUSH(solver->pool, *conflict, operands.items[index]);
            } else if (is_founded(solver, operand) || operand->last_search == theory->search_id) {
                continue;
            } else {
                operand->last_search = theory->search_id;
                PUSH(solver->pool, theory->unexplored, operand->head);
            }
            if (definition->conjunctive) {
                break;
            }
        }
    }
    uint32_t kept = 0;
    for (uint32_t index = 0; index < conflict->count; index++) {
        conflict->items[kept] = conflict->items[index];
        kept += !is_internal(solver, conflict->items[index]);
    }
    conflict->count = kept;
    PUSH(solver->pool, *conflict, negate_literal(root->head));
}

/* Falsifies the new facts that have no support even without assumptions. The level is 0. */
void prune_facts(cdcl_solver *solver) {
    support_theory *const theory = &solver->support;
    for (; !solver->inconsistent && theory->pruned_count < theory->facts.count;
         theory->pruned_count++) {
        fact_node *const fact = &theory->facts.items[theory->pruned_count];
        if (!is_open(solver, fact->head) || is_founded(solver, fact) ||
            find_support(solver, fact)) {
            continue;
        }
        assign_literal(solver, negate_literal(fact->head), 0, DECIDED);
        for (uint32_t index = 0; index < theory->waiters.count; index++) {
            const fact_node *const member = &theory->facts.items[theory->waiters.items[index].fact];
            if (is_open(solver, member->head) && !is_founded(solver, member)) {
                assign_literal(solver, negate_literal(member->head), 0, DECIDED);
            }
        }
        solver->inconsistent = !propagate(solver);
    }
}

bool propagate_support(cdcl_solver *solver) {
    const id_array *const true_facts = &solver->support.true_facts;
    for (uint32_t index = true_facts->count; index-- > 0;) {
        fact_node *const fact = get_fact(solver, true_facts->items[index]);
        if (!is_founded(solver, fact) && !find_support(solver, fact)) {
            report_unfounded_set(solver, fact);
            return false;
        }
    }
    return true;
}

literal get_open_source(const cdcl_solver *solver, literal fact) {
    const literal source = get_fact(solver, fact)->source;
    return source != RC_NONE && is_open(solver, source) ? source : RC_NONE;
}
