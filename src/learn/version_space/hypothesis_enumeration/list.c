/* Lists OUT(D) by grammars and not by partitions, of which one grammar can have exponentially many.
 *
 * OUT(D + X) consists of the extensions of the members of OUT(D) by X (Kanazawa 1998), so the
 * members are the ends of paths through partial grammars. A partial grammar stays as it is along
 * the examples that it generates, and may branch at each. Where it stops does not depend on how it
 * was reached, so one number for each grammar prevents all repeated work: the earliest example from
 * which it has been followed.
 *
 * Negative examples and the order bound survive substitution, so they prune partial grammars.
 * A subtree with many grammars and no member gets a feasibility test. */
#include "base/budget.h"
#include "base/call.h"
#include "base/tuning.h"
#include "grammar/grammar.h"
#include "learn/core/class.h"
#include "learn/core/renaming.h"
#include "learn/version_space/hypothesis_enumeration/categorial.h"
#include "learn/version_space/hypothesis_enumeration/example_order.h"
#include "learn/version_space/hypothesis_enumeration/feasibility.h"

/* A grammar to follow along the examples from `from` up to `until`. */
typedef struct branch {
    rc_grammar *grammar;
    uint32_t id;
    uint32_t from;
    uint32_t until; /* RC_NONE if it is new */
} branch;

/* A grammar whose branches are pending from `first_branch` on. */
typedef struct ancestor {
    rc_language *partial;
    uint32_t first_branch;
    uint64_t explored_before;
} ancestor;

typedef struct lister {
    rc_context *context;
    memory_pool *pool;
    const categorial_space *space;
    listing *members;
    example_order examples;
    extender *extensions;
    variant_set *seen;
    id_array earliest; /* for each grammar that was seen; 0 if it was pruned */
    ARRAY(branch) pending;
    feasibility_checker feasibility;
    ARRAY(ancestor) ancestors; /* of the next grammar, back to the last that led to a member */
    uint32_t tested_count;     /* how many of them have had a feasibility test */
    uint64_t explored_count;
    uint32_t next_example; /* the example after the one that is being added */
} lister;

static void schedule_branch(void *user, rc_grammar *grammar) {
    lister *const state = user;
    const uint32_t id = intern_grammar_variant(state->seen, grammar);
    EXTEND_TO(state->pool, state->earliest, id, RC_NONE);
    if (state->next_example >= state->earliest.items[id]) {
        rc_free(grammar);
        return;
    }
    PUSH(state->pool, state->pending,
         (branch){grammar, id, state->next_example, state->earliest.items[id]});
    state->earliest.items[id] = state->next_example;
}

static bool is_viable(const lister *state, hypothesis_tester *partial) {
    return is_admissible(&state->space->space, partial, state->examples.negative) &&
           (!state->members->is_promising ||
            state->members->is_promising(state->members, partial->language));
}

/* Schedules the branches. Returns whether the grammar generates all remaining examples. When only
 * minimal languages matter, a grammar that generates an example need not change for it. */
static bool expand_branch(lister *state, branch path, hypothesis_tester *partial) {
    extender_load(state->extensions, path.grammar);
    for (uint32_t index = path.from; index < state->examples.positive.count; index++) {
        const rc_expression *const example = state->examples.positive.items[index];
        if (index == path.until) {
            return false;
        }
        if (state->members->is_promising &&
            hypothesis_generates(&state->space->space, partial, example)) {
            continue;
        }
        state->next_example = index + 1;
        if (!extend_by_example(state->extensions, example, schedule_branch, state)) {
            return false;
        }
    }
    return path.until == RC_NONE;
}

/* Frees the ancestors whose branches start at `pending_count` or later. */
static void pop_ancestors(lister *state, uint32_t pending_count) {
    while (state->ancestors.count && LAST(state->ancestors).first_branch >= pending_count) {
        rc_free(POP(state->ancestors).partial);
    }
    state->tested_count =
        state->tested_count < state->ancestors.count ? state->tested_count : state->ancestors.count;
}

/* A feasibility test costs as much as FEASIBILITY_INTERVAL grammars, so it waits until that many
 * descendants have given no member. */
static void prune_dead_end(lister *state) {
    if (state->tested_count == state->ancestors.count) {
        return;
    }
    const ancestor oldest = state->ancestors.items[state->tested_count];
    if (state->explored_count - oldest.explored_before < FEASIBILITY_INTERVAL) {
        return;
    }
    state->tested_count++;
    if (is_infeasible(&state->feasibility, rc_language_get_grammar(oldest.partial))) {
        while (state->pending.count > oldest.first_branch) {
            rc_free(POP(state->pending).grammar);
        }
        pop_ancestors(state, state->pending.count);
    }
}

/* So that the first branch, which reuses entries before it makes new ones, is taken first. */
static void reverse_pending(lister *state, uint32_t from) {
    for (uint32_t to = state->pending.count; from + 1 < to; from++, to--) {
        const branch swapped = state->pending.items[from];
        state->pending.items[from] = state->pending.items[to - 1];
        state->pending.items[to - 1] = swapped;
    }
}

/* Returns false to end the listing. */
static bool explore_branch(lister *state, branch path) {
    hypothesis_tester partial = {.language =
                                     wrap_grammar_as_hypothesis(state->context, path.grammar)};
    const ancestor parent = {partial.language, state->pending.count, state->explored_count++};
    if (path.until == RC_NONE && !is_viable(state, &partial)) {
        state->earliest.items[path.id] = 0;
    } else if (expand_branch(state, path, &partial)) {
        pop_ancestors(state, 0);
        return state->members->take(state->members, partial.language);
    }
    reverse_pending(state, parent.first_branch);
    PUSH(state->pool, state->ancestors, parent);
    pop_ancestors(state, state->pending.count);
    prune_dead_end(state);
    return true;
}

static rc_grammar *create_initial_grammar(rc_context *context, const rc_grammar *known) {
    static const rc_type_node SENTENCE = {.kind = RC_TYPE_ATOM, .name = RC_SENTENCE};
    static const rc_grammar EMPTY = {.type_count = 1, .types = &SENTENCE};
    if (has_variables(known)) {
        raise_error(context, RC_BAD_ARGUMENT,
                    "to list OUT(D), the known lexicon's atoms need names");
    }
    return grammar_new(context, known ? known : &EMPTY);
}

/* With no choices there is one partition, whose grammar one search finds. */
static void visit_only_member(rc_context *context, const rc_space *space, listing *members) {
    void *const searcher = space->methods->open(context, space);
    rc_language *const member = find_hypothesis(space, searcher, &(rc_sample){});
    rc_free(searcher);
    if (member) {
        members->take(members, member);
    }
}

void list_categorial(rc_context *context, const rc_space *space, listing *members) {
    const categorial_space *const categorial = (const categorial_space *)space;
    memory_pool *const pool = pool_new(context);
    const uint32_t *const limits = class_get_type_limits(pool, &categorial->grammars);
    lister state = {context,
                    pool,
                    categorial,
                    members,
                    order_examples(pool, space->sample, limits),
                    extender_new(context, limits),
                    variant_set_new(pool),
                    .feasibility = {categorial, .pool = pool}};
    pool_adopt(pool, state.extensions);
    if (state.examples.has_choices) {
        schedule_branch(&state, create_initial_grammar(context, categorial->grammars.known));
    } else {
        visit_only_member(context, space, members);
    }
    while (state.pending.count && explore_branch(&state, POP(state.pending))) {
        budget_add_ticks(context, 100);
    }
    pool_free(pool);
}
