/* Writes derivations as a LaTeX document. A tree is a `forest` environment, which is easy to edit.
 * Since forest's layout takes cubic time and overflows TeX's dimensions, a large tree is a
 * `tikzpicture` with precomputed positions. Users' text forms no command and no ligature. */
#include "base/array.h"
#include "base/budget.h"
#include "base/call.h"
#include "base/tuning.h"
#include "viz/picture.h"
#include "viz/tree/tree.h"

#include <math.h>

constexpr int MAX_FOREST_WIDTH = 4000;  /* points, as are the next two */
constexpr int MAX_PICTURE_SIDE = 12000; /* TeX's dimensions end at 16383 */
constexpr int LEVEL_HEIGHT = 36;
constexpr int MAX_NODES = 4000; /* of one tree; more can exhaust TeX's main memory */
constexpr int FIRST_NON_LATIN_CODE = 0x180;

/* From the units of a tree_layout to points, for a font of 10 points. */
constexpr double LAYOUT_SCALE = 0.8;

/* A block of Unicode that the main font lacks, and the font that xelatex uses for it. */
typedef struct script {
    const char *name; /* fontspec's */
    int32_t first;
    int32_t last;
    const char *font; /* nullptr for "Noto Serif" and the name */
    bool right_to_left;
} script;

static const script SCRIPTS[] = {
    {"CJK", 0, -1, "Noto Serif CJK SC", false}, /* has the characters that are two cells wide */
    {"Hebrew", 0x0590, 0x05FF, "DejaVu Sans", true},
    {"Arabic", 0x0600, 0x06FF, "Noto Naskh Arabic", true},
    {"Syriac", 0x0700, 0x074F, "Noto Sans Syriac", true},
    {"Devanagari", 0x0900, 0x097F, nullptr, false},
    {"Bengali", 0x0980, 0x09FF, nullptr, false},
    {"Gurmukhi", 0x0A00, 0x0A7F, nullptr, false},
    {"Gujarati", 0x0A80, 0x0AFF, nullptr, false},
    {"Oriya", 0x0B00, 0x0B7F, "Noto Sans Oriya", false},
    {"Tamil", 0x0B80, 0x0BFF, nullptr, false},
    {"Telugu", 0x0C00, 0x0C7F, nullptr, false},
    {"Kannada", 0x0C80, 0x0CFF, nullptr, false},
    {"Malayalam", 0x0D00, 0x0D7F, nullptr, false},
    {"Sinhala", 0x0D80, 0x0DFF, nullptr, false},
    {"Thai", 0x0E00, 0x0E7F, nullptr, false},
    {"Lao", 0x0E80, 0x0EFF, nullptr, false},
    {"Tibetan", 0x0F00, 0x0FFF, nullptr, false},
    {"Myanmar", 0x1000, 0x109F, nullptr, false},
    {"Ethiopic", 0x1200, 0x139F, nullptr, false},
    {"Khmer", 0x1780, 0x17FF, nullptr, false},
};

typedef struct document {
    buffer body;
    bool needs_xelatex;
    bool uses_script[LENGTH(SCRIPTS)];
} document;

static const struct {
    int32_t code;
    const char *command;
} COMMANDS[] = {
    {'\\', "\\textbackslash{}"},
    {'{', "\\{"},
    {'}', "\\}"},
    {'$', "\\$"},
    {'&', "\\&"},
    {'#', "\\#"},
    {'%', "\\%"},
    {'_', "\\_"},
    {'^', "\\textasciicircum{}"},
    {'~', "\\textasciitilde{}"},
    {'<', "\\textless{}"},
    {'>', "\\textgreater{}"},
    {'|', "\\textbar{}"},
    {'"', "\\textquotedbl{}"},
    {'\'', "\\textquotesingle{}"},
    {'`', "\\textasciigrave{}"},
    {'-', "-\\/"},
    {',', ",\\/"},
    {' ', "\\ "},
    {0x03B5, "$\\varepsilon$"},
    {0x03BB, "$\\lambda$"},
    {0x2026, "\\dots{}"},
    {0x2192, "$\\to$"},
    {0x2200, "$\\forall$"},
    {0x2203, "$\\exists$"},
    {0x2227, "$\\wedge$"},
    {0x2228, "$\\vee$"},
    {0x27E8, "$\\langle$"},
    {0x27E9, "$\\rangle$"},
};

/* The font encoding T1 has all the Latin letters of Europe but a few. */
static bool is_in_t1_encoding(glyph character) {
    return character.code < FIRST_NON_LATIN_CODE && !strstr("ĦħĸĿŀŉŦŧſ", character.bytes);
}

static bool is_greek(int32_t code) {
    return (code >= 0x0370 && code <= 0x03FF) || (code >= 0x1F00 && code <= 0x1FFF);
}

/* Whether the text has a Greek letter other than the formula symbols epsilon and lambda. */
static bool has_greek_word(const char *text) {
    while (*text) {
        const int32_t code = read_glyph(&text).code;
        if (is_greek(code) && code != 0x03B5 && code != 0x03BB) {
            return true;
        }
    }
    return false;
}

static void put_glyph(document *output, glyph character, bool in_greek_word) {
    for (size_t command_index = 0; command_index < LENGTH(COMMANDS); command_index++) {
        if (COMMANDS[command_index].code == character.code &&
            !(in_greek_word && is_greek(character.code))) {
            put_string(&output->body, COMMANDS[command_index].command);
            return;
        }
    }
    output->needs_xelatex |= !is_in_t1_encoding(character);
    put_string(&output->body, character.bytes);
}

/* The script of the first character of `text`, or nullptr for the main font. Combining marks and
 * joiners continue the `current` script, as does a space between two of its characters. */
static const script *find_script(const char *text, const script *current) {
    glyph character = read_glyph(&text);
    const bool is_space = character.code == ' ' && *text;
    character = is_space ? read_glyph(&text) : character;
    const script *result = character.cells == 2 ? SCRIPTS : character.cells ? nullptr : current;
    for (const script *entry = SCRIPTS; entry < SCRIPTS + LENGTH(SCRIPTS); entry++) {
        result = character.code >= entry->first && character.code <= entry->last ? entry : result;
    }
    return is_space && result != current ? nullptr : result;
}

/* The outer braces hide brackets, commas and equals signs from forest. A run of one script is one
 * argument, so that its letters are shaped together. */
static void put_text(document *output, const char *text, const bool *underlined) {
    buffer *const out = &output->body;
    const bool in_greek_word = has_greek_word(text);
    const script *current = nullptr;
    bool in_underline = false;
    put_char(out, '{');
    for (const char *cursor = text; *cursor;) {
        const script *const next = find_script(cursor, current);
        const bool toggles_underline = underlined && underlined[cursor - text] != in_underline;
        const bool starts_run = next != current || toggles_underline;
        put_string(out, starts_run && current ? "}" : "");
        if (toggles_underline) {
            in_underline = !in_underline;
            put_string(out, in_underline ? "\\underline{" : "}");
        }
        if (starts_run && next) {
            output->uses_script[next - SCRIPTS] = true;
            put_format(out, "\\text%s{", next->name);
        }
        current = next;
        put_glyph(output, read_glyph(&cursor), in_greek_word);
    }
    put_format(out, "%s%s}", current ? "}" : "", in_underline ? "}" : "");
}

static void open_node(document *output, const tree_node *node, heading label) {
    buffer *const out = &output->body;
    const char *const role = node->functor ? ", functor" : "";
    put_format(out, "\n  %*s[", 2 * (int)node->depth, "");
    if (*label.text) {
        put_text(output, label.text, label.underlined);
        put_string(out, role);
    } else {
        put_format(out, ", unlabelled%s", role);
    }
    if (node->word) {
        put_string(out, " [");
        put_text(output, node->word, nullptr);
        put_string(out, ", word]");
    }
}

/* Closes a leaf and the nodes that end with it, and gives the next node in prefix order. */
static uint32_t close_nodes(document *output, const tree *input, uint32_t index) {
    for (; index != RC_NONE; index = input->nodes[index].parent) {
        put_char(&output->body, ']');
        if (input->nodes[index].next_part != RC_NONE) {
            return input->nodes[index].next_part;
        }
    }
    return RC_NONE;
}

static void put_forest(document *output, const tree *input, const tree_layout *layout) {
    put_string(&output->body, "\\begin{forest} derivation");
    for (uint32_t index = input->count - 1; index != RC_NONE;) {
        const tree_node *const node = &input->nodes[index];
        open_node(output, node, layout->headings[index]);
        index = node->word ? close_nodes(output, input, index) : node->first_part;
    }
    put_string(&output->body, "\n\\end{forest}\n");
}

static void put_position(buffer *out, double x, double y) {
    put_string(out, " at (");
    put_decimal(out, x);
    put_char(out, ',');
    put_decimal(out, y);
    put_string(out, ") ");
}

/* In prefix order of the mirrored tree, so a node's parent is defined before the node. */
static void put_tikz_picture(document *output, const tree *input, const tree_layout *layout) {
    buffer *const out = &output->body;
    const double height = (input->nodes[input->count - 1].height + 1.0) * LEVEL_HEIGHT;
    const int percent =
        (int)fmin(100, 100 * MAX_PICTURE_SIDE / fmax(height, LAYOUT_SCALE * layout->width));
    if (input->count > MAX_NODES || percent == 0) {
        raise_error(pool_get_context(out->pool), RC_TOO_LARGE,
                    "a tree of %u nodes is too large for LaTeX; write it as SVG or DOT",
                    input->count);
    }
    const double scale = percent / 100.0;
    put_string(out, "\\begin{tikzpicture}[x=1pt, y=-1pt, nodes={scale=");
    put_decimal(out, scale);
    put_string(out, "}]\n");
    for (uint32_t index = input->count; index-- > 0;) {
        const tree_node *const node = &input->nodes[index];
        const heading label = layout->headings[index];
        const double x = scale * LAYOUT_SCALE * layout->centres[index];
        put_format(out, "  \\node%s (n%u)", *label.text ? "" : "[inner sep=0pt]", index);
        put_position(out, x, scale * LEVEL_HEIGHT * node->depth);
        put_text(output, label.text, label.underlined);
        if (node->parent != RC_NONE) {
            put_format(out, "; \\draw%s (n%u.south) -- (n%u.north)",
                       node->functor ? "[very thick]" : "", node->parent, index);
        }
        if (node->word) {
            put_string(out, "; \\node[font=\\itshape] (word)");
            put_position(out, x, scale * height);
            put_text(output, node->word, nullptr);
            put_format(out, "; \\draw[dotted] (n%u.south) -- (word.north)", index);
        }
        put_string(out, ";\n");
    }
    put_string(out, "\\end{tikzpicture}\n");
}

static void put_tree(rc_context *context, document *output, const tree *input) {
    budget_add_ticks(context, 100 * (size_t)input->count);
    const tree_layout layout = compute_tree_layout(get_scratch(context), input);
    const bool is_small = input->nodes[input->count - 1].height <= LATEX_MAX_FOREST_HEIGHT &&
                          input->count <= LATEX_MAX_FOREST_NODES &&
                          layout.width <= MAX_FOREST_WIDTH;
    put_string(&output->body, "\\begin{preview}\\begin{tabular}{c}\n");
    (is_small ? put_forest : put_tikz_picture)(output, input, &layout);
    for (uint32_t line = 0; line < input->caption.count; line++) {
        put_string(&output->body, "\\\\ ");
        put_text(output, input->caption.items[line], nullptr);
        put_char(&output->body, '\n');
    }
    put_string(&output->body, "\\end{tabular}\\end{preview}\n");
}

static void put_script_command(buffer *out, const script *entry) {
    const char *const name = entry->name;
    put_format(out, "\\newfontfamily\\font%s{%s%s}[Script=%s]\n", name,
               entry->font ? "" : "Noto Serif ", entry->font ? entry->font : name, name);
    put_format(out, "%s\\newcommand\\text%s[1]{{\\upshape\\font%s %s}}\n",
               entry->right_to_left ? "\\TeXXeTstate=1\n" : "", name, name,
               entry->right_to_left ? "\\leavevmode\\beginR #1\\endR" : "#1");
}

static void put_preamble(buffer *out, const document *output) {
    put_format(out, "%% Compile with %s.\n\\documentclass{article}\n",
               output->needs_xelatex ? "xelatex" : "pdflatex");
    if (output->needs_xelatex) {
        put_string(out, "\\usepackage{fontspec}\n\\setmainfont{DejaVu Serif}\n");
    } else {
        put_string(out, "\\usepackage[T1]{fontenc}\n\\usepackage{lmodern}\n");
    }
    for (size_t index = 0; index < LENGTH(SCRIPTS); index++) {
        if (output->uses_script[index]) {
            put_script_command(out, &SCRIPTS[index]);
        }
    }
    put_string(out, "\\usepackage[active, tightpage]{preview}\n"
                    "\\setlength{\\PreviewBorder}{6pt}\n"
                    "\\usepackage{forest}\n"
                    "\\forestset{\n"
                    "  derivation/.style={for tree={parent anchor=south, child anchor=north}},\n"
                    "  unlabelled/.style={inner sep=0.5pt},\n"
                    "  functor/.style={edge={very thick}},\n"
                    "  word/.style={tier=word, font=\\itshape, edge={dotted}},\n"
                    "}\n");
}

rc_text *write_trees_as_latex(rc_context *context, tree_list input) {
    document output = {.body.pool = get_scratch(context)};
    for (size_t index = 0; index < input.count; index++) {
        put_tree(context, &output, &input.trees[index]);
    }
    buffer *const out = buffer_new(context);
    put_preamble(out, &output);
    put_format(out, "\\begin{document}\n%s\\end{document}\n", buffer_get_string(&output.body));
    return buffer_finish(out);
}
