/* Parses types in slash notation, under either convention, with an explicit stack. */
#include "formats/cg.h"

token scan_atom(const source *in, const char *start) {
    token atom = scan_word(in, start, CG_ATOM_STOPS);
    while (!atom.quoted && *atom.end == '[') {
        const char *const closing_bracket = memchr(atom.end, ']', (size_t)(in->end - atom.end));
        if (!closing_bracket) {
            source_fail(in, atom.end, "this square bracket is never closed");
        }
        atom.end = scan_bare(closing_bracket + 1, CG_ATOM_STOPS | CLASS_QUOTE).end;
        atom.special = true;
    }
    return atom;
}

/* Joins a run of parts with slashes between them: a/b/c to the left, a\b\c to the right. */
static rc_type join_parts(const type_parser *parser, const type_part *parts, uint32_t count) {
    for (uint32_t index = 2; index < count && !parser->is_result_first; index++) {
        if (*parts[index].location != *parts[1].location) {
            source_fail(parser->in, parts[index].location,
                        "a type that mixes / and \\ is ambiguous: add brackets, or for CCG's "
                        "reading start the file with %%slashes result-first");
        }
    }
    const bool is_right_associative =
        count > 1 && *parts[1].location == '\\' && !parser->is_result_first;
    rc_type type = parts[is_right_associative ? count - 1 : 0].type;
    for (uint32_t step = 1; step < count; step++) {
        const rc_type_kind kind = *parts[step].location == '/' ? RC_TYPE_FORWARD : RC_TYPE_BACKWARD;
        type = lexicon_intern_functor(parser->lexicon, kind, type,
                                      parts[is_right_associative ? count - 1 - step : step].type);
    }
    return type;
}

/* Joins the parts since the innermost open bracket, whose index it returns, or RC_NONE. */
static uint32_t join_innermost(type_parser *parser, rc_type *type) {
    uint32_t first = parser->parts.count;
    while (first && parser->parts.items[first - 1].type != RC_NONE) {
        first--;
    }
    *type = join_parts(parser, parser->parts.items + first, parser->parts.count - first);
    parser->parts.count = first;
    return first ? first - 1 : RC_NONE;
}

static rc_type read_atom(type_parser *parser, token atom) {
    source *const in = parser->in;
    const rc_symbol name = intern_name(in, atom, 0);
    const rc_type new_type = parser->lexicon->types.count;
    const rc_type type = lexicon_intern_atom(parser->lexicon, name);
    if (parser->locates_suspects && type == new_type && !atom.quoted &&
        find_stray_character(rc_symbol_get_name(in->context, name))) {
        if (!parser->suspects.count) {
            source_anchor(in);
        }
        PUSH(in->pool, parser->suspects, (suspect_atom){name, source_get_offset(in, atom.start)});
    }
    return type;
}

rc_type parse_type(type_parser *parser, const char **position) {
    source *const in = parser->in;
    parser->parts.count = 0;
    const char *slash = *position;
    const char *cursor = *position;
    uint32_t depth = 0;
    for (;; slash = cursor, cursor = skip_space(cursor + 1)) {
        /* The part of a bracket later receives its contents, so it records the preceding slash. */
        for (; *cursor == '('; cursor = skip_space(cursor + 1), depth++) {
            PUSH(in->pool, parser->parts, (type_part){RC_NONE, slash});
            slash = cursor;
        }
        if (*cursor == '[') {
            source_fail(
                in, cursor,
                "round brackets group a type; square ones hold an atom's features, as in NP[sg]");
        }
        const bool is_punctuation =
            parser->allows_punctuation_atoms && (*cursor == ',' || *cursor == ':');
        const token atom =
            is_punctuation ? (token){.start = cursor, .end = cursor + 1} : scan_atom(in, cursor);
        if (atom.start == atom.end || is_at_line_end(cursor)) {
            source_fail(in, cursor, "expected a type");
        }
        PUSH(in->pool, parser->parts, (type_part){read_atom(parser, atom), slash});
        for (cursor = skip_space(atom.end); *cursor == ')' && depth;
             cursor = skip_space(cursor + 1), depth--) {
            rc_type type = RC_NONE;
            const uint32_t bracket = join_innermost(parser, &type);
            parser->parts.items[bracket].type = type;
        }
        if (!(get_byte_class(cursor) & CLASS_SLASH)) {
            break;
        }
    }
    if (depth) {
        source_fail(in, cursor, "expected a slash or a closing bracket");
    }
    rc_type type = RC_NONE;
    join_innermost(parser, &type);
    *position = cursor;
    return type;
}
