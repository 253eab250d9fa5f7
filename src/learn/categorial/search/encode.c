/* Encodes positive examples as guarded equations.
 *
 * Every span that an expression allows has a type. An active span chooses a split and a direction,
 * and then its functor part has the type parent/argument or argument\parent. A token chooses one of
 * its word's slots. For an f-structure only the slots remain to be chosen, and its tokens' types
 * are those of the general form GF(D) (Buszkowski §4). */
#include "base/budget.h"
#include "base/call.h"
#include "base/tuning.h"
#include "learn/categorial/search/state.h"

static slot_set create_slots(const categorial_search *encoder, corpus_word word) {
    slot_set set = {.pool = encoder->pool, .bound = word.bound};
    if (word.first_known == RC_NONE) {
        set.unbounded = word.bound == RC_UNBOUNDED ||
                        (encoder->options.closed && word.bound && word.tokens <= word.bound);
        return set;
    }
    const rc_entry *const entries = &encoder->corpus.grammars.known->entries[word.first_known];
    for (uint32_t index = 0; index < word.bound; index++) {
        PUSH(encoder->pool, set.slots, encoder->known_types[entries[index].type]);
    }
    return set;
}

slot_set *get_word_slots(categorial_search *encoder, rc_symbol word) {
    const uint32_t id = corpus_add_word(&encoder->corpus, word);
    EXTEND_TO(encoder->pool, encoder->slots, id,
              create_slots(encoder, encoder->corpus.words.items[encoder->slots.count]));
    return &encoder->slots.items[id];
}

typedef struct expression_encoding {
    categorial_search *encoder;
    cdcl_solver *solver;
    literal guard;
    const span *spans;
    span_literals *literals;
    term *types;
    id_array
        *clauses; /* for each optional span: it is inactive, or an option of a parent uses it */
} expression_encoding;

/* Words and written brackets are active in every derivation. A bracket of n parts has n(n-1)/2
 * spans, of which the last covers all its parts. */
static void create_active_literals(expression_encoding *state, const rc_expression *expression) {
    uint32_t end = 0;
    for (uint32_t index = 0; index < expression->length; index++) {
        const uint32_t parts = expression->nodes[index].parts;
        const uint32_t start = end;
        end += parts ? parts * (parts - 1) / 2 : 1;
        for (uint32_t inner = start; inner + 1 < end; inner++) {
            state->literals[inner].active = solver_add_flag(state->solver);
        }
        state->literals[end - 1].active = state->guard;
    }
}

static term get_span_type(expression_encoding *state, uint32_t id) {
    if (state->types[id] == RC_NONE) {
        state->types[id] = solver_add_variable(state->solver);
    }
    return state->types[id];
}

static void activate_part(expression_encoding *state, literal option, uint32_t part) {
    if (state->literals[part].active != state->guard) {
        ADD_CLAUSE(state->solver, negate_literal(option), state->literals[part].active);
        EXTEND_TO(state->encoder->pool, state->clauses[part], 0,
                  negate_literal(state->literals[part].active));
        PUSH(state->encoder->pool, state->clauses[part], option);
    }
}

static void encode_option(expression_encoding *state, uint32_t parent, span_split split,
                          rc_symbol slash, literal option) {
    const bool is_forward = slash == RC_FORWARD;
    const uint32_t functor = is_forward ? split.left : split.right;
    const term result = get_span_type(state, parent);
    const term argument = get_span_type(state, is_forward ? split.right : split.left);
    const term type = solver_add_pair(
        state->solver, is_forward ? RC_TYPE_FORWARD : RC_TYPE_BACKWARD, result, argument);
    if (option == state->guard) {
        state->types[functor] = type;
    } else {
        solver_equate(state->solver, option, type, get_span_type(state, functor));
    }
    activate_part(state, option, split.left);
    activate_part(state, option, split.right);
}

static void encode_bracket(expression_encoding *state, uint32_t id) {
    const span parent = state->spans[id];
    const uint32_t directions = count_directions(parent);
    span_literals *const literals = &state->literals[id];
    state->encoder->splits += parent.split_count - 1;
    literals->options = parent.split_count * directions;
    literals->choice = literals->options == 1
                           ? literals->active
                           : solver_add_choice(state->solver, literals->active, literals->options);
    for (uint32_t index = 0; index < literals->options; index++) {
        const span_split split =
            state->encoder->spans.splits.items[parent.first_split + index / directions];
        const rc_symbol open_slash = index % 2 ? RC_BACKWARD : RC_FORWARD;
        encode_option(state, id, split, directions == 1 ? parent.symbol : open_slash,
                      get_option_literal(literals->choice, index));
    }
}

static void encode_token(expression_encoding *state, uint32_t id) {
    const term type = get_span_type(state, id);
    const slot_choice assignment = slots_assign_token(
        state->solver, get_word_slots(state->encoder, state->spans[id].symbol), state->guard, type);
    state->literals[id].choice = assignment.choice;
    state->literals[id].options = assignment.options;
}

void encode_expression(categorial_search *encoder, const rc_expression *expression, literal guard) {
    find_spans(&encoder->spans, expression);
    const uint32_t count = encoder->spans.spans.count;
    budget_add_ticks(get_context(encoder), 20 * (size_t)count);
    RESERVE(encoder->pool, encoder->literals, count);
    encoder->span_types.count = 0;
    EXTEND_TO(encoder->pool, encoder->span_types, count, RC_NONE);
    expression_encoding state = {encoder,
                                 encoder->driver.solver,
                                 guard,
                                 encoder->spans.spans.items,
                                 encoder->literals.items + encoder->literals.count,
                                 .types = encoder->span_types.items,
                                 .clauses = ALLOCATE(encoder->pool, id_array, count)};
    encoder->literals.count += count;
    create_active_literals(&state, expression);
    state.types[count - 1] = solver_add_constant(encoder->driver.solver, RC_SENTENCE);
    for (uint32_t id = count; id-- > 0;) {
        if (state.spans[id].split_count) {
            encode_bracket(&state, id);
        }
    }
    for (uint32_t id = 0; id < count; id++) {
        if (!state.spans[id].split_count) {
            encode_token(&state, id);
        }
    }
    /* A span is active only as a part of another, so that a model has no needless equation. */
    for (uint32_t id = 0; id < count; id++) {
        if (state.clauses[id].count) {
            solver_add_clause(state.solver, state.clauses[id].items, state.clauses[id].count);
            pool_release(encoder->pool, state.clauses[id].items);
        }
    }
    pool_release(encoder->pool, state.clauses);
    encoder->driver.encoding_effort = encoder->splits / SPLITS_PER_CONFLICT;
}
