/* Wrappers of the typed API that fail the test on an error. */
#include "support/typed.h"

rc_sample *parse_typed_sample(const char *text) {
    rc_sample *sample = nullptr;
    const rc_input input = {.text = text, .format = RC_FORMAT_TYPED};
    assert_ok(rc_sample_read(context, &input, &sample));
    return sample;
}

rc_meanings *parse_meanings(const char *text) {
    rc_meanings *meanings = nullptr;
    assert_ok(rc_meanings_read(context, &(rc_input){.text = text}, &meanings));
    return meanings;
}

rc_type_parses *parse_example_types(const rc_sample *sample, size_t example) {
    rc_type_parser *parser = nullptr;
    rc_type_parses *parses = nullptr;
    assert_ok(rc_type_parser_new(context, sample, nullptr, &parser));
    assert_ok(rc_type_parse(parser, &sample->examples[example], 0, false, &parses));
    return parses;
}

const char *count_type_parses(const rc_sample *sample, size_t example) {
    rc_text *count = nullptr;
    assert_ok(rc_forest_count(parse_example_types(sample, example)->forest, &count));
    return count->bytes;
}
