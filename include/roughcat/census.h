/* Counting, listing and uniform sampling of the distinct members of a language, by length.
 * rc_extent (algebra.h) defines the length of a member. */
#ifndef ROUGHCAT_ENUMERATION_H
#define ROUGHCAT_ENUMERATION_H

#include "roughcat/language.h"

#include <gmp.h>

RC_BEGIN_DECLS

/* Each length is computed on demand, so short members are available at once. Trees need a subset
 * construction, which can fail with RC_TOO_LARGE. Strings can take time and memory exponential in
 * their length. After a failure, the enumeration can only be freed. */
typedef struct rc_enumeration rc_enumeration;

/* Enumerates the members at `level` that have from 1 to `max_words` words. For a context-sensitive
 * grammar, this call itself can take time and memory exponential in `max_words`. */
RC_API rc_status rc_enumeration_new(rc_context *context, rc_language *language, rc_level level,
                                    uint32_t max_words, rc_enumeration **enumeration);

/* The number of members of length `words`, from 1 to max_words. The caller initialises `count`. */
RC_API rc_status rc_enumeration_count(rc_enumeration *enumeration, uint32_t words, mpz_t count);

/* The next member, by increasing length, or NULL at the end. The enumeration owns it, and it is
 * valid until the next call. */
RC_API rc_status rc_enumeration_next(rc_enumeration *enumeration, const rc_expression **member);

/* Whether the next rc_enumeration_next starts a new length, which can be slow. */
RC_API bool rc_enumeration_is_length_done(const rc_enumeration *enumeration);

/* A uniformly random member, owned as above, or NULL if there is none. `seed` may have any value,
 * and is advanced. */
RC_API rc_status rc_enumeration_sample(rc_enumeration *enumeration, uint64_t *seed,
                                       const rc_expression **member);

RC_END_DECLS

#endif
