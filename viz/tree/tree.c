/* Converts derivations to linked trees, lays them out in linear time, and calls the writer of the
 * format. */
#include "viz/tree/tree.h"

#include "base/budget.h"
#include "base/call.h"
#include "viz/draw.h"

#include <math.h>

#define EMPTY_WORD "\u03B5"

/* In points. */
constexpr int FONT_SIZE = 14;
constexpr int SIBLING_GAP = 14;

static tree_node create_node(const rc_context *context, rc_node node, const char *label) {
    const bool bracket = rc_node_is_bracket(node);
    const char *const name = bracket ? "" : rc_symbol_get_name(context, node.symbol);
    const char *const word = bracket ? EMPTY_WORD : name;
    return (tree_node){
        .symbol = node.symbol,
        .word = node.parts ? nullptr : word,
        .head = node.parts ? name : "",
        .label = label ? label : "",
        .parent = RC_NONE,
        .first_part = RC_NONE,
        .next_part = RC_NONE,
    };
}

/* Takes the node's parts off the stack, the last first. */
static void link_parts(tree_node *nodes, uint32_t index, uint32_t parts, id_array *stack) {
    tree_node *const parent = &nodes[index];
    for (uint32_t position = parts; position > 0; position--) {
        const uint32_t id = POP(*stack);
        tree_node *const part = &nodes[id];
        part->parent = index;
        part->next_part = parent->first_part;
        part->functor = parts == 2 && parent->symbol == (position == 1 ? RC_FORWARD : RC_BACKWARD);
        parent->first_part = id;
        parent->height = part->height < parent->height ? parent->height : part->height + 1;
    }
}

static void label_with_semantic_types(const rc_context *context, const rc_expression *expression,
                                      tree_node *nodes) {
    const rc_symbol *type = expression->semantic_types;
    for (uint32_t index = 0; index < expression->length; index++) {
        if (nodes[index].word && !rc_node_is_bracket(expression->nodes[index])) {
            nodes[index].label = *type == RC_NONE ? "" : rc_symbol_get_name(context, *type);
            type++;
        }
    }
}

static lines split_caption(memory_pool *memory, const char *caption, bool negative) {
    buffer text = {.pool = memory};
    put_format(&text, "%s%s", negative ? "* negative example\n" : "", caption ? caption : "");
    return split_lines(memory, buffer_get_string(&text));
}

static tree build_tree(rc_context *context, const rc_derivation *derivation, const char *caption) {
    memory_pool *const memory = get_scratch(context);
    const rc_expression *const expression = &derivation->tree;
    tree_node *const nodes = ALLOCATE(memory, tree_node, expression->length);
    id_array stack = {};
    uint32_t index = 0;
    for (; index < expression->length && expression->nodes[index].parts <= stack.count; index++) {
        budget_add_ticks(context, 10);
        const char *const label = derivation->labels ? derivation->labels[index] : nullptr;
        nodes[index] = create_node(context, expression->nodes[index], label);
        link_parts(nodes, index, expression->nodes[index].parts, &stack);
        PUSH(memory, stack, index);
    }
    if (index < expression->length || stack.count != 1) {
        raise_error(context, RC_BAD_ARGUMENT, "the nodes of a derivation do not form one tree");
    }
    for (index = expression->length - 1; index-- > 0;) {
        nodes[index].depth = nodes[nodes[index].parent].depth + 1;
    }
    if (!derivation->labels && expression->semantic_types) {
        label_with_semantic_types(context, expression, nodes);
    }
    return (tree){nodes, expression->length, split_caption(memory, caption, expression->negative)};
}

static void apply_underline(rc_context *context, tree_list input, rc_underline part) {
    if (part.derivation >= input.count || part.node >= input.trees[part.derivation].count) {
        raise_error(context, RC_BAD_ARGUMENT, "an underline names a node that does not exist");
    }
    tree_node *const node = &input.trees[part.derivation].nodes[part.node];
    const size_t length = strlen(node->label);
    if ((size_t)part.start + part.length > length) {
        raise_error(context, RC_BAD_ARGUMENT, "an underline goes past the end of its label");
    }
    bool *const underlined = ALLOCATE(get_scratch(context), bool, length);
    for (size_t index = 0; index < length; index++) {
        underlined[index] = (node->underlined && node->underlined[index]) ||
                            (index >= part.start && index - part.start < part.length);
    }
    node->underlined = part.length ? underlined : node->underlined;
}

static uint64_t measure_parts(const tree *input, uint32_t index, uint64_t gap, const span *spans) {
    uint64_t width = 0;
    for (uint32_t part = input->nodes[index].first_part; part != RC_NONE;) {
        width += spans[part].width;
        part = input->nodes[part].next_part;
        width += part == RC_NONE ? 0 : gap;
    }
    return width;
}

void lay_out_spans(const tree *input, uint64_t gap, span *spans) {
    for (uint32_t index = 0; index < input->count; index++) {
        const uint64_t parts_width = measure_parts(input, index, gap, spans);
        spans[index] =
            (span){.width = parts_width > spans[index].width ? parts_width : spans[index].width};
    }
    for (uint32_t index = input->count; index-- > 0;) {
        uint64_t left =
            spans[index].left + (spans[index].width - measure_parts(input, index, gap, spans)) / 2;
        for (uint32_t part = input->nodes[index].first_part; part != RC_NONE;
             part = input->nodes[part].next_part) {
            spans[part].left = left;
            left += spans[part].width + gap;
        }
    }
}

static heading format_heading(memory_pool *memory, const tree_node *node) {
    if (!*node->head || !*node->label) {
        return (heading){*node->head ? node->head : node->label, node->underlined};
    }
    buffer text = {.pool = memory};
    put_format(&text, "%s : %s", node->head, node->label);
    bool *underlined = nullptr;
    if (node->underlined) {
        const size_t length = strlen(node->label);
        underlined = ALLOCATE(memory, bool, text.length);
        memcpy(underlined + text.length - length, node->underlined, length * sizeof(bool));
    }
    return (heading){buffer_get_string(&text), underlined};
}

static double get_parts_centre(const tree_node *nodes, const double *centres, uint32_t index) {
    uint32_t last = nodes[index].first_part;
    while (nodes[last].next_part != RC_NONE) {
        last = nodes[last].next_part;
    }
    return (centres[nodes[index].first_part] + centres[last]) / 2;
}

static double measure_text(const char *text) {
    return ceil(FONT_SIZE * estimate_label_ems(text));
}

tree_layout compute_tree_layout(memory_pool *memory, const tree *input) {
    heading *const headings = ALLOCATE(memory, heading, input->count);
    double *const centres = ALLOCATE(memory, double, input->count);
    span *const spans = ALLOCATE(memory, span, input->count);
    for (uint32_t index = 0; index < input->count; index++) {
        const char *const word = input->nodes[index].word;
        headings[index] = format_heading(memory, &input->nodes[index]);
        spans[index].width =
            (uint64_t)fmax(measure_text(headings[index].text), word ? measure_text(word) : 0);
    }
    lay_out_spans(input, SIBLING_GAP, spans);
    const double width = (double)spans[input->count - 1].width;
    for (uint32_t index = 0; index < input->count; index++) {
        const double left = (double)spans[index].left - width / 2;
        const double right = left + (double)spans[index].width;
        const double half_width = measure_text(headings[index].text) / 2;
        const double preferred = input->nodes[index].word
                                     ? (left + right) / 2
                                     : get_parts_centre(input->nodes, centres, index);
        centres[index] = fmin(fmax(preferred, left + half_width), right - half_width);
    }
    return (tree_layout){headings, centres, width};
}

rc_text *render_derivations(rc_context *context, const rc_derivation *derivations, size_t count,
                            const rc_derivation_options *options, rc_format format) {
    SCOPE(context);
    rc_text *text = nullptr;
    const rc_derivation_options settings = options ? *options : (rc_derivation_options){};
    const tree_list input = {ALLOCATE(get_scratch(context), tree, count), count};
    for (size_t index = 0; index < count; index++) {
        const char *const caption = settings.captions ? settings.captions[index] : nullptr;
        input.trees[index] = build_tree(context, &derivations[index], caption);
    }
    for (uint32_t index = 0; index < settings.underline_count; index++) {
        apply_underline(context, input, settings.underlines[index]);
    }
    if (format == RC_FORMAT_TXT) {
        text = keep_result(context, write_trees_as_text(context, input));
    } else if (format == RC_FORMAT_LATEX) {
        text = keep_result(context, write_trees_as_latex(context, input));
    } else {
        text = keep_result(context, render_trees(context, input, format));
    }
    return text;
}
