/* Formats derivation counts, JSON parses, and the diagnosis of a failed parse. */
#include "cli/parse_report.h"

#include "cli/limits.h"
#include "cli/pictures.h"

#include <inttypes.h>

/* The maximum number of labels that a note shows for one fragment. */
constexpr int MAX_SHOWN_LABELS = 6;

typedef struct diagnosis {
    ARRAY(const char *) words;
    ARRAY(const char *) unknown_words; /* each once */
    rc_fragments cover;
} diagnosis;

static diagnosis diagnose_failure(const parsed_line *line) {
    rc_context *const context = line->cli->context;
    diagnosis result = {};
    json_t *const unknown_set = json_object();
    for (uint32_t index = 0; index < line->expression->length; index++) {
        const rc_node node = line->expression->nodes[index];
        if (node.parts) {
            continue;
        }
        const char *const word = rc_symbol_get_name(context, node.symbol);
        PUSH_IN(line->arena, result.words, word);
        bool known = true;
        if (line->parser) {
            check_status(rc_parser_has_word(line->parser, node.symbol, &known));
        }
        if (!known && !json_object_get(unknown_set, word)) {
            json_object_set_new_nocheck(unknown_set, word, json_null());
            PUSH_IN(line->arena, result.unknown_words, word);
        }
    }
    json_decref(unknown_set);
    rc_fragments *fragments = nullptr;
    check_status(rc_forest_find_fragments(line->forest, &fragments));
    arena_adopt(line->arena, fragments);
    result.cover = *fragments;
    return result;
}

const char *format_derivation_count(const parsed_line *line) {
    rc_text *count = nullptr;
    check_status(rc_forest_count(line->forest, &count));
    if (!count) {
        return "infinite";
    }
    arena_adopt(line->arena, count);
    return count->bytes;
}

static void append_list(text_buffer *text, const char *const *items, uint32_t count,
                        const char *separator) {
    for (uint32_t index = 0; index < count; index++) {
        append_format(text, "%s%s", index ? separator : "", items[index]);
    }
}

static void append_fragment(text_buffer *text, const diagnosis *failure, rc_fragment fragment) {
    const uint32_t shown_count =
        fragment.label_count < MAX_SHOWN_LABELS ? fragment.label_count : MAX_SHOWN_LABELS;
    append_string(text, "\n  ");
    append_list(text, failure->words.items + fragment.first_word, fragment.word_count, " ");
    append_string(text, shown_count ? " : " : "");
    append_list(text, fragment.labels, shown_count, ", ");
    if (shown_count < fragment.label_count) {
        append_format(text, " and %u more", fragment.label_count - shown_count);
    }
}

const char *describe_fragments(const parsed_line *line) {
    const diagnosis failure = diagnose_failure(line);
    text_buffer text = {.arena = line->arena};
    for (uint32_t index = 0; index < failure.cover.count; index++) {
        append_fragment(&text, &failure, failure.cover.fragments[index]);
    }
    return get_text(&text);
}

void explain_no_parse(const parsed_line *line, const char *path) {
    const diagnosis failure = diagnose_failure(line);
    text_buffer text = {.arena = line->arena};
    if (path) {
        append_format(&text, "%s:%" PRIu64 ": ", path, line->expression->line);
    }
    if (failure.unknown_words.count) {
        append_format(&text,
                      "No parse. Unknown word%s: ", failure.unknown_words.count > 1 ? "s" : "");
        append_list(&text, failure.unknown_words.items, failure.unknown_words.count, ", ");
    } else if (failure.cover.count == 0) {
        append_string(&text, "No parse. The language lacks the empty string.");
    } else if (failure.cover.ignores_contexts) {
        append_string(&text,
                      "No parse. If the rules had no contexts, the largest pieces would be:");
        append_string(&text, describe_fragments(line));
    } else {
        append_string(&text, failure.cover.count > 1 ? "No parse. The largest pieces are:"
                                                     : "No parse. The whole is not a sentence:");
        append_string(&text, describe_fragments(line));
    }
    print_note("%s", get_text(&text));
}

json_t *strings_to_json(const char *const *strings, uint32_t count) {
    json_t *const list = json_array();
    for (uint32_t index = 0; index < count; index++) {
        json_array_append_new(list, json_string(strings[index]));
    }
    return list;
}

static json_t *fragments_to_json(const diagnosis *failure) {
    json_t *const list = json_array();
    for (uint32_t index = 0; index < failure->cover.count; index++) {
        const rc_fragment fragment = failure->cover.fragments[index];
        json_t *const words =
            strings_to_json(failure->words.items + fragment.first_word, fragment.word_count);
        json_array_append_new(list,
                              json_pack("{s:o, s:o}", "words", words, "labels",
                                        strings_to_json(fragment.labels, fragment.label_count)));
    }
    return list;
}

/* Flat and in postfix order, since a tree can be deeper than JSON readers allow. */
static json_t *derivation_to_json(const rc_context *context, const rc_derivation *derivation) {
    json_t *const nodes = json_array();
    for (uint32_t index = 0; index < derivation->tree.length; index++) {
        const rc_node node = derivation->tree.nodes[index];
        const char *const kind = node.parts || rc_node_is_bracket(node) ? "symbol" : "word";
        json_array_append_new(
            nodes, json_pack("{s:s, s:s, s:I}", kind, rc_symbol_get_name(context, node.symbol),
                             "label", derivation->labels[index], "parts", (json_int_t)node.parts));
    }
    return nodes;
}

void emit_parse_json(const parsed_line *line, const char *count, const rc_derivation *derivations,
                     uint32_t shown_count) {
    const bool has_parse = count ? strcmp(count, "0") != 0 : shown_count > 0;
    const diagnosis failure = has_parse ? (diagnosis){} : diagnose_failure(line);
    json_t *const expression = expression_to_json(line->cli, line->expression);
    json_t *const result = count ? json_string(count) : json_array();
    for (uint32_t index = 0; index < shown_count; index++) {
        json_array_append_new(result, derivation_to_json(line->cli->context, &derivations[index]));
    }
    json_t *const object =
        json_pack("{s:s, s:o, s:o, s:o, s:o}", "verdict", has_parse ? "yes" : "no", "expression",
                  expression, count ? "count" : "derivations", result, "unknown_words",
                  strings_to_json(failure.unknown_words.items, failure.unknown_words.count),
                  "pieces", fragments_to_json(&failure));
    if (line->equations) {
        json_object_set_new(object, "equations", strings_to_json(line->equations, shown_count));
    }
    if (line->logical_forms) {
        json_object_set_new(object, "logical_forms",
                            strings_to_json(line->logical_forms, shown_count));
    }
    emit_json(line->cli, object);
}

void emit_derivation_count(const parsed_line *line, bool with_expression) {
    const char *const count = format_derivation_count(line);
    if (has_option(line->cli, OPTION_JSON)) {
        emit_parse_json(line, count, nullptr, 0);
    } else if (with_expression) {
        emit_format(line->cli, "%s\t", count);
        emit_expression(line->cli, line->expression);
    } else {
        emit_format(line->cli, "%s\n", count);
        if (strcmp(count, "0") == 0) {
            explain_no_parse(line, nullptr);
        }
    }
}

void emit_derivations(invocation *cli, const rc_derivation *derivations, uint32_t count,
                      const rc_derivation_options *options, rc_format format) {
    rc_text *picture = nullptr;
    CHECK_DRAWING(format,
                  rc_draw_derivations(cli->context, derivations, count, options, format, &picture));
    emit_picture(cli, picture, format);
    rc_free(picture);
}
