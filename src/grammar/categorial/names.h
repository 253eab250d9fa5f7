/* Names for the atoms of a computed grammar. */
#ifndef GRAMMAR_CATEGORIAL_NAMES_H
#define GRAMMAR_CATEGORIAL_NAMES_H

#include "roughcat/categorial.h"

/* The same grammar, with its variables named after the atoms that they most often stand for in the
 * models, and with the first model's principal type. */
rc_grammar *name_atoms_after(rc_context *context, const rc_grammar *grammar,
                             const rc_grammar *const *models, size_t count);

#endif
