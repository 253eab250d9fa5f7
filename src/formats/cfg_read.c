/* Parses NLTK's context-free grammars: all that CFG.fromstring reads, and also a comment after a
 * rule, an arrow written → or without spaces, and probabilities, which it ignores.
 *
 * In a .csg file the left side may have contexts, with the head in square brackets, and each
 * alternative of the right side repeats them: B [A] 'c' -> B X Y 'c'. */
#include "base/call.h"
#include "formats/format.h"
#include "formats/grammar_stream.h"
#include "grammar/cfg/productive.h"
#include "grammar/csg/csg.h"
#include "grammar/language.h"

#include <utf8proc.h>

typedef struct cfg_reader {
    source *in;
    cfg_builder builder;
    const char *cursor;
    rc_nonterminal start;
    directives stated;
    grammar_stream stream;
    bool has_probabilities;
    ARRAY(rc_cfg_symbol) left_side; /* of a context-sensitive rule */
    ARRAY(rc_widths) widths;
} cfg_reader;

static inline bool is_ascii_name_byte(char byte) {
    return (byte >= 'A' && byte <= 'Z') || byte == '_' || (byte >= 'a' && byte <= 'z') ||
           (byte >= '/' && byte <= '9') || byte == '-' || byte == '^' || byte == '<' || byte == '>';
}

size_t measure_nonterminal_character(const char *cursor, bool allows_marks) {
    if (!(get_byte_class(cursor) & CLASS_SPECIAL)) {
        return is_ascii_name_byte(*cursor);
    }
    utf8proc_int32_t character = 0;
    const utf8proc_ssize_t length =
        utf8proc_iterate((const utf8proc_uint8_t *)cursor, -1, &character);
    const utf8proc_category_t category =
        length > 0 ? utf8proc_category(character) : UTF8PROC_CATEGORY_CN;
    const bool is_mark = category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME;
    const bool is_alphanumeric =
        category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
    return is_alphanumeric && (allows_marks || !is_mark) ? (size_t)length : 0;
}

static size_t get_arrow_length(const char *cursor) {
    if (starts_with(cursor, "→") || starts_with(cursor, MAPS_TO)) {
        return strlen(MAPS_TO);
    }
    return starts_with(cursor, "->") ? strlen("->") : 0;
}

static token scan_nonterminal(const char *start) {
    token name = {start, start, false, false};
    for (size_t length = strchr("-^<>", *start) ? 0 : 1; length; name.end += length) {
        while (is_ascii_name_byte(*name.end)) {
            name.end++;
        }
        length = measure_nonterminal_character(name.end, true);
        name.special |= length > 0;
    }
    return name;
}

/* The characters of an arrow can be part of a name, so in A->B the name has to be cut. */
static token scan_head(const char *start) {
    token name = scan_nonterminal(start);
    if (get_arrow_length(skip_space(name.end))) {
        return name;
    }
    for (const char *cursor = start; cursor < name.end; cursor++) {
        name.end = get_arrow_length(cursor) ? cursor : name.end;
    }
    return name;
}

bool is_production_line(const char *cursor) {
    const token head = scan_head(cursor);
    return head.end > cursor && get_arrow_length(skip_space(head.end));
}

bool is_context_rule_line(const char *cursor) {
    bool has_head = false;
    for (const char *next = cursor; *next != '\n'; next++) {
        if (*next == '[' && (next == cursor || skip_space(next - 1) == next)) {
            has_head |= *scan_nonterminal(next + 1).end == ']';
        } else if (get_arrow_length(next)) {
            return has_head;
        }
    }
    return false;
}

/* Moves past white space, and past the end of a line that a backslash continues. */
static void advance_cursor(cfg_reader *reader, const char *cursor) {
    reader->cursor = skip_space(cursor);
    while (*reader->cursor == '\\' && *skip_space(reader->cursor + 1) == '\n') {
        reader->cursor = source_next_line(reader->in) ? skip_space(reader->in->line) : "\n";
    }
}

[[noreturn]] static void fail_expected(const cfg_reader *reader, const char *expected) {
    source *const in = reader->in;
    const bool is_in_line = reader->cursor >= in->line && reader->cursor <= in->end;
    if (is_in_line && get_byte_class(reader->cursor) & CLASS_SPECIAL) {
        intern_name(in, scan_bare(reader->cursor, 0),
                    0); /* a wrong encoding is the likelier cause */
    }
    source_fail(in, is_in_line ? reader->cursor : nullptr, "expected %s", expected);
}

static rc_nonterminal read_nonterminal(cfg_reader *reader, token name, const char *expected) {
    if (name.start == name.end) {
        fail_expected(reader, expected);
    }
    rc_text text = {name.start, token_get_length(name)};
    if (name.special) {
        text.bytes = rc_symbol_get_name(reader->in->context, intern_name(reader->in, name, 0));
        text.length = strlen(text.bytes);
    }
    const rc_nonterminal nonterminal =
        intern_bytes(&reader->builder.names, text.bytes, text.length);
    advance_cursor(reader, name.end);
    return nonterminal;
}

/* There are no escapes, and a pair of adjacent quotes is the empty string. */
static void read_terminal(cfg_reader *reader) {
    source *const in = reader->in;
    const char *const start = reader->cursor + 1;
    const char *const end = memchr(start, *reader->cursor, (size_t)(in->end - start));
    if (!end) {
        source_fail(in, reader->cursor, "this quote is never closed");
    }
    if (end > start) {
        const rc_text text = {start, (size_t)(end - start)};
        cfg_extend(&reader->builder, true, intern_text(in, text, start, 0, in->lowercase));
        track_word(in, &reader->stream, LAST(reader->builder.bodies).id);
    }
    advance_cursor(reader, end + 1);
}

static void skip_probability(cfg_reader *reader) {
    const char *const end = reader->cursor + 1 + strspn(reader->cursor + 1, "0123456789.eE+-");
    if (*end != ']' || end == reader->cursor + 1) {
        source_fail(reader->in, reader->cursor,
                    "a context-free grammar has no features; a word with a bracket goes in quotes");
    }
    reader->has_probabilities = true;
    advance_cursor(reader, end + 1);
}

static bool is_at_quote(const cfg_reader *reader) {
    return *reader->cursor == '\'' || *reader->cursor == '"';
}

static void read_symbol(cfg_reader *reader) {
    if (is_at_quote(reader)) {
        read_terminal(reader);
    } else {
        cfg_extend(&reader->builder, false,
                   read_nonterminal(reader, scan_nonterminal(reader->cursor),
                                    "a nonterminal, a | or a word in straight quotes"));
    }
}

static void read_productions(cfg_reader *reader) {
    const rc_nonterminal head = read_nonterminal(
        reader, scan_head(reader->cursor),
        *reader->cursor == '|' ? "a rule; to continue one, end the line before with \\"
                               : "a rule, such as S -> NP VP");
    if (!get_arrow_length(reader->cursor)) {
        fail_expected(reader, *reader->cursor == '[' ? "->; a context-free grammar has no features"
                                                     : "-> after one nonterminal");
    }
    advance_cursor(reader, reader->cursor + get_arrow_length(reader->cursor));
    cfg_add_production(&reader->builder, head);
    while (!is_at_line_end(reader->cursor)) {
        if (*reader->cursor == '|') {
            cfg_add_production(&reader->builder, head);
            advance_cursor(reader, reader->cursor + 1);
        } else if (*reader->cursor == '[') {
            skip_probability(reader);
        } else {
            read_symbol(reader);
        }
    }
}

/* Appends the left side to the last production. Returns the index of the bracketed head, or
 * RC_NONE. */
static uint32_t read_left_side(cfg_reader *reader) {
    static const char EXPECTED[] = "a rule with an arrow, such as B [A] 'c' -> B X Y 'c'";
    uint32_t head = RC_NONE;
    do {
        if (is_at_quote(reader)) {
            read_terminal(reader);
            continue;
        }
        const bool is_bracketed = *reader->cursor == '[';
        if (is_bracketed && head != RC_NONE) {
            source_fail(reader->in, reader->cursor, "a rule has one head, and this is a second");
        }
        head = is_bracketed ? LAST(reader->builder.productions).length : head;
        advance_cursor(reader, reader->cursor + is_bracketed);
        cfg_extend(&reader->builder, false,
                   read_nonterminal(reader, scan_head(reader->cursor),
                                    is_bracketed ? "a nonterminal as the head" : EXPECTED));
        if (is_bracketed && *reader->cursor != ']') {
            fail_expected(reader, "] after the head, which is one nonterminal");
        }
        advance_cursor(reader, reader->cursor + is_bracketed);
    } while (!get_arrow_length(reader->cursor));
    return head;
}

static bool are_symbols_equal(const rc_cfg_symbol *first, const rc_cfg_symbol *second,
                              uint32_t count) {
    for (uint32_t index = 0; index < count; index++) {
        if (encode_symbol(first[index]) != encode_symbol(second[index])) {
            return false;
        }
    }
    return true;
}

static void read_alternative(cfg_reader *reader, rc_widths widths) {
    const rc_cfg_symbol *const left_side = reader->left_side.items;
    cfg_add_production(&reader->builder, left_side[widths.left].id);
    PUSH(reader->builder.names.pool, reader->widths, widths);
    while (!is_at_line_end(reader->cursor) && *reader->cursor != '|') {
        read_symbol(reader);
    }
    const rc_production production = LAST(reader->builder.productions);
    const rc_cfg_symbol *const right_side = reader->builder.bodies.items + production.first;
    if (production.length <= widths.left + widths.right) {
        fail_expected(reader,
                      "more: the right side has both contexts, and a body that is not empty");
    }
    if (!are_symbols_equal(right_side, left_side, widths.left) ||
        !are_symbols_equal(right_side + production.length - widths.right,
                           left_side + widths.left + 1, widths.right)) {
        fail_expected(reader, "a right side that starts with the left context and ends with the "
                              "right one: only the head is rewritten");
    }
}

static void read_context_rules(cfg_reader *reader) {
    cfg_add_production(&reader->builder, RC_NONE);
    uint32_t head = read_left_side(reader);
    const rc_production production = POP(reader->builder.productions);
    reader->left_side.count = 0;
    for (uint32_t index = 0; index < production.length; index++) {
        PUSH(reader->in->pool, reader->left_side,
             reader->builder.bodies.items[production.first + index]);
    }
    reader->builder.bodies.count = production.first;
    if (head == RC_NONE && (production.length != 1 || reader->left_side.items->terminal)) {
        fail_expected(reader, "a head in square brackets before the arrow, as in B [A] -> B X Y");
    }
    head = head == RC_NONE ? 0 : head;
    advance_cursor(reader, reader->cursor + get_arrow_length(reader->cursor));
    read_alternative(reader, (rc_widths){head, production.length - head - 1});
    while (*reader->cursor == '|') {
        advance_cursor(reader, reader->cursor + 1);
        read_alternative(reader, LAST(reader->widths));
    }
}

static void read_directive(cfg_reader *reader) {
    const token directive = scan_bare(skip_space(reader->cursor + 1), 0);
    if (!token_equals(directive, "start")) {
        fail_expected(reader, "%start, the only directive; a comment starts with #");
    }
    advance_cursor(reader, directive.end);
    reader->start = read_nonterminal(reader, scan_nonterminal(reader->cursor), "the start symbol");
    if (!is_at_line_end(reader->cursor)) {
        fail_expected(reader, "the end of the line after the start symbol");
    }
}

/* The names that a conversion gives to types and to unnamed states. */
static bool has_generated_names(const rc_cfg *grammar) {
    for (rc_nonterminal nonterminal = 0; nonterminal < grammar->nonterminal_count; nonterminal++) {
        const char *const name = grammar->names[nonterminal];
        if (strpbrk(name, "/^") ||
            (*name == 'q' && name[1] && !name[1 + strspn(name + 1, "0123456789")])) {
            return true;
        }
    }
    return false;
}

/* A nonterminal without a rule is legal, but is usually a typing error or a word without its
 * quotes. If that makes the language empty, the file is refused, unless a conversion wrote it. */
static void check_nonterminals(const cfg_reader *reader, const rc_cfg *grammar) {
    const source *const in = reader->in;
    const emptiness analysis = analyze_emptiness(in->pool, grammar);
    const char *const start = grammar->names[grammar->start];
    if (reader->stated.is_empty && analysis.is_empty) {
        return;
    }
    if (analysis.is_due_to_undefined && !has_generated_names(grammar)) {
        source_fail(in, nullptr,
                    "the start symbol %s derives nothing, since %s has no rule; a word goes in "
                    "quotes, and `" COMMENT_DIRECTIVE_PREFIX
                    "%%empty` states that the language is meant to be empty",
                    start, grammar->names[analysis.first_undefined]);
    }
    if (analysis.is_empty) {
        source_warn(in, "the start symbol %s derives nothing, so the language is empty", start);
    }
    if (analysis.undefined_count == 1) {
        source_warn(in, "%s has no rule; a word goes in quotes",
                    grammar->names[analysis.first_undefined]);
    } else if (analysis.undefined_count) {
        source_warn(in, "%u nonterminals, such as %s, have no rule; a word goes in quotes",
                    analysis.undefined_count, grammar->names[analysis.first_undefined]);
    }
}

/* Each grammar that a learner writes starts with a rule for S, and its names are a capital letter
 * and perhaps a number. */
static void track_rule(cfg_reader *reader, uint32_t production) {
    const rc_nonterminal head = reader->builder.productions.items[production].head;
    const char *const name = get_name(&reader->builder.names, head);
    reader->stream.is_one_grammar |= (reader->stream.starts_block && strcmp(name, "S") != 0) ||
                                     name[1 + strspn(name + 1, "0123456789")];
}

static cfg_reader read_rules(source *in, void (*read_line)(cfg_reader *)) {
    cfg_reader reader = {in, cfg_start(in->context), .start = RC_NONE};
    while (source_next_line(in)) {
        track_line(in, &reader.stream);
        read_comment_directive(in, &reader.stated);
        advance_cursor(&reader, in->line);
        if (*reader.cursor == '%') {
            read_directive(&reader);
        } else if (!is_at_line_end(reader.cursor)) {
            const uint32_t production = reader.builder.productions.count;
            read_line(&reader);
            track_rule(&reader, production);
        }
    }
    require_one_grammar(in, &reader.stream);
    if (reader.builder.productions.count == 0) {
        source_fail(in, nullptr, "there is no rule here, such as S -> NP VP");
    }
    if (reader.has_probabilities) {
        source_warn(in, "the probabilities are ignored");
    }
    reader.start =
        reader.start == RC_NONE ? reader.builder.productions.items[0].head : reader.start;
    return reader;
}

rc_language *read_csg(source *in) {
    cfg_reader reader = read_rules(in, read_context_rules);
    rc_language *const language = csg_finish(&reader.builder, reader.start, reader.widths.items);
    check_nonterminals(&reader, rc_language_get_csg(language)->skeleton);
    apply_directives(&reader.stated, language);
    return language;
}

rc_language *read_cfg(source *in) {
    cfg_reader reader = read_rules(in, read_productions);
    const rc_cfg *const grammar = cfg_finish(&reader.builder, reader.start);
    check_nonterminals(&reader, grammar);
    rc_language *const language = language_of_cfg(in->context, grammar);
    pool_adopt(get_pool(language), grammar);
    apply_directives(&reader.stated, language);
    return language;
}
