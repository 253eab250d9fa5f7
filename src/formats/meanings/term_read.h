/* Lambda terms in text. */
#ifndef FORMATS_MEANINGS_TERM_READ_H
#define FORMATS_MEANINGS_TERM_READ_H

#include "base/text/source.h"
#include "grammar/semantics/lambda.h"

typedef struct parsed_term {
    term_extent extent;
    const char *const *node_starts; /* where each of its nodes starts in the line */
    const char *end;
} parsed_term;

/* Adds the closed term that starts here and runs to a colon or to the end of the line. The name
 * `word` is a constant in it, even if it looks like a variable. `node_starts` is in `scratch`. */
parsed_term read_lambda(source *in, memory_pool *scratch, lambda_terms *terms, const char *cursor,
                        rc_symbol word);

#endif
