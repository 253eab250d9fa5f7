/* The state that counting, enumeration and random sampling share. */
#ifndef AUTOMATA_ENUMERATION_ENUMERATION_H
#define AUTOMATA_ENUMERATION_ENUMERATION_H

#include "automata/enumeration/choices.h"
#include "automata/enumeration/trees.h"
#include "automata/enumeration/yields.h"
#include "roughcat/census.h"

struct rc_enumeration {
    const rc_automaton *automaton;
    rc_extent extent;
    uint32_t max_words;
    uint32_t longest; /* the greatest length of a member within `max_words` */
    families *table;
    string_families *strings; /* NULL for trees */
    tree_families trees;
    uint32_t described_length; /* the length up to which `trees` is valid */
    member_iterator listing;
    uint32_t listed_length; /* the current length of `listing` */
    member_iterator sampling;
    steps form;
    tree_families runs; /* of that form, once they are needed */
    bool too_ambiguous; /* rejection sampling of runs was abandoned */
    mpz_t *numbers;     /* two temporaries for sampling */
    rc_expression member;
};

/* The family of the members of one length, counted. It may be in a new table. */
family_id get_family_of_length(rc_context *context, rc_enumeration *enumeration, uint32_t words);

/* NULL for zero. */
mpz_srcptr count_members(rc_context *context, rc_enumeration *enumeration, uint32_t words);

/* The chosen tree, or its yield if strings are enumerated. */
const rc_expression *get_chosen_member(rc_enumeration *enumeration, member_iterator *iterator);

/* Documented at the corresponding rc_ functions in include/roughcat. */
rc_enumeration *enumeration_new(rc_context *context, const rc_automaton *automaton, rc_level level,
                                uint32_t max_words);
void enumeration_count(rc_enumeration *enumeration, uint32_t words, mpz_t count);
const rc_expression *enumeration_next(rc_enumeration *enumeration);
const rc_expression *enumeration_sample(rc_enumeration *enumeration, uint64_t *seed);

#endif
