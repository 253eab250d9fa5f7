/* A phrase's type is a type of its head word without the arguments that it has taken. So a phrase
 * has a few candidate types, and each holds under a conjunction of direction tests and equality
 * atoms. No token chooses a slot, and equal subtrees share their gates.
 *
 * The candidates of a long string are too many. There each span gets one unknown type instead. */
#include "learn/version_space/slots/phrase_circuit.h"

#include "base/budget.h"
#include "base/sort.h"
#include "base/tuning.h"
#include "roughcat/categorial.h"

typedef struct candidate_range {
    const key_value *items; /* the key is the term, and the value the literal */
    uint32_t count;
} candidate_range;

phrase_circuit *phrase_circuit_new(memory_pool *pool) {
    phrase_circuit *const circuit = ALLOCATE(pool, phrase_circuit, 1);
    cdcl_solver *const solver = solver_new(pool);
    solver_enable_equality(solver);
    *circuit = (phrase_circuit){
        .pool = pool,
        .solver = solver,
        .sentence = solver_add_constant(solver, RC_SENTENCE),
        .functor_ids.pool = pool,
        .phrases.pool = pool,
        .brackets = {{.pool = pool}, {.pool = pool}, {.pool = pool}},
        .typings.pool = pool,
        .spans.pool = pool,
    };
    RESERVE(pool, circuit->candidates, 1);
    return circuit;
}

static rc_type_kind get_functor_kind(rc_symbol direction) {
    return direction == RC_FORWARD ? RC_TYPE_FORWARD : RC_TYPE_BACKWARD;
}

term create_functor_term(phrase_circuit *circuit, rc_symbol direction, term result, term argument) {
    return solver_add_pair(circuit->solver, get_functor_kind(direction), result, argument);
}

functor_parts get_functor_parts(phrase_circuit *circuit, term functor, rc_symbol direction) {
    cdcl_solver *const solver = circuit->solver;
    const literal test = solver_add_label_test(solver, functor, get_functor_kind(direction));
    if (test == TRUE_LITERAL || test == FALSE_LITERAL) {
        const term_shape shape = solver_get_shape(solver, functor);
        return (functor_parts){test, shape.left, shape.right};
    }
    uint32_t *const index = map_get_or_insert(&circuit->functor_ids, test, 0);
    if (*index == RC_NONE) {
        *index = circuit->functors.count;
        const term result = solver_add_variable(solver);
        const term argument = solver_add_variable(solver);
        solver_equate(solver, test, functor,
                      create_functor_term(circuit, direction, result, argument));
        PUSH(circuit->pool, circuit->functors, (functor_parts){test, result, argument});
    }
    return circuit->functors.items[*index];
}

static literal encode_conjunction(phrase_circuit *circuit, literal first, literal second,
                                  literal third) {
    literal operands[] = {first, second, third};
    return solver_add_conjunction(circuit->solver,
                                  &(id_array){operands, LENGTH(operands), LENGTH(operands)});
}

static candidate_range get_candidates(const phrase_circuit *circuit, uint32_t phrase) {
    const interned_key key = circuit->phrases.keys.items[phrase];
    return (candidate_range){key.bytes, (uint32_t)(key.length / sizeof(key_value))};
}

static void add_candidate(phrase_circuit *circuit, term type, literal condition) {
    PUSH(circuit->pool, circuit->candidates,
         (key_value){solver_get_root(circuit->solver, type), condition});
}

/* Interns the pending candidates as a phrase. The conditions of equal types become a disjunction.
 */
static uint32_t intern_phrase(phrase_circuit *circuit) {
    key_value *const items = circuit->candidates.items;
    const uint32_t count = sort_distinct_pairs(items, circuit->candidates.count);
    uint32_t kept_count = 0;
    for (uint32_t index = 0; index < count;) {
        const term type = items[index].key;
        circuit->operands.count = 0;
        for (; index < count && items[index].key == type; index++) {
            PUSH(circuit->pool, circuit->operands, items[index].value);
        }
        items[kept_count] =
            (key_value){type, solver_add_disjunction(circuit->solver, &circuit->operands)};
        kept_count += items[kept_count].value != FALSE_LITERAL;
    }
    circuit->candidates.count = 0;
    return intern_bytes(&circuit->phrases, items, kept_count * sizeof *items);
}

static uint32_t encode_token(phrase_circuit *circuit, term_range types) {
    solver_propagate(circuit->solver);
    for (uint32_t index = 0; index < types.count; index++) {
        add_candidate(circuit, types.terms[index], TRUE_LITERAL);
    }
    return intern_phrase(circuit);
}

static literal encode_typing(phrase_circuit *circuit, uint32_t phrase, term type) {
    literal *const typing =
        map_get_or_insert(&circuit->typings, phrase, solver_get_root(circuit->solver, type));
    if (*typing == RC_NONE) {
        const candidate_range candidates = get_candidates(circuit, phrase);
        circuit->operands.count = 0;
        for (uint32_t index = 0; index < candidates.count; index++) {
            const literal equal =
                solver_add_equality(circuit->solver, candidates.items[index].key, type);
            PUSH(circuit->pool, circuit->operands,
                 encode_conjunction(circuit, candidates.items[index].value, equal, TRUE_LITERAL));
        }
        *typing = solver_add_disjunction(circuit->solver, &circuit->operands);
    }
    return *typing;
}

literal encode_membership(phrase_circuit *circuit, term_range types, term type) {
    return encode_typing(circuit, encode_token(circuit, types), type);
}

static void add_applications(phrase_circuit *circuit, uint32_t functor, uint32_t argument,
                             rc_symbol direction) {
    const candidate_range candidates = get_candidates(circuit, functor);
    for (uint32_t index = 0; index < candidates.count; index++) {
        const key_value candidate = candidates.items[index];
        if (solver_simplify_literal(circuit->solver, candidate.value) == FALSE_LITERAL) {
            continue;
        }
        const functor_parts parts = get_functor_parts(circuit, candidate.key, direction);
        if (parts.test != FALSE_LITERAL) {
            const literal fits = encode_typing(circuit, argument, parts.argument);
            add_candidate(circuit, parts.result,
                          encode_conjunction(circuit, candidate.value, parts.test, fits));
        }
    }
}

static uint32_t encode_bracket(phrase_circuit *circuit, span whole) {
    const span_split *const splits = &circuit->spans.splits.items[whole.first_split];
    const uint32_t *const phrases = circuit->span_values.items;
    uint32_t unshared = RC_NONE;
    uint32_t *const phrase = whole.split_count > 1
                                 ? &unshared
                                 : map_get_or_insert(&circuit->brackets[whole.symbol],
                                                     phrases[splits->left], phrases[splits->right]);
    for (uint32_t index = 0; *phrase == RC_NONE && index < whole.split_count; index++) {
        const uint32_t left = phrases[splits[index].left];
        const uint32_t right = phrases[splits[index].right];
        if (whole.symbol != RC_BACKWARD) {
            add_applications(circuit, left, right, RC_FORWARD);
        }
        if (whole.symbol != RC_FORWARD) {
            add_applications(circuit, right, left, RC_BACKWARD);
        }
    }
    if (*phrase == RC_NONE) {
        *phrase = intern_phrase(circuit);
    }
    return *phrase;
}

/* True if some split gives the bracket its type. Span i has the type `first_type` + i. */
static literal encode_typed_bracket(phrase_circuit *circuit, span whole, term type,
                                    term first_type) {
    const literal *const derives = circuit->span_values.items;
    circuit->operands.count = 0;
    for (uint32_t option = 0; option < 2 * whole.split_count; option++) {
        const span_split split = circuit->spans.splits.items[whole.first_split + option / 2];
        const term parts[] = {first_type + split.left, first_type + split.right};
        const rc_symbol direction = option % 2;
        if (whole.symbol == RC_PHRASE || whole.symbol == direction) {
            const term functor =
                create_functor_term(circuit, direction, type, parts[1 - direction]);
            const literal fits = solver_add_equality(circuit->solver, parts[direction], functor);
            PUSH(circuit->pool, circuit->operands,
                 encode_conjunction(circuit, derives[split.left], derives[split.right], fits));
        }
    }
    return solver_add_disjunction(circuit->solver, &circuit->operands);
}

static literal encode_typed_spans(phrase_circuit *circuit, const term_range *tokens) {
    const uint32_t count = circuit->spans.spans.count;
    const term first_type = solver_count_terms(circuit->solver);
    for (uint32_t index = 0; index + 1 < count; index++) {
        solver_add_variable(circuit->solver);
    }
    for (uint32_t index = 0; index < count; index++) {
        const span next = circuit->spans.spans.items[index];
        const term type = index + 1 < count ? first_type + index : circuit->sentence;
        PUSH(circuit->pool, circuit->span_values,
             next.split_count ? encode_typed_bracket(circuit, next, type, first_type)
                              : encode_membership(circuit, tokens[next.first_word], type));
    }
    return LAST(circuit->span_values);
}

bool has_exact_circuit(const rc_expression *expression) {
    uint32_t open_count = 0;
    bool is_binary = true;
    for (uint32_t index = 0; index < expression->length; index++) {
        open_count += expression->nodes[index].symbol == RC_PHRASE;
        is_binary &= expression->nodes[index].parts <= 2;
    }
    return is_binary ? open_count <= MAX_EXACT_OPEN_BRACKETS
                     : rc_expression_count_words(expression) <= MAX_EXACT_STRING_WORDS;
}

literal encode_sentence(phrase_circuit *circuit, const rc_expression *expression,
                        const term_range *tokens) {
    find_spans(&circuit->spans, expression);
    circuit->span_values.count = 0;
    budget_add_ticks(pool_get_context(circuit->pool), 20 * (size_t)circuit->spans.spans.count);
    if (!has_exact_circuit(expression)) {
        return encode_typed_spans(circuit, tokens);
    }
    for (uint32_t index = 0; index < circuit->spans.spans.count; index++) {
        const span next = circuit->spans.spans.items[index];
        PUSH(circuit->pool, circuit->span_values,
             next.split_count ? encode_bracket(circuit, next)
                              : encode_token(circuit, tokens[next.first_word]));
    }
    return encode_typing(circuit, LAST(circuit->span_values), circuit->sentence);
}
