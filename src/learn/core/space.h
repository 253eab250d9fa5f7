/* The interface that a family of grammars implements, so that listing, minimal languages,
 * classification and the approximations are written once for all families.
 *
 * A family's space is an object whose struct starts with an rc_space. A hypothesis is an
 * rc_language object that owns its grammar. The methods run inside a scope, and may run in a worker
 * (base/parallel.h): they only read the space, and intern no symbols. */
#ifndef LEARN_CORE_SPACE_H
#define LEARN_CORE_SPACE_H

#include "base/array.h"
#include "roughcat/parse.h"
#include "roughcat/space.h"
#include "solver/solver.h"

/* Receives the members of OUT(D). */
typedef struct listing {
    /* Takes a new object, and frees or keeps it. Returning false ends the listing. */
    bool (*take)(struct listing *members, rc_language *member);

    /* If this is set, only minimal languages matter. The family may then repeat a member, skip one
     * whose language includes another's, and skip all whose languages include that of a partial
     * grammar for which this returns false. A family is free to ignore it. */
    bool (*is_promising)(struct listing *members, rc_language *part);
} listing;

typedef struct space_methods {
    /* A new searcher, as an object. Each thread has its own, which keeps what it learns. */
    void *(*open)(rc_context *context, const rc_space *space);

    /* Finds a hypothesis that is also consistent with the `extra` examples, or NULL if there is
     * none. `extra` may be empty, and applies to this call only. Returns false if it reached
     * `conflict_limit`. */
    bool (*try_find)(void *searcher, const rc_sample *extra, uint64_t conflict_limit,
                     rc_language **hypothesis);

    /* After `try_find` gave NULL for `extra`: fills the empty array with the ascending indices of a
     * few examples that leave no hypothesis for it. If NULL, the evidence has no lines. */
    void (*extract_core)(void *searcher, const rc_sample *extra, memory_pool *pool,
                         id_array *examples);

    /* Gives every member of OUT(D) to the listing, once up to renaming (see renaming.h). */
    void (*list)(rc_context *context, const rc_space *space, listing *members);

    /* NULL means membership in the hypothesis's language, as `member` decides it. */
    bool (*generates)(const rc_space *space, rc_language *hypothesis,
                      const rc_expression *expression);

    /* May be NULL. Verifies, independently of the search, that a hypothesis is in the class. */
    bool (*in_class)(rc_context *context, const rc_space *space, rc_language *hypothesis);
} space_methods;

struct rc_space {
    const space_methods *methods;
    const rc_sample *sample;
};

/* `try_find` without a conflict limit. */
rc_language *find_hypothesis(const rc_space *space, void *searcher, const rc_sample *extra);

/* The grammar is an object. From now on it lives as long as the result does. */
rc_language *wrap_grammar_as_hypothesis(rc_context *context, const rc_grammar *grammar);

/* A hypothesis for repeated membership tests. The parser is created on first use, and is freed with
 * the language. */
typedef struct hypothesis_tester {
    rc_language *language;
    rc_parser *parser;
} hypothesis_tester;

bool hypothesis_generates(const rc_space *space, hypothesis_tester *hypothesis,
                          const rc_expression *expression);

/* Fails, naming the line, if an expression is a term. */
void reject_terms(rc_context *context, const rc_sample *expressions);

/* Documented at the corresponding rc_ functions in include/roughcat. */
void space_check(rc_context *context, const rc_space *space, rc_language *hypothesis);
void space_list(rc_context *context, const rc_space *space, rc_member_visitor *visit, void *user);

#endif
