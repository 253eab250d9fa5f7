/* The short members of a context-sensitive language, by a breadth-first search through all
 * sentential forms up to `max_words`. No rule shortens a form, so the search is complete.
 *
 * Only the contexts constrain the order of steps. So a nonterminal that occurs in no context,
 * and whose own rules have none, is rewritten first, with no alternative. */
#include "base/budget.h"
#include "base/call.h"
#include "grammar/csg/csg.h"
#include "grammar/finite.h"
#include "grammar/parse_table.h"

/* A form is an array of nodes in postfix order, whose leaves hold the codes of symbols. At the
 * level of strings it has only leaves. */
typedef struct form_search {
    rc_context *context;
    memory_pool *pool;
    const rc_csg *grammar;
    rc_level level;
    uint32_t max_words;
    groups by_head;
    bool *is_context_free; /* for each nonterminal: no context involves it */
    interner forms;
    const rc_node *form; /* the current one */
    uint32_t length;
    id_array leaves; /* indices into `form` */
    ARRAY(rc_node) next;
    ARRAY(rc_expression) members;
} form_search;

static rc_cfg_symbol get_leaf_symbol(const form_search *search, uint32_t leaf) {
    return decode_symbol(search->form[search->leaves.items[leaf]].symbol);
}

static bool has_symbols(const form_search *search, uint32_t leaf, const rc_cfg_symbol *symbols,
                        uint32_t count) {
    for (uint32_t index = 0; index < count; index++) {
        if (encode_symbol(get_leaf_symbol(search, leaf + index)) != encode_symbol(symbols[index])) {
            return false;
        }
    }
    return true;
}

static void copy_nodes(form_search *search, uint32_t first, uint32_t end) {
    for (uint32_t index = first; index < end; index++) {
        PUSH(search->pool, search->next, search->form[index]);
    }
}

static void try_rule(form_search *search, uint32_t leaf, uint32_t rule_index) {
    const rc_production *const rule = &search->grammar->skeleton->productions[rule_index];
    const rc_cfg_symbol *const body = rc_production_get_body(search->grammar->skeleton, rule);
    const rc_widths widths = search->grammar->widths[rule_index];
    budget_add_ticks(search->context, 16 + search->length);
    if (search->leaves.count + rule->length - 1 > search->max_words || leaf < widths.left ||
        leaf + widths.right >= search->leaves.count ||
        !has_symbols(search, leaf - widths.left, body - widths.left, widths.left) ||
        !has_symbols(search, leaf + 1, body + rule->length, widths.right)) {
        return;
    }
    search->next.count = 0;
    copy_nodes(search, 0, search->leaves.items[leaf]);
    for (uint32_t index = 0; index < rule->length; index++) {
        PUSH(search->pool, search->next, (rc_node){encode_symbol(body[index]), 0});
    }
    if (rule->length > 1 && search->level == RC_LEVEL_P) {
        PUSH(search->pool, search->next,
             (rc_node){intern_phrase_symbol(search->context, rule->length), rule->length});
    }
    copy_nodes(search, search->leaves.items[leaf] + 1, search->length);
    intern_bytes(&search->forms, search->next.items, search->next.count * sizeof(rc_node));
}

static void add_member(form_search *search) {
    rc_node *const nodes = ALLOCATE(search->pool, rc_node, search->length + 1);
    memcpy(nodes, search->form, search->length * sizeof *nodes);
    for (uint32_t leaf = 0; leaf < search->leaves.count; leaf++) {
        nodes[search->leaves.items[leaf]].symbol = get_leaf_symbol(search, leaf).id;
    }
    const bool is_string = search->level == RC_LEVEL_STRING && search->length > 1;
    nodes[search->length] = (rc_node){RC_PHRASE, search->length};
    PUSH(search->pool, search->members,
         (rc_expression){nodes, search->length + is_string, .bare = is_string});
}

static void rewrite_leaf(form_search *search, uint32_t leaf) {
    const rc_nonterminal head = get_leaf_symbol(search, leaf).id;
    for (uint32_t index = search->by_head.start[head]; index < search->by_head.start[head + 1];
         index++) {
        try_rule(search, leaf, search->by_head.values[index]);
    }
}

static void expand_form(form_search *search, interned_key form) {
    search->form = form.bytes;
    search->length = (uint32_t)(form.length / sizeof(rc_node));
    search->leaves.count = 0;
    for (uint32_t index = 0; index < search->length; index++) {
        if (!search->form[index].parts) {
            PUSH(search->pool, search->leaves, index);
        }
    }
    bool is_terminal = true;
    for (uint32_t leaf = 0; leaf < search->leaves.count; leaf++) {
        const rc_cfg_symbol symbol = get_leaf_symbol(search, leaf);
        is_terminal &= symbol.terminal;
        if (!symbol.terminal && search->is_context_free[symbol.id]) {
            rewrite_leaf(search, leaf);
            return;
        }
    }
    if (is_terminal) {
        add_member(search);
    }
    for (uint32_t leaf = 0; leaf < search->leaves.count; leaf++) {
        if (!get_leaf_symbol(search, leaf).terminal) {
            rewrite_leaf(search, leaf);
        }
    }
}

static bool *find_context_free_nonterminals(memory_pool *pool, const rc_csg *grammar) {
    const rc_cfg *const skeleton = grammar->skeleton;
    const pair_map in_context = collect_context_symbols(pool, grammar);
    bool *const is_context_free = ALLOCATE(pool, bool, skeleton->nonterminal_count);
    for (rc_nonterminal nonterminal = 0; nonterminal < skeleton->nonterminal_count; nonterminal++) {
        is_context_free[nonterminal] =
            map_get(&in_context, encode_symbol((rc_cfg_symbol){false, nonterminal}), 0) == RC_NONE;
    }
    for (uint32_t index = 0; index < skeleton->production_count; index++) {
        is_context_free[skeleton->productions[index].head] &=
            !grammar->widths[index].left && !grammar->widths[index].right;
    }
    return is_context_free;
}

static rc_automaton *list_short_members(form_search *search) {
    const rc_node start = {encode_symbol((rc_cfg_symbol){false, search->grammar->skeleton->start}),
                           0};
    intern_bytes(&search->forms, &start, sizeof start);
    for (uint32_t index = 0; index < search->forms.keys.count; index++) {
        if (index % 65536 == 0) {
            report_progress(search->context, "%u sentential forms, %u members", index,
                            search->members.count);
        }
        expand_form(search, search->forms.keys.items[index]);
    }
    return build_sample_automaton(search->context,
                                  &(rc_sample){search->members.items, search->members.count});
}

rc_automaton *csg_to_bounded_automaton(rc_context *context, const rc_csg *grammar, rc_level level,
                                       uint32_t max_words) {
    SCOPE(context);
    if (level == RC_LEVEL_F) {
        raise_error(context, RC_UNSUPPORTED, "a context-sensitive grammar has no f-structures");
    }
    memory_pool *const pool = get_scratch(context);
    form_search search = {context, pool, grammar, level, max_words, .forms.pool = pool};
    search.by_head = group_productions_by_head(pool, grammar->skeleton);
    search.is_context_free = find_context_free_nonterminals(pool, grammar);
    return keep_result(context, list_short_members(&search));
}
