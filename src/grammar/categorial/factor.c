/* Factorises an automaton by a top-down subset construction. A deterministic automaton has a
 * state for each combination of types of a phrase, and a rule for each pair of them that
 * combine; the factorisation recovers the types.
 *
 * The new states are sets of old ones, starting with the set of final states. The rules of one
 * bracket into a set are a relation between functors and arguments, and a functor's row is the
 * set of its arguments. A row is prime unless it is a union of smaller ones. Each prime row,
 * with all functors whose rows include it, gives one rule, and these rectangles cover the
 * relation. This follows the residual automata of Denis, Lemay and Terlutte.
 *
 * If two types always occur together, their arguments merge into one row, and every phrase of
 * either needs an entry for the union. So further rounds add the sets of the first round as
 * rows, which splits such unions. For a part of a union that is no row anywhere, the last round
 * gives each rectangle only the arguments that no smaller row has. That still covers the
 * relation, since a row that includes another includes its subsets. */
#include "grammar/categorial/factor.h"

#include "automata/builder.h"
#include "automata/index.h"
#include "base/bits.h"
#include "base/budget.h"
#include "base/call.h"
#include "base/groups.h"
#include "base/interner.h"
#include "base/sort.h"
#include "base/tuning.h"

typedef ARRAY(interned_key) interned_array;

typedef struct factoring {
    rc_context *context;
    memory_pool *pool;
    const rc_automaton *automaton;
    groups rules_to;
    interner sets;    /* of states, ascending */
    uint32_t *row_of; /* for each state, during one relation; else RC_NONE */
    uint32_t *column_of;
    rc_state *last_target;     /* for each word: the last set with a rule for it */
    interned_array known_sets; /* sets that an earlier round found */
    bool omits_covered;        /* a rule leaves out the arguments that smaller rows have */
    id_array argument_sets;
    automaton_builder *builder;
    int64_t effort_left;
} factoring;

/* A matrix of bits, with a row for each functor and a column for each argument. */
typedef struct relation {
    memory_pool *pool;
    id_array functors; /* ascending */
    id_array arguments;
    size_t width;       /* of a row, in words */
    interner distinct;  /* the rows */
    uint32_t *class_of; /* for each functor: which of them is its row */
} relation;

static bool charge_effort(factoring *factorizer, size_t effort) {
    budget_add_ticks(factorizer->context, effort / 4);
    factorizer->effort_left -= (int64_t)effort;
    return factorizer->effort_left >= 0;
}

static rc_state intern_state_set(factoring *factorizer, id_array members) {
    return intern_bytes(&factorizer->sets, members.items, members.count * sizeof *members.items);
}

/* Lists the distinct keys or values in ascending order, and sets their `index_of`. */
static id_array list_side(memory_pool *pool, key_value_array pairs, bool keys, uint32_t *index_of) {
    id_array side = {};
    for (uint32_t index = 0; index < pairs.count; index++) {
        const rc_state state = keys ? pairs.items[index].key : pairs.items[index].value;
        if (index_of[state] == RC_NONE) {
            index_of[state] = 0;
            PUSH(pool, side, state);
        }
    }
    sort_ids(side.items, side.count);
    for (uint32_t index = 0; index < side.count; index++) {
        index_of[side.items[index]] = index;
    }
    return side;
}

static void clear_indices(id_array side, uint32_t *index_of) {
    for (uint32_t index = 0; index < side.count; index++) {
        index_of[side.items[index]] = RC_NONE;
    }
}

static bool fill_rows(factoring *factorizer, relation *matrix, key_value_array pairs) {
    matrix->width = count_bit_words(matrix->arguments.count);
    if (!charge_effort(factorizer, 16 * matrix->width * matrix->functors.count)) {
        return false;
    }
    uint64_t *const bits = ALLOCATE(matrix->pool, uint64_t, matrix->width * matrix->functors.count);
    for (uint32_t index = 0; index < pairs.count; index++) {
        bit_set(bits + matrix->width * factorizer->row_of[pairs.items[index].key],
                factorizer->column_of[pairs.items[index].value]);
    }
    matrix->class_of = ALLOCATE(matrix->pool, uint32_t, matrix->functors.count);
    for (uint32_t row = 0; row < matrix->functors.count; row++) {
        matrix->class_of[row] = intern_bytes(&matrix->distinct, bits + matrix->width * row,
                                             matrix->width * sizeof *bits);
    }
    return true;
}

/* Adds a row without a functor for each known set whose states are all arguments of `matrix`. */
static void add_known_rows(factoring *factorizer, relation *matrix, uint64_t *bits) {
    for (uint32_t known = 0; known < factorizer->known_sets.count; known++) {
        const rc_state *const members = factorizer->known_sets.items[known].bytes;
        const size_t size = factorizer->known_sets.items[known].length / sizeof *members;
        size_t matched_count = 0;
        memset(bits, 0, matrix->width * sizeof *bits);
        for (; matched_count < size && factorizer->column_of[members[matched_count]] != RC_NONE;
             matched_count++) {
            bit_set(bits, factorizer->column_of[members[matched_count]]);
        }
        charge_effort(factorizer, 4 + matched_count);
        if (matched_count == size) {
            intern_bytes(&matrix->distinct, bits, matrix->width * sizeof *bits);
        }
    }
}

static const uint64_t *get_row_bits(const relation *matrix, uint32_t row) {
    return matrix->distinct.keys.items[row].bytes;
}

static bool is_row_subset(const relation *matrix, uint32_t small, uint32_t large) {
    for (size_t index = 0; index < matrix->width; index++) {
        if (get_row_bits(matrix, small)[index] & ~get_row_bits(matrix, large)[index]) {
            return false;
        }
    }
    return true;
}

/* Leaves the union of the smaller rows in `covered`. */
static bool is_prime(const relation *matrix, uint32_t row, uint64_t *covered) {
    memset(covered, 0, matrix->width * sizeof *covered);
    for (uint32_t other = 0; other < matrix->distinct.keys.count; other++) {
        if (other != row && is_row_subset(matrix, other, row)) {
            for (size_t index = 0; index < matrix->width; index++) {
                covered[index] |= get_row_bits(matrix, other)[index];
            }
        }
    }
    return memcmp(covered, get_row_bits(matrix, row), matrix->width * sizeof *covered) != 0;
}

static void add_rectangle(factoring *factorizer, const relation *matrix, uint32_t row,
                          const uint64_t *covered, rc_symbol symbol, rc_state target) {
    id_array functors = {};
    for (uint32_t index = 0; index < matrix->functors.count; index++) {
        if (is_row_subset(matrix, row, matrix->class_of[index])) {
            PUSH(matrix->pool, functors, matrix->functors.items[index]);
        }
    }
    id_array arguments = {};
    for (uint32_t index = 0; index < matrix->arguments.count; index++) {
        if (bit_test(get_row_bits(matrix, row), index) &&
            !(factorizer->omits_covered && bit_test(covered, index))) {
            PUSH(matrix->pool, arguments, matrix->arguments.items[index]);
        }
    }
    if (functors.count == 0) {
        return;
    }
    rc_state children[2];
    children[symbol == RC_BACKWARD] = intern_state_set(factorizer, functors);
    children[symbol != RC_BACKWARD] = intern_state_set(factorizer, arguments);
    PUSH(factorizer->pool, factorizer->argument_sets, children[symbol != RC_BACKWARD]);
    builder_add_rule(factorizer->builder, symbol, children, target);
}

static void cover_relation(factoring *factorizer, memory_pool *pool, key_value_array pairs,
                           rc_symbol symbol, rc_state target) {
    relation matrix = {
        .pool = pool,
        .functors = list_side(pool, pairs, true, factorizer->row_of),
        .arguments = list_side(pool, pairs, false, factorizer->column_of),
        .distinct.pool = pool,
    };
    if (fill_rows(factorizer, &matrix, pairs)) {
        uint64_t *const covered = ALLOCATE(pool, uint64_t, matrix.width);
        add_known_rows(factorizer, &matrix, covered);
        const size_t effort =
            matrix.functors.count * (matrix.width / 4 + 4) + matrix.arguments.count;
        for (uint32_t row = 0;
             row < matrix.distinct.keys.count && charge_effort(factorizer, effort); row++) {
            if (is_prime(&matrix, row, covered)) {
                add_rectangle(factorizer, &matrix, row, covered, symbol, target);
            }
        }
    }
    clear_indices(matrix.functors, factorizer->row_of);
    clear_indices(matrix.arguments, factorizer->column_of);
}

static void expand_set(factoring *factorizer, rc_state set) {
    memory_pool *const pool = pool_new(factorizer->context);
    const interned_key key = factorizer->sets.keys.items[set];
    const rc_state *const members = key.bytes;
    key_value_array pairs[RC_PHRASE + 1] = {{}};
    for (size_t member = 0; member < key.length / sizeof *members; member++) {
        const uint32_t *const start = factorizer->rules_to.start + members[member];
        charge_effort(factorizer, 16 * (size_t)(start[1] - start[0]));
        for (uint32_t index = start[0]; index < start[1]; index++) {
            const rc_rule *const rule =
                &factorizer->automaton->rules[factorizer->rules_to.values[index]];
            const rc_state *const children = rc_rule_get_children(factorizer->automaton, rule);
            const bool backward = rule->symbol == RC_BACKWARD;
            if (rule->arity) {
                PUSH(pool, pairs[rule->symbol],
                     (key_value){children[backward], children[!backward]});
            } else if (factorizer->last_target[rule->symbol] != set) {
                factorizer->last_target[rule->symbol] = set;
                builder_add_rule(factorizer->builder, rule->symbol, nullptr, set);
            }
        }
    }
    for (rc_symbol symbol = 0; symbol < LENGTH(pairs); symbol++) {
        if (pairs[symbol].count) {
            cover_relation(factorizer, pool, pairs[symbol], symbol, set);
        }
    }
    pool_free(pool);
}

/* NULL if the effort runs out. */
static rc_automaton *run_round(factoring *factorizer, interned_array known_sets) {
    const rc_automaton *const automaton = factorizer->automaton;
    factorizer->known_sets = known_sets;
    factorizer->sets = (interner){.pool = factorizer->pool};
    factorizer->last_target =
        pool_allocate_none(factorizer->pool, rc_count_symbols(factorizer->context));
    factorizer->effort_left =
        FACTOR_BASE_EFFORT + (int64_t)FACTOR_EFFORT_PER_RULE * automaton->rule_count;
    factorizer->builder = builder_new(factorizer->context);
    builder_copy_alphabet(factorizer->builder, automaton);
    id_array finals = {};
    RESERVE(factorizer->pool, finals, 1);
    for (rc_state state = 0; state < automaton->state_count; state++) {
        if (automaton->final[state]) {
            PUSH(factorizer->pool, finals, state);
        }
    }
    PUSH(factorizer->pool, factorizer->argument_sets, intern_state_set(factorizer, finals));
    builder_add_state(factorizer->builder, 0, true);
    for (rc_state set = 0;
         set < factorizer->sets.keys.count && charge_effort(factorizer, FACTOR_SET_EFFORT); set++) {
        expand_set(factorizer, set);
    }
    if (factorizer->effort_left < 0) {
        rc_free(factorizer->builder);
        return nullptr;
    }
    return builder_finish(factorizer->builder);
}

factorings factor_automaton(rc_context *context, const rc_automaton *automaton) {
    memory_pool *const scratch = pool_new(context);
    factoring factorizer = {
        .context = context,
        .pool = scratch,
        .automaton = automaton,
        .rules_to = group_rules_by_target(scratch, automaton),
        .row_of = pool_allocate_none(scratch, automaton->state_count),
        .column_of = pool_allocate_none(scratch, automaton->state_count),
    };
    factorings result = {{run_round(&factorizer, (interned_array){})}};
    if (result.automata[0]) {
        const interned_array all_sets = {factorizer.sets.keys.items,
                                         .count = factorizer.sets.keys.count};
        interned_array arguments = {};
        sort_distinct_ids(&factorizer.argument_sets);
        for (uint32_t index = 0; index < factorizer.argument_sets.count; index++) {
            PUSH(scratch, arguments, all_sets.items[factorizer.argument_sets.items[index]]);
        }
        result.automata[1] = run_round(&factorizer, arguments);
        result.automata[2] = run_round(&factorizer, all_sets);
        factorizer.omits_covered = true;
        result.automata[3] = run_round(&factorizer, arguments);
    }
    pool_free(scratch);
    return result;
}
