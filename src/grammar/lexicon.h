/* A grammar under construction: hash-consed types, and entries in any order. */
#ifndef GRAMMAR_LEXICON_H
#define GRAMMAR_LEXICON_H

#include "base/array.h"
#include "base/map.h"
#include "roughcat/categorial.h"

typedef struct lexicon {
    memory_pool *pool;
    ARRAY(rc_type_node) types;
    ARRAY(rc_entry) entries;
    pair_map ids[RC_TYPE_BACKWARD + 1]; /* for each kind of type */
    rc_type principal;                  /* an atom; at first S, which is RC_PRINCIPAL_TYPE */
} lexicon;

lexicon lexicon_new(memory_pool *pool);

rc_type lexicon_intern_atom(lexicon *builder, rc_symbol name);

/* `number` is not RC_NONE. lexicon_finish renumbers the variables. */
rc_type lexicon_intern_variable(lexicon *builder, uint32_t number);

rc_type lexicon_intern_functor(lexicon *builder, rc_type_kind kind, rc_type result,
                               rc_type argument);

void lexicon_add(lexicon *builder, rc_symbol word, rc_type type);

/* A view of the current types and entries, valid until the lexicon grows. Entries may repeat. */
static inline rc_grammar lexicon_get_view(const lexicon *builder) {
    return (rc_grammar){builder->types.count, builder->entries.count, builder->types.items,
                        builder->entries.items};
}

/* The grammar, as a new object. Words come in the order of their first entries, and types and
 * variables in the order in which the written grammar would show them. */
rc_grammar *lexicon_finish(const lexicon *builder);

/* The number of atom occurrences in each type. It saturates. */
uint64_t *count_type_atoms(memory_pool *pool, const rc_grammar *grammar);

/* o(A) of Buszkowski §5, for each type A. */
uint32_t *compute_type_orders(memory_pool *pool, const rc_grammar *grammar);

#endif
