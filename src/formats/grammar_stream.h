/* Detects an input that holds several grammars, which would read as one with a larger language. */
#ifndef FORMATS_GRAMMAR_STREAM_H
#define FORMATS_GRAMMAR_STREAM_H

#include "base/text/source.h"

/* A block is a run of lines between empty ones. A zeroed one is ready. */
typedef struct grammar_stream {
    bool has_marker;      /* a line `# hypothesis N` was read */
    bool is_one_grammar;  /* the blocks are not those of a list of hypotheses */
    bool is_inside_block; /* the current line is not empty */
    bool starts_block;    /* and the line before it was */
    uint32_t block_count;
    uint64_t second_block_line;
    uint32_t word_count;  /* of the first block */
    uint64_t occurrences; /* the sum over all blocks of their distinct words */
    id_array last_block;  /* for each word, from 1; in the source's pool */
} grammar_stream;

/* Call it for each line. Fails at the second `# hypothesis N`. */
void track_line(const source *in, grammar_stream *stream);

/* Call it for each word of a rule. */
void track_word(const source *in, grammar_stream *stream, rc_symbol word);

/* Call it at the end. Fails if there are several blocks, all over the same words and without
 * comments, as release 0.1.0 printed its hypotheses, unless the reader has set is_one_grammar. */
void require_one_grammar(const source *in, const grammar_stream *stream);

#endif
