/* Words in text: white space, quotes and Unicode, for all readers and writers. */
#ifndef BASE_TEXT_WORDS_H
#define BASE_TEXT_WORDS_H

#include "base/text/source.h"

/* Classes of bytes. White space always ends a bare word; a format adds further classes. */
typedef enum byte_class : uint16_t {
    CLASS_SPACE = 1 << 0,
    CLASS_LINE_END = 1 << 1,
    CLASS_SPECIAL = 1 << 2, /* outside ASCII, NUL or ESC */
    CLASS_BRACKET = 1 << 3, /* ( ) */
    CLASS_QUOTE = 1 << 4,   /* " */
    CLASS_COMMA = 1 << 5,
    CLASS_COLON = 1 << 6,  /* and ↦ */
    CLASS_SLASH = 1 << 7,  /* / and \ */
    CLASS_SQUARE = 1 << 8, /* [ ] */
    CLASS_PERCENT = 1 << 9,
    CLASS_HYPHEN = 1 << 10,
    CLASS_CONTROL = 1 << 11, /* the information separators, U+001C to U+001F */
} byte_class;

extern const uint16_t BYTE_CLASSES[256];

#define MAPS_TO "\xE2\x86\xA6"

static inline unsigned get_byte_class(const char *cursor) {
    return BYTE_CLASSES[(unsigned char)*cursor];
}

/* Whether `text`, which has no line end, is a prefix of the line at `cursor`. */
static inline bool starts_with(const char *cursor, const char *text) {
    while (*text && *cursor == *text) {
        cursor++;
        text++;
    }
    return !*text;
}

/* The length of the space outside ASCII that starts here (no-break, ideographic, a byte-order
 * mark...), or 0. */
size_t measure_wide_space(const char *cursor);

static inline const char *skip_space(const char *cursor) {
    for (;;) {
        while (get_byte_class(cursor) & CLASS_SPACE) {
            cursor++;
        }
        const size_t length =
            get_byte_class(cursor) & CLASS_SPECIAL ? measure_wide_space(cursor) : 0;
        if (!length) {
            return cursor;
        }
        cursor += length;
    }
}

/* Whether nothing but a # comment is left. */
static inline bool is_at_line_end(const char *cursor) {
    return *cursor == '\n' || *cursor == '#';
}

/* The bytes of a name in the current line. */
typedef struct token {
    const char *start;
    const char *end;
    bool special; /* it may need validating and normalising */
    bool quoted;  /* then it includes the quotes */
} token;

token scan_special(const char *start, const char *cursor, unsigned stops);

/* The longest run, perhaps empty, without white space or a byte of the `stops` classes. */
static inline token scan_bare(const char *start, unsigned stops) {
    const char *cursor = start;
    while (!(get_byte_class(cursor) & (stops | CLASS_SPACE | CLASS_LINE_END | CLASS_SPECIAL))) {
        cursor++;
    }
    return get_byte_class(cursor) & CLASS_SPECIAL ? scan_special(start, cursor, stops)
                                                  : (token){start, cursor, false, false};
}

token scan_quoted(const source *in, const char *start);

/* A word in double quotes, or a bare one. */
static inline token scan_word(const source *in, const char *start, unsigned stops) {
    return *start == '"' ? scan_quoted(in, start) : scan_bare(start, stops | CLASS_QUOTE);
}

static inline size_t token_get_length(token name) {
    return (size_t)(name.end - name.start);
}

static inline bool token_equals(token name, const char *text) {
    return token_get_length(name) == strlen(text) && starts_with(name.start, text);
}

/* The symbol of a word: unquoted, in NFC, and in lower case if the source asks for that. */
rc_symbol intern_word(source *in, token name);

/* The same for a name that is not a word, and so keeps its case. */
rc_symbol intern_name(source *in, token name, uint32_t arity);

/* For text that a reader has unescaped itself. An error points at `location`. */
rc_symbol intern_text(source *in, rc_text text, const char *location, uint32_t arity,
                      bool lowercase);

/* Fails with the cause, unless the text there is not UTF-8, which is then the likelier one. */
[[noreturn]] void source_reject(source *in, const char *cursor, const char *cause);

/* In a format without quotes, a byte that cannot stand in a name is written \xHH. That is white
 * space, and any character at which `is_special` says so. The text is valid until the next word. */
void put_escaped(buffer *out, const char *name,
                 bool (*is_special)(const char *name, const char *cursor));
rc_text unescape_bytes(source *in, token name);

/* Writes a name so that scan_word with these stops reads it back: in quotes if it holds white space
 * or a stop, or if it starts with one of `reserved_starts`. */
void put_word(buffer *out, const char *name, unsigned stops, const char *reserved_starts);

#endif
