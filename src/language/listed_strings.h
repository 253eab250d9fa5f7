/* Operations whose result is among the lines of a sample. */
#ifndef LANGUAGE_LISTED_STRINGS_H
#define LANGUAGE_LISTED_STRINGS_H

#include "roughcat/operations.h"

/* For strings: a meet with a sample, a sample less any language, or a join of samples. For
 * structures: the last two, if the sample has open lines. */
bool is_sample_result(const rc_calculation *task);

/* The result of such a calculation, as a sample of distinct lines. */
rc_language *calculate_sample_result(rc_context *context, const rc_calculation *task);

#endif
