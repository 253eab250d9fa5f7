/* Counts derivations without listing them: an item has the sum, over its edges, of the product of
 * the counts of their parts. The search is depth first and keeps only the edges along its path.
 * Every item has some derivation, so a cycle means infinitely many. */
#include "base/budget.h"
#include "base/buffer.h"
#include "base/call.h"
#include "base/numbers.h"
#include "parse/parser.h"

constexpr int BLOCK_SIZE = 256;          /* counts allocated together, so that they never move */
constexpr int INITIAL_LIMBS = 1U << 16U; /* limbs allocated before the first memory check */
constexpr int MAX_DIGITS = 10000000;     /* empty rules can square a count at every step */

typedef enum visit_state {
    UNSEEN,
    ON_PATH,
    COUNTED,
} visit_state;

typedef struct visit {
    uint32_t item;
    uint32_t first_edge;
    uint32_t next_edge;
} visit;

typedef struct counter {
    rc_context *context;
    packed_forest *packed;
    ARRAY(mpz_t *) blocks;
    ARRAY(uint8_t) marks;
    ARRAY(visit) path;
    edge_array edges;
    size_t limbs;
    size_t checked_limbs;
} counter;

static mpz_ptr get_count(const counter *counts, uint32_t item) {
    return counts->blocks.items[item / BLOCK_SIZE][item % BLOCK_SIZE];
}

static void start_visit(counter *counts, uint32_t item) {
    memory_pool *const scratch = get_scratch(counts->context);
    PUSH(scratch, counts->path, (visit){item, counts->edges.count, counts->edges.count});
    forest_append_edges(counts->packed, item, &counts->edges);
    const uint32_t last = counts->packed->items.count - 1;
    EXTEND_TO(scratch, counts->marks, last, UNSEEN);
    EXTEND_TO(scratch, counts->blocks, last / BLOCK_SIZE, numbers_new(scratch, BLOCK_SIZE));
    counts->marks.items[item] = ON_PATH;
}

static void reserve_limbs(counter *counts, size_t limbs) {
    if (limbs * GMP_NUMB_BITS > (size_t)MAX_DIGITS * 4) { /* a digit is less than four bits */
        raise_error(counts->context, RC_TOO_LARGE, "the number of derivations has over %d digits",
                    MAX_DIGITS);
    }
    if (counts->limbs + limbs > counts->checked_limbs) {
        counts->checked_limbs = 2 * (counts->limbs + limbs) + INITIAL_LIMBS;
        numbers_check_memory(counts->context, (double)counts->checked_limbs * sizeof(mp_limb_t));
    }
}

static void add_edge(counter *counts, mpz_ptr sum, forest_edge edge) {
    if (edge.right == RC_NONE) {
        mpz_add_ui(sum, sum, 1);
        return;
    }
    mpz_srcptr right = get_count(counts, edge.right);
    if (edge.left == RC_NONE) {
        reserve_limbs(counts, mpz_size(right));
        mpz_add(sum, sum, right);
        return;
    }
    mpz_srcptr left = get_count(counts, edge.left);
    reserve_limbs(counts, mpz_size(left) + mpz_size(right));
    budget_add_ticks(counts->context, 4 * (mpz_size(left) + mpz_size(right)));
    mpz_addmul(sum, left, right);
}

/* A part of the edge that has no count yet, or RC_NONE. */
static uint32_t find_uncounted_part(const counter *counts, forest_edge edge) {
    if (edge.left != RC_NONE && counts->marks.items[edge.left] != COUNTED) {
        return edge.left;
    }
    return edge.right != RC_NONE && counts->marks.items[edge.right] != COUNTED ? edge.right
                                                                               : RC_NONE;
}

/* False if the item has infinitely many derivations. */
static bool count_item(counter *counts, uint32_t root) {
    if (root >= counts->marks.count || counts->marks.items[root] == UNSEEN) {
        start_visit(counts, root);
    }
    while (counts->path.count) {
        visit *const top = &LAST(counts->path);
        if (top->next_edge == counts->edges.count) {
            counts->marks.items[top->item] = COUNTED;
            counts->limbs += mpz_size(get_count(counts, top->item));
            counts->edges.count = POP(counts->path).first_edge;
            continue;
        }
        const uint32_t part = find_uncounted_part(counts, counts->edges.items[top->next_edge]);
        if (part == RC_NONE) {
            add_edge(counts, get_count(counts, top->item), counts->edges.items[top->next_edge++]);
        } else if (counts->marks.items[part] == ON_PATH) {
            return false;
        } else {
            start_visit(counts, part);
        }
    }
    return true;
}

rc_text *forest_count(const rc_forest *parsed) {
    rc_context *const context = get_context(parsed);
    SCOPE(context);
    packed_forest *const forest = parsed->packed;
    const bool blocked =
        parser_get_csg(parsed->parser) && !find_sole_derivation(context, parsed, true);
    counter counts = {.context = context, .packed = forest, .checked_limbs = INITIAL_LIMBS};
    mpz_t *const total = numbers_new(get_scratch(context), 1);
    for (uint32_t root = 0; !blocked && root < forest->root_count; root++) {
        if (!count_item(&counts, root)) {
            return nullptr;
        }
        mpz_add(*total, *total, get_count(&counts, root));
    }
    buffer *const digits = buffer_new(context);
    buffer_grow(digits, mpz_sizeinbase(*total, 10) + 1);
    digits->length = strlen(mpz_get_str(digits->bytes, 10, *total));
    return keep_result(context, buffer_finish(digits));
}
