/* One member of a family, as a sequence of choices. */
#ifndef AUTOMATA_ENUMERATION_CHOICES_H
#define AUTOMATA_ENUMERATION_CHOICES_H

#include "automata/enumeration/family.h"

/* A pending output: a member of `family`, or a symbol if that is RC_NONE. Tasks form persistent
 * linked lists, so restoring a choice takes constant time. */
typedef struct task {
    family_id family;
    uint32_t length_or_symbol;
    uint32_t next;
} task;

typedef struct choice {
    uint32_t task;
    uint32_t alternative; /* which part, or for a product the length of its left part */
    uint32_t tasks_before;
    uint32_t nodes_before;
} choice;

/* To initialise, zero it and set its pool. */
typedef struct member_iterator {
    memory_pool *pool;
    const families *table;
    ARRAY(task) tasks;
    ARRAY(choice) choices;
    ARRAY(rc_node) nodes; /* the member, in postfix order */
    mpz_t *spare;
} member_iterator;

/* Chooses a member uniformly at random, or the first if `seed` is NULL. The family's count for
 * `length` must be computed and positive. */
void choose_member(member_iterator *iterator, const families *table, family_id id, uint32_t length,
                   uint64_t *seed);

bool has_next(const member_iterator *iterator);

/* Advances to the next member of the same length, if there is one. */
bool choose_next(member_iterator *iterator);

/* A number below the bound, uniformly. */
void draw_random_number(mpz_ptr number, mpz_srcptr bound, uint64_t *seed);

#endif
