/* Algorithm 1 of Dudau-Sofronie, Tellier and Tommasi: a CYK table of semantic types with one cell
 * per parse, and systems of equations over the slash variables. */
#include "reference/algorithm_one.h"

#include "base/buffer.h"
#include "base/interner.h"
#include "grammar/lexicon.h"
#include "reference/naive_out.h"

// NOLINTBEGIN(misc-no-recursion): the inputs are small

/* A basic type has a name. Any other has a variable for its comma. */
typedef struct type {
    rc_symbol name;
    uint32_t comma;
    const struct type *argument;
    const struct type *result;
} type;

/* Type, Var and Stru. Var is the cell's own equations, which its slash and the types of its parts
 * show, with those of the parts. */
typedef struct cell {
    const type *type;
    char slash;
    const struct cell *functor;
    const struct cell *argument;
} cell;

typedef ARRAY(cell) cells;

/* One variable of a system: the variable that it equals, and if that is itself, its slash. */
typedef struct comma {
    uint32_t equal;
    char slash;
} comma;

typedef struct category {
    rc_symbol word;
    rc_symbol item;
    const type *type;
} category;

typedef struct learner {
    memory_pool *pool;
    naive_candidates *candidates;
    ARRAY(category) categories;
    ARRAY(const type *) tokens; /* of the positive examples so far */
    uint32_t comma_count;
    interner systems; /* arrays of commas */
} learner;

static const type *read_type(learner *state, const char **text) {
    type *const result = ALLOCATE(state->pool, type, 1);
    if (**text == '<') {
        ++*text;
        result->argument = read_type(state, text);
        result->comma = state->comma_count++;
        ++*text;
        result->result = read_type(state, text);
        ++*text;
        return result;
    }
    buffer name = {.pool = state->pool};
    put_bytes(&name, *text, strcspn(*text, ",>"));
    *text += name.length;
    const char *const basic = buffer_get_string(&name);
    result->name = intern_symbol(!strcmp(basic, "e") ? "T" : !strcmp(basic, "t") ? "S" : basic, 0);
    return result;
}

static const type *new_type(learner *state, rc_symbol semantic_type) {
    const char *text = rc_symbol_get_name(context, semantic_type);
    return read_type(state, &text);
}

static bool has_substitution(const type *first_type, const type *second_type) {
    if (!first_type->argument || !second_type->argument) {
        return !first_type->argument && !second_type->argument &&
               first_type->name == second_type->name;
    }
    return has_substitution(first_type->argument, second_type->argument) &&
           has_substitution(first_type->result, second_type->result);
}

/* apply-tf and apply-tb */
static void apply_functor(memory_pool *pool, const cell *functor, char slash, const cell *argument,
                          cells *into) {
    if (functor->type->argument && has_substitution(functor->type->argument, argument->type)) {
        PUSH(pool, *into, (cell){functor->type->result, slash, functor, argument});
    }
}

/* The last cell of the table. */
static cells parse_types(memory_pool *pool, const type *const *types, uint32_t n) {
    cells(*const table)[n + 1] = pool_allocate(pool, (size_t)n * (n + 1), sizeof(cells));
    for (uint32_t i = 0; i < n; i++) {
        PUSH(pool, table[i][1], (cell){.type = types[i]});
    }
    for (uint32_t j = 2; j <= n; j++) {
        for (uint32_t i = 0; i + j <= n; i++) {
            for (uint32_t k = 1; k < j; k++) {
                const cells left = table[i][k];
                const cells right = table[i + k][j - k];
                for (uint32_t p = 0; p < left.count; p++) {
                    for (uint32_t q = 0; q < right.count; q++) {
                        apply_functor(pool, &left.items[p], '/', &right.items[q], &table[i][j]);
                        apply_functor(pool, &right.items[q], '\\', &left.items[p], &table[i][j]);
                    }
                }
            }
        }
    }
    return table[0][n];
}

static bool is_sentence(const cell *parsed) {
    return !parsed->type->argument && parsed->type->name == RC_SENTENCE;
}

uint64_t count_algorithm_one_parses(const rc_expression *sentence) {
    learner state = {.pool = pool_new(context)};
    for (uint32_t index = 0; index < rc_expression_count_words(sentence); index++) {
        PUSH(state.pool, state.tokens, new_type(&state, sentence->semantic_types[index]));
    }
    const cells parses = parse_types(state.pool, state.tokens.items, state.tokens.count);
    uint64_t count = 0;
    for (uint32_t index = 0; index < parses.count; index++) {
        count += is_sentence(&parses.items[index]);
    }
    pool_free(state.pool);
    return count;
}

static uint32_t find_comma_class(const comma *system, uint32_t variable) {
    return system[variable].equal == variable ? variable
                                              : find_comma_class(system, system[variable].equal);
}

/* The paper's algorithm lacks this test for a clash of directions. */
static bool assign_slash(comma *system, uint32_t variable, char slash) {
    char *const current_slash = &system[find_comma_class(system, variable)].slash;
    if (!*current_slash) {
        *current_slash = slash;
    }
    return !slash || *current_slash == slash;
}

static bool equate_types(comma *system, const type *first_type, const type *second_type) {
    if (!first_type->argument) {
        return true;
    }
    const uint32_t first = find_comma_class(system, first_type->comma);
    const uint32_t second = find_comma_class(system, second_type->comma);
    const uint32_t later = first > second ? first : second;
    system[later].equal = first + second - later;
    return assign_slash(system, later, system[later].slash) &&
           equate_types(system, first_type->argument, second_type->argument) &&
           equate_types(system, first_type->result, second_type->result);
}

static bool impose_equations(comma *system, const cell *parsed) {
    return !parsed->slash ||
           (assign_slash(system, parsed->functor->type->comma, parsed->slash) &&
            equate_types(system, parsed->functor->type->argument, parsed->argument->type) &&
            impose_equations(system, parsed->functor) &&
            impose_equations(system, parsed->argument));
}

/* Replaces the systems by their combinations with the parses of one sentence. */
static void learn_sentence(learner *state, memory_pool *pool, const type *const *types,
                           uint32_t words) {
    const cells parses = parse_types(pool, types, words);
    const size_t size = state->comma_count * sizeof(comma);
    comma *const system = ALLOCATE(pool, comma, state->comma_count);
    interner next = {.pool = pool};
    for (uint32_t system_index = 0; system_index < state->systems.keys.count; system_index++) {
        for (uint32_t index = 0; index < parses.count; index++) {
            memcpy(system, state->systems.keys.items[system_index].bytes, size);
            if (is_sentence(&parses.items[index]) &&
                impose_equations(system, &parses.items[index])) {
                intern_bytes(&next, system, size);
            }
        }
    }
    state->systems = next;
}

static rc_type build_category(lexicon *words, const comma *system, const type *shape) {
    if (!shape->argument) {
        return lexicon_intern_atom(words, shape->name);
    }
    const uint32_t class = find_comma_class(system, shape->comma);
    if (!system[class].slash) {
        return lexicon_intern_variable(words, class);
    }
    const rc_type argument = build_category(words, system, shape->argument);
    return lexicon_intern_functor(words,
                                  system[class].slash == '/' ? RC_TYPE_FORWARD : RC_TYPE_BACKWARD,
                                  build_category(words, system, shape->result), argument);
}

static rc_grammar *build_grammar(learner *state, memory_pool *pool, const comma *system,
                                 bool over_items) {
    lexicon words = lexicon_new(pool);
    for (uint32_t index = 0; index < state->categories.count; index++) {
        const category entry = state->categories.items[index];
        lexicon_add(&words, over_items ? entry.item : entry.word,
                    build_category(&words, system, entry.type));
    }
    rc_grammar *const grammar = lexicon_finish(&words);
    pool_adopt(get_pool(state->candidates), grammar);
    return grammar;
}

static rc_symbol intern_item(memory_pool *pool, const rc_expression *sentence, uint32_t position) {
    buffer name = {.pool = pool};
    put_format(&name, "%s:%s", rc_symbol_get_name(context, sentence->nodes[position].symbol),
               rc_symbol_get_name(context, sentence->semantic_types[position]));
    return intern_symbol(buffer_get_string(&name), 0);
}

static bool generates_sentence(const rc_grammar *over_items, const rc_expression *sentence) {
    memory_pool *const pool = pool_new(context);
    rc_node *const nodes = pool_copy(pool, sentence->nodes, sentence->length, sizeof *nodes);
    for (uint32_t position = 0; position < rc_expression_count_words(sentence); position++) {
        nodes[position].symbol = intern_item(pool, sentence, position);
    }
    const bool generated =
        naive_generates(over_items, &(rc_expression){.nodes = nodes, .length = sentence->length});
    pool_free(pool);
    return generated;
}

static void add_candidate(learner *state, memory_pool *pool, const comma *system) {
    naive_candidates *const candidates = state->candidates;
    const rc_grammar *const over_items = build_grammar(state, pool, system, true);
    for (size_t index = 0; index < candidates->sample->count; index++) {
        const rc_expression *const example = &candidates->sample->examples[index];
        if (example->negative && generates_sentence(over_items, example)) {
            return;
        }
    }
    PUSH(get_pool(candidates), candidates->over_items, over_items);
    const char *const text =
        naive_canonical_text(get_pool(candidates), build_grammar(state, pool, system, false));
    for (uint32_t index = 0; index < candidates->texts.count; index++) {
        if (strcmp(candidates->texts.items[index], text) == 0) {
            return;
        }
    }
    PUSH(get_pool(candidates), candidates->texts, text);
}

static void learn_partition(learner *state) {
    memory_pool *const pool = pool_new(context);
    comma *const empty = ALLOCATE(pool, comma, state->comma_count);
    for (uint32_t index = 0; index < state->comma_count; index++) {
        empty[index].equal = index;
    }
    state->systems = (interner){.pool = pool};
    intern_bytes(&state->systems, empty, state->comma_count * sizeof *empty);
    const rc_sample *const sample = state->candidates->sample;
    for (size_t index = 0, first = 0; index < sample->count; index++) {
        const uint32_t words = rc_expression_count_words(&sample->examples[index]);
        if (!sample->examples[index].negative) {
            learn_sentence(state, pool, state->tokens.items + first, words);
            first += words;
        }
    }
    for (uint32_t index = 0; index < state->systems.keys.count; index++) {
        add_candidate(state, pool, state->systems.keys.items[index].bytes);
    }
    pool_free(pool);
}

/* Gives this token, and then each later one, an old category of its item or a new one. */
static void partition_tokens(learner *state, size_t example, uint32_t word) {
    const rc_sample *const sample = state->candidates->sample;
    if (example == sample->count) {
        learn_partition(state);
        return;
    }
    const rc_expression *const sentence = &sample->examples[example];
    if (sentence->negative || word == rc_expression_count_words(sentence)) {
        partition_tokens(state, example + 1, 0);
        return;
    }
    const rc_symbol item = intern_item(state->pool, sentence, word);
    const uint32_t old_count = state->categories.count;
    const uint32_t comma_count = state->comma_count;
    const bool basic = *rc_symbol_get_name(context, sentence->semantic_types[word]) != '<';
    uint32_t category_count = 0;
    for (uint32_t index = 0; index <= old_count; index++) {
        if (index == old_count && category_count < (basic ? 1 : state->candidates->k)) {
            PUSH(state->pool, state->categories,
                 (category){sentence->nodes[word].symbol, item,
                            new_type(state, sentence->semantic_types[word])});
        }
        if (index < state->categories.count && state->categories.items[index].item == item) {
            category_count++;
            PUSH(state->pool, state->tokens, state->categories.items[index].type);
            partition_tokens(state, example, word + 1);
            state->tokens.count--;
        }
    }
    state->categories.count = old_count;
    state->comma_count = comma_count;
}

naive_candidates *run_algorithm_one(const rc_sample *sample, uint32_t k) {
    naive_candidates *const candidates = NEW_OBJECT(context, naive_candidates);
    *candidates = (naive_candidates){sample, k};
    learner state = {pool_new(context), candidates};
    partition_tokens(&state, 0, 0);
    pool_free(state.pool);
    return candidates;
}

rc_region naive_classify_typed_query(const naive_candidates *candidates,
                                     const rc_expression *query) {
    bool all = true;
    for (uint32_t index = 0; index < candidates->over_items.count; index++) {
        all = all && generates_sentence(candidates->over_items.items[index], query);
    }
    if (all) {
        return RC_CERTAIN;
    }
    const size_t count = candidates->sample->count;
    rc_expression *const examples = ALLOCATE(get_pool(candidates), rc_expression, count + 1);
    memcpy(examples, candidates->sample->examples, count * sizeof *examples);
    examples[count] = *query;
    examples[count].negative = false;
    naive_candidates *const extended =
        run_algorithm_one(&(rc_sample){examples, count + 1}, candidates->k);
    const bool possible = extended->texts.count > 0;
    rc_free(extended);
    return possible ? RC_POSSIBLE : RC_IMPOSSIBLE;
}

// NOLINTEND(misc-no-recursion)
