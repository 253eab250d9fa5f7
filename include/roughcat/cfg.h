/* Context-free grammars (Buszkowski §2), with rules of any length, unit rules and empty rules, and
 * context-sensitive grammars. */
#ifndef ROUGHCAT_CFG_H
#define ROUGHCAT_CFG_H

#include "roughcat/categorial.h"

RC_BEGIN_DECLS

/* Dense, from 0 to nonterminal_count - 1. */
typedef uint32_t rc_nonterminal;

/* One symbol of a rule's body. */
typedef struct rc_cfg_symbol {
    bool terminal;
    uint32_t id; /* a word's rc_symbol, or an rc_nonterminal */
} rc_cfg_symbol;

/* head -> body */
typedef struct rc_production {
    rc_nonterminal head;
    uint32_t length;
    uint32_t first; /* an index into the grammar's bodies */
} rc_production;

/* Read-only. A production may repeat, which adds no derivation. */
typedef struct rc_cfg {
    uint32_t nonterminal_count;
    uint32_t production_count;
    rc_nonterminal start;
    const char *const *names; /* of the nonterminals, all distinct */
    const rc_production *productions;
    const rc_cfg_symbol *bodies;
} rc_cfg;

static inline const rc_cfg_symbol *rc_production_get_body(const rc_cfg *grammar,
                                                          const rc_production *production) {
    return grammar->bodies + production->first;
}

/* Validates and copies the caller's arrays. */
RC_API rc_status rc_cfg_new(rc_context *context, const rc_cfg *parts, rc_cfg **grammar);

/* A rule with k parts that are nullable expands to up to 2^k rules of an automaton. More than this
 * many rules, beyond the grammar's own, fail with RC_TOO_LARGE. */
#define RC_CFG_VARIANT_LIMIT 1000000

/* The equivalence between a context-free grammar and its conversion to a categorial one. The
 * strings are always the same, except that no categorial grammar has the empty string. */
typedef enum rc_equivalence {
    RC_SAME_STRUCTURES, /* the p-languages are equal */
    RC_WEAK_LONG_RULES, /* they differ, since some phrase has more than two parts */
    RC_WEAK_UNBOUNDED,  /* they differ, since the degree is unbounded (Buszkowski §2) */
} rc_equivalence;

/* ---- Context-sensitive grammars (Buszkowski §5): a rule b A c -> b a c rewrites A as a non-empty
 * body a, but only between its contexts b and c. Membership is decidable; emptiness and inclusion
 * are not. */

/* The lengths of a rule's two contexts. */
typedef struct rc_widths {
    uint32_t left;
    uint32_t right;
} rc_widths;

/* Read-only. The skeleton has the rules without their contexts. In its array of bodies, a rule's
 * left context immediately precedes its body, and its right context follows it. */
typedef struct rc_csg {
    const rc_cfg *skeleton;
    const rc_widths *widths; /* for each production */
} rc_csg;

RC_END_DECLS

#endif
