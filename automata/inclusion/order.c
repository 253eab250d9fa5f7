/* Computes the Hasse diagram of a matrix of inclusions, by transitive closure and reduction. */

#include "automata/automata.h"
#include "base/bits.h"
#include "base/budget.h"
#include "base/call.h"

typedef struct matrix {
    uint64_t *bits;
    size_t row_words; /* in a row */
} matrix;

static uint64_t *get_row(matrix rows, size_t language) {
    return rows.bits + language * rows.row_words;
}

static void unite_rows(uint64_t *destination, const uint64_t *other, size_t word_count) {
    for (size_t index = 0; index < word_count; index++) {
        destination[index] |= other[index];
    }
}

/* For each language, its supersets. With unknown verdicts `included` need not be transitive, so
 * Warshall's algorithm closes it. */
static matrix compute_supersets(rc_context *context, const rc_verdict *included, size_t count) {
    const size_t row_words = count_bit_words(count);
    const matrix closure = {ALLOCATE(get_scratch(context), uint64_t, (count * row_words)),
                            row_words};
    for (size_t index = 0; index < count * count; index++) {
        if (included[index] == RC_YES || index / count == index % count) {
            bit_set(get_row(closure, index / count), index % count);
        }
    }
    for (size_t middle = 0; middle < count; middle++) {
        budget_add_ticks(context, count * closure.row_words / 4);
        for (size_t lower = 0; lower < count; lower++) {
            if (bit_test(get_row(closure, lower), middle)) {
                unite_rows(get_row(closure, lower), get_row(closure, middle), closure.row_words);
            }
        }
    }
    return closure;
}

rc_order *order_new(rc_context *context, const rc_verdict *included, uint32_t count) {
    SCOPE(context);
    const matrix closure = compute_supersets(context, included, count);
    rc_order *const order = NEW_OBJECT(context, rc_order);
    uint32_t *const representative = ALLOCATE(get_pool(order), uint32_t, count);
    for (uint32_t language = 0; language < count; language++) {
        uint32_t *const first = &representative[language];
        while (!bit_test(get_row(closure, language), *first) ||
               !bit_test(get_row(closure, *first), language)) {
            ++*first;
        }
    }
    for (uint32_t lower = 0; lower < count; lower++) {
        for (uint32_t upper = 0; upper < count; upper++) {
            if (representative[upper] != upper || representative[lower] == upper) {
                bit_clear(get_row(closure, lower), upper); /* leaves the strict order of classes */
            }
        }
    }
    ARRAY(rc_cover) covers = {};
    uint64_t *const indirect = ALLOCATE(get_scratch(context), uint64_t, closure.row_words);
    for (uint32_t lower = 0; lower < count; lower++) {
        budget_add_ticks(context, count * closure.row_words / 4);
        memset(indirect, 0, closure.row_words * sizeof *indirect);
        for (uint32_t middle = 0; middle < count; middle++) {
            unite_rows(indirect, get_row(closure, middle),
                       bit_test(get_row(closure, lower), middle) ? closure.row_words : 0);
        }
        for (uint32_t upper = 0; representative[lower] == lower && upper < count; upper++) {
            if (bit_test(get_row(closure, lower), upper) && !bit_test(indirect, upper)) {
                PUSH(get_pool(order), covers, (rc_cover){lower, upper});
            }
        }
    }
    *order = (rc_order){representative, covers.items, covers.count};
    return keep_result(context, order);
}
