/* Draws a tree automaton as a left-to-right graph.
 *
 * A state is a rounded box, with a double border if it is final. The words of a state share one
 * square box. A unary rule is a labelled edge. A rule of higher arity is a rule node with a
 * numbered edge from each argument and an edge to its target. Rules that differ only in their
 * symbol are drawn once. */
#include "base/budget.h"
#include "base/call.h"
#include "base/map.h"
#include "grammar/type_write.h"
#include "viz/draw.h"
#include "viz/layout.h"

#include <math.h>

constexpr int DEFAULT_MAX_WORDS = 100; /* in a box */
constexpr int MAX_ATOMS = 24;          /* in the name of a type */
constexpr int MAX_CELLS = 100;         /* in any name */
constexpr int MIN_LINE_WIDTH = 18;     /* cells */

/* Rules with the same children and target. */
typedef struct rule_group {
    const rc_rule *rule; /* the first */
    ARRAY(const char *) names;
} rule_group;

typedef ARRAY(rule_group) rule_group_array;

typedef struct diagram {
    picture_graph *image;
    memory_pool *temporary;
    const rc_automaton *automaton;
    const rc_grammar *grammar; /* or nullptr */
    uint32_t max_words;
    Agnode_t **states;
    Agedge_t **last_edges; /* for each state: its edge to the latest rule node that uses it */
} diagram;

/* The two kinds of application stay apart, since they mark different functors. */
static uint32_t intern_group_key(interner *keys, id_array *key, const rc_automaton *automaton,
                                 const rc_rule *rule) {
    key->count = 0;
    PUSH(keys->pool, *key, rule->symbol < RC_PHRASE ? rule->symbol : RC_NONE);
    PUSH(keys->pool, *key, rule->target);
    for (uint32_t index = 0; index < rule->arity; index++) {
        PUSH(keys->pool, *key, rc_rule_get_children(automaton, rule)[index]);
    }
    return intern_bytes(keys, key->items, key->count * sizeof *key->items);
}

/* Commas separate the names, so a name that contains a comma or is blank is quoted. */
static const char *format_symbol_name(memory_pool *temporary, const char *name) {
    const char *const truncated = truncate_label(temporary, name, MAX_CELLS);
    if (!strchr(truncated, ',') && truncated[strspn(truncated, " ")]) {
        return truncated;
    }
    buffer quoted = {.pool = temporary};
    put_format(&quoted, "\u201C%s\u201D", truncated);
    return buffer_get_string(&quoted);
}

static rule_group_array group_rules(rc_context *context, const rc_automaton *automaton) {
    memory_pool *const temporary = get_scratch(context);
    rule_group_array rule_groups = {};
    interner keys = {.pool = temporary};
    pair_map listed = {.pool = temporary};
    id_array key = {};
    for (uint32_t index = 0; index < automaton->rule_count; index++) {
        const rc_rule *const rule = &automaton->rules[index];
        budget_add_ticks(context, 20 + rule->arity);
        const uint32_t id = intern_group_key(&keys, &key, automaton, rule);
        EXTEND_TO(temporary, rule_groups, id, (rule_group){.rule = rule});
        uint32_t *const first = map_get_or_insert(&listed, id, rule->symbol);
        if (*first == RC_NONE) {
            *first = index;
            PUSH(temporary, rule_groups.items[id].names,
                 format_symbol_name(temporary, rc_symbol_get_name(context, rule->symbol)));
        }
    }
    return rule_groups;
}

static const char *get_state_name(const diagram *view, rc_type_writer *types, rc_state state) {
    if (types) {
        return type_write(types, state, MAX_ATOMS);
    }
    if (view->automaton->names) {
        return view->automaton->names[state];
    }
    buffer name = {.pool = view->temporary};
    put_format(&name, "q%u", state);
    return buffer_get_string(&name);
}

static void add_states(const diagram *view) {
    rc_context *const context = view->image->context;
    rc_type_writer *types = nullptr;
    if (view->grammar) {
        types = type_writer_new(context, view->grammar);
    }
    for (rc_state state = 0; state < view->automaton->state_count; state++) {
        Agnode_t *const node = add_node(view->image, "state", state);
        set_label(view->image, node,
                  truncate_label(view->temporary, get_state_name(view, types, state), MAX_CELLS));
        if (view->automaton->final[state]) {
            SET(node, "peripheries", "2", "fontname", BOLD_FONT);
        }
        view->states[state] = node;
    }
}

/* The line width grows with the square root of the name count, to keep the box's aspect ratio. */
static void label_with_names(const diagram *view, void *object, rule_group *rules) {
    if (rules->names.count > view->max_words) {
        buffer rest = {.pool = view->temporary};
        put_format(&rest, "(%u more)", rules->names.count - view->max_words);
        rules->names.items[view->max_words] = buffer_get_string(&rest);
        rules->names.count = view->max_words + 1;
    }
    const uint32_t cells = MIN_LINE_WIDTH + (uint32_t)(5 * sqrt(rules->names.count));
    set_label_lines(view->image, object,
                    fill_lines(view->temporary, rules->names.items, rules->names.count, ",", cells),
                    ALIGN_CENTER);
}

/* dot breaks cycles by a search from the first node, so the word boxes are created first. */
static void declare_word_boxes(const diagram *view, rule_group_array rule_groups) {
    for (uint32_t index = 0; index < rule_groups.count; index++) {
        if (rule_groups.items[index].rule->arity == 0) {
            add_node(view->image, "words", rule_groups.items[index].rule->target);
        }
    }
}

static void add_word_box(const diagram *view, rule_group *rules) {
    Agnode_t *const box = add_node(view->image, "words", rules->rule->target);
    SET(box, "style", "filled", "fillcolor", "white", "color", GREY, "fontname", ITALIC_FONT);
    label_with_names(view, box, rules);
    SET(add_edge(view->image, box, view->states[rules->rule->target]), "color", GREY, "weight",
        "8");
}

static void add_unary_rule(const diagram *view, rule_group *rules) {
    const rc_state child = rc_rule_get_children(view->automaton, rules->rule)[0];
    Agedge_t *const edge =
        add_edge(view->image, view->states[child], view->states[rules->rule->target]);
    label_with_names(view, edge, rules);
}

/* In a grammar, an argument's edge leads from the rule node to the argument's type, with a reversed
 * arrowhead. Every edge then leads from a type to a subtype, so the graph is acyclic. */
static Agedge_t *add_argument_edge(const diagram *view, const rc_rule *rule, rc_state child,
                                   Agnode_t *rule_node) {
    const rc_state *const children = rc_rule_get_children(view->automaton, rule);
    if (view->grammar && (child < children[0] || child < children[1])) {
        Agedge_t *const edge = add_edge(view->image, rule_node, view->states[child]);
        SET(edge, "dir", "back", "arrowtail", "empty", "style", "dashed", "color", GREY,
            "fontcolor", GREY);
        return edge;
    }
    Agedge_t *const edge = add_edge(view->image, view->states[child], rule_node);
    SET(edge, "arrowhead", "none", "weight", view->grammar ? "4" : "1");
    return edge;
}

/* A state that is several arguments of one rule has one edge, labelled with all positions. */
static void add_argument(const diagram *view, const rc_rule *rule, uint32_t position,
                         Agnode_t *rule_node) {
    const rc_state child = rc_rule_get_children(view->automaton, rule)[position];
    Agedge_t **const edge = &view->last_edges[child];
    buffer numbers = {.pool = view->temporary};
    if (*edge && aghead(*edge) == rule_node) {
        put_format(&numbers, "%s,", agget(*edge, (char *)"label"));
    } else {
        *edge = add_argument_edge(view, rule, child, rule_node);
    }
    put_number(&numbers, position + 1);

    set_label(view->image, *edge,
              truncate_label(view->temporary, buffer_get_string(&numbers), MAX_CELLS));
    if (rule->symbol == (position == 0 ? RC_FORWARD : RC_BACKWARD)) {
        SET(*edge, FUNCTOR_EDGE);
    }
    pool_release(view->temporary, numbers.bytes);
}

static void add_rule_node(const diagram *view, rule_group *rules, uint32_t number) {
    Agnode_t *const rule_node = add_node(view->image, "rule", number);
    SET(rule_node, "shape", "ellipse", "style", "filled", "fillcolor", "white", "fontsize", "11",
        "margin", "0.02", "width", "0.3", "height", "0.3");
    label_with_names(view, rule_node, rules);
    for (uint32_t position = 0; position < rules->rule->arity; position++) {
        add_argument(view, rules->rule, position, rule_node);
    }
    add_edge(view->image, rule_node, view->states[rules->rule->target]);
}

/* The rank separation, in inches, grows with the edge count so that edges stay distinct. */
static void set_rank_separation(picture_graph *image) {
    set_number(image, image->graph, "ranksep", fmin(fmax(agnedges(image->graph) / 200.0, 0.3), 2));
}

[[noreturn]] static void fail_too_large(rc_context *context, const rc_automaton *automaton) {
    raise_error(context, RC_TOO_LARGE,
                "an automaton of %u states and %u rules is too large to lay out; minimize or "
                "reduce it, or write DOT and run Graphviz's sfdp on that",
                automaton->state_count, automaton->rule_count);
}

static rc_text *draw_automaton(rc_context *context, const rc_automaton *automaton,
                               rc_automaton_options options, rc_format format) {
    memory_pool *const temporary = get_scratch(context);
    const diagram view = {
        .image = picture_new(context, "automaton", format),
        .temporary = temporary,
        .automaton = automaton,
        .grammar = options.grammar,
        .max_words = options.max_words ? options.max_words : DEFAULT_MAX_WORDS,
        .states = ALLOCATE(temporary, Agnode_t *, automaton->state_count),
        .last_edges = ALLOCATE(temporary, Agedge_t *, automaton->state_count),
    };
    const rule_group_array rule_groups = group_rules(context, automaton);
    const bool needs_layout = format != RC_FORMAT_DOT;
    if (needs_layout && (size_t)automaton->state_count + rule_groups.count > MAX_GRAPH_SIZE) {
        fail_too_large(context, automaton);
    }
    SET(view.image->graph, "rankdir", "LR", "nodesep", "0.22");
    SET_DEFAULTS(view.image, AGNODE, "shape", "box", "style", "rounded,filled", "fillcolor", TINT,
                 "width", "0.4", "height", "0.34", "margin", "0.1,0.05");
    SET_DEFAULTS(view.image, AGEDGE, "fontsize", "11", "arrowsize", "0.7");
    declare_word_boxes(&view, rule_groups);
    add_states(&view);
    for (uint32_t index = 0; index < rule_groups.count; index++) {
        rule_group *const rules = &rule_groups.items[index];
        if (rules->rule->arity == 0) {
            add_word_box(&view, rules);
        } else if (rules->rule->arity == 1) {
            add_unary_rule(&view, rules);
        } else {
            add_rule_node(&view, rules, index);
        }
    }
    set_rank_separation(view.image);
    if (!try_layered_layout(view.image) && !try_spring_layout(view.image) && needs_layout) {
        fail_too_large(context, automaton);
    }
    return render_picture(view.image);
}

rc_text *render_automaton(rc_context *context, const rc_automaton *automaton,
                          const rc_automaton_options *options, rc_format format) {
    SCOPE(context);
    const rc_automaton_options settings = options ? *options : (rc_automaton_options){};
    if (settings.grammar && settings.grammar->type_count != automaton->state_count) {
        raise_error(context, RC_BAD_ARGUMENT, "the automaton's states are not the grammar's types");
    }
    return keep_result(context, draw_automaton(context, automaton, settings, format));
}
