/* Derivations for a terminal, in the usual layout of categorial grammar: the words on top, and
 * under the parts of each phrase a rule and the phrase's type. The rule ends in `>` if the functor
 * is on the left, in `<` if it is on the right, and in its symbol for a term.
 *
 *     John  runs
 *      T    T\S
 *     ---------<
 *         S
 */
#include "base/budget.h"
#include "base/call.h"
#include "base/groups.h"
#include "viz/tree/tree.h"

#include <utf8proc.h>

constexpr int LEFT_TO_RIGHT_ISOLATE = 0x2066; /* for types and captions */
constexpr int FIRST_STRONG_ISOLATE = 0x2068;  /* for words */
constexpr int POP_ISOLATE = 0x2069;
constexpr int GAP = 2;
constexpr int MAX_CELLS = 100000000; /* rows times columns */

typedef struct text_grid {
    buffer *out;
    uint64_t column;
} text_grid;

static void put_code_point(buffer *out, int32_t code) {
    utf8proc_uint8_t bytes[4];
    put_bytes(out, (const char *)bytes, (size_t)utf8proc_encode_char(code, bytes));
}

static void pad_to_column(text_grid *output, uint64_t column, char filler) {
    for (; output->column < column; output->column++) {
        put_char(output->out, filler);
    }
}

/* Whether the bidirectional algorithm (Unicode Standard Annex 9) may reorder the text. */
static bool has_right_to_left(const char *text) {
    while (*text) {
        const int class = utf8proc_get_property(read_glyph(&text).code)->bidi_class;
        if (class == UTF8PROC_BIDI_CLASS_R || class == UTF8PROC_BIDI_CLASS_AL ||
            class == UTF8PROC_BIDI_CLASS_AN || class == UTF8PROC_BIDI_CLASS_RLE ||
            class == UTF8PROC_BIDI_CLASS_RLO || class == UTF8PROC_BIDI_CLASS_RLI) {
            return true;
        }
    }
    return false;
}

/* Right-to-left text is enclosed in `isolate` and U+2069, so that it stays in its columns. */
static void put_text(text_grid *output, const char *text, int32_t isolate) {
    const bool isolated = has_right_to_left(text);
    if (isolated) {
        put_code_point(output->out, isolate);
    }
    while (*text) {
        const glyph character = read_glyph(&text);
        put_string(output->out, character.bytes);
        output->column += character.cells;
    }
    if (isolated) {
        put_code_point(output->out, POP_ISOLATE);
    }
}

static uint64_t get_centred_column(span columns, const char *text) {
    return columns.left + (columns.width - measure_cells(text)) / 2;
}

static void put_centred(text_grid *output, span columns, const char *text, int32_t isolate) {
    if (*text) {
        pad_to_column(output, get_centred_column(columns, text), ' ');
        put_text(output, text, isolate);
    }
}

static const char *get_rule_suffix(const tree_node *node) {
    return node->symbol == RC_FORWARD ? ">" : node->symbol == RC_BACKWARD ? "<" : node->head;
}

static void put_word_or_rule(text_grid *output, const tree_node *node, span columns) {
    if (node->word) {
        put_centred(output, columns, node->word, FIRST_STRONG_ISOLATE);
        return;
    }
    pad_to_column(output, columns.left, ' ');
    pad_to_column(output, columns.left + columns.width - measure_cells(get_rule_suffix(node)), '-');
    put_text(output, get_rule_suffix(node), FIRST_STRONG_ISOLATE);
}

static void put_label(text_grid *output, const tree_node *node, span columns) {
    put_centred(output, columns, node->label, LEFT_TO_RIGHT_ISOLATE);
}

static void put_underlines(text_grid *output, const tree_node *node, span columns) {
    uint64_t column = get_centred_column(columns, node->label);
    for (const char *cursor = node->label; node->underlined && *cursor;) {
        const bool underlined = node->underlined[cursor - node->label];
        const uint64_t start = column;
        column += read_glyph(&cursor).cells;
        if (underlined) {
            pad_to_column(output, start, ' ');
            pad_to_column(output, column, '^');
        }
    }
}

static void end_row(text_grid *output) {
    budget_add_ticks(pool_get_context(output->out->pool), output->column);
    put_char(output->out, '\n');
    output->column = 0;
}

static span *assign_columns(memory_pool *temporary, const tree *input) {
    span *const spans = ALLOCATE(temporary, span, input->count);
    for (uint32_t index = 0; index < input->count; index++) {
        const tree_node *const node = &input->nodes[index];
        const uint32_t top_width =
            node->word ? measure_cells(node->word) : measure_cells(get_rule_suffix(node)) + 1;
        const uint32_t label = measure_cells(node->label);
        spans[index].width = top_width > label ? top_width : label;
    }
    lay_out_spans(input, GAP, spans);
    return spans;
}

static groups group_by_height(memory_pool *temporary, const tree *input, uint32_t level_count) {
    key_value *const items = ALLOCATE(temporary, key_value, input->count);
    for (uint32_t index = 0; index < input->count; index++) {
        items[index] = (key_value){input->nodes[index].height, index};
    }
    return group_by_key(temporary, items, input->count, level_count);
}

typedef void row_writer(text_grid *output, const tree_node *node, span columns);

static void put_tree(rc_context *context, text_grid *output, const tree *input) {
    static row_writer *const ROWS[] = {put_word_or_rule, put_label, put_underlines};
    memory_pool *const temporary = pool_new(context);
    const span *const spans = assign_columns(temporary, input);
    const uint32_t level_count = input->nodes[input->count - 1].height + 1;
    if (spans[input->count - 1].width > MAX_CELLS / 2 / level_count) {
        raise_error(context, RC_TOO_LARGE,
                    "a tree of %u nodes is too large to show as text; write it as DOT",
                    input->count);
    }
    const groups levels = group_by_height(temporary, input, level_count);
    for (uint32_t height = 0; height < level_count; height++) {
        for (size_t row = 0; row < LENGTH(ROWS); row++) {
            const size_t before = output->out->length;
            for (uint32_t index = levels.start[height]; index < levels.start[height + 1]; index++) {
                ROWS[row](output, &input->nodes[levels.values[index]], spans[levels.values[index]]);
            }
            if (output->out->length > before) {
                end_row(output);
            }
        }
    }
    pool_free(temporary);
}

rc_text *write_trees_as_text(rc_context *context, tree_list input) {
    text_grid output = {.out = buffer_new(context)};
    for (size_t index = 0; index < input.count; index++) {
        if (index > 0) {
            end_row(&output);
        }
        put_tree(context, &output, &input.trees[index]);
        for (uint32_t line = 0; line < input.trees[index].caption.count; line++) {
            put_text(&output, input.trees[index].caption.items[line], LEFT_TO_RIGHT_ISOLATE);
            end_row(&output);
        }
    }
    return buffer_finish(output.out);
}
