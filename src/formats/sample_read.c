/* Parses the sample notation: brackets with optional indices, or a term such as f(a,g(b)). */
#include "base/text/ambiguity.h"
#include "formats/format.h"

#include <ctype.h>
#include <inttypes.h>
#include <utf8proc.h>

constexpr unsigned TERM_STOPS = CLASS_BRACKET | CLASS_COMMA;

static inline void push_open_node(rc_reader *reader, const char *start) {
    PUSH(get_pool(reader), reader->open, (open_node){start, 0});
}

/* Closes the innermost term. Its symbol is interned only now, when its arity is known. */
static void close_term(rc_reader *reader, bool pushes_nodes) {
    const open_node term = POP(reader->open);
    if (pushes_nodes) {
        const token name = scan_word(reader->in, term.start, TERM_STOPS);
        push_node(reader, intern_name(reader->in, name, term.parts), term.parts);
    }
}

/* Whether the whole line is a term. No bracketing looks like one: it would have a single part in
 * its brackets. With `pushes_nodes`, the nodes are pushed too. */
static bool parse_term(rc_reader *reader, const char *cursor, bool pushes_nodes) {
    reader->open.count = 0;
    for (;;) {
        const token name = scan_word(reader->in, cursor, TERM_STOPS);
        if (name.start == name.end) {
            return false;
        }
        cursor = skip_space(name.end + (*name.end == '('));
        if (*name.end == '(' && *cursor != ')') {
            push_open_node(reader, name.start);
            continue;
        }
        cursor = *name.end == '(' ? skip_space(cursor + 1) : cursor;
        if (pushes_nodes) {
            push_node(reader, intern_word(reader->in, name), 0);
        }
        for (; reader->open.count && *cursor == ')'; cursor = skip_space(cursor + 1)) {
            LAST(reader->open).parts++;
            close_term(reader, pushes_nodes);
        }
        if (!reader->open.count || *cursor != ',') {
            return !reader->open.count && is_at_line_end(cursor);
        }
        LAST(reader->open).parts++;
        cursor = skip_space(cursor + 1);
    }
}

/* As in (a b)², which would otherwise pass for a bracket and a word. */
static bool is_other_numeral(const source *in, const char *cursor) {
    utf8proc_int32_t code = 0;
    if ((unsigned char)*cursor < 0x80 ||
        utf8proc_iterate((const utf8proc_uint8_t *)cursor, in->end - cursor, &code) <= 0) {
        return *cursor == '^' && cursor[1] >= '0' && cursor[1] <= '9';
    }
    return utf8proc_category(code) == UTF8PROC_CATEGORY_ND ||
           utf8proc_category(code) == UTF8PROC_CATEGORY_NO;
}

/* Reads the index, if any, that follows a closing bracket. */
static rc_symbol parse_index(const source *in, const char **cursor) {
    const char *const start = *cursor;
    const unsigned delimiters = CLASS_SPACE | CLASS_LINE_END | CLASS_BRACKET;
    if ((*start == '1' || *start == '2') && get_byte_class(start + 1) & delimiters) {
        ++*cursor;
        return *start == '1' ? RC_FORWARD : RC_BACKWARD;
    }
    if (get_byte_class(start) & delimiters) {
        return RC_PHRASE;
    }
    const rc_symbol symbol = scan_index(cursor);
    const bool is_malformed =
        symbol == RC_PHRASE
            ? *start == '_' || (*start >= '0' && *start <= '9') || is_other_numeral(in, start)
            : !(get_byte_class(start) & CLASS_SPECIAL) &&
                  skip_list_punctuation(*cursor) == *cursor &&
                  scan_bare(*cursor, CLASS_BRACKET | CLASS_QUOTE).end != *cursor;
    if (is_malformed) {
        source_fail(in, start,
                    "an index is 1 or 2; a word after a bracket needs a space before it");
    }
    return symbol;
}

/* What the checks for ambiguous words remember within a line. */
typedef struct line_state {
    const char *start;
    const char *detached_index;  /* the last `2` of a `(a b) 2`, or nullptr */
    const delimiter_pair *group; /* opened since the last round bracket, or nullptr */
    const char *group_start;
} line_state;

[[noreturn]] static void fail_detached_suffix(const source *in, const char *suffix) {
    source_fail(in, suffix,
                "this could be a word, or belong to the bracket before it; remove the space "
                "before an index or final punctuation, or put the word in quotes");
}

/* Checks the text after a closing bracket and its index. Returns `cursor`, or the end of the
 * punctuation that ends the line, as in a list pasted from a paper. */
static const char *check_bracket_suffix(const rc_reader *reader, line_state *state,
                                        const char *cursor, bool has_index) {
    const bool is_outermost = reader->open.count == 1;
    const char *const punctuation_end = skip_list_punctuation(cursor);
    if (punctuation_end != cursor) {
        if (!is_outermost || !is_at_line_end(skip_space(punctuation_end)) ||
            (!has_index && *cursor == '.')) {
            source_fail(reader->in, cursor,
                        "punctuation directly after a bracket; spaces separate parts and lines "
                        "separate examples, so remove it, or put it in quotes if it is a word");
        }
        return punctuation_end;
    }
    if ((has_index && !is_outermost) || reader->in->is_verbatim) {
        return cursor;
    }
    const token next = scan_bare(skip_space(cursor), CLASS_BRACKET);
    if (!is_bracket_suffix(next)) {
        return cursor;
    }
    const bool is_index = skip_list_punctuation(next.start) == next.start;
    if (is_outermost && (has_index ? is_at_line_end(skip_space(next.end)) : is_index)) {
        fail_detached_suffix(reader->in, next.start);
    }
    state->detached_index = is_index ? next.start : state->detached_index;
    return cursor;
}

static const char *close_bracket(rc_reader *reader, line_state *state, const char *cursor) {
    const source *const in = reader->in;
    if (reader->open.count == 1) {
        source_fail(in, cursor,
                    "this bracket closes nothing; a word with a bracket goes in quotes");
    }
    const open_node bracket = POP(reader->open);
    cursor++;
    const rc_symbol symbol = parse_index(in, &cursor);
    if (bracket.parts > 2 && symbol != RC_PHRASE && state->detached_index &&
        state->detached_index > bracket.start) {
        fail_detached_suffix(in, state->detached_index);
    }
    if (bracket.parts > 1) {
        push_node(reader, symbol, bracket.parts);
    } else if (bracket.parts == 0 || symbol != RC_PHRASE || LAST(reader->nodes).parts == 0) {
        source_fail(in, bracket.start,
                    "brackets hold two parts or more, with spaces between them; a word with a "
                    "bracket goes in quotes");
    }
    const bool has_index = symbol != RC_PHRASE;
    const bool is_clean =
        *cursor == ')' || *cursor == '\n' ||
        (*cursor == ' ' && ((has_index && reader->open.count > 1) || cursor[1] == '(' ||
                            isalpha((unsigned char)cursor[1])));
    return is_clean ? cursor : check_bracket_suffix(reader, state, cursor, has_index);
}

/* Refuses words that other delimiters group, as in “New York” and [John walks]2. `word` is the
 * bare word of the last node. */
static void check_group(const rc_reader *reader, line_state *state, token word) {
    const delimiter_pair *const opened = find_delimiter_pair(word.start);
    const char *const name = rc_symbol_get_name(reader->in->context, LAST(reader->nodes).symbol);
    const char *const text = name + (opened ? strlen(opened->opening) : 0);
    if (opened && (!state->group || state->group->is_quote) && (*text || !opened->is_quote)) {
        state->group = opened;
        state->group_start = word.start;
    }
    const delimiter_pair *const group = state->group;
    const char *suffix = group ? strstr(text, group->closing) : nullptr;
    if (!suffix) {
        return;
    }
    suffix += strlen(group->closing);
    const bool is_multiword = state->group_start != word.start;
    const bool is_attached = !token_equals(scan_bare(state->group_start, 0), group->opening);
    /* Quotes around all of a bracket, as in (“New York”)1, would leave it with a single part. */
    const bool fills_bracket =
        is_multiword && *word.end == ')' && state->group_start == LAST(reader->open).start + 1;
    if (group->is_quote && !fills_bracket && !*skip_list_punctuation(suffix) &&
        (is_multiword ? suffix != name + strlen(group->closing) : reader->open.count > 1)) {
        source_fail(reader->in, state->group_start,
                    "typographic quotes do not delimit a word; use straight ones, as in "
                    "\"New York\", also around a word that starts with %s",
                    group->opening);
    }
    if (!group->is_quote && is_multiword &&
        (scan_index(&suffix) != RC_PHRASE || (is_attached && state->group_start == state->start))) {
        source_fail(reader->in, state->group_start,
                    "only the round brackets ( and ) group; a word that starts with %s goes in "
                    "quotes",
                    group->opening);
    }
    state->group = nullptr;
}

/* Refuses a first word that is more likely notation than a word. */
static void check_first_word(const source *in, token word) {
    const char *const next = skip_space(word.end);
    if (*word.start == '"') {
        if (is_at_line_end(next) &&
            is_quoted_expression((token){.start = word.start + 1, .end = word.end})) {
            source_fail(
                in, word.start,
                "the whole example is in quotes, as a spreadsheet saves it; remove them or "
                "use rc_input.format csv. If it is one word, put \\ after the opening quote");
        }
    } else if (next[get_asterisk_length(next)] == '(' && is_list_marker(word)) {
        source_fail(in, word.start,
                    "this looks like a list number or a judgement mark; remove it, or put it in "
                    "quotes if it is a word. Only * marks a negative example");
    }
}

/* Whether the next word has no comma and is not the last part, as in (Yes, he walks). A list would
 * have a comma there too. */
static bool is_prose_comma(const char *cursor) {
    const token next = scan_bare(skip_space(cursor), CLASS_BRACKET | CLASS_QUOTE | CLASS_COMMA);
    const char *const after = skip_space(next.end);
    return next.start < next.end && after > next.end && *after != ')' && *after != ',';
}

static void check_word(const rc_reader *reader, line_state *state, token word) {
    if (reader->in->is_verbatim) {
        return;
    }
    if (word.start == state->start) {
        check_first_word(reader->in, word);
    }
    if (*word.start == '"') {
        return;
    }
    if (has_separator_comma(word) && reader->open.count > 1 && !LAST(reader->open).parts &&
        !is_prose_comma(word.end)) {
        source_fail(reader->in, word.end - 1,
                    "spaces separate the parts of a bracket, not commas; a word that ends with a "
                    "comma goes in quotes");
    }
    if (state->group || find_delimiter_pair(word.start)) {
        check_group(reader, state, word);
    }
}

static inline const char *parse_word(rc_reader *reader, const char *cursor) {
    const token word = scan_word(reader->in, cursor, CLASS_BRACKET);
    if ((word.quoted || *word.end == '"') &&
        scan_word(reader->in, word.end, CLASS_BRACKET).end != word.end) {
        source_fail(reader->in, word.end,
                    "a word with a quote in it goes in quotes as a whole, with \\\" inside");
    }
    push_node(reader, intern_word(reader->in, word), 0);
    return word.end;
}

[[gnu::always_inline]] static inline void parse_brackets(rc_reader *reader, const char *cursor,
                                                         word_parser *parse_leaf) {
    line_state state = {.start = cursor};
    bool is_after_word = false;
    reader->open.count = 0;
    push_open_node(reader, cursor);
    for (; !is_at_line_end(cursor); cursor = skip_space(cursor)) {
        const char *const start = cursor;
        is_after_word = !(get_byte_class(cursor) & CLASS_BRACKET);
        state.group = is_after_word ? state.group : nullptr;
        if (*cursor == '(') {
            push_open_node(reader, cursor++);
            continue;
        }
        if (*cursor == '*') {
            source_fail(reader->in, cursor,
                        "a star marks a whole example; a word that starts with one goes in quotes");
        }
        if (is_after_word) {
            cursor = parse_leaf(reader, cursor);
            if (state.group || may_start_group(start) || cursor[-1] == ',' ||
                (start == state.start && !isalpha((unsigned char)cursor[-1]))) {
                check_word(reader, &state, (token){.start = start, .end = cursor});
            }
        } else {
            cursor = close_bracket(reader, &state, cursor);
        }
        LAST(reader->open).parts++;
    }
    if (reader->open.count > 1) {
        source_fail(reader->in, LAST(reader->open).start, "this bracket is never closed%s",
                    *cursor == '#' ? "; a word that starts with # goes in quotes" : "");
    }
    if (*cursor == '#' && (is_after_word ? cursor[1] != '#' && scan_bare(cursor, 0).end > cursor + 1
                                         : cursor[1] >= '0' && cursor[1] <= '9')) {
        source_fail(reader->in, cursor,
                    "this could be a word or a comment; put the word in quotes, or a space after "
                    "the # of the comment");
    }
    close_string(reader, LAST(reader->open).parts);
}

/* Sets the line and the polarity of the example. Returns its text after any star. */
static const char *start_example(rc_reader *reader, const char *cursor) {
    source *const in = reader->in;
    const size_t asterisk_length = in->is_verbatim ? 0 : get_asterisk_length(cursor);
    /* ∗(a,b), without spaces, is a term with that symbol. */
    const bool is_term = asterisk_length && cursor[asterisk_length] == '(' &&
                         is_at_line_end(skip_space(scan_bare(cursor, 0).end)) &&
                         parse_term(reader, cursor, false);
    if (asterisk_length && cursor[asterisk_length] != '(') {
        source_fail(in, cursor,
                    "this typographic asterisk could mark a negative example or start a word; "
                    "replace it with *, or put the word in quotes");
    }
    reader->current.line = in->line_number;
    reader->current.negative = *cursor == '*' || (asterisk_length && !is_term);
    if (reader->current.negative) {
        cursor = skip_space(cursor + (asterisk_length ? asterisk_length : 1));
        if (is_at_line_end(cursor)) {
            source_fail(in, cursor,
                        "expected an example after the star; the word * goes in quotes");
        }
    }
    if (starts_with(cursor, "[ ") && !reader->has_warned_of_square_bracket) {
        source_warn(in,
                    "[ at line %" PRIu64 " is read as part of a word; only round brackets group",
                    in->line_number);
        reader->has_warned_of_square_bracket = true;
    }
    return cursor;
}

bool parse_bracketed_line(rc_reader *reader, word_parser *parse_leaf) {
    const char *const cursor = find_content_line(reader->in);
    if (cursor) {
        parse_brackets(reader, start_example(reader, cursor), parse_leaf);
    }
    return cursor != nullptr;
}

void parse_sample_example(rc_reader *reader, const char *cursor) {
    cursor = start_example(reader, cursor);
    if (*cursor != '(' && *scan_word(reader->in, cursor, TERM_STOPS).end == '(' &&
        parse_term(reader, cursor, false)) {
        parse_term(reader, cursor, true);
    } else {
        parse_brackets(reader, cursor, parse_word);
    }
}

bool parse_sample_line(rc_reader *reader) {
    const char *const cursor = find_content_line(reader->in);
    if (cursor) {
        parse_sample_example(reader, cursor);
    }
    return cursor != nullptr;
}
