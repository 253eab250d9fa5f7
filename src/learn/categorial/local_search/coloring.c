/* Splits the atoms of the local search, which at first has only S.
 *
 * In a derivation each atom of each token's type cancels against one other: a link. Links join
 * positions in entries, and positions that stand for one category link mostly to each other. So the
 * links are clustered by Hofmann's aspect model, with more colors than are needed. Colors are then
 * merged greedily, by description length. */
#include "base/budget.h"
#include "base/call.h"
#include "base/tuning.h"
#include "learn/categorial/local_search/state.h"

#include <assert.h>
#include <string.h>

typedef float color_weights[COLOR_COUNT];

/* A type's atoms are numbered from its target outwards, so those of its result come first. Position
 * 0 and atom 0 stand for the S that a sentence must have. */
typedef struct link {
    uint32_t atoms[2];
    uint32_t positions[2];
} link;

/* Tokens of one entry whose atoms have the same colors. */
typedef struct variant {
    uint32_t first_position;
    uint32_t first_atom; /* of one of the tokens */
    uint32_t atom_count;
    uint32_t count;
} variant;

typedef ARRAY(variant) variant_array;

struct coloring {
    memory_pool *pool;
    local_search_state *state;
    derivation_node *nodes;
    variant_array tokens;
    variant_array variants;
    ARRAY(link) links;
    uint32_t atom_count;
    uint32_t position_count;
    uint8_t *atom_colors; /* each atom's, before any merge */
    uint8_t merged[COLOR_COUNT];
};

/* A constituent's type consists of the first `atom_count` atoms of its head's type. */
static void link_parts(coloring *colors, variant *functor, variant argument) {
    functor->atom_count -= argument.atom_count;
    for (uint32_t index = 0; index < argument.atom_count; index++) {
        const uint32_t offset = functor->atom_count + index;
        PUSH(colors->pool, colors->links,
             (link){{functor->first_atom + offset, argument.first_atom + index},
                    {functor->first_position + offset, argument.first_position + index}});
    }
}

static variant add_token(coloring *colors, pair_map *positions, derivation_node token) {
    const uint32_t atom_count = colors->state->type_infos.items[token.type].atom_count;
    uint32_t *const first_position = map_get_or_insert(positions, token.word, token.type);
    if (*first_position == RC_NONE) {
        *first_position = colors->position_count;
        colors->position_count += atom_count;
    }
    PUSH(colors->pool, colors->tokens,
         (variant){*first_position, colors->atom_count, atom_count, 1});
    colors->atom_count += atom_count;
    return LAST(colors->tokens);
}

static void find_links(coloring *colors) {
    const local_search_state *const state = colors->state;
    pair_map positions = {.pool = colors->pool};
    variant_array stack = {};
    for (uint32_t example = state->corpus->positives.count; example-- > 0;) {
        for (uint32_t index = state->first_node[example + 1];
             index-- > state->first_node[example];) {
            const derivation_node node = state->nodes[index];
            if (node.word != RC_NONE) {
                PUSH(colors->pool, stack, add_token(colors, &positions, node));
                continue;
            }
            assert(stack.count >= 2);
            const variant right = POP(stack);
            const variant left = LAST(stack);
            LAST(stack) = node.slash == RC_FORWARD ? left : right;
            link_parts(colors, &LAST(stack), node.slash == RC_FORWARD ? right : left);
        }
        assert(stack.count == 1);
        link_parts(colors, &(variant){.atom_count = 1}, POP(stack));
    }
}

static void compute_link_weights(const float *first, const float *second, const float *scales,
                                 float *restrict weights) {
    float sum = 1e-30F;
    for (uint32_t color = 0; color < COLOR_COUNT; color++) {
        weights[color] = first[color] * second[color] * scales[color];
    }
    for (uint32_t color = 0; color < COLOR_COUNT; color++) {
        sum += weights[color];
    }
    for (uint32_t color = 0; color < COLOR_COUNT; color++) {
        weights[color] *= 1 / sum;
    }
}

static void add_weights(float *restrict sums, const float *restrict weights) {
    for (uint32_t color = 0; color < COLOR_COUNT; color++) {
        sums[color] += weights[color];
    }
}

static uint8_t find_max_color(const float *weights) {
    uint8_t best = 0;
    for (uint32_t color = 1; color < COLOR_COUNT; color++) {
        best = weights[color] > weights[best] ? (uint8_t)color : best;
    }
    return best;
}

/* One step of expectation maximization, from the positions' `old` weights to their `new` ones. */
static void run_em_step(coloring *colors, color_weights *old, color_weights *new,
                        bool is_last_step) {
    color_weights scales = {};
    memset(&old[0][1], 0, sizeof old[0] - sizeof old[0][0]);
    for (uint32_t position = 0; position < colors->position_count; position++) {
        add_weights(scales, old[position]);
        for (uint32_t color = 0; color < COLOR_COUNT; color++) {
            new[position][color] = 1e-6F;
        }
    }
    for (uint32_t color = 0; color < COLOR_COUNT; color++) {
        scales[color] = 1 / (scales[color] + 1e-6F);
    }
    for (uint32_t index = 0; index < colors->links.count; index++) {
        const link *const next = &colors->links.items[index];
        color_weights weights;
        compute_link_weights(old[next->positions[0]], old[next->positions[1]], scales, weights);
        add_weights(new[next->positions[0]], weights);
        add_weights(new[next->positions[1]], weights);
        if (is_last_step) {
            colors->atom_colors[next->atoms[0]] = find_max_color(weights);
            colors->atom_colors[next->atoms[1]] = find_max_color(weights);
        }
    }
    budget_add_ticks(pool_get_context(colors->pool), 4 * (size_t)colors->links.count);
}

static void color_links(coloring *colors) {
    color_weights *const weights[] = {
        ALLOCATE(colors->pool, color_weights, colors->position_count),
        ALLOCATE(colors->pool, color_weights, colors->position_count),
    };
    for (uint32_t position = 0; position < colors->position_count; position++) {
        for (uint32_t color = 0; color < COLOR_COUNT; color++) {
            weights[0][position][color] = (float)(100 + random_below(&colors->state->random, 100));
        }
    }
    colors->atom_colors = ALLOCATE(colors->pool, uint8_t, colors->atom_count);
    for (uint32_t index = 0; index < COLORING_ITERATIONS; index++) {
        run_em_step(colors, weights[index % 2], weights[1 - index % 2],
                    index + 1 == COLORING_ITERATIONS);
    }
}

/* Merges the variants that are equal once colors are renamed. A hash collision merges two variants
 * too, which only makes an estimate less accurate. */
static void merge_variants(const coloring *colors, const variant_array *from,
                           const uint8_t *renamed, variant_array *result) {
    pair_map ids = {.pool = colors->pool};
    result->count = 0;
    for (uint32_t index = 0; index < from->count; index++) {
        const variant next = from->items[index];
        uint32_t hash = 0;
        for (uint32_t atom = 0; atom < next.atom_count; atom++) {
            hash = hash * (COLOR_COUNT + 1) + renamed[colors->atom_colors[next.first_atom + atom]];
        }
        uint32_t *const id = map_get_or_insert(&ids, next.first_position, hash);
        if (*id == RC_NONE) {
            *id = result->count;
            PUSH(colors->pool, *result, next);
        } else {
            result->items[*id].count += next.count;
        }
    }
    pool_release(colors->pool, ids.slots);
    budget_add_ticks(pool_get_context(colors->pool), 8 * (size_t)from->count);
}

coloring *coloring_new(local_search_state *state) {
    for (uint32_t index = 0; index < count_derivation_nodes(state); index++) {
        const derivation_node node = state->nodes[index];
        if (node.word != RC_NONE &&
            state->type_infos.items[node.type].atom_count > COLORING_MAX_ATOMS) {
            return nullptr;
        }
    }
    coloring *const colors = NEW_OBJECT(pool_get_context(state->pool), coloring);
    *colors = (coloring){get_pool(colors), state, .atom_count = 1, .position_count = 1};
    colors->nodes =
        pool_copy(colors->pool, state->nodes, count_derivation_nodes(state), sizeof *state->nodes);
    for (uint32_t color = 0; color < COLOR_COUNT; color++) {
        colors->merged[color] = (uint8_t)color;
    }
    find_links(colors);
    color_links(colors);
    merge_variants(colors, &colors->tokens, colors->merged, &colors->variants);
    return colors;
}

/* As compute_description_length. */
static double compute_variant_length(const coloring *colors, const variant_array *variants,
                                     const uint8_t *renamed) {
    uint32_t uses[COLOR_COUNT] = {};
    double length = 0;
    for (uint32_t index = 0; index < variants->count; index++) {
        const variant next = variants->items[index];
        uses[renamed[colors->atom_colors[next.first_atom]]] += next.count;
        length += ENTRY_DESCRIPTION_LENGTH + next.atom_count - compute_n_log_n(next.count);
    }
    for (uint32_t color = 0; color < COLOR_COUNT; color++) {
        length += compute_n_log_n(uses[color]);
    }
    return length;
}

static void rename_color(const uint8_t *merged, uint32_t from, uint32_t to, uint8_t *renamed) {
    for (uint32_t color = 0; color < COLOR_COUNT; color++) {
        renamed[color] = merged[color] == from ? (uint8_t)to : merged[color];
    }
}

bool merge_colors(coloring *colors, bool forced) {
    uint8_t *const merged = colors->merged;
    double min_length =
        forced ? INFINITY : compute_variant_length(colors, &colors->variants, merged) + 1e-6;
    uint32_t best = RC_NONE;
    variant_array result = {};
    for (uint32_t pair = 0; pair < COLOR_COUNT * COLOR_COUNT; pair++) {
        const uint32_t from = pair / COLOR_COUNT;
        const uint32_t to = pair % COLOR_COUNT;
        if (to >= from || merged[from] != from || merged[to] != to) {
            continue;
        }
        uint8_t renamed[COLOR_COUNT];
        rename_color(merged, from, to, renamed);
        merge_variants(colors, &colors->variants, renamed, &result);
        const double length = compute_variant_length(colors, &result, renamed);
        if (length < min_length) {
            min_length = length;
            best = pair;
        }
    }
    if (best != RC_NONE) {
        rename_color(merged, best / COLOR_COUNT, best % COLOR_COUNT, merged);
        merge_variants(colors, &colors->variants, merged, &result);
        colors->variants = result;
    }
    return best != RC_NONE;
}

uint32_t count_colors(const coloring *colors) {
    uint32_t count = 0;
    for (uint32_t color = 0; color < COLOR_COUNT; color++) {
        count += colors->merged[color] == color;
    }
    return count;
}

/* Lists the type's parts from the top down, and builds them again in the reverse order. */
static rc_type build_colored_type(const coloring *colors, rc_type uncolored, const uint8_t *atoms) {
    local_search_state *const state = colors->state;
    rc_type parts[2 * COLORING_MAX_ATOMS];
    rc_type stack[COLORING_MAX_ATOMS] = {uncolored};
    uint32_t count = 0;
    for (uint32_t depth = 1; depth;) {
        parts[count++] = stack[--depth];
        const rc_type_node node = state->types.types.items[stack[depth]];
        if (rc_type_is_functor(node)) {
            stack[depth++] = node.result;
            stack[depth++] = node.argument;
        }
    }
    for (uint32_t depth = 0; count;) {
        const rc_type_node node = state->types.types.items[parts[--count]];
        if (rc_type_is_functor(node)) {
            depth--;
            stack[depth - 1] =
                intern_functor_type(state, node.kind, stack[depth - 1], stack[depth]);
        } else {
            stack[depth++] = intern_atom_type(state, colors->merged[*atoms++]);
        }
    }
    return stack[0];
}

void apply_coloring(const coloring *colors) {
    local_search_state *const state = colors->state;
    const variant *token = colors->tokens.items;
    for (uint32_t index = count_derivation_nodes(state); index-- > 0;) {
        derivation_node node = colors->nodes[index];
        if (node.word != RC_NONE) {
            node.type =
                build_colored_type(colors, node.type, &colors->atom_colors[token++->first_atom]);
        }
        state->nodes[index] = node;
    }
    recount_entries(state);
}
