/* The Timbuk format. It has no quotes, so a byte that cannot stand in a name is written \xHH. */
#ifndef FORMATS_TIMBUK_H
#define FORMATS_TIMBUK_H

#include "formats/format.h"

/* The bytes that end the name of a state. */
constexpr unsigned TIMBUK_STOPS = CLASS_BRACKET | CLASS_COMMA | CLASS_COLON;

/* In the order of a file, and terminated by nullptr. */
extern const char *const TIMBUK_HEADINGS[];

rc_automaton *timbuk_read(rc_context *context, const rc_input *input);

#endif
