/* Types with variables, and their unification, with a trail for backtracking. */
#ifndef GRAMMAR_UNIFIER_H
#define GRAMMAR_UNIFIER_H

#include "base/array.h"
#include "grammar/lexicon.h"

/* A type in a unifier. Unified terms form a class, which is represented by its root. */
typedef uint32_t term;

/* S, in every unifier. */
constexpr uint32_t SENTENCE_TERM = 0;

typedef struct term_node {
    term parent;   /* itself, for a root */
    term result;   /* of a functor; the name of an atom */
    term argument; /* of a functor */
    uint8_t kind;  /* an rc_type_kind */
    uint8_t rank;
    uint8_t visit; /* zero outside the occurs check */
} term_node;

static inline bool term_is_functor(const term_node *node) {
    return node->kind == RC_TYPE_FORWARD || node->kind == RC_TYPE_BACKWARD;
}

/* A trail entry: the term that was linked, and the previous value of its new root. */
typedef struct merge {
    term joined;
    term_node root;
} merge;

typedef struct unifier {
    memory_pool *pool;
    ARRAY(term_node) terms;
    ARRAY(merge) trail;
    uint64_t bindings; /* counts the bindings of variables; unifier_undo does not restore it */
    id_array stack;
    id_array visited;
} unifier;

/* A checkpoint for unifier_undo. */
typedef struct unifier_mark {
    uint32_t terms;
    uint32_t merges;
} unifier_mark;

unifier unifier_new(memory_pool *pool);

term term_new_variable(unifier *types);
term term_new_functor(unifier *types, rc_type_kind kind, term result, term argument);

/* A term for each type of the grammar, in a new block of the unifier's pool. The principal type is
 * S, which takes its name. Other atoms are constants, and variables are fresh. */
term *import_grammar_terms(unifier *types, const rc_grammar *grammar);

static inline term term_find_root(const unifier *types, term type) {
    while (types->terms.items[type].parent != type) {
        type = types->terms.items[type].parent;
    }
    return type;
}

/* Unifies two terms. At a clash it returns false and leaves the earlier merges on the trail. There
 * is no occurs check: one call of unifier_is_finite covers any number of calls. */
bool unify_unchecked(unifier *types, term first, term second);

/* The occurs check: whether no type contains itself, given that none did at the mark. */
bool unifier_is_finite(unifier *types, unifier_mark since);

/* Unifies with the occurs check. If that is impossible, nothing changes. */
bool unify(unifier *types, term first, term second);

/* Whether they are the same type already. */
bool terms_equal(unifier *types, term first, term second);

/* Whether the types that existed at the mark have changed by more than a renaming. */
bool unifier_has_specialized(unifier *types, unifier_mark since);

static inline unifier_mark unifier_get_mark(const unifier *types) {
    return (unifier_mark){types->terms.count, types->trail.count};
}

/* Removes the terms and the merges that were added after `mark`. */
void unifier_undo(unifier *types, unifier_mark mark);

/* An occurrence of a word, or an entry of a grammar, with its type. */
typedef struct typed_word {
    rc_symbol word;
    term type;
} typed_word;

typedef ARRAY(typed_word) typed_words;

/* The grammar with these entries, as a new object. Their types are finite. */
rc_grammar *unifier_build_grammar(const unifier *types, const typed_word *entries, uint32_t count);

#endif
