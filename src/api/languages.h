/* The internal forms of rc_language_convert and rc_language_describe. */
#ifndef API_LANGUAGES_H
#define API_LANGUAGES_H

#include "roughcat/operations.h"

rc_converted language_convert(rc_context *context, rc_language *source, rc_conversion conversion);
rc_description language_describe(rc_context *context, rc_language *language, rc_level level,
                                 unsigned properties);

#endif
