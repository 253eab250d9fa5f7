/* Reads a language in whichever format it has. */
#include "base/call.h"
#include "formats/format.h"
#include "grammar/language.h"

static void apply_string_marker(rc_context *context, rc_language *language,
                                const rc_automaton *automaton) {
    const rc_symbol marker = intern_string_marker(context);
    id_array symbols = {};
    for (uint32_t index = 0; index < automaton->symbol_count; index++) {
        if (automaton->alphabet[index] != marker) {
            PUSH(get_scratch(context), symbols, automaton->alphabet[index]);
        }
    }
    if (symbols.count < automaton->symbol_count) {
        coarsen_language(language, RC_LEVEL_STRING);
        set_alphabet(language, symbols.items, symbols.count);
    }
}

static rc_language *read_language(source *in, rc_format format, rc_read_mode mode) {
    rc_context *const context = in->context;
    const format_row *const row = &FORMATS[format];
    if (row->read_language) {
        return row->read_language(in);
    }
    rc_language *language = nullptr;
    const void *contents = nullptr;
    if (row->read_automaton) {
        contents = row->read_automaton(in);
        language = language_of_automaton(context, contents);
        apply_string_marker(context, language, contents);
    } else if (row->read_grammar && (!row->parse || mode == RC_READ_LEXICON)) {
        directives stated = {};
        contents = row->read_grammar(in, &stated);
        language = language_of_grammar(context, contents);
        apply_directives(&stated, language);
    } else if (row->parse) {
        contents = read_sample(in, format);
        language = language_of_sample(context, contents);
    } else {
        source_fail(in, nullptr, "expected a language, but the %s format holds none",
                    rc_format_get_name(format));
    }
    pool_adopt(get_pool(language), contents);
    return language;
}

rc_contents contents_read(rc_context *context, const rc_input *input, rc_read_mode mode) {
    SCOPE(context);

    const void *const holder = object_new(context, 0);
    source *const in = source_open(get_pool(holder), input);
    const rc_format format = detect_language_format(in, input);
    if (mode == RC_READ_STREAM && FORMATS[format].parse) {
        rc_reader *const reader = reader_new(in, format);
        pool_adopt(get_pool(reader), holder);
        return (rc_contents){.reader = keep_result(context, reader)};
    }
    return (rc_contents){.language = keep_result(context, read_language(in, format, mode))};
}

rc_language *language_read(rc_context *context, const rc_input *input) {
    return contents_read(context, input, RC_READ_LANGUAGE).language;
}

/* An NLTK lexicon starts with its primitive categories. */
static rc_format detect_lexicon_format(source *in) {
    source_anchor(in);
    const char *const text = find_content_line(in);
    const bool is_lex = text && starts_with(text, ":-");
    source_rewind(in);
    return is_lex ? RC_FORMAT_LEX : RC_FORMAT_CG;
}

rc_grammar *grammar_read(rc_context *context, const rc_input *input) {
    SCOPE(context);
    source *const in = source_open(get_scratch(context), input);
    const rc_format named = input->format ? input->format : rc_format_of_path(input->path);
    const rc_format format = FORMATS[named].read_grammar ? named : detect_lexicon_format(in);
    return keep_result(context, FORMATS[format].read_grammar(in, nullptr));
}
