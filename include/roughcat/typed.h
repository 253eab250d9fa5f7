/* Learning a categorial grammar from semantic types (Dudau-Sofronie, Tellier and Tommasi, §4).
 *
 * The functions of learn.h and space.h use semantic types whenever the sample has them or the class
 * has meanings. Queries may then have types too. A hypothesis of such a space stores the semantic
 * types of its entries, so it must come from the space itself or from rc_learn.
 *
 * A word with one of its semantic types is a lexical item, and the bounds of a class count the
 * categories of one item. A word without a type has any of the types that the positive examples and
 * the meanings give it. If they give it none, it is one item of unknown type. In categories, t is
 * S, e is T, and any other basic type keeps its name. */
#ifndef ROUGHCAT_TYPED_H
#define ROUGHCAT_TYPED_H

#include "roughcat/draw.h"
#include "roughcat/learn.h"

RC_BEGIN_DECLS

/* Reduces sequences of types to t, by the rules TF and TB. */
typedef struct rc_type_parser rc_type_parser;

/* The sample and `meanings`, which may be NULL, give the types of words that have none in an
 * expression, and the numbers of the variables. */
RC_API rc_status rc_type_parser_new(rc_context *context, const rc_sample *sample,
                                    const rc_meanings *meanings, rc_type_parser **parser);

/* One parse of types, for rc_draw_derivations. */
typedef struct rc_type_figure {
    rc_derivation derivation;
    const rc_underline *underlines; /* the variables that are equated; `derivation` is 0 in all */
    uint32_t underline_count;
    const char *equations; /* separated by commas */
} rc_type_figure;

/* Read-only. It points to its parser. */
typedef struct rc_type_parses {
    rc_forest *forest; /* for rc_forest_count and rc_forest_find_fragments */
    const rc_type_figure *figures;
    uint32_t figure_count;
} rc_type_parses;

/* Parses one expression, and builds the figures of at most `max_figures` parses. They are labelled
 * with types, as in Figure 1, or with `variables` for the commas, as in Figure 2. Only the latter
 * have underlines and equations. */
RC_API rc_status rc_type_parse(rc_type_parser *parser, const rc_expression *expression,
                               uint32_t max_figures, bool variables, rc_type_parses **parses);

RC_END_DECLS

#endif
