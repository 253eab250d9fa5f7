/* The lexer of lambda terms. */
#include "formats/meanings/tokens.h"

#include "base/text/words.h"

#include <ctype.h>

typedef struct operator_spelling {
    const char *text;
    lambda_kind operation;
} operator_spelling;

/* A sign comes before those that it starts with. */
// clang-format off
static const operator_spelling SIGNS[] = {
    {"<->", LAMBDA_IFF}, {"<=>", LAMBDA_IFF}, {"↔", LAMBDA_IFF}, {"⇔", LAMBDA_IFF},
    {"->", LAMBDA_IMPLIES}, {"=>", LAMBDA_IMPLIES}, {"→", LAMBDA_IMPLIES}, {"⇒", LAMBDA_IMPLIES},
    {"⊃", LAMBDA_IMPLIES},
    {"||", LAMBDA_OR}, {"|", LAMBDA_OR}, {"\\/", LAMBDA_OR}, {"∨", LAMBDA_OR},
    {"&&", LAMBDA_AND}, {"&", LAMBDA_AND}, {"^", LAMBDA_AND}, {"/\\", LAMBDA_AND},
    {"∧", LAMBDA_AND},
    {"==", LAMBDA_EQUAL}, {"=", LAMBDA_EQUAL},
    {"-", LAMBDA_NOT}, {"!", LAMBDA_NOT}, {"~", LAMBDA_NOT}, {"¬", LAMBDA_NOT},
    {"\\", LAMBDA_ABSTRACTION}, {"λ", LAMBDA_ABSTRACTION},
    {"∃", LAMBDA_EXISTS}, {"∀", LAMBDA_ALL}, {"℩", LAMBDA_IOTA},
};

static const operator_spelling KEYWORDS[] = {
    {"iff", LAMBDA_IFF}, {"implies", LAMBDA_IMPLIES}, {"or", LAMBDA_OR}, {"and", LAMBDA_AND},
    {"not", LAMBDA_NOT}, {"exists", LAMBDA_EXISTS}, {"exist", LAMBDA_EXISTS},
    {"some", LAMBDA_EXISTS}, {"all", LAMBDA_ALL}, {"forall", LAMBDA_ALL}, {"iota", LAMBDA_IOTA},
};

static const struct {
    const char *text;
    logic_token_kind kind;
} MARKS[] = {
    {"!=", LOGIC_UNEQUAL}, {"≠", LOGIC_UNEQUAL}, {",", LOGIC_COMMA}, {".", LOGIC_DOT},
    {"(", LOGIC_OPEN}, {"[", LOGIC_OPEN}, {"{", LOGIC_OPEN},
    {")", LOGIC_CLOSE}, {"]", LOGIC_CLOSE}, {"}", LOGIC_CLOSE},
};
// clang-format on

/* Any token but a name; its kind is LOGIC_NAME if there is none. */
static logic_token scan_sign(const char *cursor) {
    if (is_at_line_end(cursor) || *cursor == ':') {
        return (logic_token){.kind = LOGIC_END, .start = cursor, .end = cursor};
    }
    for (size_t mark = 0; mark < LENGTH(MARKS); mark++) {
        if (starts_with(cursor, MARKS[mark].text)) {
            return (logic_token){MARKS[mark].kind, .start = cursor,
                                 cursor + strlen(MARKS[mark].text)};
        }
    }
    for (size_t sign = 0; sign < LENGTH(SIGNS); sign++) {
        if (starts_with(cursor, SIGNS[sign].text)) {
            return (logic_token){LOGIC_OPERATOR, SIGNS[sign].operation, cursor,
                                 cursor + strlen(SIGNS[sign].text)};
        }
    }
    return (logic_token){.kind = LOGIC_NAME, .start = cursor, .end = cursor};
}

static bool continues_name(const char *cursor) {
    if (get_byte_class(cursor) & CLASS_SPECIAL) {
        return !measure_wide_space(cursor) && scan_sign(cursor).kind == LOGIC_NAME;
    }
    return isalnum((unsigned char)*cursor) || *cursor == '_' || *cursor == '\'';
}

logic_token scan_logic(const source *in, const char *cursor) {
    logic_token next = scan_sign(skip_space(cursor));
    if (next.kind != LOGIC_NAME) {
        return next;
    }
    while (continues_name(next.end)) {
        next.end++;
    }
    if (next.end == next.start) {
        source_fail(in, next.start, "this character is not valid in a term");
    }
    for (size_t word = 0; word < LENGTH(KEYWORDS); word++) {
        if (token_equals((token){.start = next.start, .end = next.end}, KEYWORDS[word].text)) {
            next.kind = LOGIC_OPERATOR;
            next.operation = KEYWORDS[word].operation;
        }
    }
    return next;
}

bool is_variable_name(const char *name) {
    return isascii((unsigned char)*name) && isalpha((unsigned char)*name) &&
           name[1 + strspn(name + 1, "_0123456789")] == '\0';
}

/* The value of the digit from ₀ to ₉ that is here, or -1. */
static int scan_subscript_digit(const char *cursor) {
    const int digit = starts_with(cursor, "\xE2\x82") ? (unsigned char)cursor[2] - 0x80 : -1;
    return digit >= 0 && digit <= 9 ? digit : -1;
}

static void put_plain_spelling(buffer *out, logic_token name) {
    bool in_subscript = false;
    for (const char *cursor = name.start; cursor < name.end;) {
        const int digit = scan_subscript_digit(cursor);
        if (digit >= 0) {
            put_format(out, "%s%d", in_subscript ? "" : "_", digit);
            cursor += strlen("₀");
        } else if (starts_with(cursor, "′") || starts_with(cursor, "’")) {
            put_char(out, '\'');
            cursor += strlen("′");
        } else {
            put_char(out, *cursor++);
        }
        in_subscript = digit >= 0;
    }
}

/* One digit after the last underscore, which primes may follow. */
static uint32_t parse_arity(const char *name) {
    const char *const mark = strrchr(name, '_');
    if (!mark || mark == name || !isdigit((unsigned char)mark[1])) {
        return RC_NONE;
    }
    return mark[2 + strspn(mark + 2, "'")] == '\0' ? (uint32_t)(mark[1] - '0') : RC_NONE;
}

lambda_name read_lambda_name(source *in, logic_token name) {
    buffer *const spelling = &in->unescaped;
    spelling->length = 0;
    put_plain_spelling(spelling, name);
    const char *const text = buffer_get_string(spelling);
    const bool individual = is_variable_name(text) && strchr("uvwxyz", *text);
    return (lambda_name){
        .spelling = intern_text(in, (rc_text){text, spelling->length}, name.start, 0, false),
        .arity = individual ? RC_NONE : parse_arity(text),
        .individual = individual,
    };
}
