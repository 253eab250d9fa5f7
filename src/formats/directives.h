/* The directives that all grammar formats share: %level, %words, %operators and %empty. NLTK has to
 * read .lex and .cfg files, so there, and in .csg, each is a comment: `# roughcat: %level p`. */
#ifndef FORMATS_DIRECTIVES_H
#define FORMATS_DIRECTIVES_H

#include "formats/scanning.h"
#include "roughcat/language.h"

#define COMMENT_DIRECTIVE_PREFIX "# roughcat: "

/* The directives of a file; all zero if it has none. */
typedef struct directives {
    rc_level level;
    bool has_level;
    bool has_operators;
    bool is_empty;
    id_array symbols; /* of %words and %operators, in the source's pool */
} directives;

/* Reads the directive at `cursor`, if it is one of these. */
bool read_shared_directive(source *in, const char *cursor, directives *stated);

/* The same, if the current line is a comment that holds a directive. */
void read_comment_directive(source *in, directives *stated);

/* Sets the level and the alphabet of a newly created language. */
void apply_directives(const directives *stated, rc_language *language);

/* `text` is the grammar of `written`, which was converted from `original` or is `original`. Gives
 * it with the directives that keep the alphabet of `original`, and its level or `level` if that is
 * coarser. `prefix` starts each. */
rc_text *prepend_directives(rc_language *original, rc_language *written, rc_level level,
                            const char *prefix, rc_text *text);

/* The automaton formats have no directives. An automaton of which only the strings count declares
 * this symbol, and no rule uses it. */
rc_symbol intern_string_marker(rc_context *context);

#endif
