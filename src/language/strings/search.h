/* The search, by length, for a string that one language has and another lacks. */
#ifndef LANGUAGE_STRINGS_SEARCH_H
#define LANGUAGE_STRINGS_SEARCH_H

#include "parse/chart.h"

/* An object. It points to the second language's table. */
typedef struct string_search string_search;

/* The first language is the yields of the automaton. */
string_search *string_search_new(rc_context *context, const rc_automaton *first,
                                 const parse_table *second);

/* Whether the first language has no string of more than this many words. */
bool string_search_is_exhausted(string_search *search, uint32_t words);

/* Tries the strings of length `words`, and returns the first witness, which `search` owns, or
 * NULL. It subtracts its ticks from `*ticks_left`, and stops if that becomes negative. */
rc_expression *string_search_try_length(string_search *search, uint32_t words, int64_t *ticks_left);

#endif
