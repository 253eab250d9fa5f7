/* Huet's unification algorithm. Two classes of terms are merged in a union-find before their
 * subterms are, so shared subterms are visited once and the time is near-linear even if a type is
 * exponential as a tree. The occurs check runs afterwards. The union-find uses union by rank and no
 * path compression, so that a merge can be undone. */
#include "grammar/unifier.h"

#include "base/budget.h"
#include "base/call.h"

enum {
    UNVISITED,
    ON_PATH,
    FINISHED,
};

static term add_term(unifier *types, rc_type_kind kind, uint32_t result, term argument) {
    const term id = types->terms.count;
    PUSH(types->pool, types->terms, (term_node){id, result, argument, (uint8_t)kind, 0, 0});
    return id;
}

unifier unifier_new(memory_pool *pool) {
    unifier types = {.pool = pool};
    add_term(&types, RC_TYPE_ATOM, RC_SENTENCE, 0);
    return types;
}

term term_new_variable(unifier *types) {
    return add_term(types, RC_TYPE_VARIABLE, 0, 0);
}

term term_new_functor(unifier *types, rc_type_kind kind, term result, term argument) {
    return add_term(types, kind, result, argument);
}

term *import_grammar_terms(unifier *types, const rc_grammar *grammar) {
    term *const terms = ALLOCATE(types->pool, term, grammar->type_count);
    terms[RC_PRINCIPAL_TYPE] = SENTENCE_TERM;
    types->terms.items[SENTENCE_TERM].result = grammar->types[RC_PRINCIPAL_TYPE].name;
    for (rc_type type = RC_PRINCIPAL_TYPE + 1; type < grammar->type_count; type++) {
        const rc_type_node node = grammar->types[type];
        terms[type] =
            rc_type_is_functor(node)
                ? term_new_functor(types, node.kind, terms[node.result], terms[node.argument])
                : add_term(types, node.kind, node.name, 0);
    }
    return terms;
}

/* Merges two classes. The new root takes the kind and the subterms of `schema`. */
static void merge_classes(unifier *types, term schema, term other) {
    term_node *const terms = types->terms.items;
    const term root = terms[schema].rank >= terms[other].rank ? schema : other;
    const term joined = root == schema ? other : schema;
    PUSH(types->pool, types->trail, (merge){joined, terms[root]});
    terms[root].kind = terms[schema].kind;
    terms[root].result = terms[schema].result;
    terms[root].argument = terms[schema].argument;
    if (terms[root].rank == terms[joined].rank) {
        terms[root].rank++;
    }
    terms[joined].parent = root;
}

static void push_equation(unifier *types, term first, term second) {
    PUSH(types->pool, types->stack, first);
    PUSH(types->pool, types->stack, second);
}

/* Solves one equation between two roots, and pushes the equations between their subterms. */
static bool solve_equation(unifier *types, term first, term second) {
    const term_node first_node = types->terms.items[first];
    const term_node second_node = types->terms.items[second];
    if (first_node.kind == RC_TYPE_VARIABLE || second_node.kind == RC_TYPE_VARIABLE) {
        const bool first_is_bound = second_node.kind != RC_TYPE_VARIABLE;
        merge_classes(types, first_is_bound ? second : first, first_is_bound ? first : second);
        types->bindings++;
        return true;
    }
    if (first_node.kind != second_node.kind ||
        (first_node.kind == RC_TYPE_ATOM && first_node.result != second_node.result)) {
        return false;
    }
    merge_classes(types, first, second);
    if (term_is_functor(&first_node)) {
        push_equation(types, first_node.result, second_node.result);
        push_equation(types, first_node.argument, second_node.argument);
    }
    return true;
}

bool unify_unchecked(unifier *types, term first, term second) {
    rc_context *const context = pool_get_context(types->pool);
    types->stack.count = 0;
    push_equation(types, first, second);
    while (types->stack.count) {
        second = term_find_root(types, POP(types->stack));
        first = term_find_root(types, POP(types->stack));
        if (first != second && !solve_equation(types, first, second)) {
            return false;
        }
        budget_add_ticks(context, 4);
    }
    return true;
}

/* Depth-first search from `start`. A class stays on the stack until its subterms are finished. */
static bool is_acyclic_from(unifier *types, term start) {
    types->stack.count = 0;
    PUSH(types->pool, types->stack, term_find_root(types, start));
    while (types->stack.count) {
        const term root = LAST(types->stack);
        term_node *const node = &types->terms.items[root];
        if (!term_is_functor(node) || node->visit != UNVISITED) {
            node->visit = term_is_functor(node) ? FINISHED : UNVISITED;
            types->stack.count--;
            continue;
        }
        PUSH(types->pool, types->visited, root);
        node->visit = ON_PATH;
        const term parts[] = {term_find_root(types, node->result),
                              term_find_root(types, node->argument)};
        for (size_t index = 0; index < LENGTH(parts); index++) {
            const uint8_t visit = types->terms.items[parts[index]].visit;
            if (visit == ON_PATH) {
                return false;
            }
            if (visit == UNVISITED) {
                PUSH(types->pool, types->stack, parts[index]);
            }
        }
    }
    return true;
}

static void clear_visits(unifier *types) {
    while (types->visited.count) {
        types->terms.items[POP(types->visited)].visit = UNVISITED;
    }
}

/* A new cycle passes through a class that was merged. */
bool unifier_is_finite(unifier *types, unifier_mark since) {
    clear_visits(types); /* left by a check that ran out of memory */
    bool finite = true;
    for (uint32_t index = since.merges; finite && index < types->trail.count; index++) {
        finite = is_acyclic_from(types, types->trail.items[index].joined);
    }
    const size_t visited_count = types->visited.count;
    clear_visits(types);
    budget_add_ticks(pool_get_context(types->pool), 4 * visited_count);
    return finite;
}

bool unify(unifier *types, term first, term second) {
    const unifier_mark before = unifier_get_mark(types);
    if (unify_unchecked(types, first, second) && unifier_is_finite(types, before)) {
        return true;
    }
    unifier_undo(types, before);
    return false;
}

bool terms_equal(unifier *types, term first, term second) {
    const unifier_mark before = unifier_get_mark(types);
    const uint64_t bindings = types->bindings;
    const bool equal = unify_unchecked(types, first, second) && types->bindings == bindings;
    unifier_undo(types, before);
    types->bindings = bindings;
    return equal;
}

static bool is_old_variable(term_node root, unifier_mark since) {
    return root.kind == RC_TYPE_VARIABLE && root.parent < since.terms;
}

/* Replays the merges. `visit` marks the root of a class that contains a variable older than
 * `since`: merging such a class with anything but new variables is a specialisation. */
bool unifier_has_specialized(unifier *types, unifier_mark since) {
    clear_visits(types);
    bool specialised = false;
    for (uint32_t index = since.merges; !specialised && index < types->trail.count; index++) {
        const merge step = types->trail.items[index];
        term_node joined = types->terms.items[step.joined];
        term_node *const root = &types->terms.items[step.root.parent];
        joined.parent = step.joined;
        const bool old_joined = joined.visit || is_old_variable(joined, since);
        const bool old_root = root->visit || is_old_variable(step.root, since);
        specialised = (old_joined && (old_root || step.root.kind != RC_TYPE_VARIABLE)) ||
                      (old_root && joined.kind != RC_TYPE_VARIABLE);
        if (old_joined) {
            PUSH(types->pool, types->visited, step.root.parent);
            root->visit = FINISHED;
        }
    }
    clear_visits(types);
    return specialised;
}

void unifier_undo(unifier *types, unifier_mark mark) {
    while (types->trail.count > mark.merges) {
        const merge undone = POP(types->trail);
        types->terms.items[undone.root.parent] = undone.root;
        types->terms.items[undone.joined].parent = undone.joined;
    }
    types->terms.count = mark.terms;
}

typedef struct translation {
    const unifier *types;
    lexicon builder;
    rc_type *type_of; /* for each root */
    id_array stack;
} translation;

static rc_type translate_term(translation *translator, term start) {
    const unifier *const types = translator->types;
    PUSH(translator->builder.pool, translator->stack, term_find_root(types, start));
    while (translator->stack.count) {
        const term root = LAST(translator->stack);
        const term_node node = types->terms.items[root];
        if (translator->type_of[root] != RC_NONE) {
            translator->stack.count--;
        } else if (node.kind == RC_TYPE_ATOM) {
            translator->type_of[root] = lexicon_intern_atom(&translator->builder, node.result);
        } else if (node.kind == RC_TYPE_VARIABLE) {
            translator->type_of[root] = lexicon_intern_variable(&translator->builder, root);
        } else {
            const term result = term_find_root(types, node.result);
            const term argument = term_find_root(types, node.argument);
            if (translator->type_of[result] == RC_NONE) {
                PUSH(translator->builder.pool, translator->stack, result);
            } else if (translator->type_of[argument] == RC_NONE) {
                PUSH(translator->builder.pool, translator->stack, argument);
            } else {
                translator->type_of[root] = lexicon_intern_functor(&translator->builder, node.kind,
                                                                   translator->type_of[result],
                                                                   translator->type_of[argument]);
            }
        }
    }
    return translator->type_of[term_find_root(types, start)];
}

rc_grammar *unifier_build_grammar(const unifier *types, const typed_word *entries, uint32_t count) {
    memory_pool *const scratch = pool_new(pool_get_context(types->pool));
    translation translator = {
        types, lexicon_new(scratch), pool_allocate_none(scratch, types->terms.count), {}};
    translator.builder.principal = translate_term(&translator, SENTENCE_TERM);
    for (uint32_t index = 0; index < count; index++) {
        lexicon_add(&translator.builder, entries[index].word,
                    translate_term(&translator, entries[index].type));
    }
    pool_release(scratch, translator.type_of);
    rc_grammar *const grammar = lexicon_finish(&translator.builder);
    pool_free(scratch);
    return grammar;
}
