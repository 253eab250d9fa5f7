/* A grammar from an automaton whose functors are chosen: a type for each functor path. */
#ifndef GRAMMAR_CATEGORIAL_PATHS_H
#define GRAMMAR_CATEGORIAL_PATHS_H

#include "grammar/categorial/branches.h"
#include "roughcat/categorial.h"

/* The automaton is trim and has only words and brackets, and all its states are bounded. */
typedef struct oriented_automaton {
    const rc_automaton *automaton;
    branches functors;
} oriented_automaton;

/* A bound on the entries and types that build_path_grammar makes. It saturates. */
uint64_t count_paths(rc_context *context, const oriented_automaton *source);

rc_grammar *build_path_grammar(rc_context *context, const oriented_automaton *source);

#endif
