/* Semantic types in text. */
#ifndef FORMATS_TYPED_H
#define FORMATS_TYPED_H

#include "formats/reader.h"
#include "roughcat/semantics.h"

/* Reads the type that starts at `*position`, and moves `*position` past it. */
rc_symbol read_semantic_type(source *in, const char **position);

rc_symbol semantic_type_read(rc_context *context, const char *text);

#endif
