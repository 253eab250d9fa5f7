/* Parsing with contexts: a depth-first search from the words back to the start symbol, through
 * sentential forms, each of which is visited once. No rule shortens a form, so there are finitely
 * many; the problem is PSPACE-complete.
 *
 * A derivation is also one of the skeleton, so only the items of the skeleton's forest are built.
 * And a reduction is forced, with nothing else tried, if the forest has no other use for its
 * symbols and no context has them. So the context-free parts of a sentence cost little. */
#include "parse/csg_derive.h"

#include "base/budget.h"
#include "base/call.h"
#include "grammar/csg/csg.h"

/* A symbol of a form. Its words start where those of the one before end. */
typedef struct form_symbol {
    uint32_t code;
    uint32_t end_word;
} form_symbol;

typedef struct form {
    const form_symbol *symbols;
    uint32_t length;
} form;

/* A form on the path, and the reduction that is being tried on it. */
typedef struct reduction {
    form from;
    uint32_t position; /* of the body's first symbol */
    uint32_t rule;     /* RC_NONE before the first */
    bool forced;
} reduction;

typedef struct derivation_search {
    rc_context *context;
    memory_pool *pool;
    const rc_csg *grammar;
    pair_map in_context;
    pair_map first_rule;  /* for a symbol: a rule whose body starts with it */
    uint32_t *next_rule;  /* for a rule: the next one with that symbol */
    uint32_t *bracket_of; /* for each word: the innermost bracket around it and the word before */
    interner items;       /* of the forest; RC_NONE stands for a word */
    id_array uses;        /* for each item: how many edges have it as a part */
    interner visited;
    ARRAY(reduction) path;
    ARRAY(form_symbol) next;
} derivation_search;

static void add_uses(derivation_search *search, rc_state state, uint32_t first, uint32_t end,
                     uint32_t uses) {
    const uint32_t key[] = {state, first, end};
    const uint32_t item = intern_bytes(&search->items, key, sizeof key);
    EXTEND_TO(search->pool, search->uses, item, 0);
    search->uses.items[item] += uses;
}

/* The helper states of more than one word are prefixes of bodies, which no form has. */
static void record_item(derivation_search *search, const packed_forest *forest, uint32_t item,
                        uint32_t uses) {
    if (item == RC_NONE) {
        return;
    }
    const rc_state state = forest->items.items[item].state;
    const uint32_t first = get_first_word(forest, item);
    const uint32_t end = get_end_word(forest, item);
    if (is_category(forest->chart->table, state) || end == first + 1) {
        add_uses(search, is_category(forest->chart->table, state) ? state : RC_NONE, first, end,
                 uses);
    }
}

static void read_forest(derivation_search *search, packed_forest *forest) {
    edge_array edges = {};
    for (uint32_t item = 0; item < forest->items.count; item++) {
        edges.count = 0;
        forest_append_edges(forest, item, &edges);
        budget_add_ticks(search->context, 16 * (size_t)edges.count);
        record_item(search, forest, item, 0);
        for (uint32_t index = 0; index < edges.count; index++) {
            record_item(search, forest, edges.items[index].left, 1);
            record_item(search, forest, edges.items[index].right, 1);
            if (edges.items[index].step == RC_NONE &&
                is_category(forest->chart->table, forest->items.items[item].state)) {
                add_uses(search, RC_NONE, get_first_word(forest, item), get_end_word(forest, item),
                         1);
            }
        }
    }
}

/* The forest's item for `symbol` over `length` symbols of the form, or RC_NONE. */
static uint32_t find_item(const derivation_search *search, rc_cfg_symbol symbol, form sentential,
                          uint32_t position, uint32_t length) {
    const uint32_t key[] = {symbol.terminal ? RC_NONE : symbol.id,
                            position ? sentential.symbols[position - 1].end_word : 0,
                            sentential.symbols[position + length - 1].end_word};
    return interner_find(&search->items, key, sizeof key);
}

static bool is_applicable(const derivation_search *search, const reduction *candidate) {
    const rc_production rule = search->grammar->skeleton->productions[candidate->rule];
    const rc_widths widths = search->grammar->widths[candidate->rule];
    if (candidate->position < widths.left ||
        candidate->from.length - candidate->position < rule.length + widths.right) {
        return false;
    }
    const form_symbol *const body = candidate->from.symbols + candidate->position;
    const rc_cfg_symbol *const side = search->grammar->skeleton->bodies + rule.first - widths.left;
    for (uint32_t index = 0; index < widths.left + rule.length + widths.right; index++) {
        if ((body - widths.left)[index].code != encode_symbol(side[index])) {
            return false;
        }
    }
    for (uint32_t index = 1; index + 1 < rule.length; index++) {
        if (search->bracket_of[body[index].end_word] != search->bracket_of[body->end_word]) {
            return false;
        }
    }
    const rc_cfg_symbol head = {false, rule.head};
    return find_item(search, head, candidate->from, candidate->position, rule.length) != RC_NONE;
}

/* Moves on to the next reduction that applies. False if there is none. */
static bool advance_reduction(const derivation_search *search, reduction *candidate) {
    while (candidate->position < candidate->from.length) {
        budget_add_ticks(search->context, 8);
        candidate->rule =
            candidate->rule == RC_NONE
                ? map_get(&search->first_rule, candidate->from.symbols[candidate->position].code, 0)
                : search->next_rule[candidate->rule];
        if (candidate->rule == RC_NONE) {
            candidate->position++;
        } else if (is_applicable(search, candidate)) {
            return true;
        }
    }
    return false;
}

static bool is_forced(const derivation_search *search, const reduction *candidate) {
    const uint32_t end =
        candidate->position + search->grammar->skeleton->productions[candidate->rule].length;
    for (uint32_t position = candidate->position; position < end; position++) {
        const uint32_t code = candidate->from.symbols[position].code;
        if (map_get(&search->in_context, code, 0) != RC_NONE ||
            search->uses
                    .items[find_item(search, decode_symbol(code), candidate->from, position, 1)] !=
                1) {
            return false;
        }
    }
    return true;
}

static bool choose_reduction(const derivation_search *search, reduction *top) {
    if (top->rule == RC_NONE) {
        for (reduction candidate = *top; advance_reduction(search, &candidate);) {
            if (is_forced(search, &candidate)) {
                *top = candidate;
                top->forced = true;
                return true;
            }
        }
    }
    return !top->forced && advance_reduction(search, top);
}

/* Puts the form in `next` on the path, if it is new. */
static void visit_form(derivation_search *search) {
    const uint32_t new_id = search->visited.keys.count;
    budget_add_ticks(search->context, 16 + search->next.count);
    if (intern_bytes(&search->visited, search->next.items,
                     search->next.count * sizeof(form_symbol)) == new_id) {
        assert(search->visited.keys.items);
        const form stored = {LAST(search->visited.keys).bytes, search->next.count};
        PUSH(search->pool, search->path, (reduction){stored, 0, RC_NONE, false});
    }
}

static void apply_reduction(derivation_search *search, reduction applied) {
    const rc_production rule = search->grammar->skeleton->productions[applied.rule];
    const uint32_t last = applied.position + rule.length - 1;
    memcpy(search->next.items, applied.from.symbols, applied.position * sizeof(form_symbol));
    memcpy(search->next.items + applied.position, applied.from.symbols + last,
           (applied.from.length - last) * sizeof(form_symbol));
    search->next.items[applied.position].code = encode_symbol((rc_cfg_symbol){false, rule.head});
    search->next.count = applied.from.length - rule.length + 1;
    visit_form(search);
}

static bool reaches_start(derivation_search *search) {
    const uint32_t start = encode_symbol((rc_cfg_symbol){false, search->grammar->skeleton->start});
    while (search->path.count) {
        reduction *const top = &LAST(search->path);
        if (top->from.length == 1 && top->from.symbols->code == start) {
            return true;
        }
        if (choose_reduction(search, top)) {
            apply_reduction(search, *top);
        } else {
            search->path.count--;
        }
    }
    return false;
}

typedef struct labeled_node {
    rc_node node;
    const char *label;
} labeled_node;

/* Nodes are in postfix order once they are sorted by their last words, parts before wholes. */
static rc_derivation *build_derivation(const derivation_search *search) {
    const rc_cfg *const skeleton = search->grammar->skeleton;
    ARRAY(labeled_node) labeled_nodes = {};
    key_value_array ends = {};
    for (const reduction *applied = search->path.items; applied < &LAST(search->path); applied++) {
        const rc_production *const rule = &skeleton->productions[applied->rule];
        const form_symbol *const body = applied->from.symbols + applied->position;
        for (uint32_t index = 0; index < rule->length; index++) {
            if (decode_symbol(body[index].code).terminal) {
                PUSH(search->pool, ends, (key_value){body[index].end_word, labeled_nodes.count});
                PUSH(search->pool, labeled_nodes,
                     (labeled_node){{decode_symbol(body[index].code).id, 0}, ""});
            }
        }
        if (!is_lexical(skeleton, rule)) {
            PUSH(search->pool, ends,
                 (key_value){body[rule->length - 1].end_word, labeled_nodes.count});
            PUSH(search->pool, labeled_nodes, (labeled_node){{RC_PHRASE, rule->length}, ""});
        }
        assert(labeled_nodes.count);
        LAST(labeled_nodes).label = skeleton->names[rule->head];
    }
    const groups sorted =
        group_by_key(search->pool, ends.items, ends.count, search->path.items->from.length + 1);
    rc_derivation *const derivation = NEW_OBJECT(search->context, rc_derivation);
    rc_node *const nodes = ALLOCATE(get_pool(derivation), rc_node, labeled_nodes.count);
    const char **const labels = ALLOCATE(get_pool(derivation), const char *, labeled_nodes.count);
    for (uint32_t index = 0; index < labeled_nodes.count; index++) {
        nodes[index] = labeled_nodes.items[sorted.values[index]].node;
        labels[index] = labeled_nodes.items[sorted.values[index]].label;
    }
    *derivation = (rc_derivation){{.nodes = nodes, .length = labeled_nodes.count}, labels};
    return derivation;
}

static void index_rules(derivation_search *search) {
    const rc_cfg *const skeleton = search->grammar->skeleton;
    search->next_rule = ALLOCATE(search->pool, uint32_t, skeleton->production_count);
    for (uint32_t rule = skeleton->production_count; rule-- > 0;) {
        const uint32_t code = encode_symbol(skeleton->bodies[skeleton->productions[rule].first]);
        uint32_t *const first = map_get_or_insert(&search->first_rule, code, 0);
        search->next_rule[rule] = *first;
        *first = rule;
    }
}

static void start_from_words(derivation_search *search, const parse_chart *chart) {
    search->bracket_of = ALLOCATE(search->pool, uint32_t, chart->length);
    for (uint32_t index = 0; index < chart->length; index++) {
        const chart_column column = chart->columns.items[index];
        if (column.position) {
            search->bracket_of[column.first_word] = column.bracket;
        }
        if (!chart->nodes.items[index].parts) {
            const rc_cfg_symbol word = {true, chart->nodes.items[index].symbol};
            PUSH(search->pool, search->next, (form_symbol){encode_symbol(word), column.end_word});
        }
    }
    visit_form(search);
}

rc_derivation *csg_derive(rc_context *context, const rc_csg *grammar, packed_forest *forest) {
    if (!forest->root_count) {
        return nullptr;
    }
    memory_pool *const pool = pool_new(context);
    derivation_search search = {context, pool, grammar, collect_context_symbols(pool, grammar),
                                .first_rule.pool = pool};
    search.items.pool = search.visited.pool = pool;
    index_rules(&search);
    read_forest(&search, forest);
    start_from_words(&search, forest->chart);
    rc_derivation *const derivation = reaches_start(&search) ? build_derivation(&search) : nullptr;
    pool_free(pool);
    return derivation;
}
