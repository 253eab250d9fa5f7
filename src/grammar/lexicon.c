/* Hash-conses types, and renumbers them in the order of the written grammar by an iterative
 * postorder traversal. */
#include "grammar/lexicon.h"

#include "base/budget.h"
#include "base/call.h"
#include "base/groups.h"

#include <assert.h>

static rc_type intern_type(lexicon *builder, rc_type_node node) {
    RESERVE(builder->pool, builder->types, 1);
    uint32_t *const id = map_get_or_insert(&builder->ids[node.kind], node.result, node.argument);
    if (*id == RC_NONE) {
        *id = builder->types.count;
        PUSH(builder->pool, builder->types, node);
    }
    return *id;
}

lexicon lexicon_new(memory_pool *pool) {
    lexicon builder = {.pool = pool};
    for (size_t kind = 0; kind < LENGTH(builder.ids); kind++) {
        builder.ids[kind].pool = pool;
    }
    builder.principal = lexicon_intern_atom(&builder, RC_SENTENCE);
    return builder;
}

rc_type lexicon_intern_atom(lexicon *builder, rc_symbol name) {
    return intern_type(builder, (rc_type_node){.kind = RC_TYPE_ATOM, .name = name});
}

rc_type lexicon_intern_variable(lexicon *builder, uint32_t number) {
    return intern_type(builder, (rc_type_node){.kind = RC_TYPE_VARIABLE, .number = number});
}

rc_type lexicon_intern_functor(lexicon *builder, rc_type_kind kind, rc_type result,
                               rc_type argument) {
    assert(kind == RC_TYPE_FORWARD || kind == RC_TYPE_BACKWARD);
    return intern_type(builder,
                       (rc_type_node){.kind = kind, .result = result, .argument = argument});
}

void lexicon_add(lexicon *builder, rc_symbol word, rc_type type) {
    assert(type < builder->types.count);
    PUSH(builder->pool, builder->entries, (rc_entry){word, type});
}

typedef struct renumbering {
    const lexicon *builder;
    memory_pool *scratch;
    rc_type *renamed;
    rc_type_node *types;
    uint32_t type_count;
    uint32_t variable_count;
    id_array stack;
} renumbering;

/* The leftmost part of a type that has no new id yet, or RC_NONE. */
static rc_type find_pending_part(const renumbering *state, rc_type_node node) {
    if (!rc_type_is_functor(node)) {
        return RC_NONE;
    }
    const rc_type left = node.kind == RC_TYPE_FORWARD ? node.result : node.argument;
    const rc_type right = node.kind == RC_TYPE_FORWARD ? node.argument : node.result;
    if (state->renamed[left] == RC_NONE) {
        return left;
    }
    return state->renamed[right] == RC_NONE ? right : RC_NONE;
}

static rc_type renumber_type(renumbering *state, rc_type root) {
    if (state->renamed[root] == RC_NONE) {
        PUSH(state->scratch, state->stack, root);
    }
    while (state->stack.count) {
        rc_type_node node = state->builder->types.items[LAST(state->stack)];
        const rc_type part = find_pending_part(state, node);
        if (part != RC_NONE) {
            PUSH(state->scratch, state->stack, part);
            continue;
        }
        if (rc_type_is_functor(node)) {
            node.result = state->renamed[node.result];
            node.argument = state->renamed[node.argument];
        } else if (node.kind == RC_TYPE_VARIABLE) {
            node.number = state->variable_count++;
        }
        state->renamed[POP(state->stack)] = state->type_count;
        state->types[state->type_count++] = node;
    }
    return state->renamed[root];
}

/* Groups the types by word, and lists the words in `word_order` by their first entries. */
static groups group_types_by_word(memory_pool *scratch, const lexicon *builder,
                                  id_array *word_order) {
    pair_map ranks = {.pool = scratch};
    key_value *const items = pool_resize(scratch, nullptr, builder->entries.count, sizeof *items);
    for (uint32_t index = 0; index < builder->entries.count; index++) {
        const rc_entry entry = builder->entries.items[index];
        uint32_t *const word_rank = map_get_or_insert(&ranks, entry.word, 0);
        if (*word_rank == RC_NONE) {
            *word_rank = word_order->count;
            PUSH(scratch, *word_order, entry.word);
        }
        items[index] = (key_value){*word_rank, entry.type};
    }
    const groups grouped = group_by_key(scratch, items, builder->entries.count, word_order->count);
    pool_release(scratch, items);
    return grouped;
}

rc_grammar *lexicon_finish(const lexicon *builder) {
    rc_context *const context = pool_get_context(builder->pool);
    rc_grammar *const grammar = NEW_OBJECT(context, rc_grammar);
    memory_pool *const scratch = pool_new(context);
    renumbering state = {
        .builder = builder,
        .scratch = scratch,
        .renamed = pool_allocate_none(scratch, builder->types.count),
        .types = ALLOCATE(get_pool(grammar), rc_type_node, builder->types.count),
    };
    renumber_type(&state, builder->principal);
    id_array word_order = {};
    const groups types_of = group_types_by_word(scratch, builder, &word_order);
    rc_entry *const entries = ALLOCATE(get_pool(grammar), rc_entry, builder->entries.count);
    uint32_t *const last_word = pool_allocate_none(scratch, builder->types.count);
    for (uint32_t word = 0; word < word_order.count; word++) {
        for (uint32_t index = types_of.start[word]; index < types_of.start[word + 1]; index++) {
            const rc_type type = renumber_type(&state, types_of.values[index]);
            if (last_word[type] != word) {
                last_word[type] = word;
                entries[grammar->entry_count++] = (rc_entry){word_order.items[word], type};
            }
        }
    }
    grammar->type_count = state.type_count;
    grammar->types = state.types;
    grammar->entries = entries;
    pool_free(scratch);
    budget_add_ticks(context, builder->entries.count);
    return grammar;
}
