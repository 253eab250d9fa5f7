/* Encodes negative examples as clauses. A check sees only complete models, and its explanation
 * names the nodes that caused a merge in that model. Here the effect of the equations is also
 * represented by flags, which propagate and are independent of nodes.
 *
 * A position is an occurrence of a nonterminal: the start symbol, or one of the two parts of a
 * spare slot's body. A position and a slot are linked if that nonterminal is the slot's head.
 * Positive examples imply links, links are closed under equality, and Horn clauses parse a negative
 * example along them. The flags guard no equations, so the unifier stays the most general one. */
#include "base/budget.h"
#include "base/call.h"
#include "base/tuning.h"
#include "learn/phrase_structure/encoding.h"

/* Consecutive flags, one for each position: left and right of each spare slot, then the start. */
typedef literal flag_row;

struct link_encoder {
    rule_encoding *encoding;
    cdcl_solver *solver;
    uint32_t spare_count;
    uint32_t position_count;
    id_array heads;      /* of the spare slots and then of words: rows of the linked positions */
    pair_map word_flags; /* (word, spare slot): the slot has the word; (word, RC_NONE): its head */
    pair_map phrases;    /* from a word or two rows: the row of positions that derive the phrase */
    span_chart chart;
};

static flag_row add_flag_row(const link_encoder *links) {
    const flag_row first = solver_add_flag(links->solver);
    for (uint32_t position = 1; position < links->position_count; position++) {
        solver_add_flag(links->solver);
    }
    return first;
}

static void add_implication(const link_encoder *links, literal first, literal second,
                            literal result) {
    ADD_CLAUSE(links->solver, negate_literal(first), negate_literal(second), result);
}

/* Heads that are linked to one position are equal, and so have all links in common. */
static flag_row add_head(link_encoder *links) {
    const flag_row head = add_flag_row(links);
    budget_add_ticks(get_context(links->encoding),
                     64 * (size_t)links->position_count * links->heads.count);
    for (uint32_t other = 0; other < links->heads.count; other++) {
        const literal equal = solver_add_flag(links->solver);
        for (uint32_t position = 0; position < links->position_count; position++) {
            const literal flag = get_option_literal(head, position);
            const literal other_flag = get_option_literal(links->heads.items[other], position);
            add_implication(links, flag, other_flag, equal);
            add_implication(links, flag, equal, other_flag);
            add_implication(links, other_flag, equal, flag);
        }
    }
    PUSH(get_pool(links->encoding), links->heads, head);
    return head;
}

static flag_row intern_word_head(link_encoder *links, rc_symbol word) {
    uint32_t *const cached = map_get_or_insert(&links->word_flags, word, RC_NONE);
    *cached = *cached == RC_NONE ? add_head(links) : *cached;
    return *cached;
}

static literal intern_word_flag(link_encoder *links, uint32_t slot, rc_symbol word) {
    uint32_t *const cached = map_get_or_insert(&links->word_flags, word, slot);
    *cached = *cached == RC_NONE ? solver_add_flag(links->solver) : *cached;
    return *cached;
}

link_encoder *link_encoder_new(rule_encoding *encoding) {
    const rule_problem *const problem = encoding->problem;
    if (problem->grammars.max_context || !problem->negatives.count ||
        problem->grammars.rules > RULES_MAX_CLOSURE) {
        return nullptr;
    }
    memory_pool *const pool = get_pool(encoding);
    link_encoder *const links = ALLOCATE(pool, link_encoder, 1);
    *links = (link_encoder){encoding,
                            encoding->solver,
                            encoding->max_spare_slots,
                            .word_flags.pool = pool,
                            .phrases.pool = pool,
                            .chart.pool = pool};
    links->position_count = 2 * links->spare_count + 1;
    while (links->heads.count < links->spare_count) {
        add_head(links);
    }
    return links;
}

/* If the guard is true, so is each flag of `to` whose counterpart in `from` is. */
static void add_row_implication(const link_encoder *links, literal guard, flag_row from,
                                flag_row to) {
    for (uint32_t position = 0; position < links->position_count; position++) {
        add_implication(links, guard, get_option_literal(from, position),
                        get_option_literal(to, position));
    }
}

/* If the guard is true, the head of the node at `index` is linked to the position. */
static void link_node(link_encoder *links, literal guard, uint32_t position, uint32_t index) {
    const constituent node = links->encoding->nodes.items[index];
    if (node.reserved != FALSE_LITERAL) {
        const flag_row head =
            intern_word_head(links, links->encoding->chart.spans.items[index].symbol);
        add_implication(links, guard, node.reserved, get_option_literal(head, position));
    }
    for (uint32_t slot = 0; slot < node.spare_count; slot++) {
        add_implication(links, guard, get_option_literal(node.spare, slot),
                        get_option_literal(links->heads.items[slot], position));
    }
}

/* A node can be a child in many splits, so they share one auxiliary flag for its slots. */
static void link_child(link_encoder *links, pair_map *child_flags, literal split, literal in_slot,
                       uint32_t position, uint32_t child) {
    if (split == TRUE_LITERAL) {
        link_node(links, in_slot, position, child);
        return;
    }
    uint32_t *const flag = map_get_or_insert(child_flags, child, position);
    if (*flag == RC_NONE) {
        *flag = solver_add_flag(links->solver);
        link_node(links, *flag, position, child);
    }
    add_implication(links, split, in_slot, *flag);
}

void link_derivations(link_encoder *links) {
    const span_chart *const chart = &links->encoding->chart;
    pair_map child_flags = {.pool = pool_new(get_context(links->encoding))};
    for (uint32_t index = 0; index < chart->spans.count; index++) {
        const span parent = chart->spans.items[index];
        const constituent node = links->encoding->nodes.items[index];
        for (uint32_t slot = 0; slot < node.spare_count; slot++) {
            const literal in_slot = get_option_literal(node.spare, slot);
            if (!parent.split_count) {
                add_implication(links, TRUE_LITERAL, in_slot,
                                intern_word_flag(links, slot, parent.symbol));
            }
            for (uint32_t option = 0; option < parent.split_count; option++) {
                const span_split parts = chart->splits.items[parent.first_split + option];
                const literal split = get_option_literal(node.splits, option);
                link_child(links, &child_flags, split, in_slot, 2 * slot, parts.left);
                link_child(links, &child_flags, split, in_slot, 2 * slot + 1, parts.right);
            }
        }
    }
    link_node(links, TRUE_LITERAL, links->position_count - 1, chart->spans.count - 1);
    pool_free(child_flags.pool);
}

static flag_row encode_word_row(link_encoder *links, rc_symbol word) {
    const flag_row row = add_flag_row(links);
    add_row_implication(links, TRUE_LITERAL, intern_word_head(links, word), row);
    for (uint32_t slot = 0; slot < links->spare_count; slot++) {
        add_row_implication(links, intern_word_flag(links, slot, word), links->heads.items[slot],
                            row);
    }
    return row;
}

static flag_row encode_phrase_row(link_encoder *links, span parent, const flag_row *rows) {
    const flag_row row = add_flag_row(links);
    for (uint32_t slot = 0; slot < links->spare_count; slot++) {
        const literal derived = solver_add_flag(links->solver);
        for (uint32_t option = 0; option < parent.split_count; option++) {
            const span_split parts = links->chart.splits.items[parent.first_split + option];
            add_implication(links, get_option_literal(rows[parts.left], 2 * slot),
                            get_option_literal(rows[parts.right], 2 * slot + 1), derived);
        }
        add_row_implication(links, derived, links->heads.items[slot], row);
    }
    return row;
}

/* Equal words, and equal trees, have one row in all examples. */
static flag_row intern_span_row(link_encoder *links, span parent, const flag_row *rows) {
    if (parent.split_count > 1) {
        return encode_phrase_row(links, parent, rows);
    }
    const span_split *const parts =
        parent.split_count ? &links->chart.splits.items[parent.first_split] : nullptr;
    uint32_t *const cached =
        parts ? map_get_or_insert(&links->phrases, rows[parts->left], rows[parts->right])
              : map_get_or_insert(&links->phrases, parent.symbol, RC_NONE);
    if (*cached == RC_NONE) {
        *cached =
            parts ? encode_phrase_row(links, parent, rows) : encode_word_row(links, parent.symbol);
    }
    return *cached;
}

void forbid_derivations(link_encoder *links, const rc_expression *expression) {
    find_spans(&links->chart, expression);
    const uint32_t count = links->chart.spans.count;
    flag_row *const rows = ALLOCATE(get_pool(links->encoding), flag_row, count);
    for (uint32_t index = 0; index < count; index++) {
        rows[index] = intern_span_row(links, links->chart.spans.items[index], rows);
    }
    ADD_CLAUSE(links->solver,
               negate_literal(get_option_literal(rows[count - 1], links->position_count - 1)));
    pool_release(get_pool(links->encoding), rows);
}
