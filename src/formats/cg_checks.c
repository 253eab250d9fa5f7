/* Refuses a lexicon whose language is empty, or smaller, because of a likely typing error. */
#include "base/call.h"
#include "formats/cg.h"
#include "grammar/grammar.h"

#include <ctype.h>
#include <strings.h>

void reject_stray_atoms(const type_parser *parser, const rc_grammar *grammar) {
    if (!parser->suspects.count) {
        return;
    }
    rc_context *const context = parser->in->context;
    bool *const is_in_useless_entry =
        ALLOCATE(get_scratch(context), bool, rc_count_symbols(context));
    rc_grammar *const useless = grammar_find_useless(context, grammar);
    for (rc_type type = RC_PRINCIPAL_TYPE + 1; type < useless->type_count; type++) {
        if (useless->types[type].kind == RC_TYPE_ATOM) {
            is_in_useless_entry[useless->types[type].name] = true;
        }
    }
    for (uint32_t index = 0; index < parser->suspects.count; index++) {
        const suspect_atom suspect = parser->suspects.items[index];
        if (is_in_useless_entry[suspect.name]) {
            const char *const name = rc_symbol_get_name(context, suspect.name);
            const char *const stray = find_stray_character(name);
            int length = 1;
            while ((stray[length] & 0xC0) == 0x80) {
                length++;
            }
            source_fail(parser->in, source_seek(parser->in, suspect.offset),
                        "`%s` would be one atom, in an entry that no sentence can use: `%.*s` is "
                        "no part of the notation. Types have / \\ and round brackets, and commas "
                        "between them; if the name is meant, put it in quotes",
                        name, length, stray);
        }
    }
}

/* Whether there are entries, and none has the start type as its last result. */
static bool lacks_start_type(rc_context *context, const rc_grammar *grammar) {
    bool *const gives_start = ALLOCATE(get_scratch(context), bool, grammar->type_count);
    gives_start[RC_PRINCIPAL_TYPE] = true;
    for (rc_type type = 1; type < grammar->type_count; type++) {
        const rc_type_node node = grammar->types[type];
        gives_start[type] = rc_type_is_functor(node) && gives_start[node.result];
    }
    for (uint32_t index = 0; index < grammar->entry_count; index++) {
        if (gives_start[grammar->entries[index].type]) {
            return false;
        }
    }
    return grammar->entry_count > 0;
}

/* An atom that differs from `start` in case or features alone, or nullptr. */
static const char *find_similar_atom(rc_context *context, const rc_grammar *grammar,
                                     const char *start) {
    const size_t length = strlen(start);
    for (rc_type type = 1; type < grammar->type_count; type++) {
        const rc_type_node node = grammar->types[type];
        const char *const name =
            node.kind == RC_TYPE_ATOM ? rc_symbol_get_name(context, node.name) : "";
        if (strncasecmp(name, start, length) == 0 && (!name[length] || name[length] == '[')) {
            return name;
        }
    }
    return nullptr;
}

/* If the language is empty and two atoms differ in case alone, sets `names` to them. */
static bool is_empty_with_case_conflict(rc_context *context, const rc_grammar *grammar,
                                        const char *names[static 2]) {
    interner folded_names = {.pool = get_scratch(context)};
    id_array first_spellings = {};
    buffer folded = {.pool = get_scratch(context)};
    for (rc_type type = 0; type < grammar->type_count; type++) {
        if (grammar->types[type].kind != RC_TYPE_ATOM) {
            continue;
        }
        names[1] = rc_symbol_get_name(context, grammar->types[type].name);
        folded.length = 0;
        for (const char *cursor = names[1]; *cursor; cursor++) {
            put_char(&folded,
                     (char)(*cursor >= 'A' && *cursor <= 'Z' ? tolower(*cursor) : *cursor));
        }
        const uint32_t id = intern_bytes(&folded_names, folded.bytes, folded.length);
        if (id < first_spellings.count) {
            names[0] = rc_symbol_get_name(context, first_spellings.items[id]);
            return !grammar_trim(context, grammar)->entry_count;
        }
        PUSH(folded.pool, first_spellings, grammar->types[type].name);
    }
    return false;
}

const char *explain_emptiness(rc_context *context, const rc_grammar *grammar) {
    buffer cause = {.pool = get_scratch(context)};
    const char *names[2];
    if (lacks_start_type(context, grammar)) {
        const char *const start =
            rc_symbol_get_name(context, grammar->types[RC_PRINCIPAL_TYPE].name);
        const char *const similar = find_similar_atom(context, grammar, start);
        put_format(&cause, "no entry gives the start type %s, so there are no sentences", start);
        if (similar) {
            put_format(&cause, " (%s is another type)", similar);
        }
    } else if (is_empty_with_case_conflict(context, grammar, names)) {
        put_format(&cause, "there are no sentences, and %s and %s are different types", names[0],
                   names[1]);
    }
    return cause.length ? buffer_get_string(&cause) : nullptr;
}
