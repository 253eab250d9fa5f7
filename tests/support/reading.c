/* Wrappers of the readers and writers that return their results as text. */
#include "support/reading.h"

#include "automata/automata.h"
#include "base/buffer.h"
#include "roughcat/parse.h"

const char *read_lines(rc_input input) {
    rc_sample *sample = nullptr;
    assert_ok(rc_sample_read(context, &input, &sample));
    buffer *const out = buffer_new(context);
    for (size_t index = 0; index < sample->count; index++) {
        put_format(out, "%s\n", format_expression(&sample->examples[index]));
    }
    return buffer_get_string(out);
}

rc_language *load_language(rc_input input) {
    rc_language *language = nullptr;
    assert_ok(rc_language_read(context, &input, &language));
    return language;
}

const char *format_language(rc_language *language, rc_format format) {
    rc_text *text = nullptr;
    assert_ok(rc_language_write(context, language, format, &text));
    return text->bytes;
}

static void collect_notice(void *out, const char *line) {
    put_format(out, "%s\n", line);
}

const char *read_notices(rc_input input) {
    input.notice = collect_notice;
    input.user = buffer_new(context);
    load_language(input);
    return buffer_get_string(input.user);
}

const char *format_error_location(void) {
    const rc_error *const error = rc_context_error(context);
    buffer *const out = buffer_new(context);
    put_format(out, "%u:%u:", (unsigned)error->line, (unsigned)error->column);
    return buffer_get_string(out);
}

const char *read_error(rc_input input) {
    rc_language *language = nullptr;
    assert_int_equal(rc_language_read(context, &input, &language), RC_BAD_INPUT);
    buffer *const out = buffer_new(context);
    put_format(out, "%s %s", format_error_location(), rc_context_error(context)->message);
    return buffer_get_string(out);
}

bool has_member(rc_language *language, const char *expression) {
    rc_parser *parser = nullptr;
    bool accepted = false;
    assert_ok(rc_parser_new(context, language, RC_LEVEL_F, &parser));
    assert_ok(rc_parser_accepts(parser, parse_expression(expression), &accepted));
    rc_free(parser);
    return accepted;
}

bool have_same_trees(rc_language *first, rc_language *second) {
    const rc_automaton *automata[2] = {nullptr, nullptr};
    assert_ok(rc_language_get_automaton(first, rc_language_get_level(first), &automata[0]));
    assert_ok(rc_language_get_automaton(second, rc_language_get_level(second), &automata[1]));
    const rc_answer answer =
        automaton_decide_equality(context, automata[0], automata[1], RC_SHORT_WITNESS);
    return answer.verdict == RC_YES;
}
