/* Membership: a whole tree is run through the automaton, and anything else fills a chart. */
#include "parse/parser.h"

#include "base/buffer.h"
#include "base/call.h"
#include "base/expression.h"
#include "grammar/csg/csg.h"
#include "grammar/language.h"
#include "grammar/type_write.h"
#include "parse/csg_derive.h"

/* Types can be exponentially long. A label is cut short after this many atoms. */
constexpr int LABEL_ATOMS = 200;

static void *adopt_object(const void *parent, void *object) {
    pool_adopt(get_pool(parent), object);
    return object;
}

rc_parser *parser_new(rc_context *context, rc_language *language, rc_level level) {
    rc_parser *const parser = NEW_OBJECT(context, rc_parser);
    parser->language = language;
    const rc_level finest_level = rc_language_get_finest_level(language);
    parser->level = level > finest_level ? level : finest_level;
    return parser;
}

static const rc_automaton *get_parser_automaton(rc_parser *parser) {
    const rc_level level = rc_language_get_level(parser->language);
    return get_matching_automaton(parser->language, parser->level < level ? parser->level : level,
                                  2);
}

const rc_csg *parser_get_csg(const rc_parser *parser) {
    const rc_csg *const grammar = rc_language_get_csg(parser->language);
    return grammar && has_contexts(grammar) ? grammar : nullptr;
}

rc_derivation *find_sole_derivation(rc_context *context, const rc_forest *parsed, bool needs_more) {
    rc_derivation *const derivation =
        csg_derive(context, parser_get_csg(parsed->parser), parsed->packed);
    if (derivation && needs_more) {
        raise_error(
            context, RC_UNSUPPORTED,
            "with contexts, derivations cannot be packed: one is shown, and they are not counted");
    }
    return derivation;
}

const parse_table *parser_get_table(rc_parser *parser) {
    if (!parser->table) {
        rc_context *const context = get_context(parser);
        const rc_cfg *const grammar = language_get_productions(parser->language);
        parser->table = adopt_object(
            parser, grammar ? parse_table_of_cfg(context, grammar)
                            : parse_table_of_automaton(context, get_parser_automaton(parser)));
    }
    return parser->table;
}

static bool has_index(const rc_expression *expression) {
    for (uint32_t index = 0; index < expression->length; index++) {
        if (expression->nodes[index].symbol < RC_PHRASE) {
            return true;
        }
    }
    return false;
}

/* The expression without what the parser's level ignores. */
static const rc_expression *project_to_level(rc_context *context, const rc_parser *parser,
                                             const rc_expression *expression) {
    return parser->level == RC_LEVEL_F ? expression
                                       : expression_project(context, expression, parser->level);
}

static bool accepts_tree(rc_context *context, rc_parser *parser, const rc_expression *tree,
                         rc_level level) {
    if (!parser->acceptors[level]) {
        tree_acceptor *const acceptor =
            acceptor_new(context, get_matching_automaton(parser->language, level, 2));
        parser->acceptors[level] = adopt_object(parser, acceptor);
    }
    return acceptor_accepts(parser->acceptors[level], tree);
}

bool parser_accepts(rc_parser *parser, const rc_expression *expression) {
    rc_context *const context = get_context(parser);
    SCOPE(context);
    expression = project_to_level(context, parser, expression);
    const rc_level given = rc_expression_get_level(expression);
    const rc_level level = given > parser->level ? given : parser->level;
    const bool whole = level == RC_LEVEL_F || (level == RC_LEVEL_P && !has_index(expression));
    if (whole && expression->length && !language_get_productions(parser->language)) {
        return accepts_tree(context, parser, expression, level);
    }
    if (!parser->reused_chart) {
        parser->reused_chart = adopt_object(parser, chart_new(context, parser_get_table(parser)));
    }
    chart_fill(parser->reused_chart, expression, level == RC_LEVEL_STRING);
    return chart_accepts(parser->reused_chart) &&
           (!parser_get_csg(parser) ||
            csg_derive(context, parser_get_csg(parser), forest_new(parser->reused_chart)));
}

bool parser_has_word(rc_parser *parser, rc_symbol word) {
    SCOPE(get_context(parser));
    return table_has_word(parser_get_table(parser), word);
}

rc_forest *parser_parse(rc_parser *parser, const rc_expression *expression) {
    rc_context *const context = get_context(parser);
    SCOPE(context);
    rc_forest *const forest = NEW_OBJECT(context, rc_forest);
    parse_chart *const chart = adopt_object(forest, chart_new(context, parser_get_table(parser)));
    chart_fill(chart, project_to_level(context, parser, expression),
               parser->level == RC_LEVEL_STRING);
    forest->parser = parser;
    forest->packed = adopt_object(forest, forest_new(chart));
    return keep_result(context, forest);
}

static const char *write_type_label(rc_context *context, rc_parser *parser, rc_type type) {
    if (!parser->type_writer) {
        rc_type_writer *const writer =
            type_writer_new(context, rc_language_get_grammar(parser->language));
        parser->type_writer = adopt_object(parser, writer);
    }
    const char *const name = type_write(parser->type_writer, type, LABEL_ATOMS);
    return pool_copy_string(get_pool(parser), name);
}

static const char *write_category_label(rc_parser *parser, rc_state state) {
    if (rc_language_get_grammar(parser->language)) {
        return write_type_label(get_context(parser), parser, state);
    }
    const rc_cfg *const grammar = language_get_productions(parser->language);
    const char *const *const names = grammar ? grammar->names : get_parser_automaton(parser)->names;
    if (names) {
        return names[state];
    }
    buffer numbered = {.pool = get_pool(parser)};
    put_format(&numbered, "q%u", state);
    return buffer_get_string(&numbered);
}

const char *get_state_label(rc_parser *parser, rc_state state) {
    if (!is_category(parser->table, state)) {
        return "";
    }
    if (!parser->labels) {
        parser->labels = ALLOCATE(get_pool(parser), const char *, parser->table->category_count);
    }
    if (!parser->labels[state]) {
        parser->labels[state] = write_category_label(parser, state);
    }
    return parser->labels[state];
}
