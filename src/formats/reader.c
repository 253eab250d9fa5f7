/* Iterates over the expressions of a source, and collects them into a sample. */
#include "formats/reader.h"

#include "base/call.h"
#include "formats/format.h"

void close_string(rc_reader *reader, uint32_t parts) {
    reader->current.bare = parts > 1;
    if (reader->current.bare) {
        push_node(reader, RC_PHRASE, parts);
    }
}

const rc_expression *reader_next(rc_reader *reader) {
    SCOPE(reader->in->context);
    reader->nodes.count = 0;
    reader->semantic_types.count = 0;
    reader->current = (rc_expression){};
    if (!reader->parse(reader)) {
        return nullptr;
    }
    reader->current.nodes = reader->nodes.items;
    reader->current.length = reader->nodes.count;
    reader->current.semantic_types = reader->semantic_types.items;
    return &reader->current;
}

rc_reader *reader_new(source *in, rc_format format) {
    if (!FORMATS[format].parse) {
        source_fail(in, nullptr, "expected examples, but the %s format holds none",
                    FORMATS[format].name);
    }
    rc_reader *const reader = NEW_OBJECT(in->context, rc_reader);
    *reader = (rc_reader){.in = in, .parse = FORMATS[format].parse};
    return reader;
}

rc_reader *reader_open(rc_context *context, const rc_input *input) {
    SCOPE(context);
    const void *const holder = object_new(context, 0);
    source *const in = source_open(get_pool(holder), input);
    rc_reader *const result = reader_new(in, detect_expression_format(in, input));
    pool_adopt(get_pool(result), holder);
    return keep_result(context, result);
}

size_t rc_reader_get_skipped_count(const rc_reader *reader) {
    return reader->skipped_count;
}

rc_sample *read_sample(source *in, rc_format format) {
    rc_reader *const reader = reader_new(in, format);
    rc_sample *const sample = NEW_OBJECT(in->context, rc_sample);
    ARRAY(rc_expression) examples = {};
    ARRAY(rc_node) nodes = {};
    id_array types = {};
    for (const rc_expression *next = reader_next(reader); next; next = reader_next(reader)) {
        PUSH(get_pool(sample), examples, *next);
        for (uint32_t word_index = 0; word_index < reader->semantic_types.count; word_index++) {
            PUSH(get_pool(sample), types, next->semantic_types[word_index]);
        }
        RESERVE(get_pool(sample), nodes, next->length);
        memcpy(nodes.items + nodes.count, next->nodes, next->length * sizeof *next->nodes);
        nodes.count += next->length;
    }
    const rc_node *next_nodes = nodes.items;
    for (uint32_t index = 0; index < examples.count; next_nodes += examples.items[index++].length) {
        examples.items[index].nodes = next_nodes;
    }
    for (uint32_t index = 0, word_index = 0; word_index < types.count; index++) {
        examples.items[index].semantic_types = types.items + word_index;
        word_index += rc_expression_count_words(&examples.items[index]);
    }
    *sample = (rc_sample){examples.items, examples.count};
    rc_free(reader);
    return sample;
}

rc_sample *sample_read(rc_context *context, const rc_input *input) {
    SCOPE(context);
    source *const in = source_open(get_scratch(context), input);
    return keep_result(context, read_sample(in, detect_expression_format(in, input)));
}
