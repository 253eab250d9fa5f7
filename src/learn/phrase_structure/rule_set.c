/* Converts a rule set into a language, and into rows for comparison up to renaming. */
#include "learn/phrase_structure/rule_set.h"

#include "base/budget.h"
#include "base/buffer.h"
#include "base/call.h"
#include "grammar/language.h"

/* Numbers the nonterminals in breadth-first order from S. */
typedef struct renumbering {
    memory_pool *scratch;
    uint32_t *new_id;
    id_array queue;
} renumbering;

static void renumber_symbol(renumbering *order, uint32_t *code) {
    if (!is_nonterminal(*code)) {
        return;
    }
    const rc_nonterminal old = decode_symbol(*code).id;
    if (order->new_id[old] == RC_NONE) {
        order->new_id[old] = order->queue.count;
        PUSH(order->scratch, order->queue, old);
    }
    *code = encode_nonterminal(order->new_id[old]);
}

static void sort_breadth_first(memory_pool *scratch, rule_set *set) {
    const uint32_t count = set->rules.count;
    const rule *const old =
        count ? pool_copy(scratch, set->rules.items, count, sizeof(rule)) : nullptr;
    key_value *const heads = ALLOCATE(scratch, key_value, count);
    for (uint32_t index = 0; index < count; index++) {
        heads[index] = (key_value){decode_symbol(old[index].head).id, index};
    }
    const groups by_head = group_by_key(scratch, heads, count, set->last_variable + 1);
    renumbering order = {scratch, pool_allocate_none(scratch, set->last_variable + 1), {}};
    renumber_symbol(&order, &(uint32_t){START_CODE});
    set->rules.count = 0;
    for (uint32_t visited = 0; count && visited < order.queue.count; visited++) {
        const rc_nonterminal head = order.queue.items[visited];
        for (uint32_t index = by_head.start[head]; index < by_head.start[head + 1]; index++) {
            rule current = old[by_head.values[index]];
            renumber_symbol(&order, &current.head);
            renumber_symbol(&order, &current.first);
            renumber_symbol(&order, &current.second);
            PUSH(set->pool, set->rules, current);
        }
    }
    assert(set->rules.count == count);
    for (uint32_t index = 0; index < set->contexts.count; index++) {
        renumber_symbol(&order, &set->contexts.items[index]);
    }
    set->last_variable = order.queue.count - 1;
}

/* S, then A to Z without S, then A1 and so on. */
static void name_nonterminals(memory_pool *scratch, cfg_builder *builder, uint32_t variable_count) {
    static const char LETTERS[] = "ABCDEFGHIJKLMNOPQRTUVWXYZ";
    const uint32_t letter_count = sizeof LETTERS - 1;
    buffer name = {.pool = scratch};
    intern_bytes(&builder->names, "S", 1);
    for (uint32_t variable = 0; variable < variable_count; variable++) {
        name.length = 0;
        put_char(&name, LETTERS[variable % letter_count]);
        if (variable >= letter_count) {
            put_number(&name, variable / letter_count);
        }
        intern_bytes(&builder->names, name.bytes, name.length);
    }
}

static void append_symbols(cfg_builder *builder, const uint32_t *codes, uint32_t first,
                           uint32_t count) {
    for (uint32_t index = first; index < first + count; index++) {
        cfg_extend(builder, decode_symbol(codes[index]).terminal, decode_symbol(codes[index]).id);
    }
}

rc_language *build_rule_language(rule_set *set, bool sensitive) {
    rc_context *const context = pool_get_context(set->pool);
    memory_pool *const scratch = pool_new(context);
    sort_breadth_first(scratch, set);
    cfg_builder builder = cfg_start(context);
    name_nonterminals(scratch, &builder, set->last_variable);
    pool_free(scratch);
    rc_widths *const widths = ALLOCATE(get_pool(builder.grammar), rc_widths, set->rules.count);
    for (uint32_t index = 0; index < set->rules.count; index++) {
        const rule current = set->rules.items[index];
        widths[index] = current.widths;
        cfg_add_production(&builder, decode_symbol(current.head).id);
        append_symbols(&builder, set->contexts.items, current.context, current.widths.left);
        append_symbols(&builder, (uint32_t[]){current.first, current.second}, 0,
                       current.second == RC_NONE ? 1 : 2);
        append_symbols(&builder, set->contexts.items, current.context + current.widths.left,
                       current.widths.right);
    }
    if (sensitive) {
        return csg_finish(&builder, 0, widths);
    }
    rc_language *const language = language_of_cfg(context, cfg_finish(&builder, 0));
    pool_adopt(get_pool(language), builder.grammar);
    return language;
}

rc_parser *create_parser(rc_language *language) {
    rc_parser *const parser = parser_new(get_context(language), language, RC_LEVEL_P);
    pool_adopt(get_pool(language), parser);
    return parser;
}

const rc_derivation *find_first_derivation(memory_pool *pool, rc_parser *parser,
                                           const rc_expression *member) {
    rc_forest *const forest = parser_parse(parser, member);
    rc_derivation *const derivation = forest_next(forest);
    rc_free(forest);
    pool_adopt(pool, derivation);
    return derivation;
}

/* S is a constant, and its code is no word's. */
static uint32_t get_cell(uint32_t code) {
    return is_nonterminal(code) && code != START_CODE ? FIRST_VARIABLE + decode_symbol(code).id
                                                      : code;
}

bool variant_set_add_rules(variant_set *seen, const rule_set *set) {
    id_array cells = {};
    for (uint32_t index = 0; index < set->rules.count; index++) {
        const rule current = set->rules.items[index];
        PUSH(set->pool, cells, current.widths.left);
        PUSH(set->pool, cells, get_cell(current.head));
        PUSH(set->pool, cells, get_cell(current.first));
        PUSH(set->pool, cells,
             get_cell(current.second == RC_NONE ? current.first : current.second));
        for (uint32_t offset = 0; offset < current.widths.left + current.widths.right; offset++) {
            PUSH(set->pool, cells, get_cell(set->contexts.items[current.context + offset]));
        }
        PUSH(set->pool, cells, END_OF_ROW);
    }
    return variant_set_add(seen, cells.items, cells.count);
}
