/* The internal state of the solver, shared by its files. */
#ifndef SOLVER_STATE_H
#define SOLVER_STATE_H

#include "base/interner.h"
#include "solver/equality.h"
#include "solver/support.h"

/* An offset into the arena. */
typedef uint32_t clause_id;

typedef struct clause {
    uint32_t size;
    uint32_t glue : 30; /* how many levels it spanned when it was learned; 0 if it is permanent */
    uint32_t used : 1;  /* in a conflict since the last reduction */
    uint32_t garbage : 1;
    literal literals[]; /* the first two are watched */
} clause;

/* A binary clause is its two watches alone, with RC_NONE for the clause. */
typedef struct watch {
    literal blocker; /* another literal of the clause */
    clause_id watched;
} watch;

typedef ARRAY(watch) watch_list;

/* A clause that forced a literal. A decision has RC_NONE for both. */
typedef struct reason {
    clause_id forcing;
    literal other; /* the false literal of a binary clause */
} reason;

/* As `forcing`: equality.c implied the literal. `other` is then RC_NONE, or during the analysis of
 * a conflict the offset of its explanation. */
constexpr clause_id THEORY_REASON = RC_NONE - 1;

typedef struct literal_span {
    const literal *items;
    uint32_t count;
} literal_span;

typedef struct variable {
    uint32_t level;
    reason reason;
    uint32_t choice;
    uint32_t atom; /* its parent_node, or RC_NONE */
    uint32_t fact; /* its fact_node, or RC_NONE */
    uint8_t mark;  /* during the analysis of a conflict */
} variable;

/* The unit of decision. A flag is a choice of one option, with RC_NONE for its guard. */
typedef struct choice_state {
    literal first;
    uint32_t count;
    literal guard;
    literal preferred;
    uint32_t position;      /* in the queue, or RC_NONE */
    uint32_t first_operand; /* of a gate or a fact */
    uint32_t operand_count;
    bool auxiliary; /* false in a model that leaves it unassigned */
    bool conjunctive;
    double activity;
} choice_state;

typedef struct guarded_equation {
    term_pair sides;
    uint32_t next; /* of the same guard */
} guarded_equation;

/* The sizes of the stacks before a decision. */
typedef struct level_start {
    uint32_t trail;
    uint32_t merges;
    uint32_t prioritized;
    uint32_t rehashed;
    uint32_t signatures;
    uint32_t true_facts;
    uint32_t justified;
    uint64_t counted; /* the last conflict whose glue counted this level */
} level_start;

typedef struct lazy_check {
    solver_check *run;
    void *data;
    bool early;
} lazy_check;

struct cdcl_solver {
    memory_pool *pool;
    rc_context *context; /* of the current solver_solve */
    bool inconsistent;
    uint64_t conflicts;

    ARRAY(variable) variables;
    ARRAY(int8_t) values;      /* of each literal: 1, -1, or 0 while it is open (unassigned) */
    ARRAY(watch_list) watches; /* of each literal: visited when it becomes false */
    id_array first_equation;   /* of each literal */
    ARRAY(guarded_equation) equations;
    id_array arena;
    uint64_t last_reduction;
    uint32_t reductions;

    id_array trail;
    uint32_t propagated; /* the length of the trail prefix that the clauses have propagated */
    uint32_t unified;    /* the same for the equations of the term graph */
    ARRAY(level_start) levels;

    ARRAY(choice_state) choices;
    id_array queue; /* a heap of choices, the most active first */
    double increment;
    id_array prioritized;
    uint32_t next_prioritized;

    id_array operands;
    interner gates;
    id_array gate_outputs;
    id_array justified; /* true disjunctions that left the queue */

    equality_theory equality;
    support_theory support;
    id_array explanations; /* each preceded by its size */
    id_array explained;
    term_graph terms;
    pair_map constants;
    ARRAY(lazy_check) checks;
    uint64_t check_interval;
    uint64_t until_check; /* decisions before the next early check; 0 for none */
    id_array rejections;  /* clauses, each preceded by its size */

    id_array conflict; /* a clause whose literals are all false */
    id_array learned;
    id_array marked;
    id_array stack;
    id_array core;
};

static const reason DECIDED = {RC_NONE, RC_NONE};

static inline variable *get_variable(const cdcl_solver *solver, literal member) {
    return &solver->variables.items[member / 2];
}

static inline uint32_t get_level(const cdcl_solver *solver, literal member) {
    return get_variable(solver, member)->level;
}

static inline bool is_true(const cdcl_solver *solver, literal tested) {
    return solver->values.items[tested] > 0;
}

static inline bool is_false(const cdcl_solver *solver, literal tested) {
    return solver->values.items[tested] < 0;
}

static inline bool is_open(const cdcl_solver *solver, literal tested) {
    return solver->values.items[tested] == 0;
}

static inline clause *get_clause(const cdcl_solver *solver, clause_id id) {
    return (clause *)&solver->arena.items[id];
}

static inline choice_state *get_choice(const cdcl_solver *solver, literal member) {
    return &solver->choices.items[get_variable(solver, member)->choice];
}

static inline literal_span get_operands(const cdcl_solver *solver, const choice_state *gate) {
    return (literal_span){solver->operands.items + gate->first_operand, gate->operand_count};
}

/* ---- equality.c. A function that returns false has filled `conflict`. ---- */

term intern_pair(cdcl_solver *solver, signature shape);
bool propagate_atom(cdcl_solver *solver, literal assigned);
bool propagate_merges(cdcl_solver *solver);
void undo_equality(equality_theory *theory, const level_start *start);

/* Appends the false literals that implied the atom's value. */
void explain_atom(cdcl_solver *solver, uint32_t atom, id_array *literals);

/* ---- support.c ---- */

void notify_support(cdcl_solver *solver, literal assigned);
void prune_facts(cdcl_solver *solver);
bool propagate_support(cdcl_solver *solver);

/* The operand to decide so that the true fact has its support, or RC_NONE. */
literal get_open_source(const cdcl_solver *solver, literal fact);

/* ---- trail.c ---- */

/* Makes the term graph's explanation the conflict, and returns false. */
bool report_clash(cdcl_solver *solver);

/* `level` is the highest in the reason, and may be below the current one. */
void assign_literal(cdcl_solver *solver, literal assigned, uint32_t level, reason origin);
void open_level(cdcl_solver *solver);

/* Undoes the assignments above the level. */
void backtrack(cdcl_solver *solver, uint32_t level);

/* False on a conflict, which is then in `conflict`. */
bool propagate(cdcl_solver *solver);

/* ---- clauses.c ---- */

/* Stores and watches a clause of two literals or more. Returns it as the reason for its first. */
reason attach_clause(cdcl_solver *solver, const literal *literals, uint32_t size, uint32_t glue);

/* Puts the two literals of the highest levels first. All are assigned. */
void order_by_level(const cdcl_solver *solver, literal *literals, uint32_t size);

/* Drops satisfied clauses and the less useful half of the learned ones. The level is 0. */
void reduce_clauses(cdcl_solver *solver);

/* ---- analyze.c ---- */

/* Learns from `conflict`, backtracks, and assigns what the new clause forces. */
void resolve_conflict(cdcl_solver *solver);

/* Fills `core` with the false assumption and those that made it false. */
void find_core(cdcl_solver *solver, literal assumption);

/* ---- decide.c ---- */

void enqueue_choice(cdcl_solver *solver, uint32_t id);
void bump_choice(cdcl_solver *solver, uint32_t id);
void decay_activities(cdcl_solver *solver);

/* Auxiliary variables take their phases from models alone. */
void save_model_phases(cdcl_solver *solver);

/* The literal to decide, or RC_NONE if all are assigned. */
literal pick_decision(cdcl_solver *solver);

#endif
