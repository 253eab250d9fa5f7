/* Reads --meanings, and prints traces, logical forms and sentences whose types do not reduce. */
#include "cli/typed.h"

#include "cli/conflicts.h"
#include "cli/input.h"

#include <inttypes.h>

constexpr int DEFAULT_MAX_CANDIDATES = 10;
constexpr int MAX_PRINTED_WORDS = 10;
constexpr int MAX_PRINTED_SENTENCES = 20;

bool is_typed_mode(const invocation *cli) {
    return has_option(cli, OPTION_MEANINGS) || get_operand_format(cli, 0) == RC_FORMAT_TYPED;
}

void reject_types(const invocation *cli, const char *learner) {
    if (is_typed_mode(cli)) {
        exit_with_error(
            "%s makes no use of semantic types; `convert --to sample` drops those of a .typed file",
            learner);
    }
}

const rc_meanings *read_meanings(const invocation *cli) {
    rc_meanings *meanings = nullptr;
    if (has_option(cli, OPTION_MEANINGS)) {
        const rc_input input = get_file_input(cli, get_option(cli, OPTION_MEANINGS)->text);
        check_status(rc_meanings_read(cli->context, &input, &meanings));
    }
    return meanings;
}

void print_untyped_words(const invocation *cli, const rc_sample *sample,
                         const rc_meanings *meanings) {

    if (!meanings) {
        return;
    }
    text_buffer names = {};
    bool *const is_covered = ALLOCATE(bool, rc_count_symbols(cli->context));
    for (uint32_t index = 0; index < meanings->count; index++) {
        is_covered[meanings->meanings[index].word] = true;
    }
    uint32_t count = 0;
    for (size_t index = 0; index < sample->count; index++) {
        const rc_expression *const example = &sample->examples[index];
        for (uint32_t node = 0; node < example->length; node++) {
            const rc_symbol word = example->nodes[node].symbol;
            if (!example->nodes[node].parts && !is_covered[word] && count++ < MAX_PRINTED_WORDS) {
                append_format(&names, "%s'%s'", count > 1 ? ", " : "",
                              rc_symbol_get_name(cli->context, word));
            }
            is_covered[word] = true;
        }
    }
    if (count) {
        print_note("%s has no meaning for %s%s", get_option(cli, OPTION_MEANINGS)->text,
                   get_text(&names), count > MAX_PRINTED_WORDS ? ", …" : "");
    }
}

static void print_step(void *user, const rc_trace_step *step) {
    const bool has_several = step->candidate_count > 1 || step->has_more;
    const char *const indent = has_several ? "    " : "  ";
    if (step->example) {
        print_note("%s:%" PRIu64 ": %s", get_sample_name(user), step->example->line,
                   step->sentence);
    } else {
        print_note("%s", step->sentence);
    }
    for (uint32_t index = 0; index < step->candidate_count; index++) {
        const rc_candidate candidate = step->candidates[index];
        if (has_several) {
            print_note("  candidate %u:", index + 1);
        }
        for (uint32_t equation = 0; equation < candidate.equation_count; equation++) {
            print_note("%s%s", indent, candidate.equations[equation]);
        }
        if (!candidate.equation_count) {
            print_note("%sno equations", indent);
        }
    }
    if (step->has_more || (!step->candidate_count && is_typed_mode(user))) {
        print_note("  %s", step->has_more ? "and more candidates; --max shows more"
                                          : "no candidate is left");
    }
}

const rc_text *format_lexicon(const invocation *cli, const rc_grammar *grammar) {
    rc_language *language = nullptr;
    rc_text *text = nullptr;
    check_status(rc_language_of_grammar(cli->context, grammar, &language));
    check_status(rc_language_write(cli->context, language, RC_FORMAT_CG, &text));
    rc_free(language);
    return text;
}

static void emit_step(void *user, const rc_trace_step *step) {
    invocation *const cli = user;
    json_t *const candidates = json_array();
    for (uint32_t index = 0; index < step->candidate_count; index++) {
        const rc_candidate candidate = step->candidates[index];
        const rc_text *const grammar =
            candidate.grammar ? format_lexicon(cli, candidate.grammar) : nullptr;
        json_array_append_new(
            candidates, json_pack("{s:o, s:s?}", "equations",
                                  strings_to_json(candidate.equations, candidate.equation_count),
                                  "grammar", grammar ? grammar->bytes : nullptr));
        rc_free(grammar);
    }
    emit_json(cli,
              json_pack("{s:o, s:s, s:o, s:b}", "line",
                        step->example ? json_integer((json_int_t)step->example->line) : json_null(),
                        "sentence", step->sentence, "candidates", candidates, "more",
                        step->has_more));
}

void print_trace(invocation *cli, const rc_sample *sample, const rc_class *grammars,
                 const rc_grammar *hypothesis) {
    check_status(rc_trace_learning(cli->context, sample, grammars, hypothesis,
                                   get_number_option(cli, OPTION_MAX, DEFAULT_MAX_CANDIDATES),
                                   has_option(cli, OPTION_JSON) ? emit_step : print_step, cli));
}

/* Returns whether the types reduce to t. If not, and with `explains`, it prints the fragments. */
static bool check_reduction(invocation *cli, rc_type_parser *parser, const rc_expression *example,
                            bool explains) {
    rc_type_parses *parses = nullptr;
    check_status(rc_type_parse(parser, example, 0, false, &parses));
    memory_arena arena = {};
    arena_adopt(&arena, parses);
    const parsed_line line = {cli, &arena, .expression = example, .forest = parses->forest};
    const bool reduces = strcmp(format_derivation_count(&line), "0") != 0;
    if (!reduces && explains) {
        explain_irreducible(&line);
    }
    arena_clear(&arena);
    return reduces;
}

void explain_irreducible(const parsed_line *line) {
    print_note("%s", format_example(line->cli, line->expression));
    print_note("The types do not reduce to t. What combines:%s", describe_fragments(line));
}

bool report_irreducible(invocation *cli, const rc_sample *sample, const rc_meanings *meanings) {
    rc_type_parser *parser = nullptr;
    check_status(rc_type_parser_new(cli->context, sample, meanings, &parser));
    ARRAY(rc_expression) lines = {};
    for (size_t index = 0; index < sample->count; index++) {
        const rc_expression *const example = &sample->examples[index];
        if (!example->negative &&
            !check_reduction(cli, parser, example, lines.count < MAX_PRINTED_SENTENCES)) {
            PUSH(lines, *example);
        }
    }
    if (lines.count) {
        print_note("no hypothesis: the types of %u example%s do not reduce to t%s", lines.count,
                   lines.count == 1 ? "" : "s",
                   lines.count > MAX_PRINTED_SENTENCES ? "; `parse` on the sample shows them all"
                                                       : "");

        emit_conflict_json(cli, &(rc_sample){lines.items, lines.count}, json_array());
    }
    return lines.count > 0;
}

const char *format_logical_form(const invocation *cli, const rc_meanings *meanings,
                                const rc_derivation *derivation, memory_arena *arena) {
    rc_logical_form *form = nullptr;
    check_status(rc_build_logical_form(cli->context, meanings, &derivation->tree, &form));
    arena_adopt(arena, form);
    if (!form->well_typed) {
        print_note("the types of the meanings do not fit this derivation, so its logical form is "
                   "ill-typed");
    }
    return form->text;
}
