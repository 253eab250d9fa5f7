/* Scans, normalises (NFC, with utf8proc), quotes and escapes words. */
#include "base/text/words.h"

#include "base/call.h"
#include "base/symbols.h"

#include <ctype.h>
#include <stdlib.h>
#include <utf8proc.h>

constexpr int ESCAPE = 0x1B;

#define FOUR(class) class, class, class, class
#define THIRTY_TWO(class)                                                                          \
    FOUR(class), FOUR(class), FOUR(class), FOUR(class), FOUR(class), FOUR(class), FOUR(class),     \
        FOUR(class)

// clang-format off
const uint16_t BYTE_CLASSES[256] = {
    [0] = CLASS_SPECIAL, [ESCAPE] = CLASS_SPECIAL,
    [' '] = CLASS_SPACE, ['\t'] = CLASS_SPACE, ['\v'] = CLASS_SPACE, ['\f'] = CLASS_SPACE,
    [0x1A] = CLASS_SPACE, /* the end-of-file mark of DOS */
    [0x1C] = FOUR(CLASS_CONTROL),
    ['\n'] = CLASS_LINE_END, ['\r'] = CLASS_LINE_END,
    ['('] = CLASS_BRACKET, [')'] = CLASS_BRACKET, ['['] = CLASS_SQUARE, [']'] = CLASS_SQUARE,
    ['/'] = CLASS_SLASH, ['\\'] = CLASS_SLASH,
    ['"'] = CLASS_QUOTE, [','] = CLASS_COMMA, [':'] = CLASS_COLON,
    ['%'] = CLASS_PERCENT, ['-'] = CLASS_HYPHEN,
    [0x80] = THIRTY_TWO(CLASS_SPECIAL), THIRTY_TWO(CLASS_SPECIAL),
             THIRTY_TWO(CLASS_SPECIAL), THIRTY_TWO(CLASS_SPECIAL),
};
// clang-format on

constexpr int ZERO_WIDTH_SPACE = 0x200B;
constexpr int BYTE_ORDER_MARK = 0xFEFF;

size_t measure_wide_space(const char *cursor) {
    /* Every such space starts with one of these bytes, so most letters need no look-up. */
    const unsigned char lead = (unsigned char)*cursor;
    if (lead != 0xC2 && lead != 0xEF && (lead < 0xE1 || lead > 0xE3)) {
        return 0;
    }
    const utf8proc_ssize_t available =
        get_byte_class(cursor + 1) & CLASS_SPECIAL && cursor[1] ? 3 : 1;
    utf8proc_int32_t character = 0;
    const utf8proc_ssize_t length =
        utf8proc_iterate((const utf8proc_uint8_t *)cursor, available, &character);
    const bool space =
        length > 0 && (utf8proc_category(character) == UTF8PROC_CATEGORY_ZS ||
                       character == ZERO_WIDTH_SPACE || character == BYTE_ORDER_MARK);
    return space ? (size_t)length : 0;
}

token scan_special(const char *start, const char *cursor, unsigned stops) {
    for (; !(get_byte_class(cursor) & (stops | CLASS_SPACE | CLASS_LINE_END)); cursor++) {
        if (get_byte_class(cursor) & CLASS_SPECIAL &&
            (measure_wide_space(cursor) || (stops & CLASS_COLON && starts_with(cursor, MAPS_TO)))) {
            break;
        }
    }
    return (token){start, cursor, true, false};
}

token scan_quoted(const source *in, const char *start) {
    const char *cursor = start + 1;
    for (; *cursor != '"'; cursor++) {
        cursor += *cursor == '\\';
        if (*cursor == '\n') {
            source_fail(in, start, "this quote is never closed; the word \" is written \"\\\"\"");
        }
    }
    if (cursor == start + 1) {
        source_fail(in, start, "a word cannot be empty");
    }
    return (token){start, cursor + 1, true, true};
}

static const char ESCAPE_LETTERS[] = "nrt";
static const char ESCAPED_BYTES[] = "\n\r\t";

static rc_text unquote_token(source *in, token name) {
    buffer *const out = &in->unescaped;
    out->length = 0;
    for (const char *cursor = name.start + 1; cursor < name.end - 1; cursor++) {
        const bool is_escape = *cursor == '\\';
        cursor += is_escape;
        if (!is_escape || !isalnum((unsigned char)*cursor)) {
            put_char(out, *cursor);
            continue;
        }
        const char *const letter = strchr(ESCAPE_LETTERS, *cursor);
        if (!letter) {
            source_fail(in, cursor - 1, "unknown escape \\%c; a backslash is written \\\\",
                        *cursor);
        }
        put_char(out, ESCAPED_BYTES[letter - ESCAPE_LETTERS]);
    }
    return (rc_text){out->bytes, out->length};
}

/* The text that remains to be lower-cased, for the context of a capital sigma. */
typedef struct case_state {
    const utf8proc_uint8_t *cursor;
    const utf8proc_uint8_t *end;
    bool is_after_cased;
} case_state;

static bool is_cased(utf8proc_int32_t character) {
    const utf8proc_category_t category = utf8proc_category(character);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LT;
}

static bool is_case_ignorable(utf8proc_int32_t character) {
    const utf8proc_category_t category = utf8proc_category(character);
    return category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_ME ||
           category == UTF8PROC_CATEGORY_CF || category == UTF8PROC_CATEGORY_LM ||
           category == UTF8PROC_CATEGORY_SK || character == '\'' || character == '.' ||
           character == ':' || character == U'·' || character == U'’';
}

static bool is_before_cased(case_state state) {
    while (state.cursor < state.end) {
        utf8proc_int32_t character = 0;
        const utf8proc_ssize_t length =
            utf8proc_iterate(state.cursor, state.end - state.cursor, &character);
        if (length <= 0 || !is_case_ignorable(character)) {
            return length > 0 && is_cased(character);
        }
        state.cursor += length;
    }
    return false;
}

/* Called for each character in order. Applies Unicode's Final_Sigma condition (section 3.13). */
static utf8proc_int32_t map_to_lowercase(utf8proc_int32_t character, void *user) {
    case_state *const state = user;
    utf8proc_uint8_t encoded[4];
    state->cursor += utf8proc_encode_char(character, encoded);
    const bool is_final = character == U'Σ' && state->is_after_cased && !is_before_cased(*state);
    if (!is_case_ignorable(character)) {
        state->is_after_cased = is_cased(character);
    }
    return is_final ? (utf8proc_int32_t)U'ς' : utf8proc_tolower(character);
}

static rc_symbol intern_normalized(source *in, rc_text text, const char *location, uint32_t arity,
                                   bool lowercase) {
    /* NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): the options are flags */
    const utf8proc_option_t nfc = UTF8PROC_STABLE | UTF8PROC_COMPOSE;
    /* No character decomposes into more characters than twice its bytes. */
    const size_t capacity = 2 * text.length + 1;
    utf8proc_int32_t *const characters =
        pool_resize(in->pool, nullptr, capacity, sizeof *characters);
    const utf8proc_uint8_t *const bytes = (const utf8proc_uint8_t *)text.bytes;
    case_state state = {.cursor = bytes, .end = bytes + text.length};
    utf8proc_ssize_t length = utf8proc_decompose_custom(
        bytes, (utf8proc_ssize_t)text.length, characters, (utf8proc_ssize_t)capacity, nfc,
        lowercase ? map_to_lowercase : nullptr, &state);
    if (length < 0 || memchr(text.bytes, '\0', text.length)) {
        source_fail(in, location,
                    "this is not UTF-8 text; name its encoding with rc_input.encoding, such as "
                    "rc_input.encoding latin1 or rc_input.encoding utf-16");
    }
    if (memchr(text.bytes, ESCAPE, text.length)) {
        source_fail(in, location,
                    "this text holds a terminal's colour codes; save it without them");
    }
    length = utf8proc_reencode(characters, length, nfc);
    const rc_symbol symbol =
        symbol_intern(in->context, (const char *)characters, (size_t)length, arity);
    pool_release(in->pool, characters);
    return symbol;
}

rc_symbol intern_text(source *in, rc_text text, const char *location, uint32_t arity,
                      bool lowercase) {
    if (arity || lowercase != in->lowercase) {
        return intern_normalized(in, text, location, arity, lowercase);
    }
    const uint32_t spelling = intern_bytes(&in->spellings, text.bytes, text.length);
    EXTEND_TO(in->pool, in->spelling_symbols, spelling, RC_NONE);
    if (in->spelling_symbols.items[spelling] == RC_NONE) {
        in->spelling_symbols.items[spelling] = intern_normalized(in, text, location, 0, lowercase);
    }
    return in->spelling_symbols.items[spelling];
}

static rc_symbol intern_token(source *in, token name, uint32_t arity, bool lowercase) {
    if (!name.special && !lowercase) {
        return symbol_intern(in->context, name.start, token_get_length(name), arity);
    }
    const rc_text text =
        name.quoted ? unquote_token(in, name) : (rc_text){name.start, token_get_length(name)};
    return intern_text(in, text, name.start, arity, lowercase);
}

rc_symbol intern_word(source *in, token name) {
    return intern_token(in, name, 0, in->lowercase);
}

rc_symbol intern_name(source *in, token name, uint32_t arity) {
    return intern_token(in, name, arity, false);
}

void source_reject(source *in, const char *cursor, const char *cause) {
    const token text = scan_bare(cursor, 0);
    if (text.special) {
        intern_word(in, text);
    }
    source_fail(in, cursor, "%s", cause);
}

rc_text unescape_bytes(source *in, token name) {
    in->unescaped.length = 0;
    for (const char *cursor = name.start; cursor < name.end; cursor++) {
        char byte = *cursor;
        if (starts_with(cursor, "\\x") && isxdigit((unsigned char)cursor[2]) &&
            isxdigit((unsigned char)cursor[3])) {
            byte = (char)strtol((const char[]){cursor[2], cursor[3], '\0'}, nullptr, 16);
            cursor += 3;
        }
        put_char(&in->unescaped, byte);
    }
    return (rc_text){in->unescaped.bytes, in->unescaped.length};
}

/* Whether any reader could split a word here. That includes the separators U+001C to U+001F,
 * U+0085, U+2028 and U+2029, which our readers keep in a word, and Python's do not. */
static inline bool is_separator(const char *cursor) {
    return get_byte_class(cursor) & (CLASS_SPACE | CLASS_LINE_END | CLASS_CONTROL) ||
           (get_byte_class(cursor) & CLASS_SPECIAL &&
            (measure_wide_space(cursor) || starts_with(cursor, "\xC2\x85") ||
             starts_with(cursor, "\u2028") || starts_with(cursor, "\u2029")));
}

void put_escaped(buffer *out, const char *name,
                 bool (*is_special)(const char *name, const char *cursor)) {
    for (const char *cursor = name; *cursor;) {
        const bool escaped =
            is_separator(cursor) || starts_with(cursor, "\\x") || is_special(name, cursor);
        do {
            if (escaped) {
                put_format(out, "\\x%02X", (unsigned char)*cursor);
            } else {
                put_char(out, *cursor);
            }
        } while ((*++cursor & 0xC0) == 0x80); /* the rest of the character */
    }
}

static bool needs_quotes(const char *name, unsigned stops) {
    for (const char *cursor = name; *cursor; cursor++) {
        const unsigned class = get_byte_class(cursor);
        if (class && (class & (stops | CLASS_QUOTE) || is_separator(cursor) ||
                      (stops & CLASS_COLON && starts_with(cursor, MAPS_TO)))) {
            return true;
        }
    }
    return false;
}

void put_word(buffer *out, const char *name, unsigned stops, const char *reserved_starts) {
    if (!strchr(reserved_starts, *name) && !needs_quotes(name, stops)) {
        put_string(out, name);
        return;
    }
    put_char(out, '"');
    for (const char *cursor = name; *cursor; cursor++) {
        const char *const control = strchr(ESCAPED_BYTES, *cursor);
        if (control || *cursor == '"' || *cursor == '\\') {
            put_char(out, '\\');
        }
        put_bytes(out, control ? &ESCAPE_LETTERS[control - ESCAPED_BYTES] : cursor, 1);
    }
    put_char(out, '"');
}
