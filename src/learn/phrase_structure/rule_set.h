/* The grammars of the rule learners. A symbol is a code (grammar/csg/csg.h); nonterminal 0 is S,
 * and the others are variables. */
#ifndef LEARN_PHRASE_STRUCTURE_RULE_SET_H
#define LEARN_PHRASE_STRUCTURE_RULE_SET_H

#include "base/call.h"
#include "grammar/csg/csg.h"
#include "learn/core/renaming.h"
#include "parse/parser.h"

constexpr uint32_t START_CODE = 0;

static inline uint32_t encode_nonterminal(rc_nonterminal id) {
    return encode_symbol((rc_cfg_symbol){false, id});
}

static inline uint32_t encode_word(rc_symbol word) {
    return encode_symbol((rc_cfg_symbol){true, word});
}

/* False for RC_NONE, which is odd like the code of a word. */
static inline bool is_nonterminal(uint32_t code) {
    return !decode_symbol(code).terminal;
}

/* head -> first second; or head -> first, which is then a word. */
typedef struct rule {
    uint32_t head;
    uint32_t first;
    uint32_t second; /* RC_NONE after a word */
    uint32_t tag;    /* the greedy learner's use count, or the slot in a model */
    uint32_t
        context; /* offset in the set's `contexts` of the left context; the right one follows */
    rc_widths widths;
} rule;

/* Ready once `pool` is set and the rest is zero. The rules are distinct, and S reaches them all.
 */
typedef struct rule_set {
    memory_pool *pool;
    ARRAY(rule) rules;
    id_array contexts;
    uint32_t last_variable; /* no nonterminal is higher */
} rule_set;

static inline uint32_t add_variable(rule_set *set) {
    return encode_nonterminal(++set->last_variable);
}

/* A new object that owns its grammar. It first sorts the set breadth-first from S and renumbers its
 * variables, so that its rules and nonterminals correspond to the grammar's by index. */
rc_language *build_rule_language(rule_set *set, bool sensitive);

/* A parser that is freed with the language. */
rc_parser *create_parser(rc_language *language);

/* The parser accepts `member`. The derivation is freed with `pool`. */
const rc_derivation *find_first_derivation(memory_pool *pool, rc_parser *parser,
                                           const rc_expression *member);

/* Returns false if `seen` already has a renaming of the set. */
bool variant_set_add_rules(variant_set *seen, const rule_set *set);

#endif
