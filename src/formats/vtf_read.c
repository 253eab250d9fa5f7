/* Reads VTF: after @NTA come lines of `%Key values`, and rules with the parent first, `q f (p r)`.
 *
 * Files converted from Timbuk list the state q as `q:0`, but a colon can also be part of a name.
 * Only the rules show which reading applies, so states and rules are added at the end of the file.
 */
#include "automata/builder.h"
#include "base/call.h"
#include "base/map.h"
#include "base/symbols.h"
#include "formats/format.h"
#include "formats/state_usage.h"

typedef struct vtf_reader {
    source *in;
    automaton_builder *builder;
    interner names; /* of states */
    id_array stems; /* for a listed name `q:0`, the name `q`; else RC_NONE */
    usage_table usage;
    interner spellings; /* of symbols */
    pair_map symbols;   /* by spelling and arity */
    id_array rules;     /* for each: its symbol or RC_NONE for epsilon, its parent, its children */
    buffer joined_line;
    bool has_heading;
    bool has_roots;
} vtf_reader;

/* A # outside quotes starts a comment, even inside a token. */
static inline token scan_token(const source *in, const char *start) {
    token name = scan_word(in, start, CLASS_BRACKET);
    for (const char *cursor = start; !name.quoted && cursor < name.end; cursor++) {
        name.end = *cursor == '#' ? cursor : name.end;
    }
    return name;
}

static inline token read_name(const source *in, const char **cursor, const char *description) {
    const token name = scan_token(in, *cursor);
    if (name.start == name.end) {
        source_fail(in, name.start, "expected %s", description);
    }
    *cursor = skip_space(name.end);
    return name;
}

/* In quotes, a backslash stands for itself unless it starts one of the escapes that we write. */
static rc_symbol normalize_name(source *in, token name, uint32_t arity, bool lowercase) {
    static const char LETTERS[] = "\"\\nrt";
    static const char BYTES[] = "\"\\\n\r\t";
    buffer *const out = &in->unescaped;
    out->length = 0;
    for (const char *cursor = name.start + name.quoted; cursor < name.end - name.quoted; cursor++) {
        const char *const letter =
            name.quoted && *cursor == '\\' && cursor[1] ? strchr(LETTERS, cursor[1]) : nullptr;
        put_bytes(out, letter ? &BYTES[letter - LETTERS] : cursor, 1);
        cursor += letter != nullptr;
    }
    return intern_text(in, (rc_text){out->bytes, out->length}, name.start, arity, lowercase);
}

static uint32_t intern_state_name(vtf_reader *reader, token name) {
    rc_text text = {name.start, token_get_length(name)};
    if (name.special) {
        text.bytes =
            rc_symbol_get_name(reader->in->context, normalize_name(reader->in, name, 0, false));
        text.length = strlen(text.bytes);
    }
    const uint32_t id = intern_bytes(&reader->names, text.bytes, text.length);
    EXTEND_TO(reader->names.pool, reader->stems, id, RC_NONE);
    return id;
}

static rc_symbol intern_symbol(vtf_reader *reader, token name, uint32_t arity) {
    const uint32_t spelling = intern_bytes(&reader->spellings, name.start, token_get_length(name));
    rc_symbol *const symbol = map_get_or_insert(&reader->symbols, spelling, arity);
    if (*symbol == RC_NONE) {
        *symbol = normalize_name(reader->in, name, arity, !arity && reader->in->lowercase);
    }
    return *symbol;
}

/* Removes the `:2` at the end of a list's item, and returns its number, or RC_NONE. */
static uint32_t strip_arity(const source *in, const char **cursor, token *name) {
    const char *const end =
        name->quoted && *name->end == ':' ? scan_token(in, name->end).end : name->end;
    const char *digits = end;
    while (digits > name->start && digits[-1] >= '0' && digits[-1] <= '9') {
        digits--;
    }
    if (digits == end || digits - name->start < 2 || digits[-1] != ':' ||
        (name->quoted && digits - 1 != name->end)) {
        return RC_NONE;
    }
    name->end = digits - 1;
    const uint32_t arity = scan_number(&digits);
    if (arity == RC_NONE) {
        source_fail(in, name->end + 1, "this arity is too large");
    }
    *cursor = skip_space(end);
    return arity;
}

static void read_key(vtf_reader *reader, const char *cursor) {
    const token key = scan_token(reader->in, cursor);
    const bool is_root = token_equals(key, "%Root");
    const bool is_alphabet = token_equals(key, "%Alphabet");
    if (!is_root && !is_alphabet && !token_equals(key, "%States")) {
        return; /* such as %Name, which does not affect the language */
    }
    reader->has_roots |= is_root;
    for (cursor = skip_space(key.end); !is_at_line_end(cursor);) {
        const token item = read_name(reader->in, &cursor, "a name");
        token stem = item;
        const uint32_t arity = strip_arity(reader->in, &cursor, &stem);
        if (!is_alphabet) {
            const uint32_t name = intern_state_name(reader, item);
            record_usage(&reader->usage, name, is_root ? USAGE_FINAL : USAGE_DECLARED, item.start);
            if (stem.end != item.end) {
                const uint32_t stem_name = intern_state_name(reader, stem);
                reader->stems.items[name] = stem_name;
            }
        } else if (arity != RC_NONE) {
            builder_declare(reader->builder, intern_symbol(reader, stem, arity));
        }
    }
}

static void read_state(vtf_reader *reader, const char **cursor, usage_flag flag,
                       const char *description) {
    const token text = read_name(reader->in, cursor, description);
    const uint32_t name = intern_state_name(reader, text);
    record_usage(&reader->usage, name, flag, text.start);
    PUSH(reader->names.pool, reader->rules, name);
}

/* Returns the number of children. Brackets are optional for zero or one child. */
static uint32_t read_children(vtf_reader *reader, const char *cursor) {
    const bool has_brackets = *cursor == '(';
    uint32_t child_count = 0;
    cursor = skip_space(cursor + has_brackets);
    for (; has_brackets ? *cursor != ')' : !is_at_line_end(cursor) && !child_count; child_count++) {
        read_state(reader, &cursor, USAGE_CHILD,
                   has_brackets ? "a state or a closing bracket" : "a state");
    }
    cursor = skip_space(cursor + has_brackets);
    if (!is_at_line_end(cursor)) {
        source_fail(reader->in, cursor,
                    "expected the end of the line; a rule reads `parent symbol (children)`");
    }
    return child_count;
}

static void read_rule(vtf_reader *reader, const char *cursor) {
    const uint32_t symbol_index = reader->rules.count;
    PUSH(reader->names.pool, reader->rules, RC_NONE);
    read_state(reader, &cursor, USAGE_TARGET, "a rule's parent state");
    if (*cursor == '(' && *skip_space(cursor + 1) == ')') {
        if (read_children(reader, skip_space(skip_space(cursor + 1) + 1)) != 1) {
            source_fail(reader->in, cursor, "an epsilon rule has one child");
        }
        return;
    }
    const token name =
        read_name(reader->in, &cursor, "a symbol; a rule reads `parent symbol (children)`");
    const rc_symbol symbol = intern_symbol(reader, name, read_children(reader, cursor));
    reader->rules.items[symbol_index] = symbol;
}

static void read_line(vtf_reader *reader) {
    source *const in = reader->in;
    const char *const cursor = skip_space(in->line);
    if (is_at_line_end(cursor)) {
        return;
    }
    if (!reader->has_heading) {
        reader->has_heading = *cursor == '@' && token_equals(scan_token(in, cursor), "@NTA");
        if (!reader->has_heading) {
            source_reject(in, cursor,
                          "expected @NTA: of VTF's kinds of automata, only tree automata are read");
        }
    } else if (*cursor == '@') {
        source_fail(in, cursor, "a second section; a file holds one automaton");
    } else if (*cursor == '%') {
        read_key(reader, cursor);
    } else {
        read_rule(reader, cursor);
    }
}

/* Whether the line ends in a backslash outside a comment. Updates the state of the quotes. */
static bool is_line_continued(const source *in, bool *is_quoted) {
    if (in->line == in->end || in->end[-1] != '\\') {
        return false;
    }
    for (const char *cursor = in->line; cursor < in->end; cursor++) {
        if (*cursor == '#' && !*is_quoted) {
            return false;
        }
        *is_quoted ^= *cursor == '"';
        cursor += *is_quoted && *cursor == '\\';
    }
    return true;
}

/* Reads and empties joined_line, which temporarily replaces the source's line. */
static void read_buffered_line(vtf_reader *reader, uint64_t line_number) {
    source *const in = reader->in;
    const source original = *in;
    put_char(&reader->joined_line, '\n');
    in->line = reader->joined_line.bytes;
    in->end = in->line + reader->joined_line.length - 1;
    in->line_number = line_number;
    read_line(reader);
    reader->joined_line.length = 0;
    in->line = original.line;
    in->end = original.end;
    in->line_number = original.line_number;
}

/* Reads the current line and its continuations as one line. No continuation starts with a key, so
 * the last name of a list can end in a backslash. */
static void read_joined_lines(vtf_reader *reader) {
    source *const in = reader->in;
    buffer *const joined = &reader->joined_line;
    bool is_quoted = false;
    uint64_t line_number = in->line_number;
    while (is_line_continued(in, &is_quoted)) {
        put_bytes(joined, in->line, (size_t)(in->end - in->line));
        if (!source_next_line(in)) {
            source_fail(in, nullptr, "the last line ends in a backslash, which continues it");
        }
        if (*in->line == '%' && !is_quoted) {
            read_buffered_line(reader, line_number);
            line_number = in->line_number;
        } else {
            joined->length--;
        }
    }
    if (joined->length) {
        put_bytes(joined, in->line, (size_t)(in->end - in->line));
        read_buffered_line(reader, line_number);
    } else {
        read_line(reader);
    }
}

/* The state of each name, in the order of first occurrence; RC_NONE for an unused stem. */
static rc_state *add_states(vtf_reader *reader) {
    const uint32_t name_count = reader->names.keys.count;
    rc_state *const states = ALLOCATE(reader->names.pool, rc_state, name_count);
    for (uint32_t name = 0; name < name_count; name++) {
        if (reader->stems.items[name] != RC_NONE &&
            !(get_usage(&reader->usage, name) & (USAGE_CHILD | USAGE_TARGET))) {
            merge_usage(&reader->usage, name, reader->stems.items[name]);
        }
    }
    for (uint32_t name = 0, state_count = 0; name < name_count; name++) {
        const unsigned flags = get_usage(&reader->usage, name);
        states[name] = flags ? state_count++ : RC_NONE;
        if (flags) {
            builder_name_state(reader->builder, states[name], reader->names.keys.items[name].bytes);
            builder_add_state(reader->builder, states[name], flags & USAGE_FINAL);
        }
    }
    return states;
}

static void add_rules(vtf_reader *reader, const rc_state *states) {
    rc_context *const context = reader->in->context;
    for (uint32_t offset = 0; offset < reader->rules.count;) {
        const rc_symbol symbol = reader->rules.items[offset++];
        const rc_state parent = states[reader->rules.items[offset++]];
        const uint32_t arity = symbol == RC_NONE ? 1 : symbol_get_arity(context, symbol);
        rc_state *const children = reader->rules.items + offset;
        for (uint32_t index = 0; index < arity; index++, offset++) {
            children[index] = states[children[index]];
        }
        if (symbol == RC_NONE) {
            builder_add_epsilon(reader->builder, *children, parent);
        } else {
            builder_add_rule(reader->builder, symbol, children, parent);
        }
    }
}

rc_automaton *read_vtf(source *in) {
    memory_pool *const pool = pool_new(in->context);
    vtf_reader reader = {.in = in, .usage.in = in};
    reader.names.pool = reader.spellings.pool = reader.symbols.pool = pool;
    reader.usage.lines.pool = reader.joined_line.pool = pool;
    reader.builder = builder_new(in->context);
    while (source_next_line(in)) {
        read_joined_lines(&reader);
    }
    if (!reader.has_roots) {
        source_fail(in, nullptr, "the line %s is missing",
                    reader.has_heading ? "%Root, which lists the accepting states," : "@NTA");
    }
    add_rules(&reader, add_states(&reader));
    rc_automaton *const automaton = builder_finish(reader.builder);
    check_state_usage(&reader.usage, &reader.names, automaton);
    pool_free(pool);
    return automaton;
}
