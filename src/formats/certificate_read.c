/* Reads certificates. It checks their form alone; automata/checker decides what they prove. */
#include "base/call.h"
#include "formats/certificate.h"
#include "formats/format.h"

typedef struct certificate_parser {
    source *in;
    const char *cursor;
} certificate_parser;

static void advance_line(certificate_parser *parser) {
    require_line_end(parser->in, parser->cursor);
    const char *const text = find_content_line(parser->in);
    parser->cursor = text ? text : parser->in->end;
}

static bool accept_keyword(certificate_parser *parser, const char *word) {
    const token next = *parser->cursor == ':'
                           ? (token){parser->cursor, parser->cursor + 1, false, false}
                           : scan_bare(parser->cursor, CLASS_COLON);
    const bool is_match = token_equals(next, word);
    parser->cursor = is_match ? skip_space(next.end) : parser->cursor;
    return is_match;
}

static void expect_keyword(certificate_parser *parser, const char *word) {
    if (!accept_keyword(parser, word)) {
        source_fail(parser->in, parser->cursor, "expected `%s`", word);
    }
}

static unsigned read_choice(certificate_parser *parser, const char *keyword,
                            const char *const *names) {
    expect_keyword(parser, keyword);
    unsigned choice = 0;
    while (names[choice] && !accept_keyword(parser, names[choice])) {
        choice++;
    }
    if (!names[choice]) {
        source_fail(parser->in, parser->cursor, "this release knows no such %s", keyword);
    }
    return choice;
}

static unsigned read_setting(certificate_parser *parser, const char *keyword,
                             const char *const *names) {
    advance_line(parser);
    return read_choice(parser, keyword, names);
}

static uint32_t read_number(certificate_parser *parser) {
    const char *cursor = parser->cursor;
    const uint32_t number = scan_number(&cursor);
    if (number == RC_NONE) {
        source_fail(parser->in, parser->cursor, "expected the number of a state or a set");
    }
    parser->cursor = skip_space(cursor);
    return number;
}

static rc_invariant read_invariant(certificate_parser *parser, memory_pool *result_pool) {
    id_array starts = {};
    id_array members = {};
    ARRAY(rc_invariant_pair) pairs = {};
    RESERVE(result_pool, members, 1);
    PUSH(result_pool, starts, 0);
    expect_keyword(parser, "invariant");
    for (advance_line(parser); accept_keyword(parser, "set"); advance_line(parser)) {
        const char *const number_start = parser->cursor;
        if (read_number(parser) != starts.count - 1) {
            source_fail(parser->in, number_start, "expected set %u", starts.count - 1);
        }
        for (expect_keyword(parser, ":"); !is_at_line_end(parser->cursor);) {
            PUSH(result_pool, members, read_number(parser));
        }
        PUSH(result_pool, starts, members.count);
    }
    for (; accept_keyword(parser, "state"); advance_line(parser)) {
        const rc_state state = read_number(parser);
        for (expect_keyword(parser, ":"); !is_at_line_end(parser->cursor);) {
            PUSH(result_pool, pairs, (rc_invariant_pair){state, read_number(parser)});
        }
    }
    return (rc_invariant){starts.count - 1, starts.items, members.items, pairs.count, pairs.items};
}

/* With nothing after the colon, the witness is the empty string. */
static void read_witness(certificate_parser *parser, memory_pool *result_pool, rc_answer *answer) {
    answer->witness_in_second = read_choice(parser, "witness", SIDE_NAMES);
    expect_keyword(parser, ":");
    rc_reader *const reader = reader_new(parser->in, RC_FORMAT_SAMPLE);
    pool_adopt(result_pool, reader);
    parser->in->is_verbatim = true;
    if (!is_at_line_end(parser->cursor)) {
        parse_sample_example(reader, parser->cursor);
    }
    answer->witness = &reader->current;
    answer->witness->nodes = reader->nodes.items;
    answer->witness->length = reader->nodes.count;
    parser->cursor = parser->in->end;
    advance_line(parser);
}

rc_certificate *certificate_read(rc_context *context, const rc_input *input) {
    SCOPE(context);
    source *const in = source_open(get_scratch(context), input);
    rc_certificate *const certificate = NEW_OBJECT(in->context, rc_certificate);
    certificate_parser parser = {in, in->line};
    read_setting(&parser, "roughcat-certificate", (const char *const[]){"1", nullptr});
    /* NOLINTBEGIN(clang-analyzer-optin.core.EnumCastOutOfRange): each name is an enumerator's */
    certificate->claim = read_setting(&parser, "claim", CLAIM_NAMES);
    certificate->level = read_setting(&parser, "level", LEVEL_NAMES);
    /* NOLINTEND(clang-analyzer-optin.core.EnumCastOutOfRange) */
    const bool is_refutation =
        read_setting(&parser, "answer", (const char *const[]){"yes", "no", nullptr});
    certificate->answer.verdict = is_refutation ? RC_NO : RC_YES;
    advance_line(&parser);
    if (is_refutation) {
        read_witness(&parser, get_pool(certificate), &certificate->answer);
    }
    for (size_t index = 0; index < count_invariants(certificate); index++) {
        certificate->invariants[index] = read_invariant(&parser, get_pool(certificate));
    }
    expect_keyword(&parser, "end");
    advance_line(&parser);
    if (!is_at_line_end(parser.cursor)) {
        source_fail(in, parser.cursor, "text after the end of the certificate");
    }
    return keep_result(context, certificate);
}
