/* The common state of expression readers. Each format supplies an expression_parser. */
#ifndef FORMATS_READER_H
#define FORMATS_READER_H

#include "formats/scanning.h"
#include "grammar/expression_write.h"

/* Pushes the nodes of the next expression, and sets its flags and line. False at the end. */
typedef bool expression_parser(rc_reader *reader);

/* A bracket or term whose parts are still being read. */
typedef struct open_node {
    const char *start;
    uint32_t parts;
} open_node;

struct rc_reader {
    source *in;
    expression_parser *parse;
    rc_expression current;
    ARRAY(rc_node) nodes;
    ARRAY(open_node) open;
    id_array semantic_types; /* for each word, in a format that has them */
    size_t skipped_count;
    bool has_warned_of_square_bracket;
    void *state; /* the format's own, in the reader's pool; nullptr at first */
};

static inline void push_node(rc_reader *reader, rc_symbol symbol, uint32_t parts) {
    PUSH(get_pool(reader), reader->nodes, (rc_node){symbol, parts});
}

/* Ends an expression whose parts have no brackets around them. */
void close_string(rc_reader *reader, uint32_t parts);

/* A new object. The source must outlive it. */
rc_reader *reader_new(source *in, rc_format format);

/* Reads the rest of the source, in a format that holds expressions. */
rc_sample *read_sample(source *in, rc_format format);

/* Pushes the word that starts at `cursor`, and returns its end. */
typedef const char *word_parser(rc_reader *reader, const char *cursor);

/* The next line of the sample notation, without terms, and with words of the caller's own form. */
bool parse_bracketed_line(rc_reader *reader, word_parser *parse_leaf);

/* Parses the example from `cursor`, which is not at the line's end, to the end of the line. */
void parse_sample_example(rc_reader *reader, const char *cursor);

expression_parser parse_sample_line, parse_plain_sentence, parse_typed_line, parse_csv_row,
    parse_tsv_row, parse_conllu_sentence, parse_penn_tree, parse_auto_derivation;

expression_writer write_plain_sentence;

/* Documented at the corresponding rc_ functions in include/roughcat. */
rc_reader *reader_open(rc_context *context, const rc_input *input);
const rc_expression *reader_next(rc_reader *reader);
rc_sample *sample_read(rc_context *context, const rc_input *input);

#endif
