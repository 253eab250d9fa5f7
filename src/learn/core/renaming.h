/* A set of grammars up to a renaming of their variables. */
#ifndef LEARN_CORE_RENAMING_H
#define LEARN_CORE_RENAMING_H

#include "base/memory.h"
#include "roughcat/categorial.h"

/* A grammar of any family, as a set of distinct rows of cells: a row for each rule, say. Each row
 * ends with END_OF_ROW. A cell is a constant, below FIRST_VARIABLE, or FIRST_VARIABLE plus the
 * number of a variable. The numbers should be small. */
constexpr uint32_t FIRST_VARIABLE = 0x80000000U;
#define END_OF_ROW RC_NONE

typedef struct variant_set variant_set;

variant_set *variant_set_new(memory_pool *pool);

/* Adds the rows. False if the set had them already, in some order and under some renaming. */
bool variant_set_add(variant_set *seen, const uint32_t *cells, uint32_t cell_count);

bool variant_set_add_grammar(variant_set *seen, const rc_grammar *grammar);

/* Adds the grammar. Variants get the same id, and ids are dense, from 0. */
uint32_t intern_grammar_variant(variant_set *seen, const rc_grammar *grammar);

#endif
