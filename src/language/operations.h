/* Operations and decisions on languages of any kind. */
#ifndef LANGUAGE_OPERATIONS_H
#define LANGUAGE_OPERATIONS_H

#include "roughcat/operations.h"
#include "roughcat/strings.h"

/* The language of `automaton` as a categorial grammar if it has one within RC_ENTRY_LIMIT, and else
 * as the automaton, which must then outlive it. It is at RC_LEVEL_P if the brackets are RC_PHRASE.
 */
rc_language *language_of_result(rc_context *context, const rc_automaton *automaton);

/* Documented at the corresponding rc_ functions in include/roughcat. */
rc_language *language_calculate(rc_context *context, const rc_calculation *task);
rc_decision language_decide(rc_context *context, rc_language *first, rc_language *second,
                            const rc_question *question);
const char *language_check_certificate(rc_context *context, const rc_certificate *certificate,
                                       rc_language *first, rc_language *second);
void languages_compare(rc_context *context, rc_language *const *languages, uint32_t count,
                       const rc_question *question, rc_verdict *included);
rc_string_answer strings_decide_inclusion(rc_context *context, rc_language *first,
                                          rc_language *second, uint32_t max_words);
rc_string_answer strings_decide_equality(rc_context *context, rc_language *first,
                                         rc_language *second, uint32_t max_words);
rc_answer strings_decide_emptiness(rc_context *context, rc_language *language);

#endif
