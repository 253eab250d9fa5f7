/* The solver against trying every assignment with Robinson's unification. */
#include "support/testing.h"

#include "base/call.h"
#include "base/hash.h"
#include "solver/solver.h"

constexpr int FLAGS = 4;
constexpr int CHOICES = 2;
constexpr int OPTIONS = 3;
constexpr int BOOLEANS = 1 + FLAGS + CHOICES * OPTIONS;
constexpr int VARIABLES = 5;
constexpr int TERMS = 14;
constexpr int EQUATIONS = 12;
constexpr int CLAUSES = 4;

typedef struct equation {
    literal guard;
    term first;
    term second;
} equation;

typedef struct solver_problem {
    literal guards[CHOICES];
    term_shape terms[TERMS];
    equation equations[EQUATIONS];
    uint32_t equation_count;
    literal clauses[CLAUSES][3];
    term different[2]; /* a lazy constraint */
    literal assumptions[2];
} solver_problem;

static literal get_first_option(uint32_t choice) {
    return 2 * (1 + FLAGS + choice * OPTIONS);
}

static term follow_bindings(const term *bindings, term cursor) {
    while (bindings[cursor] != RC_NONE) {
        cursor = bindings[cursor];
    }
    return cursor;
}

// NOLINTBEGIN(misc-no-recursion): the terms are tiny
static bool occurs_in(const term_shape *terms, const term *bindings, term variable, term in) {
    in = follow_bindings(bindings, in);
    return in == variable ||
           (terms[in].left != RC_NONE && (occurs_in(terms, bindings, variable, terms[in].left) ||
                                          occurs_in(terms, bindings, variable, terms[in].right)));
}

/* Without `binding`, whether the terms are the same tree already. */
static bool unify_terms(const term_shape *terms, term *bindings, term first, term second,
                        bool binding) {
    first = follow_bindings(bindings, first);
    second = follow_bindings(bindings, second);
    const term_shape one = terms[first];
    const term_shape other = terms[second];
    if (first == second) {
        return true;
    }
    if (one.label == RC_NONE) {
        if (!binding || occurs_in(terms, bindings, first, second)) {
            return false;
        }
        bindings[first] = second;
        return true;
    }
    if (other.label == RC_NONE) {
        return unify_terms(terms, bindings, second, first, binding);
    }
    return one.label == other.label && one.left != RC_NONE && other.left != RC_NONE &&
           unify_terms(terms, bindings, one.left, other.left, binding) &&
           unify_terms(terms, bindings, one.right, other.right, binding);
}
// NOLINTEND(misc-no-recursion)

static bool holds(uint32_t assignment, literal asked) {
    return (assignment >> (asked / 2) & 1) != asked % 2;
}

static bool is_model(const solver_problem *instance, uint32_t assignment) {
    for (uint32_t index = 0; index < CHOICES; index++) {
        const uint32_t options = assignment >> (get_first_option(index) / 2) & ((1 << OPTIONS) - 1);
        if (__builtin_popcount(options) != holds(assignment, instance->guards[index])) {
            return false;
        }
    }
    for (uint32_t index = 0; index < CLAUSES; index++) {
        const literal *const clause = instance->clauses[index];
        if (!holds(assignment, clause[0]) && !holds(assignment, clause[1]) &&
            !holds(assignment, clause[2])) {
            return false;
        }
    }
    term bindings[TERMS];
    memset(bindings, 0xFF, sizeof bindings);
    for (uint32_t index = 0; index < instance->equation_count; index++) {
        const equation next = instance->equations[index];
        if (holds(assignment, next.guard) &&
            !unify_terms(instance->terms, bindings, next.first, next.second, true)) {
            return false;
        }
    }
    return !unify_terms(instance->terms, bindings, instance->different[0], instance->different[1],
                        false);
}

static bool has_model(const solver_problem *instance, const literal *assumptions, uint32_t count) {
    for (uint32_t assignment = 1; assignment < 1 << BOOLEANS; assignment += 2) {
        bool assumed = true;
        for (uint32_t index = 0; index < count; index++) {
            assumed = assumed && holds(assignment, assumptions[index]);
        }
        if (assumed && is_model(instance, assignment)) {
            return true;
        }
    }
    return false;
}

static void check_different(cdcl_solver *solver, void *data) {
    const term *const different = data;
    if (solver_get_value(solver, different[0]) == solver_get_value(solver, different[1])) {
        solver_explain_equal(solver, different[0], different[1]);
        solver_reject_model(solver);
    }
}

static void add_terms(cdcl_solver *solver, solver_problem *instance, uint64_t *seed) {
    for (term index = 0; index < TERMS; index++) {
        term_shape shape = {RC_NONE, RC_NONE, RC_NONE};
        if (index < VARIABLES) {
            solver_add_variable(solver);
        } else if (index == VARIABLES) {
            shape.label = 0;
            solver_add_constant(solver, 0);
        } else {
            shape.label = random_below(seed, 4) == 0;
            shape.left = random_below(seed, index);
            shape.right = random_below(seed, index);
            solver_add_pair(solver, shape.label, shape.left, shape.right);
        }
        instance->terms[index] = shape;
    }
    instance->different[0] = random_below(seed, TERMS);
    instance->different[1] = random_below(seed, TERMS);
    solver_add_early_check(solver, check_different, instance->different);
}

static void add_booleans(cdcl_solver *solver, solver_problem *instance, uint64_t *seed) {
    for (uint32_t index = 0; index < FLAGS; index++) {
        solver_add_flag(solver);
    }
    for (uint32_t index = 0; index < CHOICES; index++) {
        instance->guards[index] =
            random_below(seed, 2) ? TRUE_LITERAL : random_below(seed, get_first_option(index));
        assert_int_equal(solver_add_choice(solver, instance->guards[index], OPTIONS),
                         get_first_option(index));
    }
    for (uint32_t index = 0; index < CLAUSES; index++) {
        for (uint32_t position = 0; position < 3; position++) {
            instance->clauses[index][position] = random_below(seed, 2 * BOOLEANS);
        }
        solver_add_clause(solver, instance->clauses[index], 3);
    }
}

static solver_answer solve_and_compare(cdcl_solver *solver, const solver_problem *instance) {
    const literal *const assumed = instance->assumptions;
    const solver_answer answer = solver_solve(solver, assumed, 2, UNLIMITED_CONFLICTS);
    if (answer == ANSWER_YES) {
        uint32_t assignment = 0;
        for (uint32_t index = 0; index < BOOLEANS; index++) {
            assignment |= (uint32_t)solver_holds(solver, 2 * index) << index;
        }
        assert_true(is_model(instance, assignment));
        assert_true(holds(assignment, assumed[0]) && holds(assignment, assumed[1]));
        return answer;
    }
    const id_array *const core = solver_get_core(solver);
    assert_int_equal(answer, ANSWER_NO);
    assert_false(has_model(instance, core->items, core->count));
    for (uint32_t index = 0; index < core->count; index++) {
        assert_true(core->items[index] == assumed[0] || core->items[index] == assumed[1]);
    }
    return answer;
}

static void solve_random_problem(uint64_t *seed, uint32_t *answers) {
    SCOPE(context);
    cdcl_solver *const solver = solver_new(get_scratch(context));
    solver_problem instance = {};
    add_booleans(solver, &instance, seed);
    add_terms(solver, &instance, seed);
    while (instance.equation_count < EQUATIONS) {
        equation *const added = &instance.equations[instance.equation_count++];
        added->guard = random_below(seed, 2 * BOOLEANS);
        added->first = random_below(seed, instance.equation_count % 2 ? TERMS : VARIABLES);
        added->second = random_below(seed, TERMS);
        solver_equate(solver, added->guard, added->first, added->second);
        instance.assumptions[0] = random_below(seed, 2 * BOOLEANS);
        instance.assumptions[1] =
            random_below(seed, 2) ? TRUE_LITERAL : random_below(seed, 2 * BOOLEANS);
        answers[solve_and_compare(solver, &instance)]++;
    }
}

TEST(answers_models_and_cores_are_right) {
    uint64_t seed = 1;
    uint32_t answers[ANSWER_UNKNOWN] = {};
    for (uint32_t round = 0; round < get_round_count(1000); round++) {
        solve_random_problem(&seed, answers);
    }
    assert_true(answers[ANSWER_YES] > 1000 && answers[ANSWER_NO] > 1000);
}

/* Each of `pigeons` constants equals one of `holes` variables. */
static void solve_pigeonhole(uint32_t pigeons, uint32_t holes, uint64_t limit,
                             solver_answer *answer) {
    SCOPE(context);
    cdcl_solver *const solver = solver_new(get_scratch(context));
    for (uint32_t hole = 0; hole < holes; hole++) {
        solver_add_variable(solver);
    }
    for (uint32_t pigeon = 0; pigeon < pigeons; pigeon++) {
        const literal choice = solver_add_choice(solver, TRUE_LITERAL, holes);
        for (term hole = 0; hole < holes; hole++) {
            solver_equate(solver, get_option_literal(choice, hole), hole,
                          solver_add_constant(solver, pigeon));
        }
    }
    *answer = solver_solve(solver, nullptr, 0, limit);
}

TEST(long_searches_survive_restarts_and_reductions) {
    solver_answer answer = ANSWER_UNKNOWN;
    solve_pigeonhole(8, 7, UNLIMITED_CONFLICTS, &answer);
    assert_int_equal(answer, ANSWER_NO);
    solve_pigeonhole(12, 12, UNLIMITED_CONFLICTS, &answer);
    assert_int_equal(answer, ANSWER_YES);
    solve_pigeonhole(8, 7, 50, &answer);
    assert_int_equal(answer, ANSWER_UNKNOWN);
}

TEST(equality_atoms_follow_congruence_and_disequalities) {
    cdcl_solver *const solver = solver_new(get_scratch(context));
    solver_enable_equality(solver);
    const term first = solver_add_variable(solver);
    const term second = solver_add_variable(solver);
    const term third = solver_add_variable(solver);
    const literal pairs_equal =
        solver_add_equality(solver, solver_add_pair(solver, 0, first, third),
                            solver_add_pair(solver, 0, second, third));
    const literal parts_equal = solver_add_equality(solver, first, second);
    const literal congruence[] = {parts_equal, negate_literal(pairs_equal)};
    const literal injectivity[] = {pairs_equal, negate_literal(parts_equal)};
    assert_int_equal(solver_solve(solver, congruence, 2, UNLIMITED_CONFLICTS), ANSWER_NO);
    assert_int_equal(solver_solve(solver, injectivity, 2, UNLIMITED_CONFLICTS), ANSWER_NO);

    const literal other_side = solver_add_equality(solver, second, third);
    const literal premises[] = {parts_equal,
                                negate_literal(solver_add_equality(solver, first, third))};
    assert_int_equal(solver_solve(solver, premises, 2, UNLIMITED_CONFLICTS), ANSWER_YES);
    assert_true(solver_holds(solver, negate_literal(other_side)));
}

TEST(an_inconsistent_solver_gives_no_true_label_test_for_a_variable) {
    cdcl_solver *const solver = solver_new(get_scratch(context));
    solver_enable_equality(solver);
    const term variable = solver_add_variable(solver);
    ADD_CLAUSE(solver, solver_add_label_test(solver, variable, 0));
    ADD_CLAUSE(solver, FALSE_LITERAL);
    assert_int_equal(solver_add_label_test(solver, variable, 0), FALSE_LITERAL);
}

TEST(a_fact_cannot_support_itself_around_a_cycle) {
    cdcl_solver *const solver = solver_new(get_scratch(context));
    solver_enable_equality(solver);
    literal condition = solver_add_flag(solver);
    const literal base = solver_add_fact(solver);
    const literal first = solver_add_fact(solver);
    literal second = solver_add_fact(solver);
    solver_define_fact(solver, base, &(id_array){&condition, 1, 1}, true);
    solver_define_fact(solver, first, &(id_array){&second, 1, 1}, false);
    solver_define_fact(solver, second, &(id_array){(literal[]){first, base}, 2, 2}, false);
    const literal assumptions[] = {first, negate_literal(condition)};
    assert_int_equal(solver_solve(solver, assumptions, 2, UNLIMITED_CONFLICTS), ANSWER_NO);
    assert_int_equal(solver_solve(solver, assumptions, 1, UNLIMITED_CONFLICTS), ANSWER_YES);
    assert_true(solver_holds(solver, condition));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(equality_atoms_follow_congruence_and_disequalities),
        LIST_TEST(an_inconsistent_solver_gives_no_true_label_test_for_a_variable),
        LIST_TEST(a_fact_cannot_support_itself_around_a_cycle),
        LIST_TEST(answers_models_and_cores_are_right),
        LIST_TEST(long_searches_survive_restarts_and_reductions),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
