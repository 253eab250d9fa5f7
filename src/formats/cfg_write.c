/* Writes a context-free grammar as NLTK reads it: the start symbol's rules first, and each
 * nonterminal's alternatives together. A context-sensitive grammar has a rule on each line. */
#include "base/budget.h"
#include "base/call.h"
#include "base/groups.h"
#include "formats/format.h"
#include "grammar/cfg/builder.h"
#include "grammar/cfg/cfg.h"
#include "grammar/cfg/productive.h"
#include "grammar/language.h"
#include "grammar/parse_table.h"

/* No further alternative is put on a line of this many bytes. */
constexpr int MAX_LINE_LENGTH = 72;

typedef struct cfg_writer {
    rc_context *context;
    const rc_cfg *grammar;
    const rc_widths *widths; /* nullptr for the .cfg format */
    buffer *out;
    interner legal_names;
    uint32_t *name_ids; /* for each nonterminal */
    groups by_head;
} cfg_writer;

/* Appends the most similar name that NLTK allows: (NP\S)/NP becomes _<NP^S>/NP. */
static void put_legal_name(buffer *out, const char *name) {
    static const char ILLEGAL[] = "()[]\\";
    static const char REPLACEMENTS[] = "<><>^";
    if (strchr("-^<>", *name) || strchr(ILLEGAL, *name)) {
        put_char(out, '_');
    }
    for (const char *cursor = name; *cursor;) {
        const size_t length = measure_nonterminal_character(cursor, false);
        const char *const illegal = strchr(ILLEGAL, *cursor);
        if (length) {
            put_bytes(out, cursor, length);
        } else if (((unsigned char)*cursor & 0xC0U) != 0x80U) { /* one for each character */
            put_bytes(out, illegal ? &REPLACEMENTS[illegal - ILLEGAL] : "_", 1);
        }
        cursor += length ? length : 1;
    }
    for (size_t offset = 1; offset < out->length; offset++) { /* an arrow would end a left side */
        if (out->bytes[offset - 1] == '-' && out->bytes[offset] == '>') {
            out->bytes[offset] = '_';
        }
    }
}

/* Names that are legal already go first, so that they stay as they are. */
static void choose_names(cfg_writer *writer) {
    const rc_cfg *const grammar = writer->grammar;
    buffer legal = {.pool = writer->legal_names.pool};
    writer->name_ids = pool_allocate_none(legal.pool, grammar->nonterminal_count);
    for (int pass = 0; pass < 2; pass++) {
        for (rc_nonterminal nonterminal = 0; nonterminal < grammar->nonterminal_count;
             nonterminal++) {
            legal.length = 0;
            put_legal_name(&legal, grammar->names[nonterminal]);
            if (writer->name_ids[nonterminal] == RC_NONE &&
                (pass || strcmp(buffer_get_string(&legal), grammar->names[nonterminal]) == 0)) {
                writer->name_ids[nonterminal] =
                    add_distinct_name(&writer->legal_names, buffer_get_string(&legal));
            }
        }
    }
}

static void put_nonterminal(const cfg_writer *writer, rc_nonterminal nonterminal) {
    put_string(writer->out, get_name(&writer->legal_names, writer->name_ids[nonterminal]));
}

static void put_terminal(const cfg_writer *writer, rc_symbol word) {
    const char *const name = rc_symbol_get_name(writer->context, word);
    const char quote = strchr(name, '\'') ? '"' : '\'';
    if (strchr(name, quote) || strpbrk(name, "\r\n")) {
        raise_error(writer->context, RC_NOT_EXPRESSIBLE,
                    "a rule cannot hold a word with a line end or both kinds of quote: %s", name);
    }
    put_format(writer->out, "%c%s%c", quote, name, quote);
}

static void put_symbol(const cfg_writer *writer, rc_cfg_symbol symbol) {
    (symbol.terminal ? put_terminal : put_nonterminal)(writer, symbol.id);
}

static void put_body(const cfg_writer *writer, const rc_production *production) {
    const rc_cfg_symbol *const body = rc_production_get_body(writer->grammar, production);
    budget_add_ticks(writer->context, 32 * (size_t)production->length);
    for (uint32_t index = 0; index < production->length; index++) {
        put_char(writer->out, ' ');
        put_symbol(writer, body[index]);
    }
}

static void put_context_rule(const cfg_writer *writer, uint32_t rule_index) {
    const rc_production rule = writer->grammar->productions[rule_index];
    const rc_widths widths = writer->widths[rule_index];
    const uint32_t first = rule.first - widths.left;
    for (uint32_t index = first; index < rule.first; index++) {
        put_symbol(writer, writer->grammar->bodies[index]);
        put_char(writer->out, ' ');
    }
    put_char(writer->out, '[');
    put_nonterminal(writer, rule.head);
    put_char(writer->out, ']');
    put_body(writer, &(rc_production){rule.head, widths.right, rule.first + rule.length});
    put_string(writer->out, " ->");
    put_body(writer, &(rc_production){rule.head, widths.left + rule.length + widths.right, first});
    put_char(writer->out, '\n');
}

static void put_productions(const cfg_writer *writer, rc_nonterminal head) {
    const uint32_t end = writer->by_head.start[head + 1];
    for (uint32_t index = writer->by_head.start[head]; index < end;) {
        if (writer->widths) {
            put_context_rule(writer, writer->by_head.values[index++]);
            continue;
        }
        const size_t line_start = writer->out->length;
        put_nonterminal(writer, head);
        const char *separator = " ->";
        do {
            put_string(writer->out, separator);
            put_body(writer, &writer->grammar->productions[writer->by_head.values[index++]]);
            separator = " |";
        } while (index < end && writer->out->length - line_start < MAX_LINE_LENGTH);
        put_char(writer->out, '\n');
    }
}

static rc_text *write_rules(rc_context *context, const rc_cfg *grammar, const rc_widths *widths) {
    memory_pool *const pool = get_scratch(context);
    cfg_writer writer = {context, grammar, widths, buffer_new(context), .legal_names.pool = pool};
    choose_names(&writer);
    writer.by_head = group_productions_by_head(pool, grammar);
    const uint32_t *const first_rule = writer.by_head.start + grammar->start;
    const bool has_start_rule = first_rule[0] < first_rule[1];
    if (has_start_rule && analyze_emptiness(pool, grammar).is_due_to_undefined) {
        put_string(writer.out, COMMENT_DIRECTIVE_PREFIX "%empty\n");
    }
    put_productions(&writer, grammar->start);
    if (!has_start_rule) { /* NLTK needs a rule, and this one derives nothing */
        const char *const start = get_name(&writer.legal_names, writer.name_ids[grammar->start]);
        put_format(writer.out, widths ? "[%s] -> %s\n" : "%s -> %s\n", start, start);
    }
    for (uint32_t index = 0; index < grammar->production_count; index++) {
        const rc_nonterminal head = grammar->productions[index].head;
        if (head != grammar->start && writer.by_head.values[writer.by_head.start[head]] == index) {
            put_productions(&writer, head);
        }
    }
    return buffer_finish(writer.out);
}

static const rc_cfg *convert_to_cfg(rc_context *context, rc_language *language) {
    if (rc_language_get_grammar(language)) {
        return cfg_of_grammar(context, rc_language_get_grammar(language));
    }
    return rc_language_get_cfg(language)
               ? rc_language_get_cfg(language)
               : cfg_of_automaton(
                     context, language_get_automaton(language, rc_language_get_level(language)));
}

/* A production cannot record the symbol of a term, so only the strings of terms are preserved. */
static rc_level find_preserved_level(rc_context *context, rc_language *language) {
    if (language_is_structural(language) || language_get_productions(language)) {
        return RC_LEVEL_P;
    }
    const rc_automaton *const automaton =
        language_get_automaton(language, rc_language_get_level(language));
    for (uint32_t index = 0; index < automaton->rule_count; index++) {
        const rc_rule rule = automaton->rules[index];
        if (rule.arity && rule.symbol > RC_PHRASE && !is_phrase_symbol(context, rule.symbol)) {
            return RC_LEVEL_STRING;
        }
    }
    return RC_LEVEL_P;
}

static rc_text *write_with_directives(rc_context *context, rc_language *language,
                                      rc_language *written) {
    const rc_csg *const csg = rc_language_get_csg(written);
    rc_text *const text =
        write_rules(context, language_get_productions(written), csg ? csg->widths : nullptr);
    return prepend_directives(language, written, find_preserved_level(context, language),
                              COMMENT_DIRECTIVE_PREFIX, text);
}

rc_text *write_cfg(rc_context *context, rc_language *language) {
    rc_language *const written = language_of_cfg(context, convert_to_cfg(context, language));
    return write_with_directives(context, language, written);
}

rc_text *write_csg(rc_context *context, rc_language *language) {
    const rc_csg *grammar = rc_language_get_csg(language);
    if (!grammar) {
        const rc_cfg *const skeleton = convert_to_cfg(context, language);
        rc_csg *const converted = ALLOCATE(get_scratch(context), rc_csg, 1);
        *converted = (rc_csg){
            skeleton, ALLOCATE(get_scratch(context), rc_widths, skeleton->production_count)};
        grammar = converted;
    }
    rc_language *const written = language_of_csg(context, grammar);
    return write_with_directives(context, language, written);
}
