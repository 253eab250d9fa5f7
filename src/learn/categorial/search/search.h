/* The search for categorial grammars: a sample and a class, as a problem for the solver.
 *
 * A search is an object (rc_free). It points to its sample and to its class's known lexicon, which
 * must outlive it. It is used by one thread; for several, create one in each worker. After a
 * failure (call.h) inside any of its functions, it can only be freed.
 *
 * Further constraints are conditions: literals that search_solve takes as assumptions, so that the
 * clauses learned under one apply to the next. X is in UA if search_require(X) is satisfiable, and
 * in LA if search_forbid(X) is not. Not every member of OUT(D) is a model, but every hypothesis
 * contains an instance of one. */
#ifndef LEARN_CATEGORIAL_SEARCH_SEARCH_H
#define LEARN_CATEGORIAL_SEARCH_SEARCH_H

#include "learn/categorial/search/model.h"
#include "roughcat/learn.h"

typedef struct categorial_search categorial_search;

typedef struct search_options {
    /* The caller will not call search_require or search_require_type. */
    bool closed;
    uint64_t seed;
} search_options;

/* The class's k is not 0, but may be RC_UNBOUNDED. Fails on a term. */
categorial_search *search_new(rc_context *context, const rc_sample *sample,
                              const rc_class *grammars, search_options options);

/* Searches for a hypothesis that satisfies the conditions, for at most `conflict_limit`
 * conflicts. */
solver_answer search_solve(categorial_search *encoder, const literal *conditions, uint32_t count,
                           uint64_t conflict_limit);

/* Solves with no conditions and no checks of the caller's own, on up to four threads. After
 * ANSWER_YES there is no model to read, and `reduced` is a new object, as from
 * search_build_reduced_grammar. */
solver_answer search_find(categorial_search *encoder, uint64_t conflict_limit,
                          rc_grammar **reduced);

/* ---- Conditions. Adding, keeping or dropping one invalidates the current model. ---- */

/* The grammar generates the expression, or does not. Its sign is ignored, and it is copied. */
literal search_require(categorial_search *encoder, const rc_expression *expression);
literal search_forbid(categorial_search *encoder, const rc_expression *expression);

/* From now on the condition is always true, or always false. Drop each condition after its last
 * use, or later calls get slower. */
void search_keep(categorial_search *encoder, literal condition);
void search_drop(categorial_search *encoder, literal condition);

/* ---- The caller's constraints ----
 *
 * Types are terms as in model.h. Flags, terms, clauses and checks may be added between two calls
 * of search_solve. */
cdcl_solver *search_get_solver(categorial_search *encoder);

/* A condition: the word has this type. A model may then be a proper instance of a member of
 * OUT(D). */
literal search_require_type(categorial_search *encoder, rc_symbol word, term type);

/* Sets the solver's phases from a grammar, preferably a hypothesis. It is copied. */
void search_start_from(categorial_search *encoder, const rc_grammar *phase_grammar);

/* ---- After ANSWER_YES ---- */

/* The model, a member of OUT(D) for the sample plus the expressions of the search_require
 * conditions that hold. A new object. It may have accidental merges: see
 * search_build_reduced_grammar. */
rc_grammar *search_build_grammar(categorial_search *encoder);

/* A member of OUT(D) for the sample alone, without accidental merges. It need not satisfy the
 * conditions. A new object. */
rc_grammar *search_build_reduced_grammar(categorial_search *encoder);

/* ---- After ANSWER_NO ---- */

/* A small set of examples of the sample that conflict, given the search_require and search_forbid
 * conditions that were not dropped. These must have been kept or assumed, and there must be no
 * constraints of the caller's. A new object. */
rc_conflict *search_extract_conflict(categorial_search *encoder);

#endif
