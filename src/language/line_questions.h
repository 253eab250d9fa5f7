/* Questions in which a sample has lines that are coarser than the question's level. Such a sample
 * is included in a language if each line has a completion there, and it includes the completions of
 * its lines. roughcat/operations.h says what each of these functions gives. */
#ifndef LANGUAGE_LINE_QUESTIONS_H
#define LANGUAGE_LINE_QUESTIONS_H

#include "roughcat/operations.h"

rc_decision decide_by_lines(rc_context *context, rc_language *first, rc_language *second,
                            const rc_question *question);

/* NULL if the certificate is valid. */
const char *find_flaw_by_lines(rc_context *context, const rc_certificate *certificate,
                               rc_language *first, rc_language *second);

void compare_by_lines(rc_context *context, rc_language *const *languages, size_t count,
                      rc_level level, rc_verdict *included);

#endif
