/* Languages of any kind, and their automata. roughcat/language.h documents the public forms. */
#ifndef GRAMMAR_LANGUAGE_H
#define GRAMMAR_LANGUAGE_H

#include "base/array.h"
#include "roughcat/language.h"

const rc_automaton *language_get_automaton(rc_language *language, rc_level level);
bool language_has_empty_string(rc_language *language);

/* Its context-free grammar, or the skeleton of its context-sensitive one; else NULL. */
const rc_cfg *language_get_productions(const rc_language *language);

/* Fails if `level` is finer than rc_language_get_finest_level. */
void require_level(const rc_language *language, rc_level level);

/* Whether it is a sample with a line that is coarser than `level`. False for NULL. */
bool has_open_lines(const rc_language *language, rc_level level);

/* As language_get_automaton, but with open lines the automaton of their completions, in which a
 * phrase has up to `max_arity` parts. */
const rc_automaton *get_matching_automaton(rc_language *language, rc_level level,
                                           uint32_t max_arity);

/* At least 2. */
uint32_t find_max_phrase_arity(rc_context *context, const rc_automaton *automaton);

/* These two change a language that is not in use yet. Its level only becomes coarser, and its
 * alphabet always holds the symbols that its rules use. */
void coarsen_language(rc_language *language, rc_level level);
void set_alphabet(rc_language *language, const rc_symbol *symbols, uint32_t count);

/* Whether set_alphabet was called. */
bool has_stated_alphabet(const rc_language *language);

/* A new object with `symbols` and those in use as its alphabet. It points to the automaton. */
rc_automaton *replace_alphabet(rc_context *context, const rc_automaton *automaton,
                               const rc_symbol *symbols, uint32_t count);

/* Appends the symbols of the automaton's alphabet to an array in the pool. */
void append_alphabet(memory_pool *pool, id_array *symbols, const rc_automaton *automaton);

/* `contents`, which is `source` or was converted from it, with the alphabet of `source` and at the
 * coarsest of `level` and their two levels. `contents` must outlive the result. */
rc_language *language_derive(rc_context *context, rc_language *source, rc_level level,
                             const rc_language *contents);

/* Whether its trees consist of words and brackets alone. */
bool language_is_structural(const rc_language *language);

/* Documented at the corresponding rc_ functions in include/roughcat. */
rc_language *language_of_grammar(rc_context *context, const rc_grammar *grammar);
rc_language *language_of_cfg(rc_context *context, const rc_cfg *grammar);
rc_language *language_of_automaton(rc_context *context, const rc_automaton *automaton);

rc_language *language_of_csg(rc_context *context, const rc_csg *grammar);

rc_language *language_of_sample(rc_context *context, const rc_sample *sample);

#endif
