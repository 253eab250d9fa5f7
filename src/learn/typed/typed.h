/* The entry points for samples with semantic types. */
#ifndef LEARN_TYPED_TYPED_H
#define LEARN_TYPED_TYPED_H

#include "roughcat/space.h"
#include "roughcat/typed.h"

bool is_typed_problem(const rc_sample *sample, const rc_class *grammars);

/* These give new objects. `options` may be NULL. */
rc_learned *learn_typed(rc_context *context, const rc_sample *sample, const rc_class *grammars,
                        const rc_learn_options *options);
rc_space *create_typed_space(rc_context *context, const rc_sample *sample,
                             const rc_class *grammars);

/* Documented at the corresponding rc_ functions in include/roughcat. */
void trace_typed_learning(rc_context *context, const rc_sample *sample, const rc_class *grammars,
                          uint32_t max_candidates, rc_trace_visitor *visit, void *user);
rc_type_parser *type_parser_new(rc_context *context, const rc_sample *sample,
                                const rc_meanings *meanings);
rc_type_parses *type_parser_parse(rc_type_parser *parser, const rc_expression *expression);
rc_type_figure *type_parses_next(rc_type_parses *parses, bool with_variables);

#endif
