/* Encodes the contexts that the steps of a derivation can have.
 *
 * A context is read outwards from its node. At each boundary between words it ends, or takes the
 * next word, or takes a node that starts there. The word must be written before this step; the node
 * must be created before it and rewritten after it. Any order of the steps that satisfies these
 * constraints is a derivation, so they only have to be acyclic. The solver's occurs check enforces
 * that: the time of a step is a term that contains the times of the steps that precede it. */
#include "base/budget.h"
#include "base/call.h"
#include "learn/core/disjunction.h"
#include "learn/phrase_structure/encoding.h"

typedef struct node_times {
    term created;   /* the time of its parent's step */
    term rewritten; /* a list of earlier times */
    term tail;      /* the unbound end of that list */
} node_times;

/* A boundary between words that a context can reach. */
typedef struct boundary {
    id_array incoming_options;
    uint32_t min_width;   /* of the context up to this boundary */
    term rest;            /* of the context */
    term remaining_width; /* in unary */
} boundary;

typedef struct context_encoder {
    rule_encoding *encoding;
    cdcl_solver *solver;
    memory_pool *scratch;
    uint32_t max_width;
    node_times *times;
    term nil;
    groups adjacent[2]; /* the spans that end, and that start, at a position; the word is first */
} context_encoder;

/* The left or right side of one node. */
typedef struct node_side {
    uint32_t node;
    bool is_right;
    uint32_t position; /* of the node's edge */
    uint32_t word_count;
    boundary *boundaries; /* by their distance in words */
} node_side;

/* If the guard is true, the node is rewritten after the time `earlier`. */
static void add_precedence(context_encoder *encoder, literal guard, term earlier, uint32_t node) {
    cdcl_solver *const solver = encoder->solver;
    const term head = solver_add_variable(solver);
    const term tail = solver_add_variable(solver);
    solver_equate(solver, TRUE_LITERAL, encoder->times[node].tail,
                  solver_add_pair(solver, PAIR, head, tail));
    solver_equate(solver, guard, head, earlier);
    encoder->times[node].tail = tail;
}

/* If `option` is true, the context continues with the node `neighbor`, or with its word. */
static void encode_neighbor(context_encoder *encoder, const node_side *side, boundary *current,
                            literal option, uint32_t neighbor, bool is_word) {
    cdcl_solver *const solver = encoder->solver;
    const span words = encoder->encoding->chart.spans.items[neighbor];
    const constituent node = encoder->encoding->nodes.items[neighbor];
    const node_times *const times = encoder->times;
    boundary *const next = current + (words.end_word - words.first_word);
    if (!next->incoming_options.count) {
        *next = (boundary){{}, RC_NONE, solver_add_variable(solver), solver_add_variable(solver)};
    }
    next->min_width =
        current->min_width < next->min_width ? current->min_width + 1 : next->min_width;
    PUSH(encoder->scratch, next->incoming_options, option);
    solver_equate(solver, option, current->rest,
                  solver_add_pair(solver, is_word ? WORD_THEN : NONTERMINAL_THEN,
                                  is_word ? node.body : node.nonterminal, next->rest));
    if (encoder->max_width < side->word_count) {
        solver_equate(solver, option, current->remaining_width,
                      solver_add_pair(solver, PAIR, next->remaining_width, encoder->nil));
    }
    add_precedence(encoder, option, is_word ? times[neighbor].rewritten : times[neighbor].created,
                   side->node);
    if (!is_word) {
        ADD_CLAUSE(solver, negate_literal(option), node.present);
        add_precedence(encoder, option, times[side->node].rewritten, neighbor);
    }
}

static void encode_boundary(context_encoder *encoder, const node_side *side, uint32_t distance) {
    boundary *const current = &side->boundaries[distance];
    if (distance == side->word_count || current->min_width == encoder->max_width) {
        solver_equate(encoder->solver, TRUE_LITERAL, current->rest, encoder->nil);
        return;
    }
    const groups adjacent = encoder->adjacent[side->is_right];
    const uint32_t position =
        side->is_right ? side->position + distance : side->position - distance;
    const uint32_t *const spans = adjacent.values + adjacent.start[position];
    const uint32_t count = adjacent.start[position + 1] - adjacent.start[position];
    const literal guard =
        add_disjunction(encoder->solver, encoder->scratch, &current->incoming_options);
    const literal choice = add_rule_choice(encoder->encoding, guard, 2 + count);
    solver_equate(encoder->solver, get_option_literal(choice, 0), current->rest, encoder->nil);
    encode_neighbor(encoder, side, current, get_option_literal(choice, 1), spans[0], true);
    for (uint32_t index = 0; index < count; index++) {
        const literal option = get_option_literal(choice, 2 + index);
        encode_neighbor(encoder, side, current, option, spans[index], false);
    }
}

/* Returns the term of the context. */
static term encode_side(context_encoder *encoder, uint32_t node, bool is_right) {
    const span_chart *const chart = &encoder->encoding->chart;
    const span words = chart->spans.items[node];
    const uint32_t position = is_right ? words.end_word : words.first_word;
    const uint32_t word_count = is_right ? LAST(chart->spans).end_word - position : position;
    boundary *const boundaries = ALLOCATE(encoder->scratch, boundary, word_count + 1);
    const term context = solver_add_variable(encoder->solver);
    term max_width = encoder->nil;
    for (uint32_t width = 0; encoder->max_width < word_count && width < encoder->max_width;
         width++) {
        max_width = solver_add_pair(encoder->solver, PAIR, max_width, encoder->nil);
    }
    boundaries[0] = (boundary){.rest = context, .remaining_width = max_width};
    PUSH(encoder->scratch, boundaries->incoming_options,
         encoder->encoding->nodes.items[node].present);
    budget_add_ticks(pool_get_context(encoder->scratch), 4 * (size_t)word_count);
    const node_side side = {node, is_right, position, word_count, boundaries};
    for (uint32_t distance = 0; distance <= word_count; distance++) {
        if (boundaries[distance].incoming_options.count) {
            encode_boundary(encoder, &side, distance);
        }
    }
    pool_release(encoder->scratch, boundaries);
    return context;
}

static groups group_spans(memory_pool *pool, const span_chart *chart, bool by_start) {
    key_value *const items = ALLOCATE(pool, key_value, chart->spans.count);
    for (uint32_t node = 0; node < chart->spans.count; node++) {
        const span words = chart->spans.items[node];
        items[node] = (key_value){by_start ? words.first_word : words.end_word, node};
    }
    return group_by_key(pool, items, chart->spans.count, LAST(chart->spans).end_word + 1);
}

/* A node is rewritten after it is created, and that step creates its children, whose times exist.
 */
static void encode_times(context_encoder *encoder, uint32_t node) {
    const rule_encoding *const encoding = encoder->encoding;
    const span words = encoding->chart.spans.items[node];
    const term time = solver_add_variable(encoder->solver);
    encoder->times[node] = (node_times){solver_add_variable(encoder->solver), time, time};
    add_precedence(encoder, TRUE_LITERAL, encoder->times[node].created, node);
    for (uint32_t index = 0; index < words.split_count; index++) {
        const span_split split = encoding->chart.splits.items[words.first_split + index];
        const literal option = get_option_literal(encoding->nodes.items[node].splits, index);
        solver_equate(encoder->solver, option, encoder->times[split.left].created, time);
        solver_equate(encoder->solver, option, encoder->times[split.right].created, time);
    }
}

void encode_contexts(rule_encoding *encoding) {
    memory_pool *const scratch = pool_new(get_context(encoding));
    context_encoder encoder = {encoding,
                               encoding->solver,
                               scratch,
                               .max_width = encoding->problem->grammars.max_context,
                               .times = ALLOCATE(scratch, node_times, encoding->nodes.count),
                               .nil = solver_add_constant(encoding->solver, NIL)};
    encoder.adjacent[false] = group_spans(scratch, &encoding->chart, false);
    encoder.adjacent[true] = group_spans(scratch, &encoding->chart, true);
    for (uint32_t node = 0; node < encoding->nodes.count; node++) {
        encode_times(&encoder, node);
    }
    for (uint32_t node = 0; node < encoding->nodes.count; node++) {
        const term left = encode_side(&encoder, node, false);
        const term right = encode_side(&encoder, node, true);
        encoding->nodes.items[node].contexts = solver_add_pair(encoding->solver, PAIR, left, right);
    }
    pool_free(scratch);
}
