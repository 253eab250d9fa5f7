/* A CDCL solver for equations between finite trees, each guarded by a Boolean literal.
 *
 * A model gives each literal a value such that every clause holds and the equations whose guards
 * are true have a unifier. The solver finds one by conflict-driven clause learning, and then
 * exposes the most general unifier. It is incremental: anything may be added between two calls of
 * solver_solve, and what it has learned stays. Adding anything ends the current model.
 *
 * It lives in its pool. After a failure (call.h) inside any of its functions, it can only be
 * freed. */
#ifndef SOLVER_SOLVER_H
#define SOLVER_SOLVER_H

#include "base/array.h"

typedef struct cdcl_solver cdcl_solver;

/* Twice a Boolean variable, plus one if it is negated. */
typedef uint32_t literal;

enum {
    TRUE_LITERAL, /* the literal that is true */
    FALSE_LITERAL,
};

static inline literal negate_literal(literal positive) {
    return positive ^ 1U;
}

/* Dense, from 0, in the order of creation. */
typedef uint32_t term;

typedef enum solver_answer {
    ANSWER_NO,
    ANSWER_YES,
    ANSWER_UNKNOWN, /* the conflict limit was reached */
} solver_answer;

constexpr uint64_t UNLIMITED_CONFLICTS = UINT64_MAX;

cdcl_solver *solver_new(memory_pool *pool);

/* ---- Booleans ---- */

/* A new variable. It is tried false first. */
literal solver_add_flag(cdcl_solver *solver);

/* `count` new variables: exactly one is true if the guard is, and none otherwise. Returns the
 * first, for get_option_literal. Lower options are tried first, and among choices of equal activity
 * the older is decided first. With no options, the guard is false. */
literal solver_add_choice(cdcl_solver *solver, literal guard, uint32_t count);

static inline literal get_option_literal(literal first_option, uint32_t option) {
    return first_option + 2 * option;
}

/* One of the literals is true. Repeats, TRUE_LITERAL and FALSE_LITERAL may occur. */
void solver_add_clause(cdcl_solver *solver, const literal *literals, uint32_t count);

#define ADD_CLAUSE(solver, ...)                                                                    \
    solver_add_clause(solver, (const literal[]){__VA_ARGS__},                                      \
                      (uint32_t)LENGTH(((const literal[]){__VA_ARGS__})))

/* Sets the saved phase: this value, or this option of its choice, is tried first, until phase
 * saving replaces it. This does not end the current model. */
void solver_set_phase(cdcl_solver *solver, literal preferred);

/* Make the literal true, where that is still possible, before any ordinary decision. */
void solver_prioritize(cdcl_solver *solver, literal prioritized);

/* ---- Trees ---- */

term solver_add_variable(cdcl_solver *solver);

/* The caller defines the labels; any value but RC_NONE is valid. Constants are equal if their
 * labels are, and pairs if their parts are too. A constant never equals a pair. Longer tuples are
 * nested pairs. */
term solver_add_constant(cdcl_solver *solver, uint32_t label);
term solver_add_pair(cdcl_solver *solver, uint32_t label, term left, term right);

/* The terms are equal if the guard is true. A literal may guard any number of equations. */
void solver_equate(cdcl_solver *solver, literal guard, term first, term second);

/* ---- Monotone circuits over equality atoms ----
 *
 * These variables are auxiliary: a model assigns only those that it needs, and the others are
 * false. Every function folds what is decided without assumptions, and may return TRUE_LITERAL or
 * FALSE_LITERAL. */

/* Call it before the first solver_add_pair. Pairs with equal parts are then merged. */
void solver_enable_equality(cdcl_solver *solver);

/* A variable that only clauses constrain. */
literal solver_add_auxiliary(cdcl_solver *solver);

/* True just when the terms are the same tree. */
literal solver_add_equality(cdcl_solver *solver, term first, term second);

/* True if the term is a pair with this label. The caller adds the converse with solver_equate. */
literal solver_add_label_test(cdcl_solver *solver, term tested, uint32_t label);

/* Sorts the operands of a conjunction or a disjunction, and removes repeats and constants. Returns
 * the constant or the single operand that is equivalent to it, or RC_NONE. */
literal solver_fold_operands(const cdcl_solver *solver, id_array *operands, bool conjunctive);

/* Gates over positive literals. They reorder and remove operands. */
literal solver_add_conjunction(cdcl_solver *solver, id_array *operands);
literal solver_add_disjunction(cdcl_solver *solver, id_array *operands);

/* TRUE_LITERAL or FALSE_LITERAL if `queried` is assigned at level 0; otherwise `queried`. */
literal solver_simplify_literal(const cdcl_solver *solver, literal queried);

/* Ends the model and derives what propagation alone implies. solver_get_shape and solver_get_root
 * then show what holds in every model. */
void solver_propagate(cdcl_solver *solver);

/* The representative of the terms that are merged with this one. */
term solver_get_root(const cdcl_solver *solver, term member);

/* How many terms are merged with this one, plus the pairs and atoms that have one of them as an
 * operand. */
uint32_t solver_get_class_weight(const cdcl_solver *solver, term member);

uint32_t solver_count_terms(const cdcl_solver *solver);

/* ---- Inductive definitions ----
 *
 * A fact is true in a model only if it has a finite derivation: the least fixed point. It is free
 * until it is defined, which happens at most once. */
literal solver_add_fact(cdcl_solver *solver);

/* A conjunctive fact needs all the operands, which are any literals. Otherwise it needs one, and
 * the operands are facts or constants. */
void solver_define_fact(cdcl_solver *solver, literal fact, id_array *operands, bool conjunctive);

/* ---- Solving ---- */

/* Looks for a model in which the assumptions are true, within `conflicts` more conflicts. */
solver_answer solver_solve(cdcl_solver *solver, const literal *assumptions, uint32_t count,
                           uint64_t conflicts);

/* After ANSWER_NO: assumptions that cannot all hold. Empty if there is no model at all. */
const id_array *solver_get_core(const cdcl_solver *solver);

/* Proves which candidates are true in every model, with `conflict_limit` for each solver call.
 * solver_simplify_literal then gives TRUE_LITERAL for those. It ends the current model. */
void solver_prove_backbone(cdcl_solver *solver, const id_array *candidates,
                           uint64_t conflict_limit);

/* The total over all calls of solver_solve. */
uint64_t solver_count_conflicts(const cdcl_solver *solver);

/* ---- The model: after ANSWER_YES, and inside a check ---- */

bool solver_holds(const cdcl_solver *solver, literal queried);

/* Which option is true, or RC_NONE. */
uint32_t solver_get_option(const cdcl_solver *solver, literal first_option);

/* A variable has the label RC_NONE. Only a pair has parts; otherwise they are RC_NONE. */
typedef struct term_shape {
    uint32_t label;
    term left;
    term right;
} term_shape;

/* The top of the term's tree under the unifier. */
term_shape solver_get_shape(const cdcl_solver *solver, term queried);

/* A term that stands for the tree: two terms have the same value just when the unifier makes them
 * the same tree. */
term solver_get_value(cdcl_solver *solver, term queried);

/* ---- Lazy constraints ----
 *
 * A check sees each model before solver_solve accepts it. To reject it, the check lists premises of
 * the model that cannot hold together, with the solver_explain_* functions, and calls
 * solver_reject_model. It may do so several times. Whatever it forbids must stay forbidden under
 * every substitution, as a negative example does. A check adds nothing else: to add constraints
 * lazily, add them after ANSWER_YES and solve again. */
typedef void solver_check(cdcl_solver *solver, void *data);

/* Checks run in the order in which they were added, until one rejects the model. */
void solver_add_check(cdcl_solver *solver, solver_check *check, void *data);

/* Such a check may also run while some literals are unassigned; neither they nor their negations
 * hold. */
void solver_add_early_check(cdcl_solver *solver, solver_check *check, void *data);

/* The literal is true. */
void solver_explain_literal(cdcl_solver *solver, literal premise);

/* The terms have the same value. */
void solver_explain_equal(cdcl_solver *solver, term first, term second);

/* The term is no variable, and has the shape that is returned. */
term_shape solver_explain_shape(cdcl_solver *solver, term shaped);

/* Adds a permanent clause that negates the premises listed since the last rejection. */
void solver_reject_model(cdcl_solver *solver);

#endif
