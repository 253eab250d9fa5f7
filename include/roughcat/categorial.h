/* Classical categorial grammars (Buszkowski §2) and their tree automata. */
#ifndef ROUGHCAT_CATEGORIAL_H
#define ROUGHCAT_CATEGORIAL_H

#include "roughcat/algebra.h"

RC_BEGIN_DECLS

/* An index into one grammar's types. Equal types have equal ids, and a type's parts have lower ids
 * than it has, so a loop by increasing id visits parts first. */
typedef uint32_t rc_type;

/* The principal type, S, in every grammar. */
#define RC_PRINCIPAL_TYPE 0

typedef enum rc_type_kind {
    RC_TYPE_ATOM,
    RC_TYPE_VARIABLE, /* an atom with no name of its own; the writers generate one */
    RC_TYPE_FORWARD,  /* result/argument */
    RC_TYPE_BACKWARD, /* argument\result */
} rc_type_kind;

typedef struct rc_type_node {
    rc_type_kind kind;
    union {
        rc_type result;  /* of a functor type */
        rc_symbol name;  /* of an atom */
        uint32_t number; /* of a variable: from 0, in the order of first use */
    };
    rc_type argument; /* of a functor type; else 0 */
} rc_type_node;

typedef struct rc_entry {
    rc_symbol word;
    rc_type type;
} rc_entry;

/* Read-only. The types are S and the subtypes of the entries. The entries are distinct, and those
 * of one word are adjacent. */
typedef struct rc_grammar {
    uint32_t type_count;
    uint32_t entry_count;
    const rc_type_node *types;
    const rc_entry *entries;
} rc_grammar;

static inline bool rc_type_is_functor(rc_type_node node) {
    return node.kind == RC_TYPE_FORWARD || node.kind == RC_TYPE_BACKWARD;
}

/* A grammar from the caller's arrays. They may hold duplicates and unused types, and the entries
 * may come in any order; types[0] is an atom, the principal type, and each type follows its parts.
 */
RC_API rc_status rc_grammar_new(rc_context *context, const rc_grammar *parts, rc_grammar **grammar);

/* ---- The degrees, which characterise the tree languages of categorial grammars (Buszkowski §2),
 * and the conversion of an automaton to such a grammar. */

typedef enum rc_degree_kind {
    RC_DEGREE,         /* the greatest length of a substructure's shortest branch */
    RC_FUNCTOR_DEGREE, /* the greatest length of a substructure's functor branch */
} rc_degree_kind;

typedef struct rc_degree {
    bool bounded;
    uint32_t value; /* the maximum if `bounded`, and else the degree of the witness */
    /* Unless `bounded`: a member with a phrase that can be nested to any depth. NULL otherwise, and
     * past RC_WITNESS_LIMIT. */
    rc_expression *witness;
} rc_degree;

/* Only a language of f-structures has a functor degree. */
RC_API rc_status rc_automaton_compute_degree(rc_context *context, const rc_automaton *automaton,
                                             rc_degree_kind kind, rc_degree *degree);

/* A grammar can be exponentially larger than its automaton. */
#define RC_ENTRY_LIMIT 20000000

/* A grammar with few entries whose f-language is the automaton's language, or whose p-language is,
 * if the automaton uses RC_PHRASE. Atoms take the names of the states, if these have names. Fails
 * with RC_NOT_EXPRESSIBLE and the reason exactly when there is no such grammar, and with
 * RC_TOO_LARGE past RC_ENTRY_LIMIT. */
RC_API rc_status rc_automaton_to_grammar(rc_context *context, const rc_automaton *automaton,
                                         rc_grammar **grammar);

RC_END_DECLS

#endif
