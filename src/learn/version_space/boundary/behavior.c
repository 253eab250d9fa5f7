/* A reading is stored as a row of hash-consed types: that of the phrase, and then pairs of a
 * variable of the closed words and its value. To combine two, both are loaded into a unifier.
 * Variables are named in a fixed order when the outcome is stored, so that equal readings get equal
 * ids. */
#include "learn/version_space/boundary/behavior.h"

#include "base/budget.h"
#include "base/sort.h"
#include "base/tuning.h"
#include "grammar/lexicon.h"
#include "grammar/unifier.h"
#include "learn/version_space/boundary/fold.h"

struct behavior_table {
    memory_pool *pool;
    lexicon store;
    uint32_t variable_count; /* of the closed words; a reading's local ones have higher numbers */
    term *variables;         /* by their numbers */
    term *atoms;             /* by their types in the store */
    interner readings;
    interner sets;
    id_array word_behaviors;
    unifier types;
    unifier_mark initial_mark;
    /* State for the current reading and set. */
    pair_map loaded;
    pair_map stored;
    id_array mentioned;
    uint32_t local_variable_count;
    id_array row;
    id_array set;
};

typedef struct id_list {
    const uint32_t *ids;
    uint32_t count;
} id_list;

static id_list get_id_list(const interner *table, uint32_t id) {
    const interned_key key = table->keys.items[id];
    return (id_list){key.bytes, (uint32_t)(key.length / sizeof(uint32_t))};
}

static uint32_t intern_set(behavior_table *table) {
    sort_distinct_ids(&table->set);
    return table->set.count > BEHAVIOR_MAX_READINGS
               ? OPEN_BEHAVIOR
               : intern_bytes(&table->sets, table->set.items, table->set.count * sizeof(uint32_t));
}

/* `node.second` separates the local variables of two readings. */
static bool split_type(void *data, id_pair node, id_pair *parts) {
    const rc_type_node type = ((const behavior_table *)data)->store.types.items[node.first];
    parts[0] = (id_pair){type.result, node.second};
    parts[1] = (id_pair){type.argument, node.second};
    return rc_type_is_functor(type);
}

static uint32_t join_term(void *data, id_pair node, const uint32_t *parts) {
    behavior_table *const table = data;
    const rc_type_node type = table->store.types.items[node.first];
    if (parts) {
        return term_new_functor(&table->types, type.kind, parts[0], parts[1]);
    }
    if (type.kind == RC_TYPE_ATOM) {
        return table->atoms[node.first];
    }
    if (type.number >= table->variable_count) {
        return term_new_variable(&table->types);
    }
    PUSH(table->pool, table->mentioned, type.number);
    return table->variables[type.number];
}

static term load_type(behavior_table *table, rc_type type, uint32_t side) {
    return run_fold((fold){split_type, join_term, table, &table->loaded}, (id_pair){type, side});
}

static void start_reading(behavior_table *table) {
    unifier_undo(&table->types, table->initial_mark);
    map_clear(&table->loaded);
    map_clear(&table->stored);
    table->mentioned.count = 0;
    table->local_variable_count = 0;
}

/* Returns the reading's type, or RC_NONE if its substitution clashes with what is loaded. */
static term load_reading(behavior_table *table, uint32_t reading, uint32_t side) {
    const id_list row = get_id_list(&table->readings, reading);
    for (uint32_t index = 1; index < row.count; index += 2) {
        const term variable = load_type(table, row.ids[index], side);
        if (!unify_unchecked(&table->types, variable, load_type(table, row.ids[index + 1], side))) {
            return RC_NONE;
        }
    }
    return load_type(table, row.ids[0], side);
}

static bool split_term(void *data, id_pair node, id_pair *parts) {
    const unifier *const types = &((const behavior_table *)data)->types;
    const term_node root = types->terms.items[node.first];
    if (!term_is_functor(&root)) {
        return false;
    }
    parts[0].first = term_find_root(types, root.result);
    parts[1].first = term_find_root(types, root.argument);
    return true;
}

static uint32_t join_type(void *data, id_pair node, const uint32_t *parts) {
    behavior_table *const table = data;
    const term_node root = table->types.terms.items[node.first];
    if (parts) {
        return lexicon_intern_functor(&table->store, (rc_type_kind)root.kind, parts[0], parts[1]);
    }
    return root.kind == RC_TYPE_ATOM
               ? lexicon_intern_atom(&table->store, root.result)
               : lexicon_intern_variable(&table->store,
                                         table->variable_count + table->local_variable_count++);
}

static rc_type store_type(behavior_table *table, term type) {
    return run_fold((fold){split_term, join_type, table, &table->stored},
                    (id_pair){term_find_root(&table->types, type), 0});
}

/* Adds the unifier's state to the set, as a reading of this type, if it passes the occurs check. */
static void add_reading(behavior_table *table, term type) {
    if (!unifier_is_finite(&table->types, table->initial_mark)) {
        return;
    }
    sort_distinct_ids(&table->mentioned);
    for (uint32_t index = table->mentioned.count; index-- > 0;) {
        const term root =
            term_find_root(&table->types, table->variables[table->mentioned.items[index]]);
        if (table->types.terms.items[root].kind == RC_TYPE_VARIABLE) {
            const rc_type name =
                lexicon_intern_variable(&table->store, table->mentioned.items[index]);
            *map_get_or_insert(&table->stored, root, 0) = name;
        }
    }
    table->row.count = 0;
    PUSH(table->pool, table->row, store_type(table, type));
    for (uint32_t index = 0; index < table->mentioned.count; index++) {
        const rc_type variable =
            lexicon_intern_variable(&table->store, table->mentioned.items[index]);
        const rc_type value = store_type(table, table->variables[table->mentioned.items[index]]);
        if (value != variable) {
            PUSH(table->pool, table->row, variable);
            PUSH(table->pool, table->row, value);
        }
    }
    PUSH(table->pool, table->set,
         intern_bytes(&table->readings, table->row.items, table->row.count * sizeof(rc_type)));
}

static void apply_reading(behavior_table *table, rc_type_kind kind, uint32_t functor,
                          uint32_t argument) {
    const rc_type_kind functor_kind =
        table->store.types.items[get_id_list(&table->readings, functor).ids[0]].kind;
    if (functor_kind != kind && functor_kind != RC_TYPE_VARIABLE) {
        return;
    }
    start_reading(table);
    const term functor_type = load_reading(table, functor, 0);
    const term argument_type = load_reading(table, argument, 1);
    const term result = term_new_variable(&table->types);
    if (argument_type != RC_NONE &&
        unify_unchecked(&table->types, functor_type,
                        term_new_functor(&table->types, kind, result, argument_type))) {
        add_reading(table, result);
    }
}

uint32_t combine_behaviors(behavior_table *table, rc_symbol symbol, uint32_t left, uint32_t right) {
    if (left == NO_READING || right == NO_READING) {
        return NO_READING;
    }
    if (left == OPEN_BEHAVIOR || right == OPEN_BEHAVIOR) {
        return OPEN_BEHAVIOR;
    }
    const id_list left_readings = get_id_list(&table->sets, left);
    const id_list right_readings = get_id_list(&table->sets, right);
    budget_add_ticks(pool_get_context(table->pool),
                     (size_t)left_readings.count * right_readings.count * 4);
    table->set.count = 0;
    for (uint32_t left_index = 0; left_index < left_readings.count; left_index++) {
        for (uint32_t right_index = 0; right_index < right_readings.count; right_index++) {
            if (symbol != RC_BACKWARD) {
                apply_reading(table, RC_TYPE_FORWARD, left_readings.ids[left_index],
                              right_readings.ids[right_index]);
            }
            if (symbol != RC_FORWARD) {
                apply_reading(table, RC_TYPE_BACKWARD, right_readings.ids[right_index],
                              left_readings.ids[left_index]);
            }
        }
    }
    return intern_set(table);
}

uint32_t unite_behaviors(behavior_table *table, uint32_t first, uint32_t second) {
    if (first == OPEN_BEHAVIOR || second == OPEN_BEHAVIOR) {
        return OPEN_BEHAVIOR;
    }
    table->set.count = 0;
    for (int side = 0; side < 2; side++) {
        const id_list readings = get_id_list(&table->sets, side ? second : first);
        for (uint32_t index = 0; index < readings.count; index++) {
            PUSH(table->pool, table->set, readings.ids[index]);
        }
    }
    return intern_set(table);
}

static uint32_t erase_types(behavior_table *table, uint32_t behavior, bool sentence) {
    if (behavior == OPEN_BEHAVIOR) {
        return OPEN_BEHAVIOR;
    }
    const id_list readings = get_id_list(&table->sets, behavior);
    table->set.count = 0;
    for (uint32_t index = 0; index < readings.count; index++) {
        start_reading(table);
        const term type = load_reading(table, readings.ids[index], 0);
        if (!sentence || unify_unchecked(&table->types, type, SENTENCE_TERM)) {
            add_reading(table, SENTENCE_TERM);
        }
    }
    return intern_set(table);
}

uint32_t project_to_sentence(behavior_table *table, uint32_t behavior) {
    return erase_types(table, behavior, true);
}

uint32_t project_to_part(behavior_table *table, uint32_t behavior) {
    return erase_types(table, behavior, false);
}

uint32_t get_word_behavior(const behavior_table *table, rc_symbol word) {
    return word < table->word_behaviors.count ? table->word_behaviors.items[word] : OPEN_BEHAVIOR;
}

/* The type in the store for each type of the grammar. */
static rc_type *store_grammar(lexicon *store, const rc_grammar *grammar) {
    rc_type *const stored = ALLOCATE(store->pool, rc_type, grammar->type_count);
    stored[RC_PRINCIPAL_TYPE] = store->principal;
    for (rc_type type = RC_PRINCIPAL_TYPE + 1; type < grammar->type_count; type++) {
        const rc_type_node node = grammar->types[type];
        if (rc_type_is_functor(node)) {
            stored[type] = lexicon_intern_functor(store, node.kind, stored[node.result],
                                                  stored[node.argument]);
        } else {
            stored[type] = node.kind == RC_TYPE_ATOM ? lexicon_intern_atom(store, node.name)
                                                     : lexicon_intern_variable(store, node.number);
        }
    }
    return stored;
}

behavior_table *behavior_table_new(memory_pool *pool, const rc_grammar *closed) {
    behavior_table *const table = ALLOCATE(pool, behavior_table, 1);
    *table = (behavior_table){pool, lexicon_new(pool), .types = unifier_new(pool)};
    table->readings.pool = table->sets.pool = table->loaded.pool = table->stored.pool = pool;
    const rc_type *const stored = store_grammar(&table->store, closed);
    const term *const terms = import_grammar_terms(&table->types, closed);
    table->initial_mark = unifier_get_mark(&table->types);
    table->atoms = ALLOCATE(pool, term, table->store.types.count);
    table->variables = ALLOCATE(pool, term, closed->type_count);
    for (rc_type type = 0; type < closed->type_count; type++) {
        table->atoms[stored[type]] = terms[type];
        if (closed->types[type].kind == RC_TYPE_VARIABLE) {
            table->variables[closed->types[type].number] = terms[type];
            table->variable_count++;
        }
    }
    RESERVE(pool, table->set, 1);
    intern_set(table); /* NO_READING */
    for (uint32_t index = 0; index < closed->entry_count; index++) {
        const rc_entry entry = closed->entries[index];
        PUSH(pool, table->set,
             intern_bytes(&table->readings, &stored[entry.type], sizeof(rc_type)));
        if (index + 1 == closed->entry_count || closed->entries[index + 1].word != entry.word) {
            EXTEND_TO(pool, table->word_behaviors, entry.word, OPEN_BEHAVIOR);
            table->word_behaviors.items[entry.word] = intern_set(table);
            table->set.count = 0;
        }
    }
    return table;
}
