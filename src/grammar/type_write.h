/* Types as text, for the writers of grammars and for labels. */
#ifndef GRAMMAR_TYPE_WRITE_H
#define GRAMMAR_TYPE_WRITE_H

#include "base/text/words.h"
#include "roughcat/language.h"

constexpr unsigned CG_WORD_STOPS = CLASS_BRACKET | CLASS_COMMA | CLASS_COLON;
constexpr unsigned CG_ATOM_STOPS = CG_WORD_STOPS | CLASS_SLASH | CLASS_SQUARE;

/* Names the types of one grammar, which must outlive it. */
typedef struct rc_type_writer rc_type_writer;

/* Writes the result before a backslash. With `dotted`, NLTK's restriction `.` follows it. */
void write_result_first(rc_type_writer *writer, bool dotted);
void rename_type(rc_type_writer *writer, rc_type atom, const char *name);

/* The first character of an atom's `name` that is probably a typing error, or NULL. */
const char *find_stray_character(const char *name);

rc_type_writer *type_writer_new(rc_context *context, const rc_grammar *grammar);

/* As rc_type_write. The writer owns the name, which is valid until the next call. */
const char *type_write(rc_type_writer *writer, rc_type type, uint32_t limit);

#endif
