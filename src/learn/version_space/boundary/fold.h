/* Folds a graph of types from the leaves up, visiting each shared part once, without recursion. */
#ifndef LEARN_VERSION_SPACE_BOUNDARY_FOLD_H
#define LEARN_VERSION_SPACE_BOUNDARY_FOLD_H

#include "base/map.h"

/* A node: the id of a type or a term, and a second id that the caller defines. */
typedef struct id_pair {
    uint32_t first;
    uint32_t second;
} id_pair;

typedef struct fold {
    /* Whether the node has a result and an argument; it then sets them. */
    bool (*split)(void *data, id_pair node, id_pair *parts);
    /* The node's value, from those of its parts, which are NULL if it has none. */
    uint32_t (*join)(void *data, id_pair node, const uint32_t *parts);
    void *data;
    pair_map *memo; /* the values so far */
} fold;

uint32_t run_fold(fold traversal, id_pair root);

#endif
