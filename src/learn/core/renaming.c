/* A set of grammars up to renaming. An identical encoding is found by hashing. Any other gets a
 * fingerprint that is invariant under renaming and reordering, by a few rounds of color refinement.
 * For equal fingerprints, a backtracking search then looks for the renaming. */
#include "learn/core/renaming.h"

#include "base/budget.h"
#include "base/call.h"
#include "base/map.h"
#include "base/tuning.h"

typedef struct variant {
    uint32_t encoding;
    uint32_t previous; /* with the same fingerprint, or RC_NONE */
} variant;

struct variant_set {
    memory_pool *pool;
    interner encodings;
    id_array variant_ids; /* for each spelling */
    ARRAY(variant) variants;
    pair_map latest; /* for each fingerprint */
};

typedef struct row {
    const uint32_t *cells;
    uint64_t color;
} row;

typedef struct table {
    ARRAY(row) rows;
    uint32_t variable_count;
} table;

static bool is_variable(uint32_t cell) {
    return cell >= FIRST_VARIABLE && cell != END_OF_ROW;
}

static uint64_t mix_hash(uint64_t state, uint64_t value) {
    return hash_step(state ^ (state >> 29), value + 1);
}

/* A row's color depends on its cells, and a variable's on the rows and columns where it occurs. */
static void refine_colors(table *rows, const uint64_t *colors, uint64_t *next) {
    for (uint32_t index = 0; index < rows->rows.count; index++) {
        const uint32_t *const cells = rows->rows.items[index].cells;
        uint64_t color = 0;
        for (const uint32_t *cell = cells; *cell != END_OF_ROW; cell++) {
            color = mix_hash(color, is_variable(*cell) ? ~colors[*cell - FIRST_VARIABLE] : *cell);
        }
        for (uint32_t column = 0; cells[column] != END_OF_ROW; column++) {
            if (is_variable(cells[column])) {
                next[cells[column] - FIRST_VARIABLE] += mix_hash(mix_hash(color, column), 0);
            }
        }
        rows->rows.items[index].color = color;
    }
}

static table build_colored_table(memory_pool *scratch, interned_key encoding) {
    const uint32_t *const cells = encoding.bytes;
    const size_t count = encoding.length / sizeof *cells;
    table rows = {};
    for (size_t index = 0; index < count; index++) {
        if (index == 0 || cells[index - 1] == END_OF_ROW) {
            PUSH(scratch, rows.rows, (row){cells + index, 0});
        }
        if (is_variable(cells[index]) && cells[index] - FIRST_VARIABLE >= rows.variable_count) {
            rows.variable_count = cells[index] - FIRST_VARIABLE + 1;
        }
    }
    uint64_t *colors =
        ALLOCATE(scratch, uint64_t, (size_t)rows.variable_count *(VARIANT_HASH_ROUNDS + 1));
    for (int round = 0; round < VARIANT_HASH_ROUNDS; round++, colors += rows.variable_count) {
        refine_colors(&rows, colors, colors + rows.variable_count);
    }
    budget_add_ticks(pool_get_context(scratch), count * VARIANT_HASH_ROUNDS);
    return rows;
}

static uint64_t compute_fingerprint(const table *rows) {
    uint64_t sum = 0;
    for (uint32_t index = 0; index < rows->rows.count; index++) {
        sum += mix_hash(rows->rows.items[index].color, 0);
    }
    return sum;
}

/* A one-to-one map from some variables of one table to variables of another. */
typedef struct renaming {
    memory_pool *scratch;
    uint32_t *image;
    bool *is_image;
    id_array renamed; /* in the order in which they got their images */
} renaming;

static void truncate_renaming(renaming *mapping, uint32_t count) {
    while (mapping->renamed.count > count) {
        const uint32_t variable = POP(mapping->renamed);
        mapping->is_image[mapping->image[variable]] = false;
        mapping->image[variable] = RC_NONE;
    }
}

/* Extends the renaming so that it maps `from` to `to`. After false, the caller truncates it. */
static bool extend_renaming(renaming *mapping, const uint32_t *from, const uint32_t *to) {
    for (; *from != END_OF_ROW; from++, to++) {
        if (!is_variable(*from) || !is_variable(*to)) {
            if (*from != *to) {
                return false;
            }
            continue;
        }
        const uint32_t variable = *from - FIRST_VARIABLE;
        const uint32_t image = *to - FIRST_VARIABLE;
        if (mapping->image[variable] == RC_NONE && !mapping->is_image[image]) {
            PUSH(mapping->scratch, mapping->renamed, variable);
            mapping->image[variable] = image;
            mapping->is_image[image] = true;
        }
        if (mapping->image[variable] != image) {
            return false;
        }
    }
    return *to == END_OF_ROW;
}

static bool shares_variable(const renaming *mapping, const uint32_t *cell) {
    while (*cell != END_OF_ROW &&
           !(is_variable(*cell) && mapping->image[*cell - FIRST_VARIABLE] != RC_NONE)) {
        cell++;
    }
    return *cell != END_OF_ROW;
}

/* Moves to index `next` a row with a renamed variable, so that a wrong choice fails early. */
static void select_connected_row(const renaming *mapping, table *rows, uint32_t next) {
    for (uint32_t index = next; index < rows->rows.count; index++) {
        const row candidate = rows->rows.items[index];
        if (shares_variable(mapping, candidate.cells)) {
            rows->rows.items[index] = rows->rows.items[next];
            rows->rows.items[next] = candidate;
            return;
        }
    }
}

/* The rows are distinct and equal in number, so a renaming that maps each to a row is onto. */
static bool are_variants(memory_pool *scratch, table *first, const table *second) {
    const uint32_t count = first->rows.count;
    if (count != second->rows.count) {
        return false;
    }
    renaming mapping = {scratch,
                        pool_allocate_none(scratch, first->variable_count),
                        ALLOCATE(scratch, bool, second->variable_count),
                        {}};
    uint32_t *const next_candidate = ALLOCATE(scratch, uint32_t, count + 1);
    uint32_t *const renamed_before = ALLOCATE(scratch, uint32_t, count + 1);
    for (uint32_t index = 0; index < count;) {
        budget_add_ticks(pool_get_context(scratch), 2);
        truncate_renaming(&mapping, renamed_before[index]);
        if (next_candidate[index] == count) {
            if (index-- == 0) {
                return false;
            }
            continue;
        }
        const row from = first->rows.items[index];
        const row to = second->rows.items[next_candidate[index]++];
        if (from.color == to.color && extend_renaming(&mapping, from.cells, to.cells)) {
            index++;
            next_candidate[index] = 0;
            renamed_before[index] = mapping.renamed.count;
            select_connected_row(&mapping, first, index);
        }
    }
    return true;
}

static uint32_t find_or_add_variant(variant_set *seen, uint32_t encoding) {
    memory_pool *const scratch = pool_new(pool_get_context(seen->pool));
    table rows = build_colored_table(scratch, seen->encodings.keys.items[encoding]);
    const uint64_t fingerprint = compute_fingerprint(&rows);
    uint32_t *const latest =
        map_get_or_insert(&seen->latest, (uint32_t)(fingerprint >> 33), (uint32_t)fingerprint);
    uint32_t id = *latest;
    for (; id != RC_NONE; id = seen->variants.items[id].previous) {
        const table existing = build_colored_table(
            scratch, seen->encodings.keys.items[seen->variants.items[id].encoding]);
        if (are_variants(scratch, &rows, &existing)) {
            break;
        }
    }
    if (id == RC_NONE) {
        id = seen->variants.count;
        PUSH(seen->pool, seen->variants, (variant){encoding, *latest});
        *latest = id;
    }
    pool_free(scratch);
    return id;
}

static uint32_t intern_variant(variant_set *seen, const uint32_t *cells, uint32_t cell_count) {
    const uint32_t encoding = intern_bytes(&seen->encodings, cells, cell_count * sizeof *cells);
    EXTEND_TO(seen->pool, seen->variant_ids, encoding, RC_NONE);
    if (seen->variant_ids.items[encoding] == RC_NONE) {
        seen->variant_ids.items[encoding] = find_or_add_variant(seen, encoding);
    }
    return seen->variant_ids.items[encoding];
}

variant_set *variant_set_new(memory_pool *pool) {
    variant_set *const seen = ALLOCATE(pool, variant_set, 1);
    seen->pool = seen->encodings.pool = seen->latest.pool = pool;
    return seen;
}

bool variant_set_add(variant_set *seen, const uint32_t *cells, uint32_t cell_count) {
    const uint32_t next_id = seen->variants.count;
    return intern_variant(seen, cells, cell_count) == next_id;
}

static uint32_t get_type_cell(const rc_grammar *grammar, rc_type type) {
    const rc_type_node node = grammar->types[type];
    return node.kind == RC_TYPE_ATOM ? node.name : FIRST_VARIABLE + type;
}

/* An entry is a row of two cells. A functor type is a variable, which a row of four defines. */
uint32_t intern_grammar_variant(variant_set *seen, const rc_grammar *grammar) {
    uint32_t *const cells = pool_resize(
        seen->pool, nullptr, 3 * (size_t)grammar->entry_count + 5 * (size_t)grammar->type_count,
        sizeof *cells);
    uint32_t count = 0;
    for (uint32_t index = 0; index < grammar->entry_count; index++) {
        cells[count++] = grammar->entries[index].word;
        cells[count++] = get_type_cell(grammar, grammar->entries[index].type);
        cells[count++] = END_OF_ROW;
    }
    for (rc_type type = 0; type < grammar->type_count; type++) {
        const rc_type_node node = grammar->types[type];
        if (rc_type_is_functor(node)) {
            cells[count++] = node.kind;
            cells[count++] = get_type_cell(grammar, type);
            cells[count++] = get_type_cell(grammar, node.result);
            cells[count++] = get_type_cell(grammar, node.argument);
            cells[count++] = END_OF_ROW;
        }
    }
    const uint32_t id = intern_variant(seen, cells, count);
    pool_release(seen->pool, cells);
    return id;
}

bool variant_set_add_grammar(variant_set *seen, const rc_grammar *grammar) {
    const uint32_t next_id = seen->variants.count;
    return intern_grammar_variant(seen, grammar) == next_id;
}
