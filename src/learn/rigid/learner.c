/* RG(D), the rigid grammar determined by D (Buszkowski §4, Proposition 4.1).
 *
 * The paper builds GF(D) and then unifies each word's types. The same equations are solved here
 * from the words upwards, one structure at a time, against the grammar so far. A structure that the
 * grammar already generates then adds no term and no merge, so nothing grows with the sample. */
#include "learn/rigid/learner.h"

#include "base/budget.h"
#include "base/call.h"
#include "base/tuning.h"

#include <assert.h>

static_assert(RC_TYPE_BACKWARD - RC_TYPE_FORWARD == RC_BACKWARD && RC_FORWARD == 0,
              "a bracket's symbol is the position of its functor and the offset of its slash");

rigid_learner *rigid_new(rc_context *context) {
    SCOPE(context);
    rigid_learner *const result = NEW_OBJECT(context, rigid_learner);
    result->types = unifier_new(get_pool(result));
    result->kept.packed.pool = get_pool(result);
    return keep_result(context, result);
}

static term add_word(rigid_learner *learner, rc_symbol word) {
    EXTEND_TO(learner->types.pool, learner->type_of, word, RC_NONE);
    PUSH(learner->types.pool, learner->words, word);
    return learner->type_of.items[word] = term_new_variable(&learner->types);
}

static inline term get_word_type(rigid_learner *learner, rc_symbol word) {
    if (word >= learner->type_of.count || learner->type_of.items[word] == RC_NONE) {
        return add_word(learner, word);
    }
    /* Nothing is undone here, so the next look-up may start at the root. */
    return learner->type_of.items[word] =
               term_find_root(&learner->types, learner->type_of.items[word]);
}

/* The type of a bracket, as a root, from the roots of its parts; RC_NONE at a clash. */
static inline term apply_functor(unifier *types, rc_type_kind kind, term functor, term argument) {
    term_node *const functor_node = &types->terms.items[functor];
    if (functor_node->kind == kind) {
        functor_node->argument = term_find_root(types, functor_node->argument);
        functor_node->result = term_find_root(types, functor_node->result);
        if (functor_node->argument == argument) {
            return functor_node->result;
        }
    }
    const term_node node = *functor_node;
    const term result = node.kind == kind ? node.result : term_new_variable(types);
    const bool unified =
        node.kind == kind
            ? unify_unchecked(types, node.argument, argument)
            : unify_unchecked(types, functor, term_new_functor(types, kind, result, argument));
    return unified ? term_find_root(types, result) : RC_NONE;
}

/* In a large lexicon each word causes two cache misses. Prefetching overlaps them. */
static void prefetch_types(const rigid_learner *learner, const rc_expression *structure) {
    for (uint32_t index = 0; index < structure->length; index++) {
        const rc_symbol word = structure->nodes[index].symbol;
        const term type = word < learner->type_of.count ? learner->type_of.items[word] : RC_NONE;
        __builtin_prefetch(&learner->types.terms.items[type == RC_NONE ? SENTENCE_TERM : type]);
    }
}

static bool derive_sentence(rigid_learner *learner, const rc_expression *structure) {
    unifier *const types = &learner->types;
    RESERVE(types->pool, learner->stack, structure->length / 2 + 1);
    term *top = learner->stack.items;
    prefetch_types(learner, structure);
    for (uint32_t index = 0; index < structure->length; index++) {
        const rc_node node = structure->nodes[index];
        if (!node.parts) {
            *top++ = get_word_type(learner, node.symbol);
            continue;
        }
        top -= 2;
        const term functor = term_find_root(types, top[node.symbol]);
        const term argument = term_find_root(types, top[1 - node.symbol]);
        *top = apply_functor(types, RC_TYPE_FORWARD + node.symbol, functor, argument);
        if (*top++ == RC_NONE) {
            return false;
        }
    }
    return top[-1] == term_find_root(types, SENTENCE_TERM) ||
           unify_unchecked(types, top[-1], SENTENCE_TERM);
}

bool rigid_grammar_exists(rigid_learner *learner) {
    learner->failed = learner->failed || !unifier_is_finite(&learner->types, (unifier_mark){});
    learner->types.trail.count = 0;
    return !learner->failed;
}

/* A new word's variable is always bound, so every change increments `bindings`. */
bool rigid_add_structure(rigid_learner *learner, const rc_expression *structure) {
    if (learner->failed) {
        return false;
    }
    const unifier *const types = &learner->types;
    const uint64_t bindings = types->bindings;
    learner->failed = !derive_sentence(learner, structure);
    if (!learner->failed && types->bindings == bindings) {
        return false;
    }
    archive_add(&learner->kept, structure);
    if (types->trail.count > OCCURS_MIN_MERGES + types->terms.count / OCCURS_TERMS_PER_MERGE) {
        rigid_grammar_exists(learner);
    }
    return true;
}

bool rigid_add_example(rigid_learner *learner, const rc_expression *structure) {
    rc_context *const context = pool_get_context(learner->types.pool);
    SCOPE(context);
    if (structure->negative) {
        raise_error(context, RC_BAD_ARGUMENT, "RG(D) requires positive examples");
    }
    require_f_structure(context, structure, "RG(D)");
    budget_add_ticks(context, structure->length);
    return rigid_add_structure(learner, structure);
}

typedef struct verifier {
    rc_context *context;
    const rc_type_node *types;
    rc_type *type_of; /* for each word */
    rc_type *stack;
} verifier;

static void verify_example(void *user, const rc_expression *example) {
    const verifier *const state = user;
    if (!is_rigid_input(example)) {
        return;
    }
    bool derived = true;
    rc_type *top = state->stack;
    for (uint32_t index = 0; derived && index < example->length; index++) {
        const rc_node node = example->nodes[index];
        if (node.parts) {
            top -= 2;
            const rc_type_node functor = state->types[top[node.symbol]];
            derived = functor.kind == RC_TYPE_FORWARD + node.symbol &&
                      functor.argument == top[1 - node.symbol];
            *top++ = functor.result;
        } else {
            *top++ = state->type_of[node.symbol];
        }
    }
    if (!derived || top[-1] != RC_PRINCIPAL_TYPE) {
        raise_error(state->context, RC_INTERNAL_ERROR, "internal error: RG(D) does not generate D");
    }
}

/* Verifies the stored examples with the final grammar, independently of the unifier. Each other
 * example was derived on arrival, by a grammar of which this one is an instance. */
static void verify_grammar(rc_context *context, const rigid_learner *learner,
                           const rc_grammar *grammar) {
    verifier state = {context, grammar->types,
                      ALLOCATE(get_scratch(context), rc_type, learner->type_of.count),
                      ALLOCATE(get_scratch(context), rc_type, learner->kept.longest)};
    for (uint32_t index = 0; index < grammar->entry_count; index++) {
        state.type_of[grammar->entries[index].word] = grammar->entries[index].type;
    }
    archive_visit(&learner->kept, verify_example, &state);
}

rc_grammar *rigid_get_grammar(rigid_learner *learner) {
    rc_context *const context = pool_get_context(learner->types.pool);
    SCOPE(context);
    if (!rigid_grammar_exists(learner)) {
        return nullptr;
    }
    typed_word *const entries = ALLOCATE(get_scratch(context), typed_word, learner->words.count);
    for (uint32_t index = 0; index < learner->words.count; index++) {
        const rc_symbol word = learner->words.items[index];
        entries[index] = (typed_word){word, learner->type_of.items[word]};
    }
    rc_grammar *const grammar =
        unifier_build_grammar(&learner->types, entries, learner->words.count);
    verify_grammar(context, learner, grammar);
    return keep_result(context, grammar);
}
