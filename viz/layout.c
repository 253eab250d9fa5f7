/* Chooses the layout engine. dot's time depends on the size of the layered graph, in which an edge
 * has a virtual node on every layer that it crosses (Gansner, Koutsofios, North and Vo, "A
 * technique for drawing directed graphs"). That size is estimated as dot begins: a depth-first
 * search breaks the cycles, and longest paths give the layers. The limits are measured;
 * tests/bench/bench_drawing.py times graphs close to them. */
#include "viz/layout.h"

#include "base/array.h"
#include "base/call.h"
#include "base/tuning.h"

#include <stdlib.h>

typedef struct stack_frame {
    Agnode_t *node;
    Agedge_t *next;
} stack_frame;

typedef struct layering {
    memory_pool *temporary;
    Agraph_t *graph;
    bool *seen; /* this and `layers` are indexed by AGSEQ */
    int64_t *layers;
    ARRAY(stack_frame) path;
} layering;

static void enter_node(layering *search, Agnode_t *node) {
    if (!search->seen[AGSEQ(node)]) {
        search->seen[AGSEQ(node)] = true;
        PUSH(search->temporary, search->path, (stack_frame){node, agfstout(search->graph, node)});
    }
}

/* Assigns a node the layer above its finished successors. A back edge's head is still at layer 0.
 */
static void finish_node(layering *search, Agnode_t *node) {
    int64_t highest = 0;
    for (Agedge_t *edge = agfstout(search->graph, node); edge;
         edge = agnxtout(search->graph, edge)) {
        const int64_t layer = search->layers[AGSEQ(aghead(edge))];
        highest = layer > highest ? layer : highest;
    }
    search->layers[AGSEQ(node)] = highest + 1;
}

static void search_depth_first(layering *search, Agnode_t *start) {
    enter_node(search, start);
    while (search->path.count) {
        Agedge_t *const edge = LAST(search->path).next;
        if (edge) {
            LAST(search->path).next = agnxtout(search->graph, edge);
            enter_node(search, aghead(edge));
        } else {
            finish_node(search, POP(search->path).node);
        }
    }
}

static int64_t estimate_layered_size(const picture_graph *image) {
    Agraph_t *const graph = image->graph;
    const size_t id_count = (size_t)agnnodes(graph) + 1;
    memory_pool *const temporary = pool_new(image->context);
    layering search = {temporary,
                       graph,
                       ALLOCATE(temporary, bool, id_count),
                       ALLOCATE(temporary, int64_t, id_count),
                       {}};
    int64_t size = agnnodes(graph);
    for (Agnode_t *node = agfstnode(graph); node; node = agnxtnode(graph, node)) {
        search_depth_first(&search, node);
        for (Agedge_t *edge = agfstout(graph, node); edge; edge = agnxtout(graph, edge)) {
            size += llabs(search.layers[AGSEQ(node)] - search.layers[AGSEQ(aghead(edge))]);
        }
    }
    pool_free(temporary);
    return size;
}

bool try_layered_layout(picture_graph *image) {
    const int64_t size = estimate_layered_size(image);
    if (size > LAYOUT_MAX_LAYERED) {
        return false;
    }
    SET(image->graph, "layout", "dot");
    if (size > LAYOUT_MAX_FULL_QUALITY) {
        SET(image->graph, "nslimit", "2", "mclimit", "0.3");
    }
    return true;
}

/* The default packing of components takes most of a minute for thousands of them. */
bool try_spring_layout(picture_graph *image) {
    SET(image->graph, "layout", "sfdp", "overlap", "prism", "sep", "+12", "packmode", "array",
        "outputorder", "edgesfirst");
    return agnnodes(image->graph) + agnedges(image->graph) <= MAX_GRAPH_SIZE;
}
