/* Enumerates derivations lazily, visiting only the items that they use.
 *
 * A derivation is the sequence of its edge choices, in prefix order. The sequences are listed
 * lexicographically: the last choice that has a next edge advances, and all after it restart
 * from their first edges. The first edges form no cycle, even if the forest has cycles. */
#include "base/budget.h"
#include "base/call.h"
#include "parse/parser.h"

/* Empty rules can make a derivation exponentially larger than its grammar and its expression. */
constexpr int MAX_EMPTY_NODES = 1000000;

typedef struct item_edges {
    uint32_t first;
    uint32_t count;            /* 0 until they are listed */
    bool grounded;             /* the first edge leads to a finite derivation */
    uint32_t search;           /* the origin of the last search that visited it, plus 1 */
    uint32_t predecessor;      /* in that search: the predecessor */
    uint32_t predecessor_edge; /* the predecessor's edge */
} item_edges;

typedef struct choice {
    uint32_t item;
    uint32_t edge; /* among the item's */
} choice;

/* A node of the derivation that waits for its parts. */
typedef struct open_node {
    uint32_t item;
    forest_edge edge;
    uint32_t parts_seen;
    uint32_t nodes_below; /* how many finished trees there were when it opened */
} open_node;

typedef struct enumeration {
    packed_forest *packed;
    uint32_t root;
    ARRAY(item_edges) by_item;
    edge_array edges;
    ARRAY(choice) choices;
} enumeration;

static item_edges *get_item_edges(enumeration *enumerator, uint32_t item) {
    EXTEND_TO(get_pool(enumerator->packed), enumerator->by_item, item, (item_edges){});
    if (!enumerator->by_item.items[item].count) {
        const uint32_t first = enumerator->edges.count;
        forest_append_edges(enumerator->packed, item, &enumerator->edges);
        enumerator->by_item.items[item].first = first;
        enumerator->by_item.items[item].count = enumerator->edges.count - first;
    }
    return &enumerator->by_item.items[item];
}

static void move_edge_to_front(enumeration *enumerator, uint32_t item, uint32_t edge) {
    forest_edge *const edges = enumerator->edges.items + enumerator->by_item.items[item].first;
    const forest_edge chosen = edges[edge];
    memmove(edges + 1, edges, edge * sizeof *edges);
    edges[0] = chosen;
    enumerator->by_item.items[item].grounded = true;
}

static bool is_empty(const enumeration *enumerator, uint32_t item) {
    return enumerator->packed->items.items[item].last == RC_NONE;
}

static bool has_same_span(const enumeration *enumerator, uint32_t item, uint32_t part) {
    const forest_item *const items = enumerator->packed->items.items;
    return part != RC_NONE && items[part].last == items[item].last &&
           items[part].start == items[item].start;
}

/* The part of the edge through which it could lead back to its item, or RC_NONE. */
static uint32_t find_cyclic_part(const enumeration *enumerator, uint32_t item, forest_edge edge) {
    if (has_same_span(enumerator, item, edge.left)) {
        return edge.left;
    }
    return has_same_span(enumerator, item, edge.right) ? edge.right : RC_NONE;
}

/* The item's first edge that cannot lead back, or RC_NONE. */
static uint32_t find_acyclic_edge(enumeration *enumerator, uint32_t item) {
    const item_edges own = *get_item_edges(enumerator, item);
    const forest_item entry = enumerator->packed->items.items[item];
    for (uint32_t index = 0; index < own.count; index++) {
        const forest_edge edge = enumerator->edges.items[own.first + index];
        if (is_empty(enumerator, item)
                ? edge.step == enumerator->packed->chart->table->empty_step[entry.state]
                : find_cyclic_part(enumerator, item, edge) == RC_NONE) {
            return index;
        }
    }
    return RC_NONE;
}

static void enqueue_parts(enumeration *enumerator, uint32_t origin, uint32_t item,
                          id_array *queue) {
    for (uint32_t index = 0; index < enumerator->by_item.items[item].count; index++) {
        const forest_edge edge =
            enumerator->edges.items[enumerator->by_item.items[item].first + index];
        const uint32_t part = find_cyclic_part(enumerator, item, edge);
        item_edges *const below = get_item_edges(enumerator, part);
        if (part != origin && below->search != origin + 1) {
            below->search = origin + 1;
            below->predecessor = item;
            below->predecessor_edge = index;
            PUSH(get_scratch(get_context(enumerator->packed)), *queue, part);
        }
    }
}

/* Searches breadth first, over the same span, for an item that is grounded or has an acyclic
 * edge, and moves the edges of that path to the front. */
static void ground_item(enumeration *enumerator, uint32_t origin, id_array *queue) {
    queue->count = 0;
    PUSH(get_scratch(get_context(enumerator->packed)), *queue, origin);
    uint32_t item = origin;
    for (uint32_t next = 1; !get_item_edges(enumerator, item)->grounded;
         item = queue->items[next++]) {
        const uint32_t acyclic = find_acyclic_edge(enumerator, item);
        if (acyclic != RC_NONE) {
            move_edge_to_front(enumerator, item, acyclic);
            break;
        }
        enqueue_parts(enumerator, origin, item, queue);
    }
    while (item != origin) {
        const item_edges reached = enumerator->by_item.items[item];
        move_edge_to_front(enumerator, reached.predecessor, reached.predecessor_edge);
        item = reached.predecessor;
    }
}

/* Advances to the next sequence of choices. False after the last derivation of the last root. */
static bool advance_choices(enumeration *enumerator) {
    const bool started = enumerator->choices.count > 0;
    while (enumerator->choices.count) {
        choice *const last = &LAST(enumerator->choices);
        if (++last->edge < enumerator->by_item.items[last->item].count) {
            return true;
        }
        enumerator->choices.count--;
    }
    enumerator->root += started;
    return enumerator->root < enumerator->packed->root_count;
}

typedef struct tree_builder {
    rc_context *context;
    rc_parser *parser;
    enumeration *enumerator;
    rc_derivation *derivation;
    ARRAY(rc_node) nodes;
    ARRAY(const char *) labels;
    ARRAY(open_node) open;
    id_array queue;
    uint32_t choices_used;
    uint32_t finished_trees;
    uint32_t empty_nodes;
} tree_builder;

static void open_item(tree_builder *tree, uint32_t item) {
    enumeration *const enumerator = tree->enumerator;
    budget_add_ticks(tree->context, 32);
    tree->empty_nodes += is_empty(enumerator, item);
    if (tree->empty_nodes > MAX_EMPTY_NODES) {
        raise_error(tree->context, RC_TOO_LARGE,
                    "a derivation has more than %d nodes without words", MAX_EMPTY_NODES);
    }
    if (tree->choices_used == enumerator->choices.count) {
        ground_item(enumerator, item, &tree->queue);
        PUSH(get_pool(enumerator->packed), enumerator->choices, (choice){item, 0});
    }
    const uint32_t chosen = enumerator->choices.items[tree->choices_used++].edge;
    const forest_edge edge =
        enumerator->edges.items[enumerator->by_item.items[item].first + chosen];
    PUSH(get_scratch(tree->context), tree->open, (open_node){item, edge, 0, tree->finished_trees});
}

/* The prefix of a rule leaves no node: its parts become the rule's. */
static void close_item(tree_builder *tree, open_node finished) {
    const parse_chart *const chart = tree->enumerator->packed->chart;
    const forest_item item = tree->enumerator->packed->items.items[finished.item];
    rc_node node = {.parts = tree->finished_trees - finished.nodes_below};
    if (finished.edge.step == RC_NONE) {
        node.symbol = chart->nodes.items[item.last].symbol;
    } else if (is_category(chart->table, item.state)) {
        node.symbol = chart->table->steps[finished.edge.step].symbol;
    } else {
        return;
    }
    tree->finished_trees = finished.nodes_below + 1;
    PUSH(get_pool(tree->derivation), tree->nodes, node);
    PUSH(get_pool(tree->derivation), tree->labels, get_state_label(tree->parser, item.state));
}

static rc_derivation *build_derivation(rc_context *context, rc_forest *parsed) {
    tree_builder tree = {
        .context = context, .parser = parsed->parser, .enumerator = parsed->enumerator};
    tree.derivation = NEW_OBJECT(context, rc_derivation);
    open_item(&tree, tree.enumerator->root);
    while (tree.open.count) {
        open_node *const top = &LAST(tree.open);
        if (top->parts_seen == 2) {
            close_item(&tree, POP(tree.open));
            continue;
        }
        const uint32_t part = top->parts_seen++ ? top->edge.right : top->edge.left;
        if (part != RC_NONE) {
            open_item(&tree, part);
        }
    }
    tree.derivation->tree = (rc_expression){.nodes = tree.nodes.items, .length = tree.nodes.count};
    tree.derivation->labels = tree.labels.items;
    return tree.derivation;
}

rc_derivation *forest_next(rc_forest *parsed) {
    rc_context *const context = get_context(parsed);
    SCOPE(context);
    if (parser_get_csg(parsed->parser)) {
        rc_derivation *const derivation = find_sole_derivation(context, parsed, parsed->is_started);
        parsed->is_started = true;
        return keep_result(context, derivation);
    }
    if (!parsed->enumerator) {
        parsed->enumerator = ALLOCATE(get_pool(parsed), enumeration, 1);
        parsed->enumerator->packed = parsed->packed;
    }
    return keep_result(
        context, advance_choices(parsed->enumerator) ? build_derivation(context, parsed) : nullptr);
}
