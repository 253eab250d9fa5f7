/* Parsing with a context-sensitive grammar. */
#ifndef PARSE_CSG_DERIVE_H
#define PARSE_CSG_DERIVE_H

#include "parse/forest.h"
#include "roughcat/parse.h"

/* One derivation as a new object, or NULL. The forest is the skeleton's, for the expression. */
rc_derivation *csg_derive(rc_context *context, const rc_csg *grammar, packed_forest *forest);

#endif
