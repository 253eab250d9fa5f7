/* The column, excerpt and caret of an input error. */
#ifndef BASE_TEXT_LOCATION_H
#define BASE_TEXT_LOCATION_H

#include "roughcat/context.h"

/* Sets the column, the excerpt and the caret for the byte `cursor` of a line. The excerpt is valid
 * UTF-8 without control characters, whatever the line holds. */
void describe_location(rc_error *error, const char *line, const char *end, const char *cursor);

#endif
