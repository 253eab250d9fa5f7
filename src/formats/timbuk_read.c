/* Reads Timbuk files as they occur: the lists under Ops and States may be empty or wrong, so the
 * rules determine what the symbols and the states are. */
#include "automata/builder.h"
#include "base/call.h"
#include "base/groups.h"
#include "base/symbols.h"
#include "formats/state_usage.h"
#include "formats/timbuk.h"

#include <ctype.h>

/* Up to RULES, these index TIMBUK_HEADINGS. IGNORED is a section of a rewriting specification, and
 * START precedes the first heading. */
typedef enum section {
    OPS,
    NAME,
    STATES,
    FINALS,
    RULES,
    IGNORED,
    START
} section;

const char *const TIMBUK_HEADINGS[] = {"Ops",   "Automaton",   "States",
                                       "Final", "Transitions", nullptr};

static const char *const IGNORED_HEADINGS[] = {
    "Vars", "Const", "TRS", "Set", "Patterns", "Equations", "Approximation",
};

/* The state and the symbol that a name denotes. */
typedef struct name_entry {
    rc_state state;
    rc_symbol symbol; /* the most recent one, cached for the next rule */
    bool is_constant; /* declared with arity 0, or inferred by infer_constants */
} name_entry;

/* The left side of the last rule, cached because a nondeterministic automaton repeats it. */
typedef struct left_side {
    buffer text;
    uint32_t name;
    rc_symbol symbol; /* RC_NONE if the name stands bare */
} left_side;

typedef struct timbuk_reader {
    source *in;
    rc_context *context;
    automaton_builder *builder;
    section section;
    bool has_section[RULES + 1];
    bool declares_constants;
    bool is_anonymous;      /* the name that VATA gives to its results, whose states nobody typed */
    bool has_constant_rule; /* one of the form a() -> q */
    interner names;
    ARRAY(name_entry) entries;
    usage_table usage;
    uint32_t state_count;
    left_side left;
    id_array children;
    key_value_array bare_rules; /* `name -> state`: a constant or an epsilon rule, resolved last */
} timbuk_reader;

/* A name ends before an arrow, but may hold hyphens. */
static inline token scan_name(const char *start, unsigned stops) {
    token name = scan_bare(start, stops | CLASS_HYPHEN);
    while (*name.end == '-' && name.end[1] != '>') {
        const token rest = scan_bare(name.end + 1, stops | CLASS_HYPHEN);
        name.end = rest.end;
        name.special |= rest.special;
    }
    return name;
}

static uint32_t add_name(timbuk_reader *reader, token name) {
    const char *bytes = name.start;
    size_t length = token_get_length(name);
    if (name.special || memchr(bytes, '\\', length)) {
        const rc_text text = unescape_bytes(reader->in, name);
        bytes = rc_symbol_get_name(reader->context, intern_text(reader->in, text, bytes, 0, false));
        length = strlen(bytes);
    }
    const uint32_t id = intern_bytes(&reader->names, bytes, length);
    EXTEND_TO(reader->names.pool, reader->entries, id, ((name_entry){RC_NONE, RC_NONE, false}));
    return id;
}

/* Interns a name, and moves past it and the space after it. */
[[gnu::always_inline]] static inline uint32_t
read_name(timbuk_reader *reader, token name, const char **position, const char *description) {
    if (name.start == name.end) {
        source_fail(reader->in, name.start, "expected %s", description);
    }
    *position = skip_space(name.end);
    /* An unescaped name can equal the escaped spelling of another, so escapes need add_name. */
    const uint32_t id = interner_find(&reader->names, name.start, token_get_length(name));
    return id != RC_NONE && !reader->in->unescaped.length ? id : add_name(reader, name);
}

/* A symbol may hold commas, as in [0,1]. */
static inline uint32_t read_symbol_name(timbuk_reader *reader, const char **position,
                                        const char *description) {
    return read_name(reader, scan_name(*position, CLASS_BRACKET | CLASS_COLON), position,
                     description);
}

/* A % inside a name is part of it, unless the text before it is a state that States declared. */
static inline token scan_state(const timbuk_reader *reader, const char *start) {
    const token prefix = scan_name(start, TIMBUK_STOPS | CLASS_PERCENT);
    if (*prefix.end != '%' || prefix.end == start) {
        return prefix;
    }
    const token name = scan_name(start, TIMBUK_STOPS);
    const uint32_t prefix_id = interner_find(&reader->names, start, token_get_length(prefix));
    const bool is_comment = reader->section != STATES &&
                            get_usage(&reader->usage, prefix_id) & USAGE_DECLARED &&
                            interner_find(&reader->names, start, token_get_length(name)) == RC_NONE;
    return is_comment ? prefix : name;
}

static rc_state add_state(timbuk_reader *reader, uint32_t name) {
    const char *const text = reader->names.keys.items[name].bytes;
    builder_name_state(reader->builder, reader->state_count, text);
    return reader->entries.items[name].state = reader->state_count++;
}

/* Reads the `:2` after a name. */
static uint32_t read_arity(const timbuk_reader *reader, const char **position) {
    const char *const start = skip_space(*position + 1);
    const char *end = start;
    const uint32_t arity = scan_number(&end);
    if (arity == RC_NONE) {
        source_fail(reader->in, start, "expected an arity after the colon");
    }
    *position = skip_space(end);
    return arity;
}

static inline rc_state read_state(timbuk_reader *reader, const char **position, usage_flag flag) {
    const token text = scan_state(reader, *position);
    const uint32_t name = read_name(reader, text, position, "a state");
    record_usage(&reader->usage, name, flag, text.start);
    if (**position == ':') {
        read_arity(reader, position);
    }
    const rc_state state = reader->entries.items[name].state;
    return state != RC_NONE ? state : add_state(reader, name);
}

static rc_symbol intern_symbol(timbuk_reader *reader, uint32_t name, uint32_t arity) {
    name_entry *const entry = &reader->entries.items[name];
    if (entry->symbol == RC_NONE || symbol_get_arity(reader->context, entry->symbol) != arity) {
        const interned_key key = reader->names.keys.items[name];
        entry->symbol =
            arity == 0 && reader->in->lowercase
                ? intern_text(reader->in, (rc_text){key.bytes, key.length}, nullptr, 0, true)
                : symbol_intern(reader->context, key.bytes, key.length, arity);
    }
    return entry->symbol;
}

static bool is_line_end(const char *cursor) {
    return *cursor == '\n' || *cursor == '%';
}

/* The children of a rule may go on over several lines. */
static const char *skip_to_text(const timbuk_reader *reader, const char *cursor) {
    source *const in = reader->in;
    if (is_line_end(cursor)) {
        source_anchor(in);
    }
    const size_t offset = source_get_offset(in, cursor);
    while (is_line_end(cursor)) {
        if (!source_next_line(in)) {
            source_fail(in, source_seek(in, offset), "expected a state, but the file ends here");
        }
        cursor = skip_space(in->line);
    }
    source_release(in);
    return cursor;
}

static const char *read_children(timbuk_reader *reader, const char *cursor) {
    for (bool has_more_children = *cursor != ')'; has_more_children;) {
        const rc_state child = read_state(reader, &cursor, USAGE_CHILD);
        PUSH(reader->names.pool, reader->children, child);
        has_more_children = *cursor == ',';
        if (!has_more_children && *cursor != ')') {
            source_fail(reader->in, cursor, "expected a comma or a closing bracket");
        }
        cursor = has_more_children ? skip_to_text(reader, skip_space(cursor + 1)) : cursor;
    }
    return skip_space(cursor + 1);
}

/* Reads up to the arrow and past it. */
static const char *read_left_side(timbuk_reader *reader, const char *cursor) {
    left_side *const left = &reader->left;
    const char *const start = cursor;
    const uint64_t line = reader->in->line_number;
    left->name = read_symbol_name(reader, &cursor, "a rule, such as f(p,q) -> r");
    left->symbol = RC_NONE;
    reader->children.count = 0;
    if (*cursor == '(') {
        cursor = read_children(reader, skip_space(cursor + 1));
        left->symbol = intern_symbol(reader, left->name, reader->children.count);
        reader->has_constant_rule |= !reader->children.count;
    }
    if (!starts_with(cursor, "->")) {
        source_fail(reader->in, cursor, "expected -> and a state");
    }
    cursor += 2;
    left->text.length = 0;
    if (line == reader->in->line_number) {
        put_bytes(&left->text, start, (size_t)(cursor - start));
    }
    return cursor;
}

static const char *read_rule(timbuk_reader *reader, const char *cursor) {
    const left_side *const left = &reader->left;
    const size_t length = left->text.length;
    const bool is_repeated = length && length <= (size_t)(reader->in->end - cursor) &&
                             memcmp(cursor, left->text.bytes, length) == 0;
    cursor = skip_space(is_repeated ? cursor + length : read_left_side(reader, cursor));
    const rc_state target = read_state(reader, &cursor, USAGE_TARGET);
    if (*cursor == ',') {
        source_fail(reader->in, cursor, "expected the end of the rule, which has one target state");
    }
    if (left->symbol == RC_NONE) {
        PUSH(reader->names.pool, reader->bare_rules, (key_value){left->name, target});
    } else {
        builder_add_rule(reader->builder, left->symbol, reader->children.items, target);
    }
    return cursor;
}

static const char *read_declaration(timbuk_reader *reader, const char *cursor) {
    const uint32_t name = read_symbol_name(reader, &cursor, "a symbol and its arity, such as f:2");
    if (*cursor == ':') {
        const uint32_t arity = read_arity(reader, &cursor);
        reader->entries.items[name].is_constant |= arity == 0;
        reader->declares_constants |= arity == 0;
        builder_declare(reader->builder, intern_symbol(reader, name, arity));
    }
    return cursor;
}

/* The section whose heading starts here, and the heading's end; START if there is none. */
static section scan_heading(const timbuk_reader *reader, const char *start, const char **end) {
    token word = scan_bare(start, CLASS_PERCENT);
    section result = START;
    for (section candidate = OPS; candidate <= RULES; candidate++) {
        result = token_equals(word, TIMBUK_HEADINGS[candidate]) ? candidate : result;
    }
    /* The other headings are not reserved, so a state or a symbol can have such a name. */
    const bool can_be_state = reader->section == STATES || reader->section == FINALS;
    for (size_t index = 0; !can_be_state && index < LENGTH(IGNORED_HEADINGS); index++) {
        result = token_equals(word, IGNORED_HEADINGS[index]) ? IGNORED : result;
    }
    if (result == FINALS) {
        word = scan_bare(skip_space(word.end), CLASS_PERCENT);
        result = token_equals(word, TIMBUK_HEADINGS[STATES]) ? FINALS : START;
    }
    *end = skip_space(word.end);
    const bool is_symbol =
        **end == ':' || (**end == '(' && (*end)[1] != '*') || starts_with(*end, "->");
    return is_symbol ? START : result;
}

/* Enters the section whose heading starts here, if one does. */
static bool read_heading(timbuk_reader *reader, const char **position) {
    const char *end = nullptr;
    const section next =
        isupper((unsigned char)**position) ? scan_heading(reader, *position, &end) : START;
    if (next == START) {
        return false;
    }
    if (next != IGNORED) {
        if (reader->has_section[next]) {
            source_fail(reader->in, *position, "duplicate heading: a file holds one automaton");
        }
        reader->has_section[next] = true;
    }
    reader->section = next;
    *position = end;
    return true;
}

static const char *read_header_item(timbuk_reader *reader, const char *cursor) {
    if (reader->section == START) {
        source_reject(reader->in, cursor, "expected Ops, with which a Timbuk file starts");
    }
    if (reader->section == NAME || reader->section == IGNORED) {
        const token name = scan_bare(cursor, 0);
        reader->is_anonymous |= reader->section == NAME && token_equals(name, "anonymous");
        return skip_space(name.end);
    }
    if (*cursor == '(' || starts_with(cursor, "->")) {
        source_fail(reader->in, cursor, "a rule before the heading Transitions");
    }
    if (reader->section == OPS) {
        cursor = read_declaration(reader, cursor);
    } else {
        const bool is_final = reader->section == FINALS;
        const rc_state state = read_state(reader, &cursor, is_final ? USAGE_FINAL : USAGE_DECLARED);
        builder_add_state(reader->builder, state, is_final);
    }
    return *cursor == ',' && cursor[1] != ':' ? skip_space(cursor + 1) : cursor;
}

/* Whether the % here starts a symbol: one that the line of Ops declares, as in %:2. */
static bool is_percent_symbol(const timbuk_reader *reader, const char *cursor) {
    const token name = scan_name(cursor, CLASS_BRACKET | CLASS_COLON);
    if (reader->section == OPS) {
        return *name.end == ':' && isdigit((unsigned char)name.end[1]) &&
               cursor != skip_space(reader->in->line);
    }
    const char *const next = skip_space(name.end);
    return reader->section == RULES && (*next == '(' || starts_with(next, "->")) &&
           interner_find(&reader->names, name.start, token_get_length(name)) != RC_NONE;
}

/* Timbuk's own comments are (* ... *), and can span lines. */
static const char *skip_block_comment(source *in, const char *cursor) {
    source_anchor(in);
    const size_t offset = source_get_offset(in, cursor);
    for (cursor += 2; !starts_with(cursor, "*)");) {
        if (*cursor++ != '\n') {
            continue;
        }
        if (!source_next_line(in)) {
            source_fail(in, source_seek(in, offset), "this comment is never closed");
        }
        cursor = in->line;
    }
    source_release(in);
    return skip_space(cursor + 2);
}

static void read_line(timbuk_reader *reader) {
    const char *cursor = skip_space(reader->in->line);
    if (*cursor == '#' && reader->section == START) {
        return;
    }
    while (!is_line_end(cursor) || (*cursor == '%' && is_percent_symbol(reader, cursor))) {
        if (starts_with(cursor, "(*")) {
            cursor = skip_block_comment(reader->in, cursor);
        } else if (!read_heading(reader, &cursor)) {
            cursor = reader->section == RULES ? read_rule(reader, cursor)
                                              : read_header_item(reader, cursor);
        }
    }
}

/* For a file whose Ops lists no constant. A state's name in `name -> state` is a constant, as in
 * VATA, where an epsilon rule would be useless: no tree reaches the state, or there is no leaf. */
static void infer_constants(timbuk_reader *reader) {
    const key_value_array rules = reader->bare_rules;
    name_entry *const entries = reader->entries.items;
    bool *const is_reached = ALLOCATE(reader->names.pool, bool, reader->state_count);
    bool has_leaf = reader->has_constant_rule;
    for (uint32_t index = 0; index < rules.count; index++) {
        const key_value rule = rules.items[index];
        is_reached[rule.value] |= entries[rule.key].state != rule.value;
    }
    for (uint32_t index = 0; index < rules.count; index++) {
        const key_value rule = rules.items[index];
        name_entry *const entry = &entries[rule.key];
        entry->is_constant |= !(get_usage(&reader->usage, rule.key) & USAGE_TARGET) ||
                              (entry->state == rule.value && !is_reached[rule.value]);
        has_leaf |= entry->is_constant;
    }
    for (uint32_t index = 0; !has_leaf && index < rules.count; index++) {
        entries[rules.items[index].key].is_constant = true;
    }
}

static void resolve_bare_rules(timbuk_reader *reader) {
    if (!reader->declares_constants) {
        infer_constants(reader);
    }
    const char *epsilon_source = nullptr;
    for (uint32_t index = 0; index < reader->bare_rules.count; index++) {
        const key_value rule = reader->bare_rules.items[index];
        const name_entry entry = reader->entries.items[rule.key];
        if (entry.state != RC_NONE && !entry.is_constant) {
            epsilon_source =
                epsilon_source ? epsilon_source : reader->names.keys.items[rule.key].bytes;
            builder_add_epsilon(reader->builder, entry.state, rule.value);
        } else {
            builder_add_rule(reader->builder, intern_symbol(reader, rule.key, 0), nullptr,
                             rule.value);
        }
    }
    if (epsilon_source) {
        source_warn(reader->in,
                    "'%s' is a state, so `%s -> ...` is an epsilon rule; VATA reads such a name "
                    "as a constant, which is written `%s()`",
                    epsilon_source, epsilon_source, epsilon_source);
    }
}

rc_automaton *read_timbuk(source *in) {
    memory_pool *const pool = pool_new(in->context);
    timbuk_reader reader = {.in = in, .context = in->context, .section = START, .usage.in = in};
    reader.names.pool = reader.left.text.pool = reader.usage.lines.pool = pool;
    reader.builder = builder_new(in->context);
    while (source_next_line(in)) {
        read_line(&reader);
    }
    if (!reader.has_section[RULES]) {
        source_fail(in, in->end, "the file ends before the heading %s",
                    TIMBUK_HEADINGS[reader.section == START ? OPS : RULES]);
    }
    if (!reader.has_section[FINALS]) {
        source_fail(in, nullptr, "the heading Final States is missing");
    }
    resolve_bare_rules(&reader);
    rc_automaton *const automaton = builder_finish(reader.builder);
    if (!reader.is_anonymous || reader.usage.has_declarations) {
        check_state_usage(&reader.usage, &reader.names, automaton);
    }
    pool_free(pool);
    return automaton;
}

rc_automaton *timbuk_read(rc_context *context, const rc_input *input) {
    SCOPE(context);
    return keep_result(context, read_timbuk(source_open(get_scratch(context), input)));
}
