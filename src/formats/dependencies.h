/* From a dependency tree to an f-structure, and from its relations to the roles of dependents. */
#ifndef FORMATS_DEPENDENCIES_H
#define FORMATS_DEPENDENCIES_H

#include "formats/treebank.h"

typedef enum role {
    ROLE_MODIFIER, /* a functor on its head */
    ROLE_PUNCTUATION,
    ROLE_ARGUMENT,
} role;

typedef struct dependent {
    rc_symbol word;
    uint32_t head; /* an index; 0 for the root */
    role role;
    size_t head_offset; /* of its HEAD field in the source, from the anchor */

    /* The rest is dependencies.c's. Dependents are chained from right to left, up to a 0. */
    uint32_t last_child;
    uint32_t sibling;
    bool is_visited;
} dependent;

typedef struct dependency_tree {
    ARRAY(dependent) words; /* from index 1; the item at 0 stands above the root */
    ARRAY(rc_node) tasks;
} dependency_tree;

/* Pushes the nodes of the structure, which are valid only with SKIP_NONE. Rejects the sentence if
 * the heads form no tree. */
skip_reason push_structure(rc_reader *reader, dependency_tree *tree);

/* The relations of a file's arcs so far. Ready once `names.pool` is set and the rest is zero. */
typedef struct relation_table {
    interner names;
    ARRAY(role) roles;
    bool has_argument;
    bool has_subject;
} relation_table;

/* Adds the relation of an arc to the table. */
role classify_relation(relation_table *table, const source *in, token relation);

/* After the last arc: fails if options.core evidently does not fit the file's annotation scheme. */
void check_relations(const relation_table *table, const source *in);

/* Reports each relation of a custom options.core that no arc has. */
void report_unused_relations(const relation_table *table, const source *in);

#endif
