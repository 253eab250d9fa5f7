/* Reads and writes plain text: one sentence per line, words between white space, and no special
 * characters. */
#include "base/call.h"
#include "base/text/ambiguity.h"
#include "formats/reader.h"

#include <ctype.h>
#include <inttypes.h>

static bool is_word_byte(const char *cursor) {
    return isalnum((unsigned char)*cursor) || get_byte_class(cursor) & CLASS_SPECIAL;
}

/* The first byte of the current line that shows the sample notation, or nullptr: a single star
 * before the first word, an index after a bracket, or brackets that enclose the whole line without
 * the spaces of tokenised text or the final punctuation of prose. */
static const char *find_sample_notation(const source *in) {
    const char *const start = skip_space(in->line);
    const size_t star_length = *start == '*' ? 1 : get_asterisk_length(start);
    const char *const first = skip_space(start + star_length);
    if (star_length && is_word_byte(first) && !memchr(first, '*', (size_t)(in->end - first))) {
        return start;
    }
    size_t depth = 0;
    bool encloses_line = *first == '(' && skip_space(first + 1) == first + 1;
    for (const char *cursor = memchr(first, '(', (size_t)(in->end - first));
         cursor && cursor < in->end; cursor++) {
        depth += *cursor == '(';
        if (*cursor != ')' || !depth) {
            continue;
        }
        const char *end = cursor + 1;
        if (scan_index(&end) != RC_PHRASE &&
            scan_bare(end, CLASS_BRACKET).end == skip_list_punctuation(end)) {
            return cursor;
        }
        if (--depth == 0 && encloses_line) {
            if (is_at_line_end(skip_space(end)) && scan_bare(first, 0).end < cursor &&
                (is_word_byte(cursor - 1) || strchr(")\"", cursor[-1]))) {
                return start;
            }
            encloses_line = false;
        }
    }
    return nullptr;
}

bool parse_plain_sentence(rc_reader *reader) {
    source *const in = reader->in;
    while (!reader->nodes.count) {
        if (!source_next_line(in)) {
            return false;
        }
        const char *const notation = in->options.format ? nullptr : find_sample_notation(in);
        if (notation) {
            source_fail(in, notation,
                        "this looks like the sample notation, but in .txt brackets and stars are "
                        "parts of words; name the format with rc_input.format sample or "
                        "rc_input.format txt");
        }
        for (const char *cursor = skip_space(in->line); *cursor != '\n';) {
            const token word = scan_bare(cursor, 0);
            push_node(reader, intern_word(in, word), 0);
            cursor = skip_space(word.end);
        }
    }
    reader->current.line = in->line_number;
    close_string(reader, reader->nodes.count);
    return true;
}

static bool contains_space(const char *word) {
    for (const char *cursor = word; *cursor; cursor++) {
        if (get_byte_class(cursor) & (CLASS_SPACE | CLASS_LINE_END) || measure_wide_space(cursor)) {
            return true;
        }
    }
    return false;
}

[[noreturn]] static void fail_to_write(rc_context *context, const rc_expression *expression,
                                       const char *feature) {
    buffer location = {.pool = get_scratch(context)};
    if (expression->line) {
        put_format(&location, "line %" PRIu64, expression->line);
    } else {
        put_format(&location, "`%.200s`", write_sample_line(context, expression)->bytes);
    }
    raise_error(context, RC_NOT_EXPRESSIBLE,
                "%s has %s, which plain text cannot hold; use RC_FORMAT_SAMPLE at RC_LEVEL_STRING",
                buffer_get_string(&location), feature);
}

rc_text *write_plain_sentence(rc_context *context, const rc_expression *expression) {
    if (expression->negative) {
        fail_to_write(context, expression, "a negative example");
    }
    buffer *const out = buffer_new(context);
    for (uint32_t index = 0; index < expression->length; index++) {
        if (expression->nodes[index].parts) {
            continue;
        }
        const char *const word = rc_symbol_get_name(context, expression->nodes[index].symbol);
        if (contains_space(word)) {
            fail_to_write(context, expression, "a word with white space in it");
        }
        put_string(out, index ? " " : "");
        put_string(out, word);
    }
    return buffer_finish(out);
}
