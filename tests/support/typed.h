/* Test helpers for typed samples and meanings. They fail the test on any error. */
#ifndef SUPPORT_TYPED_H
#define SUPPORT_TYPED_H

#include "roughcat/typed.h"
#include "support/learning.h"

rc_sample *parse_typed_sample(const char *text);
rc_meanings *parse_meanings(const char *text);

rc_type_parses *parse_example_types(const rc_sample *sample, size_t example);
const char *count_type_parses(const rc_sample *sample, size_t example);

#endif
