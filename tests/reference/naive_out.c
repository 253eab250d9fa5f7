/* For each choice of an f-structure for each positive example, the types of GF(D) are assigned to
 * the blocks of a partition in every way, with Robinson's unification (Buszkowski §5). */
#include "reference/naive_out.h"

#include <string.h>

// NOLINTBEGIN(misc-no-recursion): the definitions are recursive, and the inputs are tiny

typedef struct partitioner {
    naive_out *out;
    bool first_only;
    memory_pool *pool;
    naive_structures *structures; /* of each example */
    ARRAY(rc_type_node) types;
    id_array values;        /* for each type: what its variable is bound to, or RC_NONE */
    id_array bound;         /* the variables with values, in the order of binding */
    ARRAY(rc_entry) tokens; /* GF(D) */
    ARRAY(rc_entry) blocks; /* one type of each; at first the known lexicon */
} partitioner;

static rc_type new_type(partitioner *state, rc_type_node node) {
    state->values.count = state->types.count;
    PUSH(state->pool, state->values, RC_NONE);
    PUSH(state->pool, state->types, node);
    return state->types.count - 1;
}

static rc_type resolve_type(const partitioner *state, rc_type type) {
    const rc_type value = state->values.items[type];
    return value == RC_NONE ? type : resolve_type(state, value);
}

static bool occurs_in(const partitioner *state, rc_type variable, rc_type type) {
    const rc_type_node node = state->types.items[resolve_type(state, type)];
    return resolve_type(state, type) == variable ||
           (rc_type_is_functor(node) &&
            (occurs_in(state, variable, node.result) || occurs_in(state, variable, node.argument)));
}

static bool bind_variable(partitioner *state, rc_type variable, rc_type type) {
    if (occurs_in(state, variable, type)) {
        return false;
    }
    state->values.items[variable] = type;
    PUSH(state->pool, state->bound, variable);
    return true;
}

static bool unify_types(partitioner *state, rc_type first, rc_type second) {
    first = resolve_type(state, first);
    second = resolve_type(state, second);
    const rc_type_node first_node = state->types.items[first];
    const rc_type_node second_node = state->types.items[second];
    if (first == second) {
        return true;
    }
    if (first_node.kind == RC_TYPE_VARIABLE) {
        return bind_variable(state, first, second);
    }
    if (second_node.kind == RC_TYPE_VARIABLE) {
        return bind_variable(state, second, first);
    }
    return rc_type_is_functor(first_node) && first_node.kind == second_node.kind &&
           unify_types(state, first_node.result, second_node.result) &&
           unify_types(state, first_node.argument, second_node.argument);
}

/* Appends the type with the substitution applied, after its parts. */
static rc_type substitute_type(partitioner *state, rc_type type) {
    rc_type_node node = state->types.items[resolve_type(state, type)];
    if (rc_type_is_functor(node)) {
        node.result = substitute_type(state, node.result);
        node.argument = substitute_type(state, node.argument);
    }
    return new_type(state, node);
}

static rc_grammar *build_block_grammar(partitioner *state) {
    const uint32_t type_count = state->types.count;
    const uint32_t count = state->blocks.count;
    rc_entry *const entries = pool_copy(state->pool, state->blocks.items, count, sizeof *entries);
    for (uint32_t index = 0; index < count; index++) {
        entries[index].type = substitute_type(state, entries[index].type);
    }
    const rc_grammar parts = {state->types.count, count, state->types.items, entries};
    rc_grammar *grammar = nullptr;
    assert_ok(rc_grammar_new(context, &parts, &grammar));
    state->types.count = type_count;
    pool_release(state->pool, entries);
    return grammar;
}

static uint32_t compute_order(const rc_grammar *grammar, rc_type type) {
    const rc_type_node node = grammar->types[type];
    if (!rc_type_is_functor(node)) {
        return 0;
    }
    const uint32_t result_order = compute_order(grammar, node.result);
    const uint32_t argument_order = compute_order(grammar, node.argument) + 1;
    return result_order > argument_order ? result_order : argument_order;
}

static bool has_allowed_order(const rc_grammar *grammar, const rc_class *grammars) {
    for (uint32_t index = 0; grammars->limits_order && index < grammar->entry_count; index++) {
        if (compute_order(grammar, grammar->entries[index].type) > grammars->max_order) {
            return false;
        }
    }
    return true;
}

static uint32_t count_word_types(const rc_entry *entries, uint32_t count, rc_symbol word) {
    uint32_t type_count = 0;
    for (uint32_t index = 0; index < count; index++) {
        type_count += entries[index].word == word;
    }
    return type_count;
}

static uint32_t get_max_types(const rc_class *grammars, rc_symbol word) {
    const rc_grammar *const known = grammars->known;
    if (known && count_word_types(known->entries, known->entry_count, word)) {
        return count_word_types(known->entries, known->entry_count, word);
    }
    uint32_t max_types = grammars->k;
    for (size_t index = 0; index < grammars->bound_count; index++) {
        max_types =
            grammars->bounds[index].word == word ? grammars->bounds[index].types : max_types;
    }
    return max_types;
}

static bool has_text(const naive_out *out, const char *text) {
    for (uint32_t index = 0; index < out->texts.count; index++) {
        if (strcmp(out->texts.items[index], text) == 0) {
            return true;
        }
    }
    return false;
}

static void consider_partition(partitioner *state) {
    naive_out *const out = state->out;
    rc_grammar *const grammar = build_block_grammar(state);
    bool fits = has_allowed_order(grammar, &out->grammars);
    for (size_t index = 0; fits && index < out->sample->count; index++) {
        fits = !out->sample->examples[index].negative ||
               !naive_generates_any(grammar, state->structures[index]);
    }
    const char *const text = fits ? naive_canonical_text(get_pool(grammar), grammar) : nullptr;
    if (!text || has_text(out, text)) {
        rc_free(grammar);
        return;
    }
    pool_adopt(get_pool(out), grammar);
    PUSH(get_pool(out), out->members, grammar);
    PUSH(get_pool(out), out->texts, text);
}

static void add_general_form(partitioner *state, const naive_structure *structure, rc_type type) {
    if (!structure->functor) {
        PUSH(state->pool, state->tokens, (rc_entry){structure->symbol, type});
        return;
    }
    const rc_type_kind kind = structure->symbol == RC_FORWARD ? RC_TYPE_FORWARD : RC_TYPE_BACKWARD;
    const rc_type argument =
        new_type(state, (rc_type_node){.kind = RC_TYPE_VARIABLE, .number = state->types.count});
    const rc_type functor =
        new_type(state, (rc_type_node){.kind = kind, .result = type, .argument = argument});
    add_general_form(state, structure->functor, functor);
    add_general_form(state, structure->argument, argument);
}

static void choose_structure(partitioner *state, size_t example);

/* Assigns the tokens from `next` on to blocks, and then continues with `example`. */
static void choose_block(partitioner *state, uint32_t next, size_t example) {
    if (next == state->tokens.count) {
        choose_structure(state, example);
        return;
    }
    const rc_entry token = state->tokens.items[next];
    const uint32_t bound = state->bound.count;
    for (uint32_t block = 0; block < state->blocks.count; block++) {
        const rc_entry member = state->blocks.items[block];
        if (member.word == token.word && unify_types(state, token.type, member.type)) {
            choose_block(state, next + 1, example);
        }
        while (state->bound.count > bound) {
            state->values.items[POP(state->bound)] = RC_NONE;
        }
    }
    if (count_word_types(state->blocks.items, state->blocks.count, token.word) <
        get_max_types(&state->out->grammars, token.word)) {
        PUSH(state->pool, state->blocks, token);
        choose_block(state, next + 1, example);
        state->blocks.count--;
    }
}

static void choose_structure(partitioner *state, size_t example) {
    const rc_sample *const sample = state->out->sample;
    if (state->first_only && state->out->members.count) {
        return;
    }
    while (example < sample->count && sample->examples[example].negative) {
        example++;
    }
    if (example == sample->count) {
        consider_partition(state);
        return;
    }
    const uint32_t type_count = state->types.count;
    const uint32_t token_count = state->tokens.count;
    for (uint32_t index = 0; index < state->structures[example].count; index++) {
        add_general_form(state, state->structures[example].items[index], RC_PRINCIPAL_TYPE);
        choose_block(state, token_count, example + 1);
        state->types.count = type_count;
        state->tokens.count = token_count;
    }
}

// NOLINTEND(misc-no-recursion)

static naive_out *enumerate_partitions(const rc_sample *sample, const rc_class *grammars,
                                       bool first_only) {
    static const rc_type_node SENTENCE = {.kind = RC_TYPE_ATOM, .name = RC_SENTENCE};
    const rc_grammar known =
        grammars->known ? *grammars->known : (rc_grammar){.type_count = 1, .types = &SENTENCE};
    naive_out *const out = NEW_OBJECT(context, naive_out);
    *out = (naive_out){.sample = sample, .grammars = *grammars};
    partitioner state = {.out = out, .first_only = first_only, .pool = pool_new(context)};
    for (rc_type type = 0; type < known.type_count; type++) {
        assert_int_not_equal(known.types[type].kind, RC_TYPE_VARIABLE);
        new_type(&state, known.types[type]);
    }
    for (uint32_t index = 0; index < known.entry_count; index++) {
        PUSH(state.pool, state.blocks, known.entries[index]);
    }
    state.structures = ALLOCATE(state.pool, naive_structures, sample->count);
    for (size_t index = 0; index < sample->count; index++) {
        state.structures[index] = naive_list_structures(state.pool, &sample->examples[index]);
    }
    choose_structure(&state, 0);
    pool_free(state.pool);
    return out;
}

naive_out *naive_compute_out(const rc_sample *sample, const rc_class *grammars) {
    return enumerate_partitions(sample, grammars, false);
}

bool naive_has_hypothesis(const rc_sample *sample, const rc_class *grammars) {
    const naive_out *const out = enumerate_partitions(sample, grammars, true);
    const bool has_member = out->members.count > 0;
    rc_free(out);
    return has_member;
}

bool naive_out_has(const naive_out *out, const rc_grammar *grammar) {
    memory_pool *const pool = pool_new(context);
    const bool is_member = has_text(out, naive_canonical_text(pool, grammar));
    pool_free(pool);
    return is_member;
}

/* LA is the meet of the members' languages, and X is in UA if OUT(D + X) is not empty. */
rc_region naive_classify_query(const naive_out *out, const rc_expression *query) {
    memory_pool *const pool = pool_new(context);
    const naive_structures structures = naive_list_structures(pool, query);
    uint32_t generating_count = 0;
    for (uint32_t index = 0; index < out->members.count; index++) {
        generating_count += naive_generates_any(out->members.items[index], structures);
    }
    const size_t count = out->sample->count;
    rc_expression *const examples = pool_copy(pool, out->sample->examples, count, sizeof *query);
    rc_expression *const extended = pool_resize(pool, examples, count + 1, sizeof *query);
    extended[count] = *query;
    extended[count].negative = false;
    const bool upper = naive_has_hypothesis(&(rc_sample){extended, count + 1}, &out->grammars);
    pool_free(pool);
    assert_true(out->members.count > 0 && (upper || generating_count == 0));
    return generating_count == out->members.count ? RC_CERTAIN
           : upper                                ? RC_POSSIBLE
                                                  : RC_IMPOSSIBLE;
}

bool naive_is_hypothesis(const rc_grammar *grammar, const rc_sample *sample,
                         const rc_class *grammars) {
    bool fits = has_allowed_order(grammar, grammars);
    for (uint32_t index = 0; fits && index < grammar->entry_count; index++) {
        const rc_symbol word = grammar->entries[index].word;
        fits = count_word_types(grammar->entries, grammar->entry_count, word) <=
               get_max_types(grammars, word);
    }
    for (size_t index = 0; fits && index < sample->count; index++) {
        fits =
            naive_generates(grammar, &sample->examples[index]) != sample->examples[index].negative;
    }
    return fits;
}
