/* Does some hypothesis miss an f-structure of a deterministic automaton? One goal for each word. */
#ifndef LEARN_VERSION_SPACE_SLOTS_HEAD_QUERY_H
#define LEARN_VERSION_SPACE_SLOTS_HEAD_QUERY_H

#include "learn/version_space/slots/slot_encoding.h"
#include "roughcat/algebra.h"

/* A query has facts for the subsets of a word's slots. */
constexpr uint32_t MAX_HEAD_SLOTS = 4;

typedef struct head_query head_query;

/* A new object, which points to both arguments. `outer` is trim, and each of its words has from 1
 * to MAX_HEAD_SLOTS slots. */
head_query *head_query_new(slot_encoding *encoding, const rc_automaton *outer);

/* An assumption that holds in a model only if it misses a tree of `outer`. It can hold whenever, in
 * some such tree, `word` is the head of a smallest phrase without a type, or of the root if the
 * root has types and lacks S. */
literal encode_head_failure(head_query *query, rc_symbol word);

/* Frees the query and retires its facts. */
void head_query_close(head_query *query);

#endif
