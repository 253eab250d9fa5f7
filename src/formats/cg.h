/* The .cg format: what its reader, its writer and the other readers of types share. */
#ifndef FORMATS_CG_H
#define FORMATS_CG_H

#include "formats/format.h"
#include "grammar/lexicon.h"
#include "grammar/type_write.h"

#define CG_RESERVED_STARTS "*#%"

/* An operand or an opening bracket on the stack of the type parser. */
typedef struct type_part {
    rc_type type;         /* RC_NONE for the opening bracket itself */
    const char *location; /* of the slash before it, or of the bracket */
} type_part;

/* An unquoted atom with a stray character, at its first use. */
typedef struct suspect_atom {
    rc_symbol name;
    size_t offset; /* from the source's anchor */
} suspect_atom;

typedef struct type_parser {
    source *in;
    lexicon *lexicon;
    bool is_result_first;          /* CCG's reading: X\Y takes a Y, and slashes group to the left */
    bool allows_punctuation_atoms; /* a comma or a colon is an atom, as in CCGbank */
    bool locates_suspects;         /* it anchors the source at the first one */
    ARRAY(type_part) parts;
    ARRAY(suspect_atom) suspects;
} type_parser;

/* Reads the type at `*position`, and moves `*position` past it and the white space after it. */
rc_type parse_type(type_parser *parser, const char **position);

/* An atom, with any [features], or one in quotes. */
token scan_atom(const source *in, const char *start);

/* Fails at the first of the parser's suspects that occurs in a useless entry. */
void reject_stray_atoms(const type_parser *parser, const rc_grammar *grammar);

/* The likely typing error that makes the language empty, as a message in scratch memory: no entry
 * gives the start type, or two atoms differ in case alone. nullptr if there is none. */
const char *explain_emptiness(rc_context *context, const rc_grammar *grammar);

/* Appends a type. `cache` has an item for each type, initially nullptr. */
void put_cached_type(buffer *out, rc_type_writer *writer, const char **cache, rc_type type);

typedef enum slash_verdict {
    SLASHES_CONSISTENT,
    SLASHES_AMBIGUOUS, /* they look result-first, but fit into sentences as they stand */
    SLASHES_REVERSED,  /* they fit only when read result-first */
} slash_verdict;

/* Unless the result is SLASHES_CONSISTENT, sets `word` to the word of an entry that shows it. */
slash_verdict check_slash_convention(rc_context *context, const rc_grammar *grammar,
                                     rc_symbol *word);

#endif
