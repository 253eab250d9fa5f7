/* Detects a list of hypotheses, which has a marker before each grammar or else repeats its
 * vocabulary in each block. */
#include "formats/grammar_stream.h"

#include "base/text/words.h"

#include <inttypes.h>

static bool is_hypothesis_marker(const char *line) {
    static const char MARKER[] = "# hypothesis ";
    if (!starts_with(line, MARKER)) {
        return false;
    }
    const char *const number = line + strlen(MARKER);
    const size_t digit_count = strspn(number, "0123456789");
    return digit_count && *skip_space(number + digit_count) == '\n';
}

void track_line(const source *in, grammar_stream *stream) {
    const char first = *skip_space(in->line);
    stream->starts_block = first != '\n' && !stream->is_inside_block;
    stream->is_inside_block = first != '\n';
    if (stream->starts_block && ++stream->block_count == 2) {
        stream->second_block_line = in->line_number;
    }
    stream->is_one_grammar |= first == '#';
    if (first == '#' && is_hypothesis_marker(in->line)) {
        if (stream->has_marker) {
            source_fail(in, in->line,
                        "a second hypothesis starts here, and several grammars cannot be read as "
                        "one; put each in a file of its own");
        }
        stream->has_marker = true;
    }
}

void track_word(const source *in, grammar_stream *stream, rc_symbol word) {
    if (stream->is_one_grammar) {
        return;
    }
    EXTEND_TO(in->pool, stream->last_block, word, 0);
    uint32_t *const last_block = &stream->last_block.items[word];
    stream->is_one_grammar = *last_block + 1 < stream->block_count;
    if (*last_block != stream->block_count) {
        *last_block = stream->block_count;
        stream->word_count += stream->block_count == 1;
        stream->occurrences++;
    }
}

void require_one_grammar(const source *in, const grammar_stream *stream) {
    if (!stream->is_one_grammar && stream->block_count > 1 && stream->word_count > 1 &&
        stream->occurrences == (uint64_t)stream->block_count * stream->word_count) {
        source_fail(in, nullptr,
                    "this is a list of %u hypotheses over the same words, the second from line "
                    "%" PRIu64
                    ", and several grammars cannot be read as one; put each in a file of "
                    "its own, or remove the empty lines if they are one grammar",
                    stream->block_count, stream->second_block_line);
    }
}
