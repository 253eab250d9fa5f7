/* Counts the yields of an automaton. A string can have many trees, so the strings of each state and
 * length are stored as a decision diagram, whose letters are the classes of words with the same
 * target states. */
#include "automata/enumeration/yields.h"

#include "automata/enumeration/diagram.h"
#include "automata/subsets/steps.h"
#include "base/budget.h"
#include "base/call.h"
#include "base/sort.h"
#include "base/tuning.h"

struct string_families {
    memory_pool *pool;
    families *table;
    steps form;
    groups steps_into;
    diagrams sets;
    id_array letters;           /* the family of each letter's words */
    ARRAY(diagram *) by_length; /* for each state, from length 1 on */
    id_array roots;             /* the family of the members, likewise */
    id_array family_of;         /* for each diagram, or RC_NONE */
    key_value_array terms;
    id_array parts;
};

static family_id add_counted_family(families *table, family_kind kind, id_array parts,
                                    uint32_t length) {
    const uint32_t old_count = table->all.count;
    const family_id id = describe_family(table, kind, parts.items, parts.count);
    if (id >= old_count) {
        count_family(table, id, length);
    }
    return id;
}

/* Creates the letters, and returns the target states of each. */
static interner find_letters(string_families *strings, memory_pool *scratch) {
    const rc_automaton *const automaton = strings->form.automaton;
    key_value_array entries = {};
    RESERVE(scratch, entries, 1);
    for (uint32_t index = 0; index < automaton->rule_count; index++) {
        if (automaton->rules[index].arity == 0) {
            PUSH(scratch, entries,
                 (key_value){automaton->rules[index].symbol, automaton->rules[index].target});
        }
    }
    entries.count = sort_distinct_pairs(entries.items, entries.count);
    interner classes = {.pool = scratch};
    ARRAY(id_array) words = {};
    for (uint32_t index = 0; index < entries.count;) {
        const rc_symbol word = entries.items[index].key;
        for (strings->parts.count = 0; index < entries.count && entries.items[index].key == word;
             index++) {
            PUSH(strings->pool, strings->parts, entries.items[index].value);
        }
        const uint32_t letter =
            intern_bytes(&classes, strings->parts.items, strings->parts.count * sizeof(rc_state));
        EXTEND_TO(scratch, words, letter, (id_array){});
        PUSH(scratch, words.items[letter], word);
    }
    for (uint32_t letter = 0; letter < words.count; letter++) {
        PUSH(strings->pool, strings->letters,
             add_counted_family(strings->table, FAMILY_WORDS, words.items[letter], 1));
    }
    return classes;
}

static void add_single_words(string_families *strings, memory_pool *scratch) {
    const interner classes = find_letters(strings, scratch);
    strings->sets = diagrams_new(strings->pool, classes.keys.count);
    key_value_array *const edges = ALLOCATE(scratch, key_value_array, strings->form.state_count);
    for (uint32_t letter = 0; letter < classes.keys.count; letter++) {
        const rc_state *const states = classes.keys.items[letter].bytes;
        for (size_t index = 0; index < classes.keys.items[letter].length / sizeof *states;
             index++) {
            PUSH(scratch, edges[states[index]], (key_value){letter, DIAGRAM_END});
        }
    }
    diagram *const level = pool_allocate_none(strings->pool, strings->form.state_count);
    for (rc_state state = 0; state < strings->form.state_count; state++) {
        if (edges[state].count) {
            level[state] = intern_diagram(&strings->sets, edges[state]);
        }
    }
    PUSH(strings->pool, strings->by_length, level);
}

string_families *describe_strings(families *table, const rc_automaton *automaton) {
    rc_context *const context = pool_get_context(table->pool);
    string_families *const strings = NEW_OBJECT(context, string_families);
    strings->pool = get_pool(strings);
    strings->table = table;
    strings->form = build_binary_form(strings->pool, automaton);
    key_value_array targets = {};
    for (uint32_t index = 0; index < strings->form.count; index++) {
        const step *const item = &strings->form.items[index];
        for (uint32_t next = item->first_target;
             item->left != strings->form.unit && next < item->end_target; next++) {
            PUSH(get_scratch(context), targets, (key_value){strings->form.targets[next], index});
        }
    }
    strings->steps_into =
        group_by_key(strings->pool, targets.items, targets.count, strings->form.state_count);
    add_single_words(strings, get_scratch(context));
    return strings;
}

/* Appends the concatenations that make the state's strings of one length. */
static void add_terms(string_families *strings, rc_state state, uint32_t length) {
    diagram *const *const levels = strings->by_length.items;
    if (length == 1 && levels[0][state] != RC_NONE) {
        PUSH(strings->pool, strings->terms, (key_value){levels[0][state], DIAGRAM_END});
    }
    for (uint32_t index = strings->steps_into.start[state];
         index < strings->steps_into.start[state + 1]; index++) {
        const step *const item = &strings->form.items[strings->steps_into.values[index]];
        budget_add_ticks(pool_get_context(strings->pool), length);
        for (uint32_t split = 1; split < length; split++) {
            const key_value term = {levels[split - 1][item->left],
                                    levels[length - split - 1][item->right]};
            if (term.key != RC_NONE && term.value != RC_NONE) {
                PUSH(strings->pool, strings->terms, term);
            }
        }
    }
}

static void add_level(string_families *strings) {
    const uint32_t length = strings->by_length.count + 1;
    diagram *const level = ALLOCATE(strings->pool, diagram, strings->form.state_count);
    for (rc_state state = 0; state < strings->form.state_count; state++) {
        strings->terms.count = 0;
        add_terms(strings, state, length);
        level[state] = unite_diagrams(&strings->sets, strings->terms);
        report_progress(pool_get_context(strings->pool), "strings of %u words: %u nodes", length,
                        strings->sets.nodes.keys.count);
    }
    PUSH(strings->pool, strings->by_length, level);
}

/* A product for each node that can follow, with the sum of the letters that lead there. */
static family_id build_node_family(string_families *strings, diagram node, uint32_t length) {
    const diagram_edges edges = get_edges(&strings->sets, node);
    key_value_array *const by_successor = &strings->terms;
    for (by_successor->count = 0; by_successor->count < edges.count;) {
        const key_value edge = edges.items[by_successor->count];
        PUSH(strings->pool, *by_successor, (key_value){edge.value, edge.key});
    }
    sort_distinct_pairs(by_successor->items, by_successor->count);
    id_array products = {};
    for (uint32_t index = 0; index < by_successor->count;) {
        const diagram next = by_successor->items[index].key;
        for (strings->parts.count = 0;
             index < by_successor->count && by_successor->items[index].key == next; index++) {
            PUSH(strings->pool, strings->parts,
                 strings->letters.items[by_successor->items[index].value]);
        }
        uint32_t parts[] = {add_counted_family(strings->table, FAMILY_SUM, strings->parts, 1),
                            strings->family_of.items[next], RC_NONE};
        PUSH(strings->pool, products,
             next == DIAGRAM_END ? parts[0]
                                 : add_counted_family(strings->table, FAMILY_PRODUCT,
                                                      (id_array){parts, 3, 3}, length));
    }
    const family_id sum = add_counted_family(strings->table, FAMILY_SUM, products, length);
    pool_release(strings->pool, products.items);
    return sum;
}

/* Lists the nodes without a family breadth first, and builds their families in reverse order. */
static family_id build_diagram_family(string_families *strings, diagram root, uint32_t length) {
    memory_pool *const scratch = pool_new(pool_get_context(strings->pool));
    EXTEND_TO(strings->pool, strings->family_of, strings->sets.nodes.keys.count, RC_NONE);
    key_value_array pending = {};
    PUSH(scratch, pending, (key_value){root, length});
    for (uint32_t head = 0; head < pending.count; head++) {
        const diagram_edges edges = get_edges(&strings->sets, pending.items[head].key);
        for (uint32_t index = 0; index < edges.count; index++) {
            const diagram next = edges.items[index].value;
            if (next != DIAGRAM_END && strings->family_of.items[next] == RC_NONE) {
                strings->family_of.items[next] = 0;
                PUSH(scratch, pending, (key_value){next, pending.items[head].value - 1});
            }
        }
    }
    while (pending.count) {
        const key_value next = POP(pending);
        strings->family_of.items[next.key] = build_node_family(strings, next.key, next.value);
    }
    pool_free(scratch);
    return strings->family_of.items[root];
}

family_id count_strings(string_families *strings, uint32_t length) {
    while (strings->roots.count < length) {
        const uint32_t next = strings->roots.count + 1;
        strings->sets.effort = 0;
        if (strings->by_length.count + 1 < next) {
            add_level(strings);
        }
        strings->terms.count = 0;
        for (rc_state state = 0; state < strings->form.state_count; state++) {
            if (is_final(&strings->form, state)) {
                add_terms(strings, state, next);
            }
        }
        const diagram members = unite_diagrams(&strings->sets, strings->terms);
        PUSH(strings->pool, strings->roots,
             members == RC_NONE ? describe_family(strings->table, FAMILY_SUM, nullptr, 0)
                                : build_diagram_family(strings, members, next));
    }
    return strings->roots.items[length - 1];
}

bool try_count_strings(string_families *strings, uint32_t length) {
    while (strings->roots.count < length && strings->sets.effort <= COUNT_MAX_EAGER_EFFORT) {
        count_strings(strings, strings->roots.count + 1);
    }
    return strings->roots.count >= length;
}
