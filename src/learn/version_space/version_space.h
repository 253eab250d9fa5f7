/* Queries on a space of hypotheses: minimal languages, classification, LA and UA. */
#ifndef LEARN_VERSION_SPACE_VERSION_SPACE_H
#define LEARN_VERSION_SPACE_VERSION_SPACE_H

#include "roughcat/space.h"

/* The state of a computation of LA (lower/bounds.h). */
typedef struct lower_bound_state lower_bound_state;

/* See roughcat/space.h for the public functions that these implement. */
rc_boundary *measure_boundary(rc_context *context, const rc_space *space, rc_language *first,
                              rc_boundary_options options);
lower_bound_state *lower_bounds_new(rc_context *context, const rc_space *space, rc_language *first,
                                    rc_lower_options options);
void lower_bounds_refine(lower_bound_state *lower_bounds);
const rc_automaton *lower_bounds_get_inner(lower_bound_state *lower_bounds);
void compute_trivial_bounds(rc_context *context, const rc_sample *sample, const rc_grammar *known,
                            rc_lower_options options, rc_automaton **inner, rc_automaton **outer);
rc_space *space_new(rc_context *context, const rc_sample *sample, const rc_class *grammars,
                    const rc_grammar *hint);
bool space_list_minimal(rc_context *context, const rc_space *space, rc_level level,
                        rc_minimal_choice choice, rc_member_visitor *visit, void *user);
void classify_queries(rc_context *context, const rc_space *space, const rc_sample *queries,
                      rc_region *regions);
void explain_queries(rc_context *context, const rc_space *space, const rc_sample *queries,
                     rc_evidence_visitor *visit, void *user);

/* LA as a minimal automaton. `first` is any hypothesis of the space; a smaller language needs fewer
 * refinements. */
rc_automaton *compute_lower_approximation(rc_context *context, const rc_space *space,
                                          rc_language *first, rc_lower_options options);

/* The members of UA over the words of the sample with at most `max_words` words, as a language that
 * owns its minimal automaton. At RC_LEVEL_STRING that has one right-branching tree for each string.
 * `first` is any hypothesis of the space. */
rc_language *compute_upper_approximation(rc_context *context, const rc_space *space,
                                         rc_language *first, rc_level level, uint32_t max_words);

#endif
