/* Membership and parsing: many expressions against one language.
 *
 * An expression with unspecified brackets or indices is a member if one of its completions is. Its
 * star is ignored, and one of length 0 is the empty string. */
#ifndef ROUGHCAT_PARSE_H
#define ROUGHCAT_PARSE_H

#include "roughcat/language.h"

RC_BEGIN_DECLS

/* A labelled derivation tree: the result of rc_forest_next and the input of rc_draw_derivations. */
typedef struct rc_derivation {
    /* Each node has the parts that its rule has. In a context-free derivation a bracket can have
     * one part, or none. */
    rc_expression tree;
    const char *const *labels; /* for each node: its type, nonterminal or state */
} rc_derivation;

/* A string, or one bracket, with more parts than this fails with RC_TOO_LARGE. A structure can be
 * of any size. */
#define RC_SENTENCE_LIMIT 2000

/* It points to its language, which must outlive it. */
typedef struct rc_parser rc_parser;

/* Structure in an expression that is finer than `level`, or than the language's own level, is
 * ignored. */
RC_API rc_status rc_parser_new(rc_context *context, rc_language *language, rc_level level,
                               rc_parser **parser);

/* Decides membership without building a forest. */
RC_API rc_status rc_parser_accepts(rc_parser *parser, const rc_expression *expression,
                                   bool *accepted);

/* Whether some entry or rule of the language has the word. */
RC_API rc_status rc_parser_has_word(rc_parser *parser, rc_symbol word, bool *known);

/* All derivations of one expression, packed. It points to its parser, which must outlive it. If
 * rules have contexts, counting the derivations of a member or asking for a second one fails with
 * RC_UNSUPPORTED. */
typedef struct rc_forest rc_forest;

RC_API rc_status rc_parse(rc_parser *parser, const rc_expression *expression, rc_forest **forest);

/* The exact number of derivations, in decimal; NULL if there are infinitely many. */
RC_API rc_status rc_forest_count(rc_forest *forest, rc_text **count);

/* The next derivation, or NULL at the end. The parser owns its labels. */
RC_API rc_status rc_forest_next(rc_forest *forest, rc_derivation **derivation);

/* A span of words that forms a constituent, or a single word. */
typedef struct rc_fragment {
    uint32_t first_word;
    uint32_t word_count;
    uint32_t label_count;
    const char *const *labels; /* its types, nonterminals or states; the parser owns the strings */
} rc_fragment;

typedef struct rc_fragments {
    const rc_fragment *fragments;
    uint32_t count;
    bool ignores_contexts; /* the rules have contexts, and the fragments were built without them */
} rc_fragments;

/* The fewest fragments that cover the expression, in order. */
RC_API rc_status rc_forest_find_fragments(rc_forest *forest, rc_fragments **fragments);

RC_END_DECLS

#endif
