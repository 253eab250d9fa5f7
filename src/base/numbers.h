/* GMP integers that are freed with their pool.
 *
 * GMP cannot survive a failed allocation, so code that makes large numbers first bounds their total
 * size and asks numbers_check_memory. */
#ifndef BASE_NUMBERS_H
#define BASE_NUMBERS_H

#include "base/memory.h"

#include <gmp.h>

/* `count` integers, each zero. */
mpz_t *numbers_new(memory_pool *pool, size_t count);

/* Fails unless both the budget and the system allow an allocation of `bytes`. */
void numbers_check_memory(rc_context *context, double bytes);

#endif
