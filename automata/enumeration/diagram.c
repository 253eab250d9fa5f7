/* Computes unions of concatenations of decision diagrams. A union is determinised by derivatives,
 * one letter at a time, and the nodes are then built bottom-up. Unions are memoised, since the
 * strings of different lengths share suffixes. */
#include "automata/enumeration/diagram.h"

#include "base/budget.h"
#include "base/sort.h"

diagrams diagrams_new(memory_pool *pool, uint32_t letter_count) {
    diagrams table = {pool, .nodes.pool = pool, .unions.pool = pool};
    table.by_letter = ALLOCATE(pool, key_value_array, letter_count);
    RESERVE(pool, table.edges, 1);
    RESERVE(pool, table.letters, 1);
    intern_diagram(&table, table.edges);
    return table;
}

diagram intern_diagram(diagrams *table, key_value_array edges) {
    return intern_bytes(&table->nodes, edges.items, edges.count * sizeof(key_value));
}

/* Interns a union. Its entry in `results` is RC_NONE until it is computed. */
static uint32_t intern_union(diagrams *table, key_value_array terms) {
    budget_add_ticks(pool_get_context(table->pool), 8 * (size_t)terms.count);
    table->effort += terms.count;
    terms.count = sort_distinct_pairs(terms.items, terms.count);
    const uint32_t union_id =
        intern_bytes(&table->unions, terms.items, terms.count * sizeof(key_value));
    const bool is_single_diagram = terms.count == 1 && terms.items[0].value == DIAGRAM_END;
    EXTEND_TO(table->pool, table->results, union_id,
              is_single_diagram ? terms.items[0].key : RC_NONE);
    return union_id;
}

/* Appends the derivative of the union for each first letter. */
static void append_derivatives(diagrams *table, uint32_t union_id, memory_pool *scratch,
                               key_value_array *derivatives) {
    const interned_key key = table->unions.keys.items[union_id];
    const key_value *const terms = key.bytes;
    table->letters.count = 0;
    for (size_t term = 0; term < key.length / sizeof(key_value); term++) {
        const diagram_edges edges = get_edges(table, terms[term].key);
        for (uint32_t index = 0; index < edges.count; index++) {
            const key_value edge = edges.items[index];
            if (table->by_letter[edge.key].count == 0) {
                PUSH(table->pool, table->letters, edge.key);
            }
            PUSH(table->pool, table->by_letter[edge.key],
                 edge.value == DIAGRAM_END ? (key_value){terms[term].value, DIAGRAM_END}
                                           : (key_value){edge.value, terms[term].value});
        }
    }
    sort_ids(table->letters.items, table->letters.count);
    for (uint32_t index = 0; index < table->letters.count; index++) {
        const uint32_t letter = table->letters.items[index];
        PUSH(scratch, *derivatives,
             (key_value){letter, intern_union(table, table->by_letter[letter])});
        table->by_letter[letter].count = 0;
    }
}

diagram unite_diagrams(diagrams *table, key_value_array concatenations) {
    if (concatenations.count == 0) {
        return RC_NONE;
    }
    memory_pool *const scratch = pool_new(pool_get_context(table->pool));
    const uint32_t first = table->results.count;
    const uint32_t root = intern_union(table, concatenations);
    key_value_array derivatives = {};
    RESERVE(scratch, derivatives, 1);
    id_array starts = {};
    for (uint32_t union_id = first; union_id < table->results.count; union_id++) {
        PUSH(scratch, starts, derivatives.count);
        if (table->results.items[union_id] == RC_NONE) {
            append_derivatives(table, union_id, scratch, &derivatives);
        }
    }
    /* In breadth-first order a union precedes its derivatives. */
    while (starts.count) {
        const uint32_t start = POP(starts);
        table->edges.count = 0;
        for (uint32_t index = start; index < derivatives.count; index++) {
            PUSH(table->pool, table->edges,
                 (key_value){derivatives.items[index].key,
                             table->results.items[derivatives.items[index].value]});
        }
        derivatives.count = start;
        if (table->edges.count) {
            table->results.items[first + starts.count] = intern_diagram(table, table->edges);
        }
    }
    pool_free(scratch);
    return table->results.items[root];
}
