/* Renders a graph to the bytes of a file: chooses the page size, and makes the bytes reproducible.
 */
#include "base/budget.h"
#include "base/call.h"
#include "base/tuning.h"
#include "viz/fonts.h"

#include <math.h>
#include <stdlib.h>

constexpr int MAX_DPI = 192;
constexpr int MIN_DPI = 60;     /* 14 points are then 12 pixels, which can still be read */
constexpr int MAX_SIDE = 32000; /* pixels; past 32767 Cairo cannot draw, and Graphviz shrinks all */

constexpr int MAX_AREA = 64000000;  /* pixels, of four bytes each */
constexpr int MAX_PDF_SIDE = 14400; /* points: the largest page that every viewer opens */
constexpr int PADDING = 20;         /* points, at least what "pad" adds to a side */

/* The highest resolution within PNG_PREFERRED_AREA, unless the text would be illegible. */
static void choose_resolution(picture_graph *image, double width, double height) {
    const double area = width * height;
    const double preferred_dpi = fmin(MAX_DPI, POINTS_PER_INCH * sqrt(PNG_PREFERRED_AREA / area));
    const double feasible_dpi =
        POINTS_PER_INCH * fmin(MAX_SIDE / fmax(width, height), sqrt(MAX_AREA / area));
    if (feasible_dpi < MIN_DPI) {
        raise_error(image->context, RC_TOO_LARGE,
                    "the picture is %.0f by %.0f points, too large for a PNG that can be read; "
                    "write it as SVG or PDF, which can be zoomed",
                    width, height);
    }
    GD_drawing(image->graph)->dpi = floor(fmin(fmax(preferred_dpi, POINTS_PER_INCH), feasible_dpi));
}

/* Graphviz read the attributes "dpi" and "size" before the layout, so its own copies are set. */
static void fit_page(picture_graph *image) {
    const boxf box = GD_bb(image->graph);
    const double width = box.UR.x - box.LL.x + PADDING;
    const double height = box.UR.y - box.LL.y + PADDING;
    if (image->format == RC_FORMAT_PNG) {
        choose_resolution(image, width, height);
    } else if (image->format == RC_FORMAT_PDF && fmax(width, height) > MAX_PDF_SIDE) {
        GD_drawing(image->graph)->size = (pointf){MAX_PDF_SIDE, MAX_PDF_SIDE};
    }
}

static pointf round_point(pointf point) {
    return (pointf){round(point.x * 100) / 100, round(point.y * 100) / 100};
}

/* After sfdp the last bits of positions vary from run to run, and a PDF shows them. */
static void round_positions(Agraph_t *graph) {
    GD_bb(graph) = (boxf){round_point(GD_bb(graph).LL), round_point(GD_bb(graph).UR)};
    for (Agnode_t *node = agfstnode(graph); node; node = agnxtnode(graph, node)) {
        ND_coord(node) = round_point(ND_coord(node));
        for (Agedge_t *edge = agfstout(graph, node); edge; edge = agnxtout(graph, edge)) {
            if (ED_label(edge)) {
                ED_label(edge)->pos = round_point(ED_label(edge)->pos);
            }
        }
    }
}

/* Makes the output reproducible. Overwriting with spaces preserves the file's offsets. */
static void blank_creation_date(buffer *pdf) {
    static const char KEY[] = "/CreationDate (";
    buffer_get_string(pdf); /* the NUL bounds the search for a line end */
    for (size_t end = pdf->length; end >= sizeof KEY; end--) {
        char *const entry = pdf->bytes + end - sizeof KEY;
        if (memcmp(entry, KEY, sizeof KEY - 1) == 0) {
            memset(entry, ' ', strcspn(entry, "\n"));
            return;
        }
    }
}

static void put_image(buffer *out, picture_graph *image) {
    GVC_t *const graphviz = open_graphviz(image);
    if (image->format != RC_FORMAT_SVG) {
        require_fonts(image, graphviz);
    }
    lay_out_graph(image, graphviz);
    budget_check(image->context);
    round_positions(image->graph);
    fit_page(image);
    put_rendered(out, image, graphviz);
    if (image->format == RC_FORMAT_PDF) {
        blank_creation_date(out);
    }
}

static void free_bytes(void *resource) {
    free(*(char **)resource);
}

static void put_dot(buffer *out, const picture_graph *image) {
    char **const bytes = NEW_OBJECT(image->context, char *);
    pool_defer(get_pool(bytes), free_bytes, bytes);
    size_t length = 0;
    FILE *const stream = open_memstream(bytes, &length);
    const bool written = stream && agwrite(image->graph, stream) == 0;
    if (!stream || fclose(stream) != 0 || !written) {
        raise_error(image->context, RC_OUT_OF_MEMORY, "out of memory while writing DOT");
    }
    put_bytes(out, *bytes, length);
    rc_free(bytes);
}

rc_text *render_picture(picture_graph *image) {
    budget_check(image->context);
    buffer *const out = buffer_new(image->context);
    if (image->format == RC_FORMAT_DOT) {
        put_dot(out, image);
    } else {
        put_image(out, image);
    }
    return buffer_finish(out);
}
