/* Reads .cg files: lines of `words : types`, and directives. */
#include "base/call.h"
#include "formats/cg.h"
#include "formats/grammar_stream.h"

typedef struct cg_reader {
    source *in;
    lexicon lexicon;
    type_parser types;
    directives stated;
    grammar_stream stream;
    bool has_slashes_directive;
    bool has_start_directive;
    id_array line_words;
    spelling_cache type_cache;
} cg_reader;

static void read_slashes(cg_reader *reader, token value) {
    const bool is_result_first = token_equals(value, "result-first");
    if (!is_result_first && !token_equals(value, "argument-first")) {
        source_fail(reader->in, value.start, "expected result-first or argument-first");
    }
    if (is_result_first != reader->types.is_result_first &&
        reader->lexicon.ids[RC_TYPE_BACKWARD].count) {
        source_fail(reader->in, value.start,
                    "%%slashes must come before the first type with a backslash");
    }
    reader->types.is_result_first = is_result_first;
    reader->has_slashes_directive = true;
}

static void read_start(cg_reader *reader, token value) {
    if (value.start == value.end) {
        source_fail(reader->in, value.start, "expected the name of the principal type");
    }
    const rc_type start = lexicon_intern_atom(&reader->lexicon, intern_name(reader->in, value, 0));
    if (reader->has_start_directive && start != reader->lexicon.principal) {
        source_fail(reader->in, value.start, "an earlier %%start names another type");
    }
    reader->lexicon.principal = start;
    reader->has_start_directive = true;
}

static void read_directive(cg_reader *reader, const char *cursor) {
    if (read_shared_directive(reader->in, cursor, &reader->stated)) {
        return;
    }
    const token name = scan_bare(cursor, 0);
    if (!token_equals(name, "%start") && !token_equals(name, "%slashes")) {
        source_fail(reader->in, cursor,
                    "expected %%start, %%slashes, %%level, %%words, %%operators or %%empty; a "
                    "comment starts with #, and a word that starts with %% goes in quotes");
    }
    const token value = scan_atom(reader->in, skip_space(name.end));
    if (token_equals(name, "%start")) {
        read_start(reader, value);
    } else {
        read_slashes(reader, value);
    }
    require_line_end(reader->in, value.end);
}

static rc_type read_type(cg_reader *reader, const char **cursor) {
    const char *const start = *cursor;
    const char *const comma = memchr(start, ',', (size_t)(reader->in->end - start));
    const char *const end = comma ? comma : reader->in->end;
    rc_type type = find_spelling(&reader->type_cache, start, end);
    if (type != RC_NONE) {
        *cursor = end;
        return type;
    }
    type = parse_type(&reader->types, cursor);
    if (*cursor == end) {
        add_spelling(&reader->type_cache, start, end, type);
    }
    return type;
}

static void read_entries(cg_reader *reader, const char *cursor) {
    cursor = read_entry_words(reader->in, cursor, CG_WORD_STOPS, &reader->line_words);
    for (;; cursor = skip_space(cursor + 1)) {
        const rc_type type = read_type(reader, &cursor);
        for (uint32_t index = 0; index < reader->line_words.count; index++) {
            lexicon_add(&reader->lexicon, reader->line_words.items[index], type);
            track_word(reader->in, &reader->stream, reader->line_words.items[index]);
        }
        if (is_at_line_end(cursor)) {
            return;
        }
        if (*cursor != ',') {
            source_fail(reader->in, cursor, "expected a slash, a comma or the end of the line%s",
                        *cursor == ':' ? "; a word that holds a colon goes in quotes" : "");
        }
    }
}

static void check_slashes(const source *in, const rc_grammar *grammar) {
    rc_symbol word = RC_NONE;
    const slash_verdict verdict = check_slash_convention(in->context, grammar, &word);
    if (verdict != SLASHES_CONSISTENT) {
        source_fail(in, nullptr,
                    "types with a backslash, such as that of '%s', %s result-first, as in CCG. "
                    "Here A\\B takes an A and gives a B. Start the file with `%%slashes "
                    "result-first`, or with `%%slashes argument-first` if it is meant as it stands",
                    rc_symbol_get_name(in->context, word),
                    verdict == SLASHES_REVERSED ? "fit into sentences only when read" : "look");
    }
}

/* Whether an atom is named x, as the first variable of a learned grammar is. */
static bool has_variable_name(rc_context *context, const rc_grammar *grammar) {
    for (rc_type type = 0; type < grammar->type_count; type++) {
        const rc_type_node node = grammar->types[type];
        if (node.kind == RC_TYPE_ATOM && strcmp(rc_symbol_get_name(context, node.name), "x") == 0) {
            return true;
        }
    }
    return false;
}

rc_grammar *read_cg(source *in, directives *stated) {
    memory_pool *const pool = pool_new(in->context);
    cg_reader reader = {.in = in, .lexicon = lexicon_new(pool), .type_cache.spellings.pool = pool};
    reader.types = (type_parser){.in = in, .lexicon = &reader.lexicon, .locates_suspects = true};
    while (source_next_line(in)) {
        track_line(in, &reader.stream);
        const char *const cursor = skip_space(in->line);
        if (*cursor == '%') {
            read_directive(&reader, cursor);
        } else if (!is_at_line_end(cursor)) {
            read_entries(&reader, cursor);
        }
    }
    rc_grammar *const grammar = lexicon_finish(&reader.lexicon);
    pool_free(pool);
    reader.stream.is_one_grammar |= !has_variable_name(in->context, grammar);
    require_one_grammar(in, &reader.stream);
    reject_stray_atoms(&reader.types, grammar);
    if (!reader.has_slashes_directive) {
        check_slashes(in, grammar);
    }
    if (!stated) {
        return grammar;
    }
    *stated = reader.stated;
    if (!stated->is_empty && !grammar->entry_count && !reader.has_start_directive) {
        source_fail(
            in, nullptr,
            "there is no entry here, such as `John : NP`; the empty language is written `%%empty`");
    }
    const char *const cause = stated->is_empty ? nullptr : explain_emptiness(in->context, grammar);
    if (cause) {
        source_fail(in, nullptr,
                    "%s; `%%start NAME` names the type of sentences, and `%%empty` states that the "
                    "language is meant to be empty",
                    cause);
    }
    return grammar;
}
