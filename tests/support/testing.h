/* What every test includes: cmocka, a context for each test, and constructors of test objects. */
#ifndef SUPPORT_TESTING_H
#define SUPPORT_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#undef fail_msg
#define fail_msg(...) (print_error(__VA_ARGS__), print_error("\n"), fail_test(__FILE__, __LINE__))
[[noreturn]] void fail_test(const char *file, int line);

/* cmocka 2 deprecates assert_in_range, and cmocka 1 lacks its replacement. */
#ifdef assert_uint_in_range
#undef assert_in_range
#define assert_in_range assert_uint_in_range
#endif

#include "base/call.h"
#include "roughcat/language.h"

/* Fresh for each test. It frees all that the test allocated. */
extern rc_context *context;

int set_up_context(void **state);
int tear_down_context(void **state);

/* Replaces the context in the middle of a test, to free its memory. */
void reset_context(void);

/* Defines a test, which an uncaught error of the library fails. LIST_TEST puts it in main's list.
 */
#define TEST(name)                                                                                 \
    static void name##_body(void);                                                                 \
    static void name(void **) {                                                                    \
        assert_ok(TRY(context, name##_body()));                                                    \
    }                                                                                              \
    static void name##_body(void)
#define LIST_TEST(name) cmocka_unit_test_setup_teardown(name, set_up_context, tear_down_context)

#define assert_ok(call) assert_ok_at(call, __FILE__, __LINE__)
void assert_ok_at(rc_status status, const char *file, int line);

#define assert_contains(text, part) assert_contains_at(text, part, __FILE__, __LINE__)
void assert_contains_at(const char *text, const char *part, const char *file, int line);

/* Asserts that a message has each token (a location, a name, a number, an option) as a whole: "20"
 * does not match "200". Tests of messages use this, so that the wording is free to change. */
#define assert_mentions(message, ...)                                                              \
    assert_mentions_at(message, (const char *const[]){__VA_ARGS__, nullptr}, __FILE__, __LINE__)
void assert_mentions_at(const char *message, const char *const *tokens, const char *file, int line);

uint32_t count_occurrences(const char *text, const char *part);

/* How many rounds a property test runs: `default_count`, times the environment's TEST_MULTIPLIER.
 */
uint32_t get_round_count(uint32_t default_count);

/* These fail the test on any error. */
rc_symbol intern_symbol(const char *name, uint32_t arity);
rc_sample *parse_sample(const char *text);
const rc_expression *parse_expression(const char *text);
rc_grammar *parse_grammar(const char *text);
rc_automaton *parse_timbuk(const char *text);
rc_automaton *compile_grammar(const rc_grammar *grammar);
const char *format_expression(const rc_expression *expression);
const char *format_grammar(const rc_grammar *grammar);
const char *format_timbuk(const rc_automaton *automaton);

#endif
