/* The per-test context, the assertions, and constructors of test objects. */
#include "support/testing.h"

#include "formats/timbuk.h"
#include "grammar/grammar.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

rc_context *context;

void fail_test(const char *file, int line) {
    _fail(file, line);
    abort();
}

int set_up_context(void **state) {
    (void)state;
    context = rc_context_new();
    return context ? 0 : -1;
}

int tear_down_context(void **state) {
    (void)state;
    rc_context_free(context);
    return 0;
}

void reset_context(void) {
    error_handler *const handler = context->handler;
    rc_context_free(context);
    context = rc_context_new();
    assert_non_null(context);
    context->handler = handler;
    handler->context = context;
}

void assert_ok_at(rc_status status, const char *file, int line) {
    if (status != RC_OK) {
        const rc_error *const error = rc_context_error(context);
        print_error("status %d: %s\n%s\n", status, error->message, error->excerpt);
        fail_test(file, line);
    }
}

void assert_contains_at(const char *text, const char *part, const char *file, int line) {
    if (!strstr(text, part)) {
        print_error("\"%s\" is not in:\n%s\n", part, text);
        fail_test(file, line);
    }
}

static bool has_token(const char *message, const char *token) {
    const size_t length = strlen(token);
    for (const char *match = message; (match = strstr(match, token)); match++) {
        const unsigned char before = match > message ? match[-1] : ' ';
        const unsigned char after = match[length];
        if (!isalnum(before) && before != '-' && !isalnum(after) && after != '-') {
            return true;
        }
    }
    return false;
}

void assert_mentions_at(const char *message, const char *const *tokens, const char *file,
                        int line) {
    for (; *tokens; tokens++) {
        if (!has_token(message, *tokens)) {
            print_error("the token \"%s\" is not in:\n%s\n", *tokens, message);
            fail_test(file, line);
        }
    }
}

uint32_t count_occurrences(const char *text, const char *part) {
    uint32_t count = 0;
    for (const char *match = text; (match = strstr(match, part)); match++) {
        count++;
    }
    return count;
}

uint32_t get_round_count(uint32_t default_count) {
    const char *const multiplier = getenv("TEST_MULTIPLIER");
    return multiplier ? (uint32_t)(default_count * strtod(multiplier, nullptr)) + 1 : default_count;
}

rc_symbol intern_symbol(const char *name, uint32_t arity) {
    rc_symbol symbol = RC_NONE;
    assert_ok(rc_symbol_intern(context, name, arity, &symbol));
    return symbol;
}

rc_sample *parse_sample(const char *text) {
    rc_sample *sample = nullptr;
    assert_ok(rc_sample_read(context, &(rc_input){.text = text}, &sample));
    return sample;
}

const rc_expression *parse_expression(const char *text) {
    const rc_sample *const sample = parse_sample(text);
    assert_int_equal(sample->count, 1);
    return sample->examples;
}

rc_grammar *parse_grammar(const char *text) {
    rc_grammar *grammar = nullptr;
    assert_ok(rc_grammar_read(context, &(rc_input){.text = text}, &grammar));
    return grammar;
}

rc_automaton *parse_timbuk(const char *text) {
    return timbuk_read(context, &(rc_input){.text = text});
}

rc_automaton *compile_grammar(const rc_grammar *grammar) {
    return grammar_to_automaton(context, grammar);
}

const char *format_expression(const rc_expression *expression) {
    rc_text *text = nullptr;
    assert_ok(rc_expression_write(context, expression, &text));
    return text->bytes;
}

const char *format_grammar(const rc_grammar *grammar) {
    rc_text *text = nullptr;
    assert_ok(rc_grammar_write(context, grammar, &text));
    return text->bytes;
}

const char *format_timbuk(const rc_automaton *automaton) {
    rc_text *const text = write_timbuk(context, automaton);
    return text->bytes;
}
