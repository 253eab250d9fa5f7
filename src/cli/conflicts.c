/* Formats citations of examples, and the conflicts of each family of grammars. */
#include "cli/conflicts.h"

#include "cli/typed.h"

#include <inttypes.h>

constexpr int MAX_CITED_BYTES = 400;
constexpr int MAX_PRINTED_EXAMPLES = 40;
constexpr int MAX_PRINTED_WORDS = 40;
constexpr int MAX_PRINTED_ATOMS = 40;

const char *get_sample_name(const invocation *cli) {
    return strcmp(cli->operands[0], "-") == 0 ? "<stdin>" : cli->operands[0];
}

const char *abbreviate_expression(const invocation *cli, const rc_expression *expression) {
    rc_text *text = nullptr;
    check_status(rc_expression_write(cli->context, expression, &text));
    size_t length = text->length < MAX_CITED_BYTES ? text->length : MAX_CITED_BYTES;
    while (((unsigned char)text->bytes[length] & 0xC0) == 0x80) { /* a UTF-8 continuation byte */
        length--;
    }
    const char *const abbreviation =
        format_string("%.*s%s", (int)length, text->bytes, length < text->length ? "…" : "");
    rc_free(text);
    return abbreviation;
}

const char *format_example(const invocation *cli, const rc_expression *example) {
    return format_string("%s:%" PRIu64 ": %s", get_sample_name(cli), example->line,
                         abbreviate_expression(cli, example));
}

void print_examples(const invocation *cli, const rc_sample *lines) {
    for (size_t index = 0; index < lines->count; index++) {
        if (index == MAX_PRINTED_EXAMPLES / 2 && lines->count > MAX_PRINTED_EXAMPLES + 1) {
            print_note("  … %zu more; --json lists them all", lines->count - MAX_PRINTED_EXAMPLES);
            index += lines->count - MAX_PRINTED_EXAMPLES;
        }
        print_note("  %s", format_example(cli, &lines->examples[index]));
    }
}

json_t *examples_to_json(invocation *cli, const rc_sample *lines) {
    json_t *const list = json_array();
    for (size_t index = 0; index < lines->count; index++) {
        const rc_expression *const example = &lines->examples[index];
        json_array_append_new(list, json_pack("{s:I, s:o}", "line", (json_int_t)example->line,
                                              "expression", expression_to_json(cli, example)));
    }
    return list;
}

void emit_conflict_json(invocation *cli, const rc_sample *lines, json_t *words) {
    if (has_option(cli, OPTION_JSON)) {
        discard_output(cli);
        emit_json(cli, json_pack("{s:n, s:o, s:O}", "hypothesis", "conflict",
                                 examples_to_json(cli, lines), "words", words));
    }
    json_decref(words);
}

/* `class_name` is a phrase such as "rigid grammar". */
static void print_no_hypothesis(const invocation *cli, const char *class_name,
                                const rc_sample *lines) {
    print_note("no hypothesis: no %s fits %s", class_name,
               lines->count == 1 ? "this example:"
               : lines->count    ? "these examples together:"
                                 : "even an empty sample");
    print_examples(cli, lines);
}

static void report_rigid_conflict(invocation *cli, const rc_rigid_conflict *conflict) {
    const rc_entry *const entries = conflict->types->entries;
    const char *types[2] = {};
    for (size_t index = 0; index < LENGTH(types); index++) {
        rc_text *text = nullptr;
        check_status(rc_type_write(cli->context, conflict->types, entries[index].type,
                                   MAX_PRINTED_ATOMS, &text));
        types[index] = text->bytes;
    }
    const char *const word = rc_symbol_get_name(cli->context, entries[0].word);
    print_no_hypothesis(cli, "rigid grammar", &conflict->lines);
    print_note("'%s' needs the types %s and %s, which do not unify%s", word, types[0], types[1],
               conflict->circular ? ": a type would contain itself" : "");
    emit_conflict_json(
        cli, &conflict->lines,
        json_pack("[{s:s, s:i, s:[s, s]}]", "word", word, "bound", 1, "types", types[0], types[1]));
}

static void report_rule_conflict(invocation *cli, const rc_rule_class *rule_class,
                                 const rc_sample *lines) {
    const uint32_t rules = rule_class->rules;
    const char *const limit =
        rules ? format_string(" with at most %u rule%s", rules, rules == 1 ? "" : "s") : "";
    print_no_hypothesis(
        cli,
        format_string("context-%s grammar%s", rule_class->sensitive ? "sensitive" : "free", limit),
        lines);
    print_note(rules
                   ? "each word needs a rule of its own; without --rules, the least number is found"
                   : "more rules would not help: the examples contradict each other");
    emit_conflict_json(cli, lines, json_array());
}

static bool is_known(const rc_class *grammars, rc_symbol word) {
    for (uint32_t index = 0; grammars->known && index < grammars->known->entry_count; index++) {
        if (grammars->known->entries[index].word == word) {
            return true;
        }
    }
    return false;
}

static void report_bound_conflict(invocation *cli, const rc_class *grammars,
                                  const rc_conflict *conflict) {
    print_no_hypothesis(cli, "grammar of the class", &conflict->lines);
    json_t *const words = json_array();
    text_buffer bounds = {};
    for (size_t index = 0; index < conflict->word_count; index++) {
        const rc_bound bound = conflict->words[index];
        const char *const word = rc_symbol_get_name(cli->context, bound.word);
        json_array_append_new(
            words, json_pack("{s:s, s:I}", "word", word, "bound", (json_int_t)bound.types));
        if (index >= MAX_PRINTED_WORDS) {
            append_string(&bounds, index == MAX_PRINTED_WORDS ? ", …" : "");
        } else if (is_known(grammars, bound.word)) {
            append_format(&bounds, "%s'%s' is known", index ? ", " : "", word);
        } else {
            append_format(&bounds, "%s'%s' has at most %u type%s", index ? ", " : "", word,
                          bound.types, bound.types == 1 ? "" : "s");
        }
    }
    const char *const order =
        grammars->limits_order ? format_string(", with the order at most %u", grammars->max_order)
                               : "";
    if (conflict->word_count) {
        print_note("the bounds that matter: %s%s", bounds.bytes, order);
    } else {
        print_note("more types would not help%s",
                   *order ? order : ": the examples contradict each other");
    }
    emit_conflict_json(cli, &conflict->lines, words);
}

void report_conflict(invocation *cli, const rc_sample *sample, const rc_class *grammars,
                     const rc_conflict *conflict) {
    if (grammars->rule_class) {
        report_rule_conflict(cli, grammars->rule_class, &conflict->lines);
    } else if (conflict->rigid) {
        report_rigid_conflict(cli, conflict->rigid);
    } else if (!is_typed_mode(cli) || !report_irreducible(cli, sample, grammars->meanings)) {
        report_bound_conflict(cli, grammars, conflict);
    }
}
