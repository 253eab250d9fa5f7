/* The yields of an automaton's trees as families. */
#ifndef AUTOMATA_ENUMERATION_YIELDS_H
#define AUTOMATA_ENUMERATION_YIELDS_H

#include "automata/enumeration/family.h"
#include "roughcat/algebra.h"

typedef struct string_families string_families;

/* An object that adds to the table. The automaton has no unary rules, and must outlive it. */
string_families *describe_strings(families *table, const rc_automaton *automaton);

/* The strings of one length, counted. */
family_id count_strings(string_families *strings, uint32_t length);

/* Counts up to `length`; returns false if a shorter length took too much work. */
bool try_count_strings(string_families *strings, uint32_t length);

#endif
