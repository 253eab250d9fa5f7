/* Expressions as text, for the writers of samples and for messages. */
#ifndef GRAMMAR_EXPRESSION_WRITE_H
#define GRAMMAR_EXPRESSION_WRITE_H

#include "roughcat/language.h"

/* One line, without its end. */
typedef rc_text *expression_writer(rc_context *context, const rc_expression *expression);

expression_writer write_sample_line;
expression_writer write_typed_line;

/* Documented at the corresponding rc_ functions in include/roughcat. */
rc_text *expression_write(rc_context *context, const rc_expression *expression);

#endif
