/* Builds a grammar from the functor paths of an automaton (Buszkowski §2).
 *
 * A phrase in state q gets the type S if q is final, an atom for q if q is an argument of some
 * rule, and t/a or a\t for each rule that applies q to an argument a, where t is a type of the
 * rule's target. The functors form no cycle, so these are finitely many types, of order at most
 * 1. By induction, a phrase has a type exactly when it reaches a state that has it.
 *
 * So a type that only q has can replace q's atom. An adverb thereby gets (np\S)\(np\S), and a
 * verb needs no second entry for it. */
#include "grammar/categorial/paths.h"

#include "automata/index.h"
#include "base/budget.h"
#include "base/call.h"
#include "base/groups.h"
#include "base/heap.h"
#include "base/symbols.h"
#include "base/tuning.h"
#include "grammar/lexicon.h"

#include <string.h>

constexpr uint32_t SHARED = RC_NONE - 1;

typedef struct applications {
    groups by_functor; /* the rules */
    bool *is_argument;
} applications;

static rc_state get_argument_state(const oriented_automaton *source, uint32_t rule) {
    const rc_automaton *const automaton = source->automaton;
    return rc_rule_get_children(automaton,
                                &automaton->rules[rule])[1 - source->functors.position[rule]];
}

static applications list_applications(memory_pool *pool, const oriented_automaton *source) {
    const rc_automaton *const automaton = source->automaton;
    bool *const is_argument = ALLOCATE(pool, bool, automaton->state_count);
    key_value_array functors = {};
    for (uint32_t index = 0; index < automaton->rule_count; index++) {
        if (automaton->rules[index].arity) {
            const rc_state *const children =
                rc_rule_get_children(automaton, &automaton->rules[index]);
            PUSH(pool, functors, (key_value){children[source->functors.position[index]], index});
            is_argument[get_argument_state(source, index)] = true;
        }
    }
    return (applications){
        group_by_key(pool, functors.items, functors.count, automaton->state_count), is_argument};
}

uint64_t count_paths(rc_context *context, const oriented_automaton *source) {
    const rc_automaton *const automaton = source->automaton;
    memory_pool *const scratch = pool_new(context);
    const applications uses = list_applications(scratch, source);
    uint64_t *const paths = ALLOCATE(scratch, uint64_t, automaton->state_count);
    uint64_t total = 0;
    for (uint32_t remaining = automaton->state_count; remaining-- > 0;) {
        const rc_state state = source->functors.bounded.items[remaining];
        paths[state] = (uint64_t)automaton->final[state] + uses.is_argument[state];
        for (uint32_t index = uses.by_functor.start[state];
             index < uses.by_functor.start[state + 1]; index++) {
            const rc_state target = automaton->rules[uses.by_functor.values[index]].target;
            paths[state] = saturating_add(paths[state], paths[target]);
        }
        total = saturating_add(total, paths[state]);
    }
    for (uint32_t index = 0; index < automaton->rule_count; index++) {
        const rc_rule *const rule = &automaton->rules[index];
        total = saturating_add(total, rule->arity ? 0 : paths[rule->target]);
    }
    pool_free(scratch);
    return total;
}

/* The types of order at most 1. The atom of a state is the variable with its number. */
typedef struct first_order_types {
    memory_pool *pool;
    lexicon words;
    id_array *types_of;  /* for each state */
    id_array sole_state; /* for each type: the one state that has it, or SHARED */
    id_array last_state;
} first_order_types;

static void assign_type(first_order_types *typing, rc_state state, rc_type type) {
    EXTEND_TO(typing->pool, typing->sole_state, type, RC_NONE);
    EXTEND_TO(typing->pool, typing->last_state, type, RC_NONE);
    if (typing->last_state.items[type] != state) {
        typing->last_state.items[type] = state;
        typing->sole_state.items[type] = typing->sole_state.items[type] == RC_NONE ? state : SHARED;
        PUSH(typing->pool, typing->types_of[state], type);
    }
}

static void assign_functor_types(first_order_types *typing, const oriented_automaton *source,
                                 rc_state state, uint32_t rule) {
    const rc_type_kind kind = source->functors.position[rule] ? RC_TYPE_BACKWARD : RC_TYPE_FORWARD;
    const rc_type argument =
        lexicon_intern_variable(&typing->words, get_argument_state(source, rule));
    const id_array results = typing->types_of[source->automaton->rules[rule].target];
    budget_add_ticks(pool_get_context(typing->pool), 16 * (size_t)results.count);
    for (uint32_t index = 0; index < results.count; index++) {
        assign_type(typing, state,
                    lexicon_intern_functor(&typing->words, kind, results.items[index], argument));
    }
}

static first_order_types list_types(memory_pool *pool, const oriented_automaton *source) {
    const rc_automaton *const automaton = source->automaton;
    const applications uses = list_applications(pool, source);
    first_order_types typing = {pool, lexicon_new(pool),
                                .types_of = ALLOCATE(pool, id_array, automaton->state_count)};
    EXTEND_TO(pool, typing.sole_state, RC_PRINCIPAL_TYPE, RC_NONE);
    for (uint32_t remaining = automaton->state_count; remaining-- > 0;) {
        const rc_state state = source->functors.bounded.items[remaining];
        if (automaton->final[state]) {
            assign_type(&typing, state, RC_PRINCIPAL_TYPE);
        }
        if (uses.is_argument[state]) {
            assign_type(&typing, state, lexicon_intern_variable(&typing.words, state));
        }
        for (uint32_t index = uses.by_functor.start[state];
             index < uses.by_functor.start[state + 1]; index++) {
            assign_functor_types(&typing, source, state, uses.by_functor.values[index]);
        }
    }
    return typing;
}

/* Rewrites the first-order types bottom-up. A state's atom is replaced by the first rewritten
 * type that only this state has. On a cycle of dependencies, an atom is kept. */
typedef struct type_rewriter {
    const rc_automaton *automaton;
    const first_order_types *typing;
    lexicon words;
    rc_type *atom_of; /* for each state, or RC_NONE */
    rc_type *image;   /* for each first-order type, or RC_NONE */
    uint64_t *length; /* of each image, in atoms */
    groups parents;   /* for each type: the functors that it is a part of */
    id_array queue;   /* the types with an image, in order */
    uint32_t queue_head;
} type_rewriter;

static void set_image(type_rewriter *rewriter, rc_type type, rc_type image, uint64_t length) {
    if (rewriter->image[type] == RC_NONE) {
        rewriter->image[type] = image;
        rewriter->length[type] = length;
        PUSH(rewriter->typing->pool, rewriter->queue, type);
    }
}

static void propagate_images(type_rewriter *rewriter) {
    while (rewriter->queue_head < rewriter->queue.count) {
        const rc_type type = rewriter->queue.items[rewriter->queue_head++];
        const rc_state sole_state = rewriter->typing->sole_state.items[type];
        if (sole_state < SHARED && rewriter->atom_of[sole_state] != RC_NONE &&
            rewriter->length[type] <= MAX_INLINED_ATOMS) {
            set_image(rewriter, rewriter->atom_of[sole_state], rewriter->image[type],
                      rewriter->length[type]);
        }
        for (uint32_t index = rewriter->parents.start[type];
             index < rewriter->parents.start[type + 1]; index++) {
            const rc_type_node node =
                rewriter->typing->words.types.items[rewriter->parents.values[index]];
            const rc_type result = rewriter->image[node.result];
            const rc_type argument = rewriter->image[node.argument];
            if (result != RC_NONE && argument != RC_NONE) {
                set_image(rewriter, rewriter->parents.values[index],
                          lexicon_intern_functor(&rewriter->words, node.kind, result, argument),
                          rewriter->length[node.result] + rewriter->length[node.argument]);
            }
        }
        budget_add_ticks(pool_get_context(rewriter->typing->pool), 32);
    }
}

static void keep_atom(type_rewriter *rewriter, rc_state state) {
    const char *const name = rewriter->automaton->names ? rewriter->automaton->names[state] : "S";
    const rc_symbol symbol =
        symbol_intern(pool_get_context(rewriter->typing->pool), name, strlen(name), 0);
    const rc_type atom = symbol == RC_SENTENCE ? lexicon_intern_variable(&rewriter->words, state)
                                               : lexicon_intern_atom(&rewriter->words, symbol);
    set_image(rewriter, rewriter->atom_of[state], atom, 1);
}

static bool has_exclusive_type(const type_rewriter *rewriter, rc_state state) {
    const id_array types = rewriter->typing->types_of[state];
    for (uint32_t index = 0; index < types.count; index++) {
        if (types.items[index] != rewriter->atom_of[state] &&
            rewriter->typing->sole_state.items[types.items[index]] == state) {
            return true;
        }
    }
    return false;
}

/* First keeps the atoms that cannot be replaced, and then breaks cycles at the most used ones. */
static void rewrite_atoms(type_rewriter *rewriter) {
    heap pending = {};
    for (rc_state state = 0; state < rewriter->automaton->state_count; state++) {
        const rc_type atom = rewriter->atom_of[state];
        if (atom != RC_NONE && !has_exclusive_type(rewriter, state)) {
            keep_atom(rewriter, state);
        } else if (atom != RC_NONE) {
            const uint32_t uses = get_group_size(rewriter->parents, atom);
            heap_push(rewriter->typing->pool, &pending, UINT32_MAX - uses, state);
        }
    }
    for (propagate_images(rewriter); pending.count; propagate_images(rewriter)) {
        keep_atom(rewriter, heap_pop(&pending).id);
    }
}

static type_rewriter rewrite_types(const rc_automaton *automaton, const first_order_types *typing) {
    memory_pool *const pool = typing->pool;
    const uint32_t type_count = typing->words.types.count;
    type_rewriter rewriter = {
        .automaton = automaton,
        .typing = typing,
        .words = lexicon_new(pool),
        .atom_of = pool_allocate_none(pool, automaton->state_count),
        .image = pool_allocate_none(pool, type_count),
        .length = ALLOCATE(pool, uint64_t, type_count),
    };
    key_value_array parts = {};
    for (rc_type type = 0; type < type_count; type++) {
        const rc_type_node node = typing->words.types.items[type];
        if (rc_type_is_functor(node)) {
            PUSH(pool, parts, (key_value){node.result, type});
            PUSH(pool, parts, (key_value){node.argument, type});
        } else if (node.kind == RC_TYPE_VARIABLE) {
            rewriter.atom_of[node.number] = type;
        }
    }
    rewriter.parents = group_by_key(pool, parts.items, parts.count, type_count);
    set_image(&rewriter, RC_PRINCIPAL_TYPE, RC_PRINCIPAL_TYPE, 1);
    rewrite_atoms(&rewriter);
    return rewriter;
}

/* The words come in the order of the alphabet. */
static void add_entries(type_rewriter *rewriter) {
    const rc_automaton *const automaton = rewriter->automaton;
    memory_pool *const pool = rewriter->typing->pool;
    const groups rules_of = group_rules_by_symbol(pool, automaton);
    for (uint32_t symbol_index = 0; symbol_index < automaton->symbol_count; symbol_index++) {
        const rc_symbol word = automaton->alphabet[symbol_index];
        for (uint32_t index = rules_of.start[word]; index < rules_of.start[word + 1]; index++) {
            const rc_rule rule = automaton->rules[rules_of.values[index]];
            const id_array types =
                rule.arity ? (id_array){} : rewriter->typing->types_of[rule.target];
            budget_add_ticks(pool_get_context(pool), types.count);
            for (uint32_t next = 0; next < types.count; next++) {
                lexicon_add(&rewriter->words, word, rewriter->image[types.items[next]]);
            }
        }
    }
}

rc_grammar *build_path_grammar(rc_context *context, const oriented_automaton *source) {
    memory_pool *const scratch = pool_new(context);
    const first_order_types typing = list_types(scratch, source);
    type_rewriter rewriter = rewrite_types(source->automaton, &typing);
    add_entries(&rewriter);
    rc_grammar *const grammar = lexicon_finish(&rewriter.words);
    pool_free(scratch);
    return grammar;
}
