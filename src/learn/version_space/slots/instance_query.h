/* Does some hypothesis miss a tree of an automaton? For f-structures and p-structures, and any
 * number of slots. */
#ifndef LEARN_VERSION_SPACE_SLOTS_INSTANCE_QUERY_H
#define LEARN_VERSION_SPACE_SLOTS_INSTANCE_QUERY_H

#include "learn/version_space/slots/slot_encoding.h"
#include "roughcat/algebra.h"

typedef struct instance_query instance_query;

/* A new object, which points to its arguments. `outer` is trim. The query is about its trees whose
 * first word has `is_selected`, which is indexed by symbol; about all if that is null. */
instance_query *instance_query_new(slot_encoding *encoding, const rc_automaton *outer,
                                   const bool *is_selected);

/* An assumption that is satisfiable in every model that misses such a tree. It is a relaxation, so
 * it may be satisfiable in other models too. */
literal get_instance_goal(const instance_query *query);

/* Requires that the solver's current model generates all of `outer`. Adds rule instances that
 * exclude that model under the goal, which invalidates the model. */
void refine_instance_query(instance_query *query);

/* Frees the query and retires its facts. */
void instance_query_close(instance_query *query);

#endif
