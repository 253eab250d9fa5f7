/* Reads NLTK's CCG lexicons: `:- S, NP`, `Family :: category` and `word => category {meaning}`.
 * Slashes are result-first and group to the left. */
#include "base/call.h"
#include "formats/cg.h"
#include "formats/grammar_stream.h"
#include "formats/nltk.h"

#include <ctype.h>
#include <inttypes.h>

/* The parser state inside one pair of brackets: the category so far, and the slash after it. */
typedef struct bracket_level {
    category left;
    rc_type_kind slash;
    uint32_t restrictions;
} bracket_level;

typedef struct name_binding {
    bool is_primitive;
    category family;
} name_binding;

typedef struct lex_reader {
    source *in;
    ccg_lexicon ccg;
    interner names;
    ARRAY(name_binding) bindings;
    ARRAY(bracket_level) open_levels;
    spelling_cache category_cache; /* since the last family */
    directives stated;
    grammar_stream stream;
    uint64_t variable_line;
    uint64_t semantics_line;
} lex_reader;

static token scan_letters(const char *start) {
    const char *cursor = start;
    while (isalnum((unsigned char)*cursor) || *cursor == '_' ||
           (get_byte_class(cursor) & CLASS_SPECIAL && !measure_wide_space(cursor))) {
        cursor++;
    }
    return (token){start, cursor, true, false};
}

static name_binding *get_binding(lex_reader *reader, token name) {
    const rc_symbol symbol = intern_name(reader->in, name, 0);
    const uint32_t id = intern_bytes(&reader->names, &symbol, sizeof symbol);
    EXTEND_TO(reader->ccg.pool, reader->bindings, id, ((name_binding){false, RC_NONE}));
    return &reader->bindings.items[id];
}

static void read_primitives(lex_reader *reader, const char *cursor) {
    for (cursor = skip_space(cursor); !is_at_line_end(cursor);
         cursor = skip_space(cursor + (*cursor == ','))) {
        const token name = scan_letters(cursor);
        if (name.start == name.end) {
            source_fail(reader->in, cursor, "expected the name of a primitive category");
        }
        get_binding(reader, name)->is_primitive = true;
        if (reader->ccg.start == RC_NONE) {
            reader->ccg.start = intern_name(reader->in, name, 0);
        }
        cursor = skip_space(name.end);
    }
}

/* The end of the `[sg,nom]` that may stand here. */
static const char *skip_features(const source *in, const char *cursor) {
    if (*cursor != '[') {
        return cursor;
    }
    do {
        const token feature = scan_letters(cursor + 1);
        cursor = feature.end;
        if (feature.start == cursor || (*cursor != ',' && *cursor != ']')) {
            source_fail(in, cursor, "expected features with commas between them, as in NP[sg,nom]");
        }
    } while (*cursor == ',');
    return cursor + 1;
}

static category read_atom(lex_reader *reader, const char **cursor) {
    source *const in = reader->in;
    token name = scan_letters(*cursor);
    if (name.start == name.end) {
        source_fail(in, name.start, "expected a category");
    }
    const bool is_variable = token_equals(name, "var");
    const name_binding binding = *get_binding(reader, name);
    *cursor = skip_features(in, name.end);
    if ((is_variable || binding.family != RC_NONE) && *cursor != name.end) {
        source_fail(in, name.end,
                    "features on %s have no meaning; put them on a primitive category",
                    is_variable ? "var" : "a family");
    }
    if (is_variable || binding.family != RC_NONE) {
        return is_variable ? VARIABLE_CATEGORY : binding.family;
    }
    if (!binding.is_primitive) {
        source_fail(in, name.start,
                    "this is neither a family nor a primitive category; an earlier line such as "
                    "`:- S, NP` declares those");
    }
    name.end = *cursor;
    return intern_category(&reader->ccg,
                           (category_node){RC_TYPE_ATOM, intern_name(in, name, 0), 0, 0});
}

static void add_part(lex_reader *reader, category part) {
    bracket_level *const innermost = &LAST(reader->open_levels);
    const category_node joined = {innermost->slash, innermost->left, part, innermost->restrictions};
    innermost->left = innermost->left == RC_NONE ? part : intern_category(&reader->ccg, joined);
}

static category parse_category(lex_reader *reader, const char **position) {
    reader->open_levels.count = 0;
    PUSH(reader->ccg.pool, reader->open_levels, (bracket_level){.left = RC_NONE});
    for (const char *cursor = *position;; cursor = skip_space(cursor)) {
        for (; *cursor == '('; cursor = skip_space(cursor + 1)) {
            PUSH(reader->ccg.pool, reader->open_levels, (bracket_level){.left = RC_NONE});
        }
        add_part(reader, read_atom(reader, &cursor));
        for (cursor = skip_space(cursor); *cursor == ')' && reader->open_levels.count > 1;
             cursor = skip_space(cursor + 1)) {
            add_part(reader, POP(reader->open_levels).left);
        }
        if (!(get_byte_class(cursor) & CLASS_SLASH)) {
            if (reader->open_levels.count > 1) {
                source_fail(reader->in, cursor, "expected a slash or a closing bracket");
            }
            *position = cursor;
            return LAST(reader->open_levels).left;
        }
        bracket_level *const innermost = &LAST(reader->open_levels);
        innermost->slash = *cursor++ == '/' ? RC_TYPE_FORWARD : RC_TYPE_BACKWARD;
        for (innermost->restrictions = 0;
             (*cursor == '.' || *cursor == ',') && innermost->restrictions <= UINT8_MAX;) {
            innermost->restrictions = innermost->restrictions << 8 | (unsigned char)*cursor++;
        }
    }
}

static category read_category(lex_reader *reader, const char **cursor) {
    const char *const start = *cursor;
    category result = find_spelling(&reader->category_cache, start, reader->in->end);
    if (result != RC_NONE) {
        *cursor = reader->in->end;
        return result;
    }
    result = parse_category(reader, cursor);
    if (*cursor == reader->in->end) {
        add_spelling(&reader->category_cache, start, *cursor, result);
    }
    return result;
}

/* The length of the :: or the arrow that starts here, or 0. */
static size_t get_separator_length(const char *cursor) {
    const char *end = cursor;
    while (*end == '-' || *end == '=') {
        end++;
    }
    if (end > cursor && *end == '>') {
        return (size_t)(end + 1 - cursor);
    }
    return starts_with(cursor, "::") ? 2 : 0;
}

/* Sets `name` to the word or family, and returns the separator, which need not have spaces around
 * it. */
static const char *read_defined_name(source *in, const char *cursor, token *name) {
    *name = scan_bare(cursor, 0);
    const char *separator = skip_space(name->end);
    if (!get_separator_length(separator)) {
        separator = name->end - 1;
        while (separator > cursor && !get_separator_length(separator)) {
            separator--;
        }
        name->end = separator;
    }
    if (separator == cursor) {
        source_reject(in, cursor,
                      "expected `word => category`, `Family :: category` or `:- S, NP`");
    }
    const char *const hash = memchr(cursor, '#', token_get_length(*name));
    if (hash) {
        source_fail(in, hash, "a # starts a comment here; in a word it is written \\x23");
    }
    return separator;
}

/* NLTK would give the phrase a category with a free variable, which no type represents. */
static void require_bound_variable(lex_reader *reader, category id, const char *position) {
    const ccg_lexicon *const ccg = &reader->ccg;
    if (!ccg->categories.items[id].has_variable) {
        return;
    }
    reader->variable_line = reader->variable_line ? reader->variable_line : reader->in->line_number;
    for (; is_functor_category(ccg, id); id = get_category_node(ccg, id).result) {
        if (ccg->categories.items[get_category_node(ccg, id).argument].has_variable) {
            return;
        }
    }
    source_fail(reader->in, position,
                "a `var` that no argument binds has no reading as a classical type");
}

static const char *skip_semantics(lex_reader *reader, const char *cursor) {
    const char *const closing_brace = memchr(cursor, '}', (size_t)(reader->in->end - cursor));
    if (!closing_brace) {
        source_fail(reader->in, cursor, "this brace is never closed");
    }
    reader->semantics_line =
        reader->semantics_line ? reader->semantics_line : reader->in->line_number;
    return skip_space(closing_brace + 1);
}

static void read_definition(lex_reader *reader, const char *cursor) {
    source *const in = reader->in;
    token name = {};
    const char *const separator = read_defined_name(in, cursor, &name);
    const char *const start = cursor = skip_space(separator + get_separator_length(separator));
    const category defined = read_category(reader, &cursor);
    cursor = *cursor == '{' ? skip_semantics(reader, cursor) : cursor;
    if (!is_at_line_end(cursor)) {
        source_fail(in, cursor, "expected a slash, {semantics} or the end of the line");
    }
    if (*separator == ':') {
        get_binding(reader, name)->family = defined;
        reader->category_cache = (spelling_cache){.spellings.pool = reader->ccg.pool};
        return;
    }
    require_bound_variable(reader, defined, start);
    const rc_symbol word =
        memchr(name.start, '\\', token_get_length(name))
            ? intern_text(in, unescape_bytes(in, name), name.start, 0, in->lowercase)
            : intern_word(in, name);
    PUSH(reader->ccg.pool, reader->ccg.entries, (rc_entry){word, defined});
    track_word(in, &reader->stream, word);
}

rc_grammar *read_lex(source *in, directives *stated) {
    memory_pool *const pool = pool_new(in->context);
    lex_reader reader = {.in = in, .ccg = ccg_lexicon_new(pool)};
    reader.names.pool = reader.category_cache.spellings.pool = pool;
    while (source_next_line(in)) {
        track_line(in, &reader.stream);
        read_comment_directive(in, &reader.stated);
        const char *const cursor = skip_space(in->line);
        reader.stream.is_one_grammar |= reader.stream.starts_block && !starts_with(cursor, ":-");
        if (starts_with(cursor, ":-")) {
            read_primitives(&reader, cursor + 2);
        } else if (!is_at_line_end(cursor)) {
            read_definition(&reader, cursor);
        }
    }
    require_one_grammar(in, &reader.stream);
    if (reader.ccg.start == RC_NONE) {
        source_fail(in, nullptr,
                    "the line of primitive categories, such as `:- S, NP`, is missing");
    }
    if (reader.semantics_line) {
        source_warn(in, "{semantics} is not kept (the first at line %" PRIu64 ")",
                    reader.semantics_line);
    }
    if (reader.variable_line) {
        source_warn(in,
                    "`var` (line %" PRIu64
                    ") is read as each category of the lexicon; NLTK also lets "
                    "conjunctions join conjunctions without end",
                    reader.variable_line);
    }
    rc_grammar *const grammar = build_classical_grammar(&reader.ccg);
    pool_free(pool);
    if (!stated) {
        return grammar;
    }
    *stated = reader.stated;
    const char *const cause = stated->is_empty ? nullptr : explain_emptiness(in->context, grammar);
    if (cause) {
        source_fail(
            in, nullptr,
            "%s; the start type is the first category after `:-`, and `" COMMENT_DIRECTIVE_PREFIX
            "%%empty` states that the language is meant to be empty",
            cause);
    }
    return grammar;
}
