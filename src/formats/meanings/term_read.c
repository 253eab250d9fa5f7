/* Reads a lambda term by operator precedence, with an explicit stack.
 *
 * From the tightest: application, =, negation, the quantifiers, &, |, ->, <->. A lambda reaches as
 * far right as it can. A bracket right after a term holds its arguments, so that P(x,y) and P(x)(y)
 * are one term. */
#include "formats/meanings/term_read.h"

#include "base/budget.h"
#include "base/map.h"
#include "formats/meanings/tokens.h"

static const uint8_t PRECEDENCE[] = {
    [LAMBDA_ABSTRACTION] = 1, [LAMBDA_IFF] = 2,    [LAMBDA_IMPLIES] = 3, [LAMBDA_OR] = 4,
    [LAMBDA_AND] = 5,         [LAMBDA_EXISTS] = 6, [LAMBDA_ALL] = 6,     [LAMBDA_IOTA] = 6,
    [LAMBDA_NOT] = 7,         [LAMBDA_EQUAL] = 8,
};

/* An operator, or an open bracket, whose right side is still being read. */
typedef struct pending_operator {
    logic_token opened;
    bool is_argument_list;  /* a bracket of arguments */
    uint32_t name;          /* of a binder's variable */
    uint32_t shadowed_name; /* the binding of its spelling outside the binder */
} pending_operator;

typedef struct term_parser {
    source *in;
    memory_pool *scratch;
    lambda_terms *terms;
    rc_symbol word;
    uint32_t first_node;
    logic_token next;
    ARRAY(pending_operator) operators;
    id_array operands;
    ARRAY(const char *) node_starts;
    pair_map names; /* from a spelling and LAMBDA_VARIABLE or LAMBDA_CONSTANT */
} term_parser;

static logic_token consume_token(term_parser *parser) {
    budget_add_ticks(parser->in->context, 64);
    const logic_token consumed = parser->next;
    parser->next = scan_logic(parser->in, consumed.end);
    return consumed;
}

static void build_node(term_parser *parser, lambda_kind kind, uint32_t name, const char *start) {
    lambda_push(parser->terms, &parser->operands, kind, name);
    const uint32_t left = LAST(parser->terms->nodes).left;
    PUSH(parser->scratch, parser->node_starts,
         left == RC_NONE ? start : parser->node_starts.items[left - parser->first_node]);
}

static uint32_t add_name(term_parser *parser, lambda_name name) {
    PUSH(parser->terms->pool, parser->terms->names, name);
    return parser->terms->names.count - 1;
}

static void read_name(term_parser *parser, logic_token word) {
    const lambda_name name = read_lambda_name(parser->in, word);
    const uint32_t variable = map_get(&parser->names, name.spelling, LAMBDA_VARIABLE);
    if (variable != RC_NONE) {
        build_node(parser, LAMBDA_VARIABLE, variable, word.start);
        return;
    }
    const char *const text = rc_symbol_get_name(parser->in->context, name.spelling);
    if (is_variable_name(text) && name.spelling != parser->word) {
        source_fail(parser->in, word.start,
                    "open term: nothing binds %s here; a quantifier covers a connective only in "
                    "brackets, and a constant of one letter takes a prime",
                    text);
    }
    uint32_t *const constant = map_get_or_insert(&parser->names, name.spelling, LAMBDA_CONSTANT);
    if (*constant == RC_NONE) {
        *constant = add_name(parser, name);
    }
    build_node(parser, LAMBDA_CONSTANT, *constant, word.start);
}

/* Several variables share a binder if a dot follows them, as in \x y.P(x,y). */
static uint32_t count_variables(const term_parser *parser) {
    uint32_t count = 0;
    logic_token lookahead = parser->next;
    for (; lookahead.kind == LOGIC_NAME; lookahead = scan_logic(parser->in, lookahead.end)) {
        count++;
    }
    if (count == 0) {
        source_fail(parser->in, lookahead.start, "expected a variable");
    }
    return lookahead.kind == LOGIC_DOT ? count : 1;
}

static void open_binder(term_parser *parser, logic_token binder) {
    for (uint32_t left = count_variables(parser); left; left--) {
        binder.start = parser->next.start;
        const lambda_name name = read_lambda_name(parser->in, consume_token(parser));
        uint32_t *const binding = map_get_or_insert(&parser->names, name.spelling, LAMBDA_VARIABLE);
        const pending_operator opened = {binder, .name = add_name(parser, name),
                                         .shadowed_name = *binding};
        *binding = opened.name;
        PUSH(parser->scratch, parser->operators, opened);
    }
    if (parser->next.kind == LOGIC_DOT) {
        consume_token(parser);
    }
}

/* Reads prefixes and opening brackets, and the name that they lead to. */
static void read_operand(term_parser *parser) {
    for (logic_token next = consume_token(parser);; next = consume_token(parser)) {
        const bool is_prefix = next.kind == LOGIC_OPERATOR && next.operation <= LAMBDA_NOT;
        if (next.kind == LOGIC_NAME) {
            read_name(parser, next);
            return;
        }
        if (is_prefix && is_binder(next.operation)) {
            open_binder(parser, next);
        } else if (is_prefix || next.kind == LOGIC_OPEN) {
            PUSH(parser->scratch, parser->operators, (pending_operator){next, .name = RC_NONE});
        } else {
            source_fail(parser->in, next.start, "expected a term");
        }
    }
}

static uint8_t get_precedence(logic_token sign) {
    return sign.kind == LOGIC_OPEN
               ? 0
               : PRECEDENCE[sign.kind == LOGIC_UNEQUAL ? LAMBDA_EQUAL : sign.operation];
}

/* Builds the pending operators, back to the last open bracket, that bind at least this tightly. */
static void close_operators(term_parser *parser, uint8_t precedence) {
    while (parser->operators.count &&
           get_precedence(LAST(parser->operators).opened) >= precedence) {
        const pending_operator closed = POP(parser->operators);
        if (closed.opened.kind == LOGIC_UNEQUAL) {
            build_node(parser, LAMBDA_EQUAL, RC_NONE, closed.opened.start);
            build_node(parser, LAMBDA_NOT, RC_NONE, LAST(parser->node_starts));
            continue;
        }
        build_node(parser, closed.opened.operation, closed.name, closed.opened.start);
        if (closed.name != RC_NONE) {
            const rc_symbol spelling = parser->terms->names.items[closed.name].spelling;
            *map_get_or_insert(&parser->names, spelling, LAMBDA_VARIABLE) = closed.shadowed_name;
        }
    }
}

static void open_connective(term_parser *parser, logic_token sign) {
    const uint8_t precedence = get_precedence(sign);
    close_operators(parser, precedence + 1);
    if (precedence == PRECEDENCE[LAMBDA_IMPLIES] && parser->operators.count &&
        get_precedence(LAST(parser->operators).opened) == precedence) {
        source_fail(parser->in, sign.start, "ambiguous term: two implications need brackets");
    }
    close_operators(parser, precedence);
    PUSH(parser->scratch, parser->operators, (pending_operator){sign, .name = RC_NONE});
}

static char get_closing_bracket(char opening) {
    static const char PAIRS[] = "()[]{}";
    return strchr(PAIRS, opening)[1];
}

/* Ends an argument at a comma, or a bracket. */
static void close_part(term_parser *parser, logic_token mark) {
    close_operators(parser, 1);
    const pending_operator *const bracket =
        parser->operators.count ? &LAST(parser->operators) : nullptr;
    if (mark.kind == LOGIC_COMMA && !(bracket && bracket->is_argument_list)) {
        source_fail(parser->in, mark.start,
                    "a comma goes between arguments; each meaning has a line of its own");
    }
    if (!bracket) {
        source_fail(parser->in, mark.start, "this bracket closes nothing");
    }
    if (mark.kind == LOGIC_CLOSE && *mark.start != get_closing_bracket(*bracket->opened.start)) {
        source_fail(parser->in, mark.start, "expected %c",
                    get_closing_bracket(*bracket->opened.start));
    }
    if (bracket->is_argument_list) {
        build_node(parser, LAMBDA_APPLICATION, RC_NONE, mark.start);
    }
    parser->operators.count -= mark.kind == LOGIC_CLOSE;
}

/* Reads what follows an operand. False if the term ends there. */
static bool read_operator(term_parser *parser) {
    while (parser->next.kind == LOGIC_CLOSE) {
        close_part(parser, consume_token(parser));
    }
    if (parser->next.kind == LOGIC_END) {
        return false;
    }
    const logic_token next = consume_token(parser);
    if (next.kind == LOGIC_OPEN) {
        PUSH(parser->scratch, parser->operators,
             (pending_operator){next, .is_argument_list = true});
    } else if (next.kind == LOGIC_COMMA) {
        close_part(parser, next);
    } else if (next.kind == LOGIC_UNEQUAL ||
               (next.kind == LOGIC_OPERATOR && next.operation > LAMBDA_NOT)) {
        open_connective(parser, next);
    } else {
        source_fail(parser->in, next.start, "expected a connective; arguments go in brackets");
    }
    return true;
}

parsed_term read_lambda(source *in, memory_pool *scratch, lambda_terms *terms, const char *cursor,
                        rc_symbol word) {
    const uint32_t first_name = terms->names.count;
    term_parser parser = {
        in, scratch, terms, word, terms->nodes.count, scan_logic(in, cursor), .names.pool = scratch,
    };
    do {
        read_operand(&parser);
    } while (read_operator(&parser));
    close_operators(&parser, 1);
    if (parser.operators.count) {
        source_fail(in, LAST(parser.operators).opened.start, "this bracket is never closed");
    }
    pool_release(terms->pool, parser.operands.items);
    const term_extent extent = {parser.first_node, terms->nodes.count, first_name,
                                terms->names.count};
    return (parsed_term){extent, parser.node_starts.items, parser.next.start};
}
