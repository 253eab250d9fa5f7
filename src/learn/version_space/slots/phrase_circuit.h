/* The types of phrases under an unknown grammar, as a monotone circuit over equality atoms. */
#ifndef LEARN_VERSION_SPACE_SLOTS_PHRASE_CIRCUIT_H
#define LEARN_VERSION_SPACE_SLOTS_PHRASE_CIRCUIT_H

#include "base/groups.h"
#include "base/interner.h"
#include "base/map.h"
#include "parse/spans.h"
#include "solver/solver.h"

/* If `test` is true, a type is the functor from `argument` to `result`. Otherwise nothing
 * constrains the two, and with FALSE_LITERAL they are not terms. */
typedef struct functor_parts {
    literal test;
    term result;
    term argument;
} functor_parts;

/* The types that one token may have. */
typedef struct term_range {
    const term *terms;
    uint32_t count;
} term_range;

/* A phrase is the id of a set of candidates: a type, and the condition under which the phrase has
 * it. */
typedef struct phrase_circuit {
    memory_pool *pool;
    cdcl_solver *solver;
    term sentence;
    pair_map functor_ids; /* by the test */
    ARRAY(functor_parts) functors;
    interner phrases;
    pair_map brackets[RC_PHRASE + 1]; /* by symbol: from the two parts to the phrase */
    pair_map typings; /* from a phrase and a term to the literal "the phrase has that type" */
    key_value_array candidates;
    id_array operands;
    span_chart spans;
    id_array span_values;
} phrase_circuit;

/* The circuit has a new solver, and lives in the pool. */
phrase_circuit *phrase_circuit_new(memory_pool *pool);

/* `direction` is RC_FORWARD or RC_BACKWARD. */
functor_parts get_functor_parts(phrase_circuit *circuit, term functor, rc_symbol direction);

/* The term of a functor type. */
term create_functor_term(phrase_circuit *circuit, rc_symbol direction, term result, term argument);

/* True just when one of the terms equals `type`. */
literal encode_membership(phrase_circuit *circuit, term_range types, term type);

/* Whether the expression has an exact circuit of a usable size. Every f-structure has. */
bool has_exact_circuit(const rc_expression *expression);

/* A literal that implies that the expression is a sentence, if token i has the types tokens[i].
 * With has_exact_circuit it is equivalent to that; otherwise it is satisfiable whenever the
 * expression is a sentence. */
literal encode_sentence(phrase_circuit *circuit, const rc_expression *expression,
                        const term_range *tokens);

#endif
