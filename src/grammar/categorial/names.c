/* Names the variables of a grammar after the atoms of model grammars, by weighted voting. If a
 * word has types of the same shape in the grammar and in a model, each variable votes for the
 * model's atom at the same position. Names are assigned by descending votes. A name that is in
 * use gets a number: np, np2, np3. */
#include "grammar/categorial/names.h"

#include "base/budget.h"
#include "base/buffer.h"
#include "base/call.h"
#include "base/groups.h"
#include "base/heap.h"
#include "base/interner.h"
#include "base/map.h"
#include "base/symbols.h"
#include "base/tuning.h"
#include "grammar/grammar.h"

/* A word's vote is shared among its types of one shape. */
constexpr uint64_t VOTES_PER_WORD = 720720;

typedef struct name_candidate {
    rc_type variable;
    rc_symbol name;
    uint64_t votes;
} name_candidate;

typedef struct name_voting {
    memory_pool *pool;
    const rc_grammar *grammar;
    const uint64_t *shapes;
    pair_map candidate_ids; /* indices of the candidates */
    ARRAY(name_candidate) candidates;
    key_value_array stack; /* a type of the grammar, and one of the model */
} name_voting;

/* A hash of each type's slashes. A collision can only spoil a name. */
static uint64_t *hash_type_shapes(memory_pool *pool, const rc_grammar *grammar) {
    uint64_t *const shapes = ALLOCATE(pool, uint64_t, grammar->type_count);
    for (rc_type type = 0; type < grammar->type_count; type++) {
        const rc_type_node node = grammar->types[type];
        if (rc_type_is_functor(node)) {
            shapes[type] =
                hash_step(hash_step(node.kind, shapes[node.result]), shapes[node.argument]);
        }
    }
    return shapes;
}

static void add_vote(name_voting *voting, rc_type variable, rc_symbol name, uint64_t weight) {
    uint32_t *const id = map_get_or_insert(&voting->candidate_ids, variable, name);
    if (*id == RC_NONE) {
        *id = voting->candidates.count;
        PUSH(voting->pool, voting->candidates, (name_candidate){variable, name, 0});
    }
    voting->candidates.items[*id].votes += weight;
}

static void compare_types(name_voting *voting, const rc_grammar *model, key_value types,
                          uint64_t weight) {
    PUSH(voting->pool, voting->stack, types);
    while (voting->stack.count) {
        const key_value next = POP(voting->stack);
        const rc_type_node own = voting->grammar->types[next.key];
        const rc_type_node other = model->types[next.value];
        budget_add_ticks(pool_get_context(voting->pool), 4);
        if (rc_type_is_functor(own) && rc_type_is_functor(other)) {
            PUSH(voting->pool, voting->stack, (key_value){own.result, other.result});
            PUSH(voting->pool, voting->stack, (key_value){own.argument, other.argument});
        } else if (own.kind == RC_TYPE_VARIABLE && other.kind == RC_TYPE_ATOM) {
            add_vote(voting, next.key, other.name, weight);
        }
    }
}

static void add_model_votes(name_voting *voting, const rc_grammar *model) {
    const uint64_t *const shapes = hash_type_shapes(voting->pool, model);
    interner shape_ids = {.pool = voting->pool}; /* a word with a shape */
    key_value *const entries = ALLOCATE(voting->pool, key_value, model->entry_count);
    for (uint32_t index = 0; index < model->entry_count; index++) {
        const rc_entry entry = model->entries[index];
        const uint64_t key[] = {entry.word, shapes[entry.type]};
        entries[index] = (key_value){intern_bytes(&shape_ids, key, sizeof key), entry.type};
    }
    const groups types_of =
        group_by_key(voting->pool, entries, model->entry_count, shape_ids.keys.count);
    for (uint32_t index = 0; index < voting->grammar->entry_count; index++) {
        const rc_entry entry = voting->grammar->entries[index];
        const uint64_t key[] = {entry.word, voting->shapes[entry.type]};
        const uint32_t shape_id = interner_find(&shape_ids, key, sizeof key);
        const uint32_t similar_count = shape_id == RC_NONE ? 0 : get_group_size(types_of, shape_id);
        for (uint32_t next = 0; similar_count <= NAMING_MAX_SIMILAR_TYPES && next < similar_count;
             next++) {
            compare_types(voting, model,
                          (key_value){entry.type, types_of.values[types_of.start[shape_id] + next]},
                          VOTES_PER_WORD / similar_count);
        }
    }
}

/* `used_names` maps each name in use to the last number that was appended to it. */
static rc_symbol create_unused_name(memory_pool *pool, pair_map *used_names, rc_symbol base_name) {
    rc_context *const context = pool_get_context(pool);
    buffer text = {.pool = pool};
    rc_symbol name = base_name;
    while (map_get(used_names, name, 0) != RC_NONE) {
        text.length = 0;
        put_string(&text, rc_symbol_get_name(context, base_name));
        put_number(&text, ++*map_get_or_insert(used_names, base_name, 0));
        name = symbol_intern(context, text.bytes, text.length, 0);
    }
    *map_get_or_insert(used_names, name, 0) = 1;
    return name;
}

static void assign_names(name_voting *voting, rc_type_node *types) {
    pair_map used_names = {.pool = voting->pool};
    for (rc_type type = 0; type < voting->grammar->type_count; type++) {
        if (types[type].kind == RC_TYPE_ATOM) {
            *map_get_or_insert(&used_names, types[type].name, 0) = 1;
        }
    }
    heap ranking = {};
    for (uint32_t index = 0; index < voting->candidates.count; index++) {
        heap_push(voting->pool, &ranking, UINT64_MAX - voting->candidates.items[index].votes,
                  index);
    }
    while (ranking.count) {
        const name_candidate next = voting->candidates.items[heap_pop(&ranking).id];
        if (types[next.variable].kind == RC_TYPE_VARIABLE) {
            types[next.variable] =
                (rc_type_node){.kind = RC_TYPE_ATOM,
                               .name = create_unused_name(voting->pool, &used_names, next.name)};
        }
    }
}

rc_grammar *name_atoms_after(rc_context *context, const rc_grammar *grammar,
                             const rc_grammar *const *models, size_t count) {
    memory_pool *const pool = get_scratch(context);
    name_voting voting = {pool, grammar, hash_type_shapes(pool, grammar),
                          .candidate_ids.pool = pool};
    for (size_t index = 0; index < count; index++) {
        add_model_votes(&voting, models[index]);
    }
    rc_type_node *const types = pool_copy(pool, grammar->types, grammar->type_count, sizeof *types);
    types[RC_PRINCIPAL_TYPE] = models[0]->types[RC_PRINCIPAL_TYPE];
    assign_names(&voting, types);
    rc_grammar parts = *grammar;
    parts.types = types;
    return grammar_new(context, &parts);
}
