/* The compare command: the inclusion order of the operands, as a table, text, JSON or a picture. */
#include "cli/input.h"
#include "cli/limits.h"
#include "cli/output.h"
#include "cli/pictures.h"
#include "cli/results.h"
#include "roughcat/draw.h"

typedef struct comparison {
    rc_language **languages;
    uint32_t count;
    rc_question question;
    rc_verdict *included;
    rc_order *order;
} comparison;

static void emit_table(invocation *cli, const comparison *state) {
    for (size_t index = 0; index < (size_t)state->count * state->count; index++) {
        const char *const row[] = {cli->operands[index / state->count],      "\t",
                                   cli->operands[index % state->count],      "\t",
                                   get_verdict_name(state->included[index]), "\n"};
        for (size_t field = 0; field < LENGTH(row); field++) {
            emit_string(cli, row[field]);
        }
    }
}

/* A member of `cover.upper` that is not in `cover.lower`, or nullptr if none is known. */
static const char *format_witness(const invocation *cli, const comparison *state, rc_cover cover) {
    rc_decision decision;
    check_status(rc_language_decide(cli->context, state->languages[cover.upper],
                                    state->languages[cover.lower], &state->question, &decision));
    const rc_expression *const witness = decision.answer.witness;
    if (!witness) {
        return nullptr;
    }
    return witness->length || has_option(cli, OPTION_JSON) ? format_expression(cli, witness)->bytes
                                                           : "the empty string";
}

static rc_hasse build_diagram(const invocation *cli, const comparison *state) {
    const rc_order *const order = state->order;
    rc_hasse_node *const nodes = ALLOCATE(rc_hasse_node, state->count);
    rc_hasse_edge *const edges = ALLOCATE(rc_hasse_edge, order->cover_count);
    const char **names = ALLOCATE(const char *, state->count);
    uint32_t *const node_indices = ALLOCATE(uint32_t, state->count);
    uint32_t node_count = 0;
    for (uint32_t first = 0; first < state->count; first++) {
        if (order->representative[first] == first) {
            rc_hasse_node *const node = &nodes[node_indices[first] = node_count++];
            node->names = names;
            for (uint32_t other = first; other < state->count; other++) {
                if (order->representative[other] == first) {
                    names[node->name_count++] = cli->operands[other];
                }
            }
            names += node->name_count;
        }
    }
    for (uint32_t index = 0; index < order->cover_count; index++) {
        const rc_cover cover = order->covers[index];
        edges[index] = (rc_hasse_edge){node_indices[cover.lower], node_indices[cover.upper],
                                       format_witness(cli, state, cover)};
    }
    return (rc_hasse){nodes, node_count, edges, order->cover_count};
}

/* Each node with its names, followed by the nodes that cover it. The edges are sorted by `lower`.
 */
static void emit_diagram_text(invocation *cli, const rc_hasse *diagram) {
    const rc_hasse_edge *edge = diagram->edges;
    for (uint32_t node = 0; node < diagram->node_count; node++) {
        for (uint32_t index = 0; index < diagram->nodes[node].name_count; index++) {
            emit_format(cli, "%s%s", index ? " = " : "", diagram->nodes[node].names[index]);
        }
        emit_string(cli, "\n");
        for (; edge < diagram->edges + diagram->edge_count && edge->lower == node; edge++) {
            emit_format(cli, "  ⊆ %s%s%s\n", diagram->nodes[edge->upper].names[0],
                        edge->witness ? ", which also has " : "",
                        edge->witness ? edge->witness : "");
        }
    }
}

static void emit_diagram_json(invocation *cli, const comparison *state, const rc_hasse *diagram) {
    json_t *const classes = json_array();
    json_t *const covers = json_array();
    json_t *const included = json_array();
    int failures = 0;
    for (const rc_hasse_node *node = diagram->nodes; node < diagram->nodes + diagram->node_count;
         node++) {
        json_t *const names = json_array();
        for (uint32_t index = 0; index < node->name_count; index++) {
            failures |= json_array_append_new(names, json_string(node->names[index]));
        }
        failures |= json_array_append_new(classes, names);
    }
    for (uint32_t index = 0; index < diagram->edge_count; index++) {
        const rc_hasse_edge edge = diagram->edges[index];
        failures |=
            json_array_append_new(covers, json_pack("{s:i, s:i, s:s?}", "lower", edge.lower,
                                                    "upper", edge.upper, "witness", edge.witness));
    }
    for (size_t first = 0; first < state->count; first++) {
        json_t *const row = json_array();
        for (size_t second = 0; second < state->count; second++) {
            const rc_verdict verdict = state->included[first * state->count + second];
            failures |= json_array_append_new(row, json_string(get_verdict_name(verdict)));
        }
        failures |= json_array_append_new(included, row);
    }
    emit_json(cli, json_pack("{s:o, s:o, s:o}", "classes", classes, "covers", covers,
                             failures ? nullptr : "included", included));
}

static void emit_order(invocation *cli, const comparison *state, rc_format format) {
    const rc_hasse diagram = build_diagram(cli, state);
    if (rc_format_is_picture(format)) {
        rc_text *picture = nullptr;
        CHECK_DRAWING(format, rc_draw_hasse(cli->context, &diagram, format, &picture));
        emit_picture(cli, picture, format);
    } else if (has_option(cli, OPTION_JSON)) {
        emit_diagram_json(cli, state, &diagram);
    } else {
        emit_diagram_text(cli, &diagram);
    }
}

static exit_status run_compare(invocation *cli) {
    const rc_format format = get_output_format(cli);
    for (int operand = 0; format == RC_FORMAT_TSV && operand < cli->operand_count; operand++) {
        if (strpbrk(cli->operands[operand], "\t\r\n")) {
            exit_with_error("TSV cannot hold a file's name with a tab or a line end; --json can");
        }
    }
    comparison state = {read_language_operands(cli), (uint32_t)cli->operand_count, .question = {}};
    state.question = build_question(cli, RC_CLAIM_INCLUDE, state.languages);
    const size_t pair_count = (size_t)state.count * state.count;
    state.included = ALLOCATE(rc_verdict, pair_count);
    const bool is_table = format == RC_FORMAT_TSV && !has_option(cli, OPTION_JSON);
    check_status(rc_languages_compare(cli->context, state.languages, state.count, &state.question,
                                      state.included, is_table ? nullptr : &state.order));
    if (!state.order) {
        emit_table(cli, &state);
    } else {
        emit_order(cli, &state, format);
    }
    size_t unknown_count = 0;
    for (size_t index = 0; index < pair_count; index++) {
        unknown_count += state.included[index] == RC_UNKNOWN;
    }
    if (unknown_count) {
        print_note("%zu of the inclusions between strings are unknown; --to tsv lists them.",
                   unknown_count);
    }
    return unknown_count ? EXIT_UNKNOWN : EXIT_YES;
}

const command compare_command = {
    .name = "compare",
    .operands = "A B ...",
    .min_operands = 1,
    .max_operands = UNLIMITED_OPERANDS,
    .summary = "The inclusion order of many languages, or its Hasse diagram",
    .example = "hypotheses/*.cg -o order.svg",
    .options = OPTION_LIST(OPTION_LEVEL, OPTION_SMALLEST, OPTION_MAX_WORDS),
    .restrictions = RESTRICTIONS({OPTION_LIST(OPTION_SMALLEST), .without = OPTION_JSON,
                                  .holds = writes_tsv, "in tsv, which has no witnesses"}),
    .formats = TEXT_FORMATS | PICTURE_FORMATS,
    .run = run_compare,
};
