/* Decisions. The choice that took part in the most recent conflicts is made first (VSIDS), and it
 * takes the option that it last had. */
#include "base/tuning.h"
#include "solver/state.h"

#include <assert.h>

constexpr double MAX_ACTIVITY = 1e100;

static bool has_higher_priority(const cdcl_solver *solver, uint32_t first, uint32_t second) {
    const double first_activity = solver->choices.items[first].activity;
    const double second_activity = solver->choices.items[second].activity;
    return first_activity > second_activity ||
           (first_activity == second_activity && first < second);
}

static void set_queue_entry(cdcl_solver *solver, uint32_t id, uint32_t position) {
    solver->queue.items[position] = id;
    solver->choices.items[id].position = position;
}

static void sift_up(cdcl_solver *solver, uint32_t id, uint32_t position) {
    while (position && has_higher_priority(solver, id, solver->queue.items[(position - 1) / 2])) {
        set_queue_entry(solver, solver->queue.items[(position - 1) / 2], position);
        position = (position - 1) / 2;
    }
    set_queue_entry(solver, id, position);
}

/* Bottom-up deletion: the vacancy moves down to a leaf, and the last entry sifts up from there. */
static void pop_queue(cdcl_solver *solver) {
    const uint32_t *const queue = solver->queue.items;
    solver->choices.items[queue[0]].position = RC_NONE;
    const uint32_t last = POP(solver->queue);
    const uint32_t count = solver->queue.count;
    uint32_t hole = 0;
    for (uint32_t child = 1; child < count; child = 2 * hole + 1) {
        child += child + 1 < count && has_higher_priority(solver, queue[child + 1], queue[child]);
        set_queue_entry(solver, queue[child], hole);
        hole = child;
    }
    if (count) {
        sift_up(solver, last, hole);
    }
}

void enqueue_choice(cdcl_solver *solver, uint32_t id) {
    PUSH(solver->pool, solver->queue, id);
    sift_up(solver, id, solver->queue.count - 1);
}

void bump_choice(cdcl_solver *solver, uint32_t id) {
    choice_state *const bumped = &solver->choices.items[id];
    bumped->activity += solver->increment;
    if (bumped->position != RC_NONE) {
        sift_up(solver, id, bumped->position);
    }
}

void decay_activities(cdcl_solver *solver) {
    solver->increment /= SOLVER_ACTIVITY_DECAY;
    if (solver->increment > MAX_ACTIVITY) {
        solver->increment /= MAX_ACTIVITY;
        for (uint32_t id = 0; id < solver->choices.count; id++) {
            solver->choices.items[id].activity /= MAX_ACTIVITY;
        }
    }
}

/* For a true disjunction without a true operand: an operand of the last model, or else the first
 * that is unassigned. */
static literal choose_operand(const cdcl_solver *solver, const choice_state *gate) {
    const literal_span operands = get_operands(solver, gate);
    literal chosen = RC_NONE;
    for (uint32_t index = operands.count; index-- > 0 && !gate->conjunctive;) {
        const literal operand = operands.items[index];
        if (is_true(solver, operand)) {
            return RC_NONE;
        }
        const bool keeps_chosen = chosen != RC_NONE &&
                                  get_choice(solver, chosen)->preferred == chosen &&
                                  get_choice(solver, operand)->preferred != operand;
        chosen = is_open(solver, operand) && !keeps_chosen ? operand : chosen;
    }
    return chosen;
}

/* An unassigned auxiliary variable is decided only once it has been in a conflict: a fact as true,
 * which extends a derivation, and any other as in the last model. */
static literal choose_auxiliary(const cdcl_solver *solver, const choice_state *choice) {
    const bool is_fact = get_variable(solver, choice->first)->fact != RC_NONE;
    if (is_open(solver, choice->first)) {
        return choice->activity == 0 ? RC_NONE : is_fact ? choice->first : choice->preferred;
    }
    if (is_false(solver, choice->first)) {
        return RC_NONE;
    }
    return is_fact ? get_open_source(solver, choice->first) : choose_operand(solver, choice);
}

void save_model_phases(cdcl_solver *solver) {
    const uint32_t start = solver->levels.count ? solver->levels.items[0].trail : 0;
    for (uint32_t index = start; solver->equality.enabled && index < solver->trail.count; index++) {
        choice_state *const choice = get_choice(solver, solver->trail.items[index]);
        choice->preferred = choice->auxiliary ? solver->trail.items[index] : choice->preferred;
    }
}

/* The literal to decide for a choice, or RC_NONE if it is assigned. Its guard is decided first. */
static literal choose_literal(const cdcl_solver *solver, const choice_state *choice) {
    if (choice->auxiliary) {
        return choose_auxiliary(solver, choice);
    }
    while (choice->guard != RC_NONE && is_open(solver, choice->guard)) {
        choice = &solver->choices.items[get_variable(solver, choice->guard)->choice];
    }
    if (is_open(solver, choice->preferred)) {
        return choice->preferred;
    }
    for (uint32_t index = 0; index < choice->count && is_false(solver, choice->preferred);
         index++) {
        if (is_open(solver, get_option_literal(choice->first, index))) {
            return get_option_literal(choice->first, index);
        }
    }
    return RC_NONE;
}

literal pick_decision(cdcl_solver *solver) {
    for (; solver->next_prioritized < solver->prioritized.count; solver->next_prioritized++) {
        if (is_open(solver, solver->prioritized.items[solver->next_prioritized])) {
            return solver->prioritized.items[solver->next_prioritized];
        }
    }
    while (solver->queue.count &&
           (solver->equality.enabled || solver->trail.count < solver->variables.count)) {
        const choice_state *const first = &solver->choices.items[solver->queue.items[0]];
        const literal decision = choose_literal(solver, first);
        if (decision != RC_NONE) {
            return decision;
        }
        if (first->auxiliary && !first->conjunctive && first->operand_count &&
            is_true(solver, first->first)) {
            PUSH(solver->pool, solver->justified, first->first);
        }
        pop_queue(solver);
    }
    for (uint32_t index = 0; index < solver->support.true_facts.count; index++) {
        const literal source = get_open_source(solver, solver->support.true_facts.items[index]);
        if (source != RC_NONE) {
            return source;
        }
    }
    return RC_NONE;
}

void solver_set_phase(cdcl_solver *solver, literal preferred) {
    choice_state *const choice = &solver->choices.items[get_variable(solver, preferred)->choice];
    if (preferred % 2 == 0 || choice->guard == RC_NONE) {
        choice->preferred = preferred;
    }
}

void solver_prioritize(cdcl_solver *solver, literal prioritized) {
    PUSH(solver->pool, solver->prioritized, prioritized);
}
