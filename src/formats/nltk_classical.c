/* From NLTK's categories to classical types, which match only when they are equal.
 *
 * A functor gets a type for each choice of arguments that NLTK lets it take, so if NP[sg] occurs,
 * S\NP is also S\NP[sg]. That type must not match an argument whose category is S\NP[sg].
 * Where it would, that category is *opaque*: as an argument it is an atom of its own.
 *
 * With `var` there are infinitely many categories, since a conjunction can join the halves of other
 * coordinations. It ranges over the categories without `var`, down to a fixed depth. */
#include "base/budget.h"
#include "base/call.h"
#include "base/groups.h"
#include "formats/nltk.h"
#include "grammar/lexicon.h"

constexpr int VARIABLE_DEPTH = 2; /* the lexicon's own categories, and their instances of `var` */
constexpr int MAX_TYPES = 5000000;

typedef struct index_range {
    uint32_t first;
    uint32_t end;
} index_range;

typedef struct translation {
    ccg_lexicon *ccg;
    memory_pool *pool;
    id_array is_phrase;      /* for each category, whether it is among the phrases */
    id_array phrases;        /* the categories that a phrase may have */
    uint32_t bindable_count; /* how many of them `var` may stand for */
    groups by_skeleton;      /* the phrases without `var`, by skeleton */
    bool *is_opaque;
    lexicon out;
    rc_type *literal_types; /* for each category: the type that is written the same */
    index_range *ranges;    /* for each category: its types, once they are known */
    id_array types;
    id_array pending;
} translation;

static bool has_variable(const translation *state, category phrase) {
    return state->ccg->categories.items[phrase].has_variable;
}

/* Adds a category, and what is left of it after each argument. */
static void add_phrase(translation *state, category phrase) {
    for (;; phrase = get_category_node(state->ccg, phrase).result) {
        EXTEND_TO(state->pool, state->is_phrase, phrase, 0);
        if (!state->is_phrase.items[phrase]) {
            state->is_phrase.items[phrase] = 1;
            PUSH(state->pool, state->phrases, phrase);
        }
        if (!is_functor_category(state->ccg, phrase) || has_variable(state, phrase)) {
            return;
        }
    }
}

static void add_instances(translation *state, category functor) {
    for (uint32_t index = 0; index < state->bindable_count; index++) {
        const category argument = state->phrases.items[index];
        const category result =
            has_variable(state, argument) ? RC_NONE : apply_category(state->ccg, functor, argument);
        if (result != RC_NONE) {
            add_phrase(state, result);
        }
    }
}

static void find_phrases(translation *state) {
    ccg_lexicon *const ccg = state->ccg;
    for (uint32_t index = 0; index < ccg->entries.count; index++) {
        add_phrase(state, ccg->entries.items[index].type);
    }
    for (uint32_t depth = 0; depth < VARIABLE_DEPTH; depth++) {
        state->bindable_count = state->phrases.count;
        for (uint32_t index = 0; index < state->phrases.count; index++) {
            if (has_variable(state, state->phrases.items[index])) {
                add_instances(state, state->phrases.items[index]);
            }
        }
    }
    key_value_array items = {};
    for (uint32_t index = 0; index < state->phrases.count; index++) {
        const category phrase = state->phrases.items[index];
        if (!has_variable(state, phrase)) {
            PUSH(state->pool, items, (key_value){ccg->categories.items[phrase].skeleton, phrase});
        }
    }
    state->by_skeleton =
        group_by_key(state->pool, items.items, items.count, ccg->skeletons.keys.count);
}

static rc_type get_argument_type(translation *state, category phrase) {
    return state->is_opaque[phrase] ? lexicon_intern_variable(&state->out, phrase)
                                    : state->literal_types[phrase];
}

static void find_literal_types(translation *state) {
    for (category phrase = 0; phrase < state->ccg->categories.count; phrase++) {
        const category_node node = get_category_node(state->ccg, phrase);
        if (has_variable(state, phrase)) {
            state->literal_types[phrase] = RC_NONE;
        } else if (node.kind == RC_TYPE_ATOM) {
            state->literal_types[phrase] = lexicon_intern_atom(&state->out, node.result);
        } else {
            state->literal_types[phrase] =
                lexicon_intern_functor(&state->out, node.kind, state->literal_types[node.result],
                                       get_argument_type(state, node.argument));
        }
    }
}

/* The categories that a functor might take. */
static const category *get_argument_candidates(const translation *state, category functor,
                                               uint32_t *count) {
    *count = has_variable(state, functor) ? state->bindable_count : 0;
    if (has_variable(state, functor) || !is_functor_category(state->ccg, functor)) {
        return state->phrases.items;
    }
    const category expected = get_category_node(state->ccg, functor).argument;
    const uint32_t *const start =
        &state->by_skeleton.start[state->ccg->categories.items[expected].skeleton];
    *count = start[1] - start[0];
    return state->by_skeleton.values + start[0];
}

static void add_type(translation *state, rc_type type) {
    if (state->types.count >= MAX_TYPES) {
        raise_error(pool_get_context(state->pool), RC_TOO_LARGE,
                    "writing out the features and `var` of this lexicon takes more than %d types",
                    MAX_TYPES);
    }
    PUSH(state->pool, state->types, type);
}

/* Lists the types of a category, unless those of some of its results are still to be found. */
static void try_list_types(translation *state, category phrase) {
    const uint32_t first = state->types.count;
    const uint32_t pending_count = state->pending.count;
    if (!has_variable(state, phrase)) {
        add_type(state, state->literal_types[phrase]);
    }
    if (state->is_opaque[phrase]) {
        add_type(state, get_argument_type(state, phrase));
    }
    uint32_t count = 0;
    const category *const arguments = get_argument_candidates(state, phrase, &count);
    for (uint32_t index = 0; index < count; index++) {
        const category result = has_variable(state, arguments[index])
                                    ? RC_NONE
                                    : apply_category(state->ccg, phrase, arguments[index]);
        const index_range result_types =
            result == RC_NONE ? (index_range){} : state->ranges[result];
        if (result_types.first == RC_NONE) {
            PUSH(state->pool, state->pending, result);
        }
        for (uint32_t type_index = result_types.first; type_index < result_types.end;
             type_index++) {
            const rc_type type = lexicon_intern_functor(
                &state->out, get_category_node(state->ccg, phrase).kind,
                state->types.items[type_index], get_argument_type(state, arguments[index]));
            if (type != state->literal_types[phrase]) {
                add_type(state, type);
            }
        }
    }
    if (state->pending.count == pending_count) {
        state->ranges[phrase] = (index_range){first, state->types.count};
    } else {
        state->types.count = first;
    }
}

static void find_types(translation *state) {
    find_literal_types(state);
    state->types.count = 0;
    memset(state->ranges, 0xFF, state->ccg->categories.count * sizeof *state->ranges);
    for (uint32_t index = 0; index < state->phrases.count; index++) {
        PUSH(state->pool, state->pending, state->phrases.items[index]);
    }
    while (state->pending.count) {
        if (state->ranges[LAST(state->pending)].first == RC_NONE) {
            try_list_types(state, LAST(state->pending));
        } else {
            state->pending.count--;
        }
    }
}

/* An opaque category has a type that no other has, so this causes no new confusion. */
static void mark_opaque(translation *state) {
    const ccg_lexicon *const ccg = state->ccg;
    const category shared_marker = ccg->categories.count;
    category *const type_categories = pool_allocate_none(state->pool, state->out.types.count);
    bool *const is_argument = ALLOCATE(state->pool, bool, state->out.types.count);
    for (rc_type type = 0; type < state->out.types.count; type++) {
        if (rc_type_is_functor(state->out.types.items[type])) {
            is_argument[state->out.types.items[type].argument] = true;
        }
    }
    for (uint32_t index = 0; index < state->phrases.count; index++) {
        const category phrase = state->phrases.items[index];
        for (uint32_t type_index = state->ranges[phrase].first;
             type_index < state->ranges[phrase].end; type_index++) {
            category *const type_category = &type_categories[state->types.items[type_index]];
            *type_category =
                *type_category == RC_NONE || *type_category == phrase ? phrase : shared_marker;
        }
    }
    for (category phrase = 0; phrase < ccg->categories.count; phrase++) {
        const rc_type type = state->literal_types[phrase];
        state->is_opaque[phrase] = type != RC_NONE && is_argument[type] &&
                                   type_categories[type] != RC_NONE &&
                                   type_categories[type] != phrase;
    }
}

rc_grammar *build_classical_grammar(ccg_lexicon *ccg) {
    memory_pool *const pool = ccg->pool;
    translation state = {.ccg = ccg, .pool = pool, .out = lexicon_new(pool)};
    find_phrases(&state);
    state.is_opaque = ALLOCATE(pool, bool, ccg->categories.count);
    state.literal_types = ALLOCATE(pool, rc_type, ccg->categories.count);
    state.ranges = ALLOCATE(pool, index_range, ccg->categories.count);
    find_types(&state);
    mark_opaque(&state);
    find_types(&state);
    state.out.principal = lexicon_intern_atom(&state.out, ccg->start);
    for (uint32_t index = 0; index < ccg->entries.count; index++) {
        const rc_entry entry = ccg->entries.items[index];
        const index_range types = state.ranges[entry.type];
        budget_add_ticks(pool_get_context(pool), types.end - types.first);
        for (uint32_t type_index = types.first; type_index < types.end; type_index++) {
            lexicon_add(&state.out, entry.word, state.types.items[type_index]);
        }
    }
    return lexicon_finish(&state.out);
}
