/* The members of a parser, and of the forest that it returns for one expression. */
#ifndef PARSE_PARSER_H
#define PARSE_PARSER_H

#include "automata/automata.h"
#include "parse/forest.h"
#include "roughcat/parse.h"

/* All but the first two are made on first use. */
struct rc_parser {
    rc_language *language;
    rc_level level;
    tree_acceptor *acceptors[RC_LEVEL_STRING];
    const parse_table *table;
    parse_chart *reused_chart;
    struct rc_type_writer *type_writer;
    const char **labels;
};

struct rc_forest {
    rc_parser *parser;
    packed_forest *packed;
    struct enumeration *enumerator; /* derive.c's */
    bool is_started;                /* with contexts: a derivation has been asked for */
};

/* The parser's grammar if some rule of it has a context, or else NULL. Its charts and forests are
 * then those of the skeleton. */
const rc_csg *parser_get_csg(const rc_parser *parser);

/* For such a grammar: a derivation, or NULL. Fails if there is one and `needs_more` is set. */
rc_derivation *find_sole_derivation(rc_context *context, const rc_forest *parsed, bool needs_more);

const parse_table *parser_get_table(rc_parser *parser);

/* What a derivation shows for the state: "" if it is no category. The string is the parser's. */
const char *get_state_label(rc_parser *parser, rc_state state);

/* Documented at the corresponding rc_ functions in include/roughcat. */
rc_parser *parser_new(rc_context *context, rc_language *language, rc_level level);
bool parser_accepts(rc_parser *parser, const rc_expression *expression);
bool parser_has_word(rc_parser *parser, rc_symbol word);
rc_forest *parser_parse(rc_parser *parser, const rc_expression *expression);
rc_text *forest_count(const rc_forest *parsed);
rc_derivation *forest_next(rc_forest *parsed);
rc_fragments *forest_find_fragments(const rc_forest *parsed);

#endif
