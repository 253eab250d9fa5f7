/* Graphs and their attributes, through libcgraph. The casts are for Graphviz 2, whose functions
 * take `char *` for strings that they only copy. */
#include "viz/picture.h"

#include "base/budget.h"
#include "base/call.h"
#include "base/tuning.h"

#include <math.h>

static void close_graph(void *resource) {
    const picture_graph *const image = resource;
    if (image->graph) {
        agclose(image->graph);
    }
}

picture_graph *picture_new(rc_context *context, const char *name, rc_format format) {
    if (!rc_format_is_picture(format)) {
        raise_error(context, RC_BAD_ARGUMENT,
                    "this picture can be dot, svg, png or pdf, but not %s",
                    rc_format_get_name(format));
    }
    picture_graph *const image = NEW_OBJECT(context, picture_graph);
    *image = (picture_graph){.context = context, .format = format, .value.pool = get_pool(image)};
    pool_defer(get_pool(image), close_graph, image);
    image->graph = agopen((char *)name, Agdirected, nullptr);
    SET(image->graph, "pad", "0.12", "fontname", FONT);
    SET_DEFAULTS(image, AGNODE, "fontname", FONT, "label", "");
    SET_DEFAULTS(image, AGEDGE, "fontname", FONT);
    return image;
}

static buffer *reset_value(picture_graph *image) {
    image->value.length = 0;
    return &image->value;
}

Agnode_t *add_node(picture_graph *image, const char *kind, size_t number) {
    budget_add_ticks(image->context, PICTURE_OBJECT_TICKS);
    put_format(reset_value(image), "%s%zu", kind, number);
    return agnode(image->graph, image->value.bytes, true);
}

Agedge_t *add_edge(picture_graph *image, Agnode_t *tail, Agnode_t *head) {
    budget_add_ticks(image->context, PICTURE_OBJECT_TICKS);
    return agedge(image->graph, tail, head, nullptr, true);
}

void set_attributes(void *object, const char *const *pairs) {
    for (; *pairs; pairs += 2) {
        agsafeset(object, (char *)pairs[0], (char *)pairs[1], (char *)"");
    }
}

void set_defaults(picture_graph *image, int kind, const char *const *pairs) {
    for (; *pairs; pairs += 2) {
        agattr(image->graph, kind, (char *)pairs[0], (char *)pairs[1]);
    }
}

void put_decimal(buffer *out, double number) {
    const long long hundredths = llround(fabs(number) * 100);
    put_format(out, "%s%lld.%02lld", number < 0 ? "-" : "", hundredths / 100, hundredths % 100);
}

static void set_value(picture_graph *image, void *object, const char *name) {
    budget_add_ticks(image->context, image->value.length);
    SET(object, name, buffer_get_string(&image->value));
}

void set_number(picture_graph *image, void *object, const char *name, double number) {
    put_decimal(reset_value(image), number);
    set_value(image, object, name);
}

void set_position(picture_graph *image, Agnode_t *node, double x, double y) {
    put_decimal(reset_value(image), x);
    put_char(&image->value, ',');
    put_decimal(&image->value, y);
    set_value(image, node, "pos");
}

/* In a label a backslash starts an escape, such as \N for the node's name, and an ampersand starts
 * an entity. libcgraph escapes the quotes. */
static void put_escaped(buffer *out, glyph character) {
    put_string(out, character.code == '\\'  ? "\\\\"
                    : character.code == '&' ? "&amp;"
                                            : character.bytes);
}

static void put_label(buffer *out, const char *text) {
    for (uint32_t count = 0; *text && count < MAX_GLYPHS; count++) {
        put_escaped(out, read_glyph(&text));
    }
    put_string(out, *text ? ELLIPSIS : "");
}

void set_label(picture_graph *image, void *object, const char *text) {
    put_label(reset_value(image), text);
    set_value(image, object, "label");
}

void set_label_lines(picture_graph *image, void *object, lines text, alignment text_alignment) {
    static const char *const LINE_ENDS[] = {
        [ALIGN_CENTER] = "\\n", [ALIGN_LEFT] = "\\l", [ALIGN_RIGHT] = "\\r"};
    buffer *const out = reset_value(image);
    for (uint32_t line = 0; line < text.count; line++) {
        put_label(out, text.items[line]);
        if (line + 1 < text.count || text_alignment != ALIGN_CENTER) {
            put_string(out, LINE_ENDS[text_alignment]);
        }
    }
    set_value(image, object, "label");
}

void set_underlined_label(picture_graph *image, void *object, const char *text,
                          const bool *underlined) {
    buffer *const out = reset_value(image);
    bool in_underline = false;
    const char *cursor = text;
    for (uint32_t count = 0; *cursor && count < MAX_GLYPHS; count++) {
        if (underlined[cursor - text] != in_underline) {
            in_underline = !in_underline;
            put_string(out, in_underline ? "<U>" : "</U>");
        }
        const glyph character = read_glyph(&cursor);
        if (character.code < 0x80 && strchr("<>[]", character.code)) {
            put_format(out, "&#%d;", character.code);
        } else {
            put_escaped(out, character);
        }
    }
    put_string(out, *cursor ? ELLIPSIS : "");
    /* Graphviz 2 would treat a plain label with the same bytes as markup too. The newline prevents
     * that: no plain label contains one, and markup ignores it. */
    put_string(out, in_underline ? "</U>\n" : "\n");
    SET(object, "label", agstrdup_html(image->graph, (char *)buffer_get_string(out)));
}

void set_tooltip(picture_graph *image, void *object, const char *text) {
    put_label(reset_value(image), text);
    set_value(image, object, "tooltip");
}
