/* Counts and draws the parses of semantic types (Figures 1 and 2). The types of one sentence define
 * a small automaton, whose words are the positions in the sentence, and the general parser runs
 * it. */
#include "base/call.h"
#include "base/symbols.h"
#include "grammar/language.h"
#include "grammar/semantics/types.h"
#include "learn/core/space.h"
#include "learn/typed/token_chart.h"
#include "learn/typed/typed.h"
#include "learn/typed/variables.h"
#include "parse/parser.h"

struct rc_type_parser {
    vocabulary words;
    comma_numbers numbers;
};

typedef struct type_parses {
    rc_type_parses base;
    rc_type_parser *parser;
    word_tokens tokens;
} type_parses;

rc_type_parser *type_parser_new(rc_context *context, const rc_sample *sample,
                                const rc_meanings *meanings) {
    SCOPE(context);
    rc_type_parser *const parser = NEW_OBJECT(context, rc_type_parser);
    parser->words = vocabulary_new(get_pool(parser), sample, meanings);
    parser->numbers = number_commas(get_pool(parser), &parser->words, sample);
    return keep_result(context, parser);
}

static rc_symbol intern_position_symbol(buffer *name, uint32_t position) {
    name->length = 0;
    put_number(name, position);
    return symbol_intern(pool_get_context(name->pool), name->bytes, name->length, 0);
}

static rc_automaton *build_token_automaton(rc_context *context, const vocabulary *words,
                                           const rc_expression *expression) {
    lexicon types = lexicon_new(get_scratch(context));
    buffer name = {.pool = types.pool};
    typed_tokens tokens = {};
    list_typed_tokens(types.pool, &tokens, words, expression);
    rc_state *const states = ALLOCATE(types.pool, rc_state, tokens.count);
    for (uint32_t index = 0; index < tokens.count; index++) {
        states[index] = get_type_state(&types, tokens.items[index].type);
    }
    automaton_builder *const rules = build_type_rules(&types);
    for (uint32_t index = 0; index < tokens.count; index++) {
        builder_add_rule(rules, intern_position_symbol(&name, tokens.items[index].position),
                         nullptr, states[index]);
    }
    for (rc_type type = 0; type < types.types.count; type++) {
        name.length = 0;
        put_semantic_type(&name, types.types.items, type);
        builder_name_state(rules, type, buffer_get_string(&name));
    }
    return builder_finish(rules);
}

rc_type_parses *type_parser_parse(rc_type_parser *parser, const rc_expression *expression) {
    rc_context *const context = get_context(parser);
    SCOPE(context);
    reject_terms(context, &(rc_sample){expression, 1});
    type_parses *const parses = NEW_OBJECT(context, type_parses);
    memory_pool *const pool = get_pool(parses);
    parses->parser = parser;
    list_tokens(pool, &parses->tokens, expression);
    rc_node *const nodes = pool_copy(pool, expression->nodes, expression->length, sizeof *nodes);
    buffer name = {.pool = pool};
    for (uint32_t index = 0, position = 0; index < expression->length; index++) {
        nodes[index].symbol =
            nodes[index].parts ? nodes[index].symbol : intern_position_symbol(&name, position++);
    }
    rc_expression *const renamed = pool_copy(pool, expression, 1, sizeof *renamed);
    renamed->nodes = nodes;
    const rc_automaton *const automaton =
        build_token_automaton(context, &parser->words, expression);
    pool_adopt(pool, automaton);
    rc_language *const language = language_of_automaton(context, automaton);
    pool_adopt(pool, language);
    rc_parser *const forest_parser = parser_new(context, language, RC_LEVEL_F);
    pool_adopt(pool, forest_parser);
    parses->base.forest = parser_parse(forest_parser, renamed);
    pool_adopt(pool, parses->base.forest);
    return keep_result(context, parses);
}

/* A figure with variables, while its nodes are labeled bottom-up. */
typedef struct figure_builder {
    memory_pool *pool;
    const char **labels;
    numbered_type *types;
    ARRAY(rc_underline) underlines;
    buffer equations;
    interner seen_equations; /* each equation is shown once */
} figure_builder;

static void add_equation(figure_builder *builder, uint32_t variable, const char *slash,
                         uint32_t other_variable) {
    buffer text = {.pool = builder->pool};
    if (slash) {
        put_format(&text, "x%u = %s", variable, slash);
    } else {
        put_format(&text, "x%u = x%u", variable, other_variable);
    }
    const uint32_t equation_count = builder->seen_equations.keys.count;
    if (variable != other_variable &&
        intern_bytes(&builder->seen_equations, text.bytes, text.length) == equation_count) {
        put_format(&builder->equations, "%s%s", equation_count ? ", " : "",
                   buffer_get_string(&text));
    }
}

/* Underlines the first variables of a node's label. Each stands between two spaces. */
static void underline_variables(figure_builder *builder, uint32_t node, uint32_t count) {
    const char *const label = builder->labels[node];
    for (const char *cursor = label; count; count--) {
        const char *const start = strchr(cursor, ' ') + 1;
        cursor = strchr(start, ' ') + 1;
        PUSH(builder->pool, builder->underlines,
             (rc_underline){0, node, (uint32_t)(start - label), (uint32_t)(cursor - 1 - start)});
    }
}

static numbered_type reduce_types(figure_builder *builder, rc_symbol slash, uint32_t functor,
                                  uint32_t argument) {
    if (*builder->types[functor].start == '?') {
        return builder->types[functor];
    }
    numbered_type expected;
    numbered_type result;
    split_type(builder->types[functor], &expected, &result);
    const uint32_t comma_count = count_commas(builder->types[argument]);
    for (uint32_t index = 0; index < comma_count; index++) {
        add_equation(builder, expected.first + index, nullptr,
                     builder->types[argument].first + index);
    }
    add_equation(builder, result.first - 1, slash == RC_FORWARD ? "/" : "\\", RC_NONE);
    underline_variables(builder, functor, comma_count);
    underline_variables(builder, argument, comma_count);
    return result;
}

/* The `label` of a token in the derivation tells which of its possible types it has. */
static numbered_type get_token_type(const type_parses *parses, uint32_t position,
                                    const char *label) {
    const word_token *const token = &parses->tokens.items[position];
    const rc_symbol *type = get_possible_types(&parses->parser->words, token).types;
    while (*type != RC_NONE && strcmp(rc_symbol_get_name(get_context(parses), *type), label) != 0) {
        type++;
    }
    return number_item(&parses->parser->numbers, token->word, *type);
}

static void add_variables(const type_parses *parses, rc_type_figure *figure, const char **labels) {
    memory_pool *const pool = get_pool(figure);
    const rc_expression tree = figure->derivation.tree;
    figure_builder builder = {pool, labels, ALLOCATE(pool, numbered_type, tree.length),
                              .equations.pool = pool, .seen_equations.pool = pool};
    uint32_t *const stack = ALLOCATE(pool, uint32_t, tree.length);
    for (uint32_t index = 0, depth = 0, position = 0; index < tree.length; index++) {
        const rc_node node = tree.nodes[index];
        depth -= node.parts;
        const bool forward = node.symbol == RC_FORWARD;
        builder.types[index] = node.parts
                                   ? reduce_types(&builder, node.symbol, stack[depth + !forward],
                                                  stack[depth + forward])
                                   : get_token_type(parses, position++, labels[index]);
        stack[depth++] = index;
        buffer label = {.pool = pool};
        put_numbered_type(&label, builder.types[index]);
        labels[index] = buffer_get_string(&label);
    }
    figure->underlines = builder.underlines.items;
    figure->underline_count = builder.underlines.count;
    figure->equations = buffer_get_string(&builder.equations);
}

static rc_type_figure *build_figure(const type_parses *parses, const rc_derivation *parse,
                                    bool with_variables) {
    rc_type_figure *const figure = NEW_OBJECT(get_context(parses), rc_type_figure);
    const uint32_t length = parse->tree.length;
    rc_node *const nodes = pool_copy(get_pool(figure), parse->tree.nodes, length, sizeof *nodes);
    const char **const labels = ALLOCATE(get_pool(figure), const char *, length);
    for (uint32_t index = 0, position = 0; index < length; index++) {
        nodes[index].symbol =
            nodes[index].parts ? nodes[index].symbol : parses->tokens.items[position++].word;
        labels[index] = pool_copy_string(get_pool(figure), parse->labels[index]);
    }
    *figure = (rc_type_figure){{{.nodes = nodes, .length = length}, labels}, .equations = ""};
    if (with_variables) {
        add_variables(parses, figure, labels);
    }
    return figure;
}

rc_type_figure *type_parses_next(rc_type_parses *parses, bool with_variables) {
    rc_context *const context = get_context(parses);
    SCOPE(context);
    rc_derivation *const parse = forest_next(parses->forest);
    return parse ? keep_result(context, build_figure((type_parses *)parses, parse, with_variables))
                 : nullptr;
}
