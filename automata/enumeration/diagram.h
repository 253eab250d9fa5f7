/* Sets of strings of one length, as hash-consed decision diagrams: each is the minimal acyclic word
 * automaton of its set, and equal sets are the same node. */
#ifndef AUTOMATA_ENUMERATION_DIAGRAM_H
#define AUTOMATA_ENUMERATION_DIAGRAM_H

#include "base/groups.h"
#include "base/interner.h"

typedef uint32_t diagram;

/* The set of the empty string. The empty set is RC_NONE. */
constexpr uint32_t DIAGRAM_END = 0;

/* (letter, successor) pairs, sorted by letter. */
typedef struct diagram_edges {
    const key_value *items;
    uint32_t count;
} diagram_edges;

typedef struct diagrams {
    memory_pool *pool;
    interner nodes;  /* their edges */
    interner unions; /* sorted lists of concatenations */
    id_array results;
    key_value_array *by_letter;
    id_array letters;
    key_value_array edges;
    uint64_t effort; /* how many concatenations were handled */
} diagrams;

diagrams diagrams_new(memory_pool *pool, uint32_t letter_count);

diagram intern_diagram(diagrams *table, key_value_array edges);

static inline diagram_edges get_edges(const diagrams *table, diagram node) {
    const interned_key key = table->nodes.keys.items[node];
    return (diagram_edges){key.bytes, (uint32_t)(key.length / sizeof(key_value))};
}

/* The union of the concatenations key . value, which have one length, and whose keys are not
 * DIAGRAM_END. It reorders them. */
diagram unite_diagrams(diagrams *table, key_value_array concatenations);

#endif
