/* Calls libgvc to lay out and render a graph, and releases its resources with the picture's pool.
 */
#include "viz/session.h"

#include "base/call.h"

#include <graphviz_version.h>
#include <stdlib.h>

/* GCC and Clang announce AddressSanitizer in different ways. */
#if defined(__SANITIZE_ADDRESS__)
#define LEAKS_ARE_TRACKED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define LEAKS_ARE_TRACKED
#endif
#endif

#ifdef LEAKS_ARE_TRACKED
#include <sanitizer/lsan_interface.h>
#define UNTRACKED(statement) (__lsan_disable(), (statement), __lsan_enable())
#else
#define UNTRACKED(statement) (statement)
#endif

/* gvRenderData's length is an unsigned int in old versions and a size_t in new ones. */
typedef int render_with_size(GVC_t *, Agraph_t *, const char *, char **, size_t *);
typedef typeof(_Generic(&gvRenderData, render_with_size *: (size_t)0, default: 0U)) data_length;

typedef struct layout {
    GVC_t *graphviz;
    Agraph_t *graph; /* nullptr until it is laid out */
    bool fixed;      /* by the engine "nop" */
} layout;

static void restore_error_level(void *resource) {
    agseterr(*(const agerrlevel_t *)resource);
}

/* The context lives as long as the process: the Pango plugin of Graphviz 2 keeps a pointer to a
 * font name that the context owns, and reads it in the next picture. */
GVC_t *open_graphviz(const picture_graph *image) {
    static GVC_t *graphviz;
    agerrlevel_t *const previous_level = ALLOCATE(get_pool(image), agerrlevel_t, 1);
    pool_defer(get_pool(image), restore_error_level, previous_level);
    *previous_level = agseterr(AGMAX); /* suppresses Graphviz's warnings on stderr */
    if (!graphviz) {
        UNTRACKED(graphviz = gvContext());
    }
    return graphviz;
}

static void free_layout(void *resource) {
    const layout *const state = resource;
    if (!state->graph) {
        return;
    }
    if (state->fixed) { /* Graphviz 2 leaks this list */
        free(GD_neato_nlist(state->graph));
        GD_neato_nlist(state->graph) = nullptr;
    }
    gvFreeLayout(state->graphviz, state->graph);
}

void lay_out_graph(const picture_graph *image, GVC_t *graphviz) {
    const char *const engine_name = agget(image->graph, (char *)"layout");
    layout *const state = ALLOCATE(get_pool(image), layout, 1);
    pool_defer(get_pool(image), free_layout, state);
    int status = 0;
    /* Graphviz 2 leaks a few bytes on markup and in dot. */
    UNTRACKED(status = gvLayout(graphviz, image->graph, engine_name));
    if (status != 0) {
        raise_error(image->context, RC_SYSTEM_ERROR,
                    "Graphviz's layout `%s` failed, or is not installed", engine_name);
    }
    *state = (layout){graphviz, image->graph, strcmp(engine_name, "nop") == 0};
}

static void free_data(void *resource) {
    gvFreeRenderData(*(char **)resource);
}

void put_rendered(buffer *out, const picture_graph *image, GVC_t *graphviz) {
    const char *const format = rc_format_get_name(image->format);
    char **const data = ALLOCATE(get_pool(image), char *, 1);
    pool_defer(get_pool(image), free_data, data);
    data_length length = 0;
    if (gvRenderData(graphviz, image->graph, format, data, &length) != 0 || length == 0) {
        raise_error(image->context, RC_SYSTEM_ERROR,
                    "Graphviz cannot write %s; is its Cairo plugin installed?", format);
    }
    put_bytes(out, *data, length);
}
