/* .typed files: the sample notation, in which a word may be followed by a colon and its semantic
 * type. A type starts with a letter or an angle bracket, so 10:30 is a word and 10:30:e has a type.
 */
#include "base/call.h"
#include "formats/typed.h"
#include "grammar/semantics/types.h"

#include <ctype.h>

/* The length of the angle bracket that is here, in ASCII or in Unicode, or 0. */
static size_t get_angle_length(const char *cursor, const char *ascii, const char *unicode) {
    return starts_with(cursor, ascii) ? 1 : starts_with(cursor, unicode) ? strlen(unicode) : 0;
}

static size_t get_opening_length(const char *cursor) {
    return get_angle_length(cursor, "<", "⟨");
}

static size_t get_closing_length(const char *cursor) {
    return get_angle_length(cursor, ">", "⟩");
}

static bool is_ascii_letter(char byte) {
    return isascii((unsigned char)byte) && isalpha((unsigned char)byte);
}

static const char *read_basic_type(const source *in, const char *start, buffer *spelling) {
    if (!is_ascii_letter(*start)) {
        source_fail(in, start, "expected a type, such as e, t or <e,t>");
    }
    const char *end = start;
    while (is_ascii_letter(*end) || isdigit((unsigned char)*end) || *end == '_') {
        end++;
    }
    put_bytes(spelling, start, (size_t)(end - start));
    return end;
}

rc_symbol read_semantic_type(source *in, const char **position) {
    memory_pool *const pool = pool_new(in->context);
    buffer spelling = {.pool = pool};
    ARRAY(bool) after_comma = {}; /* for each open bracket */
    const char *cursor = *position;
    for (;;) {
        for (; get_opening_length(cursor);
             cursor = skip_space(cursor + get_opening_length(cursor))) {
            put_char(&spelling, '<');
            PUSH(pool, after_comma, false);
        }
        cursor = read_basic_type(in, cursor, &spelling);
        for (; after_comma.count && LAST(after_comma); after_comma.count--) {
            if (!get_closing_length(skip_space(cursor))) {
                source_fail(in, cursor, "expected >, since a type in angle brackets has two parts");
            }
            cursor = skip_space(cursor) + get_closing_length(skip_space(cursor));
            put_char(&spelling, '>');
        }
        if (!after_comma.count) {
            break;
        }
        if (*skip_space(cursor) != ',') {
            source_fail(in, cursor, "expected a comma, as in <e,t>");
        }
        cursor = skip_space(skip_space(cursor) + 1);
        put_char(&spelling, ',');
        LAST(after_comma) = true;
    }
    *position = cursor;
    const rc_symbol type = semantic_type_intern(in->context, spelling.bytes, spelling.length);
    pool_free(pool);
    return type;
}

rc_symbol semantic_type_read(rc_context *context, const char *text) {
    SCOPE(context);
    source *const in = source_open(get_scratch(context), &(rc_input){.path = "type", .text = text});
    if (!source_next_line(in)) {
        source_fail(in, nullptr, "expected a type, such as e, t or <e,t>");
    }
    const char *cursor = skip_space(in->line);
    const rc_symbol type = read_semantic_type(in, &cursor);
    if (*skip_space(cursor) != '\n') {
        source_fail(in, skip_space(cursor), "expected the end of the type");
    }
    return type;
}

/* Where the word of a bare token ends: at its last colon if a type or nothing follows that, and
 * otherwise with the token. */
static const char *find_word_end(token text) {
    const char *after = text.end;
    while (after > text.start && after[-1] != ':') {
        after--;
    }
    const bool has_type = after == text.end || is_ascii_letter(*after) ||
                          get_opening_length(after) || (*after == '?' && after + 1 == text.end);
    return after > text.start + 1 && has_type ? after - 1 : text.end;
}

static const char *read_typed_word(source *in, token word, rc_meaning *meaning) {
    if (!word.quoted) {
        word.end = find_word_end(word);
    }
    if (*word.start == ':' && get_opening_length(skip_space(word.start + 1))) {
        source_fail(in, word.start, "a type follows its word without a space, as in runs:<e,t>");
    }
    *meaning = (rc_meaning){intern_word(in, word), RC_NONE};
    const char *end = word.end;
    if (starts_with(end, ":?")) {
        end += 2;
    } else if (*end == ':') {
        end++;
        if (scan_word(in, end, CLASS_BRACKET).end == end) {
            source_fail(in, end,
                        "expected a type right after the colon; a word that ends with a "
                        "colon goes in quotes");
        }
        meaning->semantic_type = read_semantic_type(in, &end);
    }
    if (*end == '"' || scan_bare(end, CLASS_BRACKET).end != end) {
        source_fail(in, end,
                    "expected a space; a word with a quote, or with a colon before a letter, goes "
                    "in quotes as a whole");
    }
    return end;
}

/* A corpus repeats its typed words, so each spelling is read once. */
typedef struct meaning_cache {
    interner spellings;
    ARRAY(rc_meaning) meanings;
} meaning_cache;

static const char *parse_typed_word(rc_reader *reader, const char *cursor) {
    meaning_cache *const cache = reader->state;
    const token text = scan_word(reader->in, cursor, CLASS_BRACKET);
    const bool is_cacheable = !text.quoted && *text.end != '"';
    const uint32_t cached_index =
        is_cacheable ? interner_find(&cache->spellings, cursor, token_get_length(text)) : RC_NONE;
    const char *end = text.end;
    rc_meaning meaning;
    if (cached_index != RC_NONE) {
        meaning = cache->meanings.items[cached_index];
    } else {
        end = read_typed_word(reader->in, text, &meaning);
        if (is_cacheable && end == text.end) {
            RESERVE(get_pool(reader), cache->meanings, 1);
            intern_bytes(&cache->spellings, cursor, token_get_length(text));
            PUSH(get_pool(reader), cache->meanings, meaning);
        }
    }
    push_node(reader, meaning.word, 0);
    PUSH(get_pool(reader), reader->semantic_types, meaning.semantic_type);
    return end;
}

bool parse_typed_line(rc_reader *reader) {
    if (!reader->state) {
        meaning_cache *const cache = ALLOCATE(get_pool(reader), meaning_cache, 1);
        cache->spellings.pool = get_pool(reader);
        reader->state = cache;
    }
    return parse_bracketed_line(reader, parse_typed_word);
}
