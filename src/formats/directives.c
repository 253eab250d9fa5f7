/* Reads and writes the level and the alphabet of a language, where its rules do not imply them. */
#include "formats/directives.h"

#include "base/call.h"
#include "base/symbols.h"
#include "formats/certificate.h"
#include "formats/cg.h"
#include "grammar/language.h"

static const char *read_level(source *in, const char *cursor, directives *stated) {
    const token name = scan_bare(cursor, 0);
    rc_level level = RC_LEVEL_F;
    while (!token_equals(name, LEVEL_NAMES[level])) {
        if (level++ == RC_LEVEL_STRING) {
            source_fail(in, cursor, "expected the level: f, p or string");
        }
    }
    if (stated->has_level && stated->level != level) {
        source_fail(in, cursor, "an earlier %%level names another level");
    }
    stated->has_level = true;
    stated->level = level;
    return skip_space(name.end);
}

static rc_symbol read_operator(source *in, token name, const char **cursor) {
    *cursor = name.end + 1;
    const uint32_t arity = *name.end == ':' ? scan_number(cursor) : 0;
    if (!arity || arity == RC_NONE) {
        source_fail(in, name.end, "expected a colon and a positive arity, as in f:2");
    }
    return intern_name(in, name, arity);
}

static const char *read_symbols(source *in, const char *cursor, bool operators,
                                directives *stated) {
    stated->has_operators |= operators;
    while (!is_at_line_end(cursor)) {
        const token name = scan_word(in, cursor, CG_WORD_STOPS);
        if (name.start == name.end) {
            source_fail(in, cursor, "expected a name; one that holds , : ( or ) goes in quotes");
        }
        cursor = name.end;
        const rc_symbol symbol =
            operators ? read_operator(in, name, &cursor) : intern_word(in, name);
        PUSH(in->pool, stated->symbols, symbol);
        cursor = skip_space(cursor);
        cursor = skip_space(cursor + (*cursor == ','));
    }
    return cursor;
}

bool read_shared_directive(source *in, const char *cursor, directives *stated) {
    const token name = scan_bare(cursor, 0);
    cursor = skip_space(name.end);
    if (token_equals(name, "%level")) {
        cursor = read_level(in, cursor, stated);
    } else if (token_equals(name, "%words") || token_equals(name, "%operators")) {
        cursor = read_symbols(in, cursor, token_equals(name, "%operators"), stated);
    } else if (token_equals(name, "%empty")) {
        stated->is_empty = true;
    } else {
        return false;
    }
    require_line_end(in, cursor);
    return true;
}

void read_comment_directive(source *in, directives *stated) {
    const char *cursor = skip_space(in->line);
    if (*cursor != '#') {
        return;
    }
    const token marker = scan_bare(skip_space(cursor + 1), 0);
    cursor = skip_space(marker.end);
    if (token_equals(marker, "roughcat:") && *cursor == '%' &&
        !read_shared_directive(in, cursor, stated)) {
        source_fail(in, cursor, "expected %%level, %%words, %%operators or %%empty");
    }
}

/* The symbols that the language's rules or directives give it. */
static id_array list_alphabet(memory_pool *pool, rc_language *language, rc_level level) {
    id_array symbols = {};
    append_alphabet(pool, &symbols, language_get_automaton(language, level));
    return symbols;
}

void apply_directives(const directives *stated, rc_language *language) {
    rc_context *const context = get_context(language);
    coarsen_language(language, stated->level);
    if ((!stated->symbols.count && !stated->has_operators) || rc_language_get_csg(language)) {
        return;
    }
    const id_array implied =
        list_alphabet(get_scratch(context), language, rc_language_get_level(language));
    id_array symbols = {};
    for (uint32_t index = 0; index < implied.count; index++) {
        if (!stated->has_operators || !rc_symbol_get_arity(context, implied.items[index])) {
            PUSH(get_scratch(context), symbols, implied.items[index]);
        }
    }
    for (uint32_t index = 0; index < stated->symbols.count; index++) {
        PUSH(get_scratch(context), symbols, stated->symbols.items[index]);
    }
    set_alphabet(language, symbols.items, symbols.count);
}

static void put_symbols(buffer *out, const char *prefix, const char *directive, id_array symbols) {
    rc_context *const context = pool_get_context(out->pool);
    put_format(out, "%s%s", prefix, directive);
    for (uint32_t index = 0; index < symbols.count; index++) {
        const rc_symbol symbol = symbols.items[index];
        put_string(out, index ? ", " : " ");
        put_word(out, rc_symbol_get_name(context, symbol), CG_WORD_STOPS, CG_RESERVED_STARTS);
        if (rc_symbol_get_arity(context, symbol)) {
            put_format(out, ":%u", rc_symbol_get_arity(context, symbol));
        }
    }
    put_char(out, '\n');
}

static void put_alphabet(buffer *out, const char *prefix, id_array expected, id_array implied,
                         bool with_operators) {
    rc_context *const context = pool_get_context(out->pool);
    bool *const is_implied = ALLOCATE(get_scratch(context), bool, rc_count_symbols(context));
    uint32_t implied_operator_count = 0;
    for (uint32_t index = 0; index < implied.count; index++) {
        is_implied[implied.items[index]] = true;
        implied_operator_count += rc_symbol_get_arity(context, implied.items[index]) > 0;
    }
    id_array words = {};
    id_array operators = {};
    bool has_other_operator = false;
    for (uint32_t index = 0; index < expected.count; index++) {
        const rc_symbol symbol = expected.items[index];
        if (rc_symbol_get_arity(context, symbol)) {
            PUSH(get_scratch(context), operators, symbol);
            has_other_operator |= !is_implied[symbol];
        } else if (!is_implied[symbol]) {
            PUSH(get_scratch(context), words, symbol);
        }
    }
    if (words.count) {
        put_symbols(out, prefix, "%words", words);
    }
    if (with_operators && (has_other_operator || operators.count != implied_operator_count)) {
        put_symbols(out, prefix, "%operators", operators);
    }
}

rc_text *prepend_directives(rc_language *original, rc_language *written, rc_level level,
                            const char *prefix, rc_text *text) {
    rc_context *const context = get_context(original);
    const rc_level implied_level = rc_language_get_level(written);
    level = level > rc_language_get_level(original) ? level : rc_language_get_level(original);
    buffer *const out = buffer_new(context);
    if (level > implied_level) {
        put_format(out, "%s%%level %s\n", prefix, LEVEL_NAMES[level]);
    }
    const bool has_rules = rc_language_get_grammar(original) || language_get_productions(original);
    const bool drops_rules = rc_language_get_grammar(written) && !rc_language_get_grammar(original);
    if (!rc_language_get_csg(written) &&
        (has_stated_alphabet(original) || !has_rules || drops_rules)) {
        level = level > implied_level ? level : implied_level;
        put_alphabet(out, prefix, list_alphabet(get_scratch(context), original, level),
                     list_alphabet(get_scratch(context), written, level), level != RC_LEVEL_STRING);
    }
    if (!out->length) {
        return text;
    }
    put_bytes(out, text->bytes, text->length);
    return buffer_finish(out);
}

rc_symbol intern_string_marker(rc_context *context) {
    static const char NAME[] = "roughcat_level_string";
    return symbol_intern(context, NAME, strlen(NAME), 1);
}
