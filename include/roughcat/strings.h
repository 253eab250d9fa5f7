/* Inclusion and equality of string languages. Both are undecidable (Buszkowski §3), so the answer
 * can be RC_UNKNOWN. RC_YES and RC_NO are exact. */
#ifndef ROUGHCAT_STRINGS_H
#define ROUGHCAT_STRINGS_H

#include "roughcat/language.h"

RC_BEGIN_DECLS

typedef struct rc_string_answer {
    rc_answer answer; /* the witness is a string, of length 0 if it is the empty one */
    /* Unless the verdict is RC_YES: no witness has from 1 to this many words. So a witness of one
     * word more is a shortest one. */
    uint32_t searched_words;
    rc_status ended_by; /* what stopped the search: the context's budget, or else RC_OK */
} rc_string_answer;

/* RC_YES if a level of structures proves it within a fixed amount of work, or the first language is
 * finite and all its strings are in the second. Otherwise strings are tried by length, up to
 * `max_words` words; or with 0, for a fixed amount of work, of a few seconds at most. */
RC_API rc_status rc_strings_decide_inclusion(rc_context *context, rc_language *first,
                                             rc_language *second, uint32_t max_words,
                                             rc_string_answer *answer);

RC_API rc_status rc_strings_decide_equality(rc_context *context, rc_language *first,
                                            rc_language *second, uint32_t max_words,
                                            rc_string_answer *answer);

/* Emptiness is always decided. The witness is a shortest string. */
RC_API rc_status rc_strings_decide_emptiness(rc_context *context, rc_language *language,
                                             rc_answer *answer);

RC_END_DECLS

#endif
