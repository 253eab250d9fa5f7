/* Orders the solver's decisions by the derivations of a context-free skeleton, so that it only has
 * to find the contexts. This excludes no model. */
#include "learn/phrase_structure/encoding.h"

#include "base/call.h"

/* A node of the skeleton's derivation. */
typedef struct skeleton_node {
    const char *label;
    const char *body[2]; /* a label is the same pointer wherever it occurs */
    uint32_t first_word;
} skeleton_node;

/* Also maps the first word and the end of each node to its index in `by_words`. */
static const skeleton_node *list_skeleton_nodes(const rc_derivation *derivation,
                                                pair_map *by_words) {
    skeleton_node *const nodes = ALLOCATE(by_words->pool, skeleton_node, derivation->tree.length);
    uint32_t *const stack = ALLOCATE(by_words->pool, uint32_t, derivation->tree.length);
    uint32_t depth = 0;
    uint32_t word_count = 0;
    for (uint32_t index = 0; index < derivation->tree.length; index++) {
        if (derivation->tree.nodes[index].parts) {
            depth -= 2;
            const skeleton_node left = nodes[stack[depth]];
            nodes[index] = (skeleton_node){derivation->labels[index],
                                           {left.label, nodes[stack[depth + 1]].label},
                                           left.first_word};
        } else {
            nodes[index] = (skeleton_node){derivation->labels[index], .first_word = word_count++};
        }
        *map_get_or_insert(by_words, nodes[index].first_word, word_count) = index;
        stack[depth++] = index;
    }
    return nodes;
}

/* Visits the spans in order, since spare slots are used in that order. */
void set_skeleton_phases(skeleton_parser *skeleton, rule_encoding *encoding,
                         const rc_expression *expression) {
    pair_map by_words = {.pool = pool_new(get_context(encoding))};
    const skeleton_node *const nodes = list_skeleton_nodes(
        find_first_derivation(by_words.pool, skeleton->parser, expression), &by_words);
    for (uint32_t index = 0; index < encoding->nodes.count; index++) {
        const span words = encoding->chart.spans.items[index];
        const constituent node = encoding->nodes.items[index];
        const uint32_t id = map_get(&by_words, words.first_word, words.end_word);
        if (!words.split_count) {
            solver_prioritize(encoding->solver, node.reserved);
        } else if (id != RC_NONE) {
            const uint32_t slot =
                intern_bytes(&skeleton->bodies, (const void *)nodes[id].body, sizeof nodes->body);
            solver_prioritize(encoding->solver, slot < node.spare_count
                                                    ? get_option_literal(node.spare, slot)
                                                    : node.present);
        }
    }
    pool_free(by_words.pool);
}
